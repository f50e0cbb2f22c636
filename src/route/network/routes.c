// Routes on a network: chains of regions, the legs of a plan over zones, and chains pulled taut.
#include "route/network/network.h"

#include "graph/shape.h"

enum {
    /// A leg heads for the zone this far ahead in the plan, so that it cuts the plan's corners.
    LOOKAHEAD = 3,
    STEPS_AT_ONCE = 32,
};

/// A leg's search takes the ground ahead to be this much dearer than its zone's. That keeps the
/// search to a narrow band, and makes the leg only a little longer.
#define LEG_HASTE 1.2

/// A taut line leaves this share of each end of a cell's side alone, to stay out of the cell
/// beyond.
#define CORNER_MARGIN 0x1p-4

typedef struct journey {
    uint32_t at, goal; ///< Slots.
    uint32_t leg;      ///< The place in the plan of the zone that the next leg starts in.

    // What A* is doing now.
    const vf_network_place *web;
    uint32_t target;
    vf_point aim;
    double cost_ahead; ///< For each unit of length.
} journey;

static const vf_network *network_of(const vf_seeker *seeker)
{
    return (const vf_network *)seeker->world;
}

static bool is_line(vf_route_kind kind)
{
    return kind == VF_ROUTE_SHORTEST || kind == VF_ROUTE_PATROL;
}

static const char *fault_of(const vf_world *world, const vf_route_query *query)
{
    const vf_network *network = (const vf_network *)world;
    if (query->kind == VF_ROUTE_SAFEST || query->clearance > 0 || query->caution > 0)
        return "safest routes, clearance and caution need a roadmap, not a network";
    if ((query->kind == VF_ROUTE_ZONED || query->kind == VF_ROUTE_LEG) && network->zone_size == 0)
        return "the network has no zones: create it with a zone size";
    if (!world->graph && is_line(query->kind))
        return "an adjacency has no cells to draw a line through: ask for VF_ROUTE_CELLS";

    const uint32_t regions[] = {query->from_region, query->to_region};
    for (size_t i = 0; i < 2; i++) {
        if (regions[i] == VF_NO_REGION && !world->graph)
            return "an adjacency cannot locate points: give from_region and to_region";
        if (regions[i] != VF_NO_REGION && regions[i] >= network->world.id_count)
            return "from_region or to_region is past the network's last id";
    }
    return NULL;
}

static void begin_search(vf_seeker *seeker, const vf_network_place *web, uint32_t from,
                         uint32_t target, double cost_ahead)
{
    journey *trip = seeker->state;
    trip->web = web;
    trip->target = target;
    trip->aim = web[target].position;
    trip->cost_ahead = cost_ahead;
    vf_frontier_clear(&seeker->frontier);
    vf_offer(&seeker->frontier, (vf_visit){from, VF_NONE, 0}, 0);
}

static void offer_step(vf_seeker *seeker, vf_visit step)
{
    const journey *trip = seeker->state;
    const vf_network_place *to = &trip->web[step.node];
    if (to->cost == INFINITY) return;
    // An adjacency may link two regions twice, and the first link may have just done better.
    if (!seeker->world->graph && !vf_improves(&seeker->frontier, step.node, step.cost)) return;
    if (to->first_road != VF_NONE) {
        const char *roads = (const char *)vf_road_at(network_of(seeker), to->first_road);
        vf_prefetch(roads);
        vf_prefetch(roads + VF_CACHE_LINE);
    }
    const double ahead = trip->cost_ahead * vf_site_distance(to->position, trip->aim);
    vf_offer(&seeker->frontier, step, vf_rank_of(step.cost + ahead));
}

// No processor can guess which steps improve, so they are first picked out without a branch.
static bool expand_place(vf_seeker *seeker, uint32_t visit)
{
    const journey *trip = seeker->state;
    const vf_visit here = vf_visit_at(&seeker->frontier, visit);
    if (here.node == trip->target) return true;

    const vf_network_road *roads = network_of(seeker)->roads.data;
    const vf_network_place *web = trip->web, from = web[here.node];
    for (uint32_t road = from.first_road; road != VF_NONE;) {
        uint32_t nodes[STEPS_AT_ONCE], improving = 0;
        double costs[STEPS_AT_ONCE];
        for (uint32_t i = 0; road != VF_NONE && i < STEPS_AT_ONCE; i++, road = roads[road].next) {
            const uint32_t to = nodes[i] = roads[road].to;
            costs[i] = here.cost + 0.5 * roads[road].length * ((double)from.cost + web[to].cost);
            improving |= (uint32_t)vf_improves(&seeker->frontier, to, costs[i]) << i;
        }
        for (; improving; improving &= improving - 1) {
            const uint32_t i = vf_first_member(improving);
            offer_step(seeker, (vf_visit){nodes[i], visit, costs[i]});
        }
    }
    return false;
}

// Appends the way to A*'s arrival, and moves on to its end.
static void take_steps(vf_seeker *seeker)
{
    journey *trip = seeker->state;
    const vf_visit last = vf_visit_at(&seeker->frontier, seeker->arrival);
    if (seeker->steps.count > 0) seeker->steps.count--; // This way starts with that region too.
    vf_trace_nodes(&seeker->frontier, seeker->arrival, &seeker->steps);
    seeker->cost += last.cost;
    trip->at = last.node;
}

static void write_chain(vf_seeker *seeker)
{
    const vf_network *network = network_of(seeker);
    const uint32_t *slots = seeker->steps.buffer.data;
    for (uint32_t i = 0; i < seeker->steps.count; i++) {
        vf_point *point = vf_array_push(&seeker->points, sizeof *point);
        if (point) *point = vf_region_in(network, slots[i])->position;
        vf_array_push_index(&seeker->regions, vf_id_in(network, slots[i]));
    }
}

static vf_portal side_between(const vf_graph *graph, uint32_t id, uint32_t next_id)
{
    vf_side side = {.neighbour.id = VF_NO_REGION};
    vf_sides walk = vf_sides_of(graph, vf_owned_vertex(graph, id));
    while (side.neighbour.id != next_id && vf_next_side(&walk, &side)) continue;
    return (vf_portal){vf_towards(side.end, side.start, CORNER_MARGIN),
                       vf_towards(side.start, side.end, CORNER_MARGIN)};
}

// Cells are convex, so a line that goes from side to side stays in the chain's own cells.
static void write_line(vf_seeker *seeker)
{
    const vf_network *network = network_of(seeker);
    const uint32_t *slots = seeker->steps.buffer.data;
    const vf_vec2 from = vf_to_vec2(seeker->query.from), to = vf_to_vec2(seeker->query.to);
    vf_funnel funnel = vf_funnel_from(&seeker->knots, from);
    for (uint32_t i = 1; i < seeker->steps.count; i++) {
        const vf_portal side = side_between(network->world.graph, vf_id_in(network, slots[i - 1]),
                                            vf_id_in(network, slots[i]));
        const bool has_an_end_on_it = (i == 1 && vf_ahead_of(side, from) >= 0) ||
                                      (i + 1 == seeker->steps.count && vf_ahead_of(side, to) <= 0);
        if (!has_an_end_on_it) vf_funnel_pass(&seeker->knots, &funnel, side);
    }
    vf_add_waypoint(seeker, seeker->query.from);
    vf_add_bends(seeker, funnel, to);
    vf_add_waypoint(seeker, seeker->query.to);
}

// A point that is in a region and in the bounds, as its site may not be.
static vf_point middle_of(const vf_network *network, uint32_t slot)
{
    const vf_graph *graph = network->world.graph;
    const uint32_t vertex = graph ? vf_owned_vertex(graph, vf_id_in(network, slot)) : VF_NONE;
    if (vertex == VF_NONE) return vf_region_in(network, slot)->position;
    return vf_trace_cell(graph, vertex, NULL).cell.centroid;
}

static uint32_t nearest_visit(const vf_seeker *seeker)
{
    const vf_frontier *frontier = &seeker->frontier;
    uint32_t nearest = VF_NONE;
    double least = INFINITY;
    for (uint32_t visit = 0; visit < frontier->visits.count; visit++) {
        const uint32_t slot = vf_visit_at(frontier, visit).node;
        const double square = vf_square_to(vf_to_vec2(seeker->query.to),
                                           vf_region_in(network_of(seeker), slot)->position);
        if (square < least) {
            least = square;
            nearest = vf_mark_of(frontier, slot)->serial - frontier->first_serial;
        }
    }
    return nearest;
}

static void finish_chain(vf_seeker *seeker)
{
    if (seeker->arrival == VF_NONE) {
        seeker->outcome = VF_OUTCOME_NO_ROUTE;
        if (!seeker->query.approach) return;
        seeker->arrival = nearest_visit(seeker);
        seeker->query.to =
            middle_of(network_of(seeker), vf_visit_at(&seeker->frontier, seeker->arrival).node);
    }
    take_steps(seeker);
    if (is_line(seeker->query.kind))
        write_line(seeker);
    else
        write_chain(seeker);
}

static void start_chain(vf_seeker *seeker)
{
    const vf_network *network = network_of(seeker);
    const journey *trip = seeker->state;
    begin_search(seeker, network->regions.data, trip->at, trip->goal, network->least_cost);
    vf_search_then(seeker, expand_place, finish_chain);
}

// The place in the plan of a region's zone, if that is a little ahead, or else the present one.
static uint32_t progress_at(const vf_seeker *seeker, uint32_t slot)
{
    const uint32_t leg = ((const journey *)seeker->state)->leg;
    const uint32_t *plan = seeker->plan.buffer.data;
    const uint32_t zone = vf_zoning_of(network_of(seeker), slot)->zone;
    for (uint32_t i = leg + 1; i < seeker->plan.count && i <= leg + LOOKAHEAD; i++)
        if (plan[i] == zone) return i;
    return leg;
}

static bool expand_leg(vf_seeker *seeker, uint32_t visit)
{
    const uint32_t leg = ((const journey *)seeker->state)->leg;
    return progress_at(seeker, vf_visit_at(&seeker->frontier, visit).node) > leg ||
           expand_place(seeker, visit);
}

static vf_stage start_leg;

static void finish_leg(vf_seeker *seeker)
{
    journey *trip = seeker->state;
    if (seeker->arrival == VF_NONE) { // Only an adjacency whose links lack twins comes to this.
        seeker->outcome = VF_OUTCOME_NO_ROUTE;
        return;
    }
    take_steps(seeker);
    trip->leg = progress_at(seeker, trip->at);
    if (trip->at == trip->goal || seeker->query.kind == VF_ROUTE_LEG)
        write_chain(seeker);
    else
        seeker->next = start_leg;
}

static void start_leg(vf_seeker *seeker)
{
    const vf_network *network = network_of(seeker);
    journey *trip = seeker->state;
    const uint32_t *plan = seeker->plan.buffer.data;
    begin_search(seeker, network->regions.data, trip->at, trip->goal,
                 LEG_HASTE * vf_zone_in(network, plan[trip->leg])->cost);
    if (trip->leg + LOOKAHEAD + 1 < seeker->plan.count)
        trip->aim = vf_zone_in(network, plan[trip->leg + LOOKAHEAD])->position;
    vf_search_then(seeker, expand_leg, finish_leg);
}

static void follow_plan(vf_seeker *seeker)
{
    if (seeker->arrival != VF_NONE) {
        seeker->plan.count = 0;
        vf_trace_nodes(&seeker->frontier, seeker->arrival, &seeker->plan);
        seeker->next = start_leg;
    } else if (seeker->query.approach) {
        seeker->next = start_chain;
    } else {
        seeker->outcome = VF_OUTCOME_NO_ROUTE;
    }
}

static void start_plan(vf_seeker *seeker)
{
    const vf_network *network = network_of(seeker);
    const journey *trip = seeker->state;
    begin_search(seeker, network->zones.data, vf_zoning_of(network, trip->at)->zone,
                 vf_zoning_of(network, trip->goal)->zone, network->least_cost);
    vf_search_then(seeker, expand_place, follow_plan);
}

// Spreads through the blocked regions around one, those nearest to a point first.
static uint32_t nearest_open(vf_seeker *seeker, uint32_t slot, vf_point point)
{
    const vf_network *network = network_of(seeker);
    vf_frontier *frontier = &seeker->frontier;
    vf_frontier_clear(frontier);
    vf_offer(frontier, (vf_visit){slot, VF_NONE, 0}, 0);
    for (uint32_t visit; (visit = vf_settle_next(frontier)) != VF_NONE;) {
        slot = vf_visit_at(frontier, visit).node;
        if (vf_is_open(vf_region_in(network, slot))) return slot;
        uint32_t road = vf_region_in(network, slot)->first_road;
        for (; road != VF_NONE; road = vf_road_at(network, road)->next) {
            const uint32_t to = vf_road_at(network, road)->to;
            if (vf_was_offered(frontier, to)) continue;
            vf_offer(frontier, (vf_visit){to, visit, 0},
                     vf_rank_of(vf_site_distance(point, vf_region_in(network, to)->position)));
        }
    }
    return VF_NONE;
}

// No road leaves a cell that meets the bounds in one point, so a line from there takes the next.
static uint32_t slot_under(const vf_seeker *seeker, uint32_t region, vf_point point)
{
    const vf_network *network = network_of(seeker);
    const vf_graph *graph = network->world.graph;
    const uint32_t slot = vf_slot_of(network, region);
    if (!is_line(seeker->query.kind) || vf_region_in(network, slot)->first_road != VF_NONE)
        return slot;
    const uint32_t inside = vf_vertex_inside(graph, vf_owned_vertex(graph, region), point);
    return vf_slot_of(network, vf_site_at(graph, inside).id);
}

static vf_fit place_end(vf_seeker *seeker, uint32_t region, vf_point *point, uint32_t *slot)
{
    const vf_network *network = network_of(seeker);
    const vf_rect bounds = network->world.bounds;
    if (region != VF_NO_REGION) {
        *slot = vf_slot_of(network, region);
        *point = vf_region_in(network, *slot)->position;
        if (is_line(seeker->query.kind) && !vf_is_blank(*point) && !vf_box_holds(bounds, *point)) {
            *point = middle_of(network, *slot);
            if (!vf_box_holds(bounds, *point)) region = VF_NO_REGION; // All of it is outside.
        }
    }
    if (region == VF_NO_REGION) {
        if (!vf_is_point_in_range(*point)) return VF_OUTSIDE;
        if (!seeker->query.snap && !vf_box_holds(bounds, *point)) return VF_OUTSIDE;
        *point = vf_nearest_in_box(bounds, *point);
        region = vf_graph_locate(network->world.graph, *point);
        if (region == VF_NO_REGION) return VF_BLOCKED;
        *slot = slot_under(seeker, region, *point);
    }
    if (vf_is_open(vf_region_in(network, *slot))) return VF_FITS;

    *slot = seeker->query.snap ? nearest_open(seeker, *slot, *point) : VF_NONE;
    if (*slot == VF_NONE) return VF_BLOCKED;
    *point = middle_of(network, *slot);
    return VF_FITS;
}

static void start(vf_seeker *seeker)
{
    vf_route_query *query = &seeker->query;
    journey *trip = seeker->state;
    const vf_fit from = place_end(seeker, query->from_region, &query->from, &trip->at);
    const vf_fit to = place_end(seeker, query->to_region, &query->to, &trip->goal);
    if (!vf_accept_ends(seeker, from, to)) return;

    trip->leg = seeker->steps.count = 0;
    const bool is_zoned = query->kind == VF_ROUTE_ZONED || query->kind == VF_ROUTE_LEG;
    seeker->next = is_zoned ? start_plan : start_chain;
}

// Each pair of neighbours makes one offer at most, and a line passes two corners in each cell.
const vf_world_kind vf_network_kind = {
    .state_size = sizeof(journey),
    .fault_of = fault_of,
    .start = start,
    .room_per_id = {[VF_PILE_VISITS] = 3,
                    [VF_PILE_QUEUE] = 2,
                    [VF_PILE_KNOTS] = 2,
                    [VF_PILE_PLAN] = 1,
                    [VF_PILE_STEPS] = 1,
                    [VF_PILE_POINTS] = 1,
                    [VF_PILE_REGIONS] = 1},
};
