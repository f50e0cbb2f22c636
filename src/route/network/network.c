// Creating and updating a network, and its regions' costs.
#include "route/network/network.h"

#include "graph/sides.h"

uint32_t *vf_network_add_edge(vf_network *network, uint32_t *link, uint32_t to, float length)
{
    uint32_t edge = network->free_edge;
    if (edge == VF_NONE)
        edge = network->unused_edge++;
    else
        network->free_edge = vf_network_edge_at(network, edge)->next;
    *vf_network_edge_at(network, edge) = (vf_network_edge){to, length, *link};
    *link = edge;
    return &vf_network_edge_at(network, edge)->next;
}

void vf_network_remove_edges(vf_network *network, vf_network_node *node)
{
    uint32_t *last_link = &node->first_edge;
    while (*last_link != VF_NONE) last_link = &vf_network_edge_at(network, *last_link)->next;
    *last_link = network->free_edge;
    network->free_edge = node->first_edge;
    node->first_edge = VF_NONE;
}

static vf_status reserve(vf_network *network, size_t id_count, size_t link_count)
{
    const vf_host *host = network->world.host;
    const bool has_zones = network->zone_size > 0;
    VF_TRY(vf_buffer_reserve(host, &network->slots, id_count, sizeof(uint32_t)));
    VF_TRY(vf_buffer_reserve(host, &network->ids, id_count, sizeof(uint32_t)));
    VF_TRY(vf_buffer_reserve(host, &network->regions, id_count, sizeof(vf_network_node)));
    VF_TRY(
        vf_buffer_reserve(host, &network->edges, link_count << has_zones, sizeof(vf_network_edge)));
    if (!has_zones) return VF_OK;
    VF_TRY(vf_buffer_reserve(host, &network->zones, id_count, sizeof(vf_network_node)));
    VF_TRY(vf_buffer_reserve(host, &network->zone_states, id_count, sizeof(vf_zone_state)));
    VF_TRY(vf_buffer_reserve(host, &network->members, id_count, sizeof(uint32_t)));
    return vf_buffer_reserve(host, &network->queue, id_count, sizeof(uint32_t));
}

static vf_status reserve_for_graph(vf_network *network)
{
    const size_t id_count = network->world.graph->id_count;
    return reserve(network, id_count, id_count * VF_HALF_EDGES_PER_VERTEX);
}

static vf_status check_cost(const vf_host *host, size_t region, float cost)
{
    if (cost >= 0 && (cost <= VF_MAX_REGION_COST || cost == INFINITY)) return VF_OK;
    return VF_FAIL(host, VF_ERROR_ARGUMENT,
                   "region %zu cannot cost %.9g: a cost is from 0 to 2^40, or INFINITY to block",
                   region, cost);
}

static void note_cost(vf_network *network, float cost)
{
    if (cost < network->least_cost) {
        network->least_cost = cost;
        network->cheapest_count = 0;
    }
    network->cheapest_count += cost == network->least_cost;
}

static void count_cheapest(vf_network *network)
{
    network->least_cost = INFINITY;
    network->cheapest_count = 0;
    for (uint32_t id = 0; id < network->world.id_count; id++)
        note_cost(network, vf_region_in(network, vf_slot_of(network, id))->cost);
}

static void store_cost(vf_network *network, uint32_t id, float cost)
{
    if (cost < VF_MIN_COORDINATE) cost = 0;
    vf_region_in(network, vf_slot_of(network, id))->cost = cost;
    note_cost(network, cost);
}

static void add_slot(vf_network *network, uint32_t id)
{
    const uint32_t slot = network->slot_count++;
    const vf_network_node nowhere = {vf_no_site().point, 1, VF_NONE};
    ((uint32_t *)network->slots.data)[id] = slot;
    ((uint32_t *)network->ids.data)[slot] = id;
    *vf_region_in(network, slot) = nowhere;
    if (network->zone_size > 0) {
        *vf_zone_in(network, slot) = nowhere;
        *vf_zone_state_of(network, slot) = (vf_zone_state){.zone = VF_NONE};
    }
    network->world.node_count = network->slot_count;
}

// `positions` has one for each id, and is blank for those that are unused.
static vf_status assign_slots(vf_network *network, const vf_point *positions, const float *costs)
{
    vf_scratch *scratch;
    VF_TRY(
        vf_scratch_borrow(network->world.host, network->world.id_count, VF_SORT_BYTES, &scratch));
    vf_ranked *order = scratch->data;
    const size_t used =
        vf_sort_active(network->world.host, positions, network->world.id_count, order);
    for (size_t i = 0; i < used; i++) add_slot(network, order[i].id);
    vf_scratch_return(network->world.host, scratch);

    for (uint32_t id = 0; id < network->world.id_count; id++) {
        if (vf_is_blank(positions[id])) add_slot(network, id);
        vf_region_in(network, vf_slot_of(network, id))->position = positions[id];
        store_cost(network, id, costs ? costs[id] : 1);
    }
    return VF_OK;
}

// Some regions, or all of them if `ids` is NULL.
typedef struct selection {
    const uint32_t *ids;
    size_t count;
} selection;

static uint32_t selected_slot(const vf_network *network, selection chosen, size_t i)
{
    return chosen.ids ? vf_slot_of(network, chosen.ids[i]) : (uint32_t)i;
}

static void update_zones(vf_network *network, selection changed)
{
    network->world.revision++;
    if (network->zone_size == 0) return;
    for (size_t i = 0; i < changed.count; i++)
        vf_invalidate_zone(network, selected_slot(network, changed, i));
    for (size_t i = 0; i < changed.count; i++)
        vf_rezone_region(network, selected_slot(network, changed, i));
    vf_join_zones(network);
}

static void read_cell(vf_network *network, uint32_t slot)
{
    const vf_graph *graph = network->world.graph;
    const uint32_t id = vf_id_in(network, slot);
    vf_network_node *region = vf_region_in(network, slot);
    region->position = id < graph->id_count ? vf_point_of(graph, id) : vf_no_site().point;
    const uint32_t vertex = vf_is_blank(region->position) ? VF_NONE : vf_owned_vertex(graph, id);
    if (vertex == VF_NONE) return;

    uint32_t *link = &region->first_edge;
    vf_side side;
    for (vf_sides walk = vf_sides_of(graph, vertex); vf_next_side(&walk, &side);)
        link = vf_network_add_edge(network, link, vf_slot_of(network, side.neighbour.id),
                                   vf_site_distance(region->position, side.neighbour.point));
}

static void read_cells(vf_network *network, selection changed)
{
    const vf_graph *graph = network->world.graph;
    for (size_t i = 0; i < changed.count; i++)
        vf_network_remove_edges(network, vf_region_in(network, selected_slot(network, changed, i)));
    for (size_t i = 0; i < changed.count; i++)
        read_cell(network, selected_slot(network, changed, i));
    network->world.graph_revision = graph->revision;
    network->world.bounds = graph->bounds;
    update_zones(network, changed);
}

static vf_status read_graph(vf_network *network, const float *costs, vf_point *positions)
{
    const vf_graph *graph = network->world.graph;
    VF_TRY(reserve_for_graph(network));
    vf_graph_copy_points(graph, positions);
    VF_TRY(assign_slots(network, positions, costs));
    read_cells(network, (selection){NULL, network->slot_count});
    return VF_OK;
}

static vf_status read_adjacency(vf_network *network, const vf_adjacency *adjacency,
                                const float *costs, vf_point *positions)
{
    const size_t id_count = adjacency->region_count;
    VF_TRY(reserve(network, id_count, adjacency->starts[id_count]));
    for (size_t id = 0; id < id_count; id++) positions[id] = vf_position_in(adjacency, id);
    VF_TRY(assign_slots(network, positions, costs));
    for (uint32_t slot = 0; slot < network->slot_count; slot++) {
        const uint32_t id = vf_id_in(network, slot);
        uint32_t *last = &vf_region_in(network, slot)->first_edge;
        for (uint32_t i = adjacency->starts[id]; i < adjacency->starts[id + 1]; i++) {
            const vf_link link = adjacency->links[i];
            last = vf_network_add_edge(network, last, vf_slot_of(network, link.to), link.length);
        }
    }
    update_zones(network, (selection){NULL, network->slot_count});
    return VF_OK;
}

vf_network_options vf_network_options_default(void)
{
    return (vf_network_options){.costs = NULL};
}

static vf_status check_options(const vf_host *host, vf_network_options options, size_t id_count)
{
    if (!(options.zone_size >= 0 && options.zone_size <= VF_MAX_COORDINATE))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the zone size is %.9g, but must be from 0 to 2^50",
                       options.zone_size);
    for (size_t id = 0; options.costs && id < id_count; id++)
        VF_TRY(check_cost(host, id, options.costs[id]));
    return VF_OK;
}

// Reads the graph if there is one, and otherwise the adjacency.
static vf_status create(vf_context *context, const vf_graph *graph, const vf_adjacency *adjacency,
                        const vf_network_options *given, vf_network **network)
{
    vf_host *host = &context->host;
    const vf_network_options options = given ? *given : vf_network_options_default();
    const uint32_t id_count = graph ? graph->id_count : (uint32_t)adjacency->region_count;
    if (!network) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the network is NULL");
    VF_TRY(check_options(host, options, id_count));

    vf_network *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    *made = (vf_network){.world = {&vf_network_kind, host, .graph = graph, .id_count = id_count,
                                   .transform.scale = 1},
                         .free_edge = VF_NONE,
                         .least_cost = INFINITY,
                         .zone_size = vf_canonical(options.zone_size)};

    vf_scratch *positions = NULL;
    vf_status status = vf_scratch_borrow(host, id_count, sizeof(vf_point), &positions);
    if (status == VF_OK)
        status = graph ? read_graph(made, options.costs, positions->data)
                       : read_adjacency(made, adjacency, options.costs, positions->data);
    vf_scratch_return(host, positions);
    if (status == VF_OK)
        *network = made;
    else
        vf_network_destroy(made);
    return status;
}

vf_status vf_network_create(const vf_graph *graph, const vf_network_options *options,
                            vf_network **network)
{
    if (network) *network = NULL;
    if (!graph) return VF_FAIL_NULL("graph");
    return create(graph->context, graph, NULL, options, network);
}

vf_status vf_network_create_from_adjacency(vf_context *context, const vf_adjacency *adjacency,
                                           const vf_network_options *options, vf_network **network)
{
    if (network) *network = NULL;
    if (!context) return VF_FAIL_NULL("context");
    VF_TRY(vf_check_adjacency(&context->host, adjacency));
    return create(context, NULL, adjacency, options, network);
}

void vf_network_destroy(vf_network *network)
{
    if (!network) return;

    const vf_host *host = network->world.host;
    vf_buffer_release(host, &network->queue);
    vf_buffer_release(host, &network->members);
    vf_buffer_release(host, &network->zone_states);
    vf_buffer_release(host, &network->zones);
    vf_buffer_release(host, &network->edges);
    vf_buffer_release(host, &network->regions);
    vf_buffer_release(host, &network->ids);
    vf_buffer_release(host, &network->slots);
    vf_release(host, network, sizeof *network);
}

static void match_id_count(vf_network *network, uint32_t id_count)
{
    for (; network->world.id_count < id_count; network->world.id_count++) {
        if (network->world.id_count == network->slot_count)
            add_slot(network, network->world.id_count);
        store_cost(network, network->world.id_count, 1);
    }
    if (network->world.id_count == id_count) return;
    network->world.id_count = id_count;
    count_cheapest(network);
}

static vf_status follow_edit(vf_network *network)
{
    const vf_graph *graph = network->world.graph;
    vf_scratch *ids;
    VF_TRY(vf_scratch_borrow(network->world.host, graph->id_count, sizeof(uint32_t), &ids));

    selection changed = {ids->data, 0};
    const vf_status status = vf_graph_changes(graph, ids->data, graph->id_count, &changed.count);
    if (status == VF_OK) {
        match_id_count(network, graph->id_count);
        read_cells(network, changed);
    }
    vf_scratch_return(network->world.host, ids);
    return status;
}

vf_status vf_network_update(vf_network *network)
{
    if (!network) return VF_FAIL_NULL("network");
    const vf_graph *graph = network->world.graph;
    if (!graph || graph->revision == network->world.graph_revision) return VF_OK;

    VF_TRY(reserve_for_graph(network));
    if (graph->revision == network->world.graph_revision + 1) return follow_edit(network);
    match_id_count(network, graph->id_count);
    read_cells(network, (selection){NULL, network->slot_count});
    return VF_OK;
}

vf_status vf_network_set_cost(vf_network *network, uint32_t region, float cost)
{
    if (!network) return VF_FAIL_NULL("network");
    if (region >= network->world.id_count)
        return VF_FAIL(network->world.host, VF_ERROR_ARGUMENT,
                       "there is no region %u, as the network has %u ids", region,
                       network->world.id_count);
    VF_TRY(check_cost(network->world.host, region, cost));

    const float old_cost = vf_region_in(network, vf_slot_of(network, region))->cost;
    network->cheapest_count -= old_cost == network->least_cost;
    store_cost(network, region, cost);
    if (network->cheapest_count == 0) count_cheapest(network);
    update_zones(network, (selection){&region, 1});
    return VF_OK;
}

vf_status vf_network_create_search(const vf_network *network, vf_search **search)
{
    return vf_search_create(network ? &network->world : NULL, search);
}
