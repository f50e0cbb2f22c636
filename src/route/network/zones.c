// Builds zones, and updates them after an edit. A zone does not depend on the order in which its
// regions are visited, so an update gives the same result as a fresh build.
#include "route/network/network.h"

#include "diagram/distance.h"

/// A zone's cost is the mean of its regions'. It is summed in fixed point, with this many steps to
/// the greatest, so that the order does not matter.
#define COST_PARTS 0x1p24

/// How far a tile's seed may lie from the middle of its square, in zone sizes.
#define JITTER 0.4

// Tiles are the Voronoi cells of a jittered lattice. On a regular one many plans would cost the
// same, and most of those stray far from the straight line.
static uint32_t tile_at(vf_point position, double zone_size)
{
    const vf_vec2 scaled = {vf_clamp_double(position.x / zone_size, -0x1p30, 0x1p30),
                            vf_clamp_double(position.y / zone_size, -0x1p30, 0x1p30)};
    const int32_t own_column = (int32_t)floor(scaled.x), own_row = (int32_t)floor(scaled.y);
    double least = INFINITY;
    uint32_t tile = 0;
    for (int32_t row = own_row - 1; row <= own_row + 1; row++) {
        for (int32_t column = own_column - 1; column <= own_column + 1; column++) {
            vf_random random = {(uint64_t)(uint32_t)row << 32 | (uint32_t)column};
            const uint32_t bits = vf_random_bits(&random);
            const vf_vec2 jitter = {(bits >> 16) * 0x1p-15 - 1, (bits & 0xffff) * 0x1p-15 - 1};
            const vf_vec2 seed = vf_add_scaled((vf_vec2){column + 0.5, row + 0.5}, jitter, JITTER);
            if (vf_distance_squared(scaled, seed) < least) {
                least = vf_distance_squared(scaled, seed);
                tile = bits;
            }
        }
    }
    return tile;
}

// Breadth-first search: lists the open regions of one tile that connect to `slot`, and counts them.
static uint32_t collect_component(vf_network *network, uint32_t slot)
{
    uint32_t *members = network->members.data, count = 1;
    const uint32_t tile = vf_zone_state_of(network, slot)->tile;
    members[0] = slot;
    vf_zone_state_of(network, slot)->is_visited = true;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t edge = vf_region_in(network, members[i])->first_edge;
        for (; edge != VF_NONE; edge = vf_network_edge_at(network, edge)->next) {
            const uint32_t to = vf_network_edge_at(network, edge)->to;
            vf_zone_state *zone_state = vf_zone_state_of(network, to);
            if (zone_state->tile != tile || zone_state->is_visited) continue;
            zone_state->is_visited = vf_is_open(vf_region_in(network, to));
            if (zone_state->is_visited) members[count++] = to;
        }
    }
    for (uint32_t i = 0; i < count; i++) vf_zone_state_of(network, members[i])->is_visited = false;
    return count;
}

static vf_network_node describe_zone(const vf_network *network, const uint32_t *members,
                                     uint32_t count)
{
    vf_rect box = vf_no_box();
    float greatest = VF_MIN_COORDINATE;
    for (uint32_t i = 0; i < count; i++) {
        box = vf_box_with(box, vf_region_in(network, members[i])->position);
        greatest = vf_greater(greatest, vf_region_in(network, members[i])->cost);
    }
    double parts = 0;
    for (uint32_t i = 0; i < count; i++)
        parts += ceil(vf_region_in(network, members[i])->cost / (double)greatest * COST_PARTS);
    return (vf_network_node){vf_centre(box), (float)(parts / count / COST_PARTS * greatest),
                             VF_NONE};
}

static void enqueue(vf_network *network, uint32_t zone)
{
    if (vf_zone_state_of(network, zone)->is_queued) return;
    vf_zone_state_of(network, zone)->is_queued = true;
    vf_network_remove_edges(network, vf_zone_in(network, zone));
    ((uint32_t *)network->queue.data)[network->queue_count++] = zone;
}

static void create_zone(vf_network *network, uint32_t slot)
{
    if (!vf_is_open(vf_region_in(network, slot)) || vf_zone_state_of(network, slot)->is_rezoned)
        return;

    const uint32_t *members = network->members.data, count = collect_component(network, slot);
    uint32_t zone = slot;
    for (uint32_t i = 0; i < count; i++) {
        vf_network_remove_edges(network, vf_zone_in(network, members[i]));
        if (vf_id_in(network, members[i]) < vf_id_in(network, zone)) zone = members[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        vf_zone_state_of(network, members[i])->zone = zone;
        vf_zone_state_of(network, members[i])->is_rezoned = true;
    }
    *vf_zone_in(network, zone) = describe_zone(network, members, count);
    enqueue(network, zone);
}

void vf_invalidate_zone(vf_network *network, uint32_t slot)
{
    const vf_point position = vf_region_in(network, slot)->position;
    *vf_zone_state_of(network, slot) =
        (vf_zone_state){.tile = tile_at(position, network->zone_size), .zone = VF_NONE};
    vf_network_remove_edges(network, vf_zone_in(network, slot));
}

// If the change has split a zone, each piece holds the region or one of its neighbours.
void vf_rezone_region(vf_network *network, uint32_t slot)
{
    create_zone(network, slot);
    uint32_t edge = vf_region_in(network, slot)->first_edge;
    for (; edge != VF_NONE; edge = vf_network_edge_at(network, edge)->next)
        create_zone(network, vf_network_edge_at(network, edge)->to);
}

// Adds an edge between two zones if there is none, keeping the list in order of id.
static void join(vf_network *network, uint32_t zone, uint32_t other)
{
    vf_network_node *node = vf_zone_in(network, zone);
    uint32_t *link = &node->first_edge;
    for (; *link != VF_NONE; link = &vf_network_edge_at(network, *link)->next) {
        const uint32_t to = vf_network_edge_at(network, *link)->to;
        if (to == other) return;
        if (vf_id_in(network, to) > vf_id_in(network, other)) break;
    }
    vf_network_add_edge(network, link, other,
                        vf_site_distance(node->position, vf_zone_in(network, other)->position));
}

static void enqueue_other(vf_network *network, uint32_t zone, uint32_t other)
{
    (void)zone;
    enqueue(network, other);
}

// Calls `meet` for each edge that leads from a zone into another.
static void walk_border(vf_network *network, uint32_t zone,
                        void (*meet)(vf_network *network, uint32_t zone, uint32_t other))
{
    const uint32_t *members = network->members.data, count = collect_component(network, zone);
    for (uint32_t i = 0; i < count; i++) {
        vf_zone_state_of(network, members[i])->is_rezoned = false;
        uint32_t edge = vf_region_in(network, members[i])->first_edge;
        for (; edge != VF_NONE; edge = vf_network_edge_at(network, edge)->next) {
            const uint32_t other =
                vf_zone_state_of(network, vf_network_edge_at(network, edge)->to)->zone;
            if (other != zone && other != VF_NONE) meet(network, zone, other);
        }
    }
}

void vf_join_zones(vf_network *network)
{
    const uint32_t *queue = network->queue.data, created = network->queue_count;
    for (uint32_t i = 0; i < created; i++) walk_border(network, queue[i], enqueue_other);
    while (network->queue_count > 0) {
        const uint32_t zone = queue[--network->queue_count];
        walk_border(network, zone, join);
        vf_zone_state_of(network, zone)->is_queued = false;
    }
}

static uint32_t zone_of_id(const vf_network *network, uint32_t region)
{
    if (!network || network->zone_size == 0 || region >= network->world.id_count) return VF_NONE;
    return vf_zone_state_of(network, vf_slot_of(network, region))->zone;
}

uint32_t vf_network_zone(const vf_network *network, uint32_t region)
{
    const uint32_t zone = zone_of_id(network, region);
    return zone == VF_NONE ? VF_NO_REGION : vf_id_in(network, zone);
}

bool vf_network_keeps_leg(const vf_network *network, uint32_t leg_end, uint32_t old_goal,
                          uint32_t new_goal)
{
    const uint32_t before = zone_of_id(network, old_goal), now = zone_of_id(network, new_goal);
    if (before == VF_NONE || (leg_end == old_goal && new_goal != old_goal)) return false;

    uint32_t edge = vf_zone_in(network, before)->first_edge;
    while (edge != VF_NONE && vf_network_edge_at(network, edge)->to != now)
        edge = vf_network_edge_at(network, edge)->next;
    return now == before || edge != VF_NONE;
}
