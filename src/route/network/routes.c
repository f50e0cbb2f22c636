// Routes on a network: A* over regions, hierarchical A* over zones, and string pulling through
// cells. The hierarchy follows HPA* (Botea, Müller and Schaeffer, 2004): a plan over zones is
// refined one leg at a time.
#include "route/network/network.h"

#include "graph/cell_polygon.h"

enum {
    /// A leg heads for the zone this far ahead in the plan, so that it cuts the plan's corners.
    LOOKAHEAD = 3,
    STEPS_AT_ONCE = 32,
};

/// Legs use weighted A*, which expands only a narrow band and makes them only a little longer.
#define LEG_HEURISTIC_WEIGHT 1.2

/// Portals stop this fraction short of each end of a cell's side, to keep the line out of the cell
/// beyond.
#define CORNER_MARGIN 0x1p-4

typedef struct network_search {
    uint32_t at, goal; ///< Slots.
    uint32_t leg;      ///< The index in the plan of the next leg's first zone.

    // The A* search in progress.
    const vf_network_node *level;
    uint32_t target;
    vf_point aim;
    double heuristic_scale; ///< The estimated cost of a unit of length.
} network_search;

static const vf_network *network_of(const vf_pathfinder *finder)
{
    return (const vf_network *)finder->world;
}

static bool is_line(vf_route_kind kind)
{
    return kind == VF_ROUTE_SHORTEST || kind == VF_ROUTE_PATROL;
}

static const char *query_error(const vf_world *world, const vf_route_query *query)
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
        if (regions[i] == 0 && !query->allows_zeros)
            return "from_region or to_region is 0, which is not its default: start from "
                   "vf_route_query_default, even if 0 is meant";
        if (regions[i] == VF_NO_REGION && !world->graph)
            return "an adjacency cannot locate points: give from_region and to_region";
        if (regions[i] != VF_NO_REGION && regions[i] >= network->world.id_count)
            return "from_region or to_region is past the network's last id";
    }
    return NULL;
}

static void begin_search(vf_pathfinder *finder, const vf_network_node *level, uint32_t from,
                         uint32_t target, double heuristic_scale)
{
    network_search *state = finder->state;
    state->level = level;
    state->target = target;
    state->aim = level[target].position;
    state->heuristic_scale = heuristic_scale;
    vf_astar_clear(&finder->astar);
    vf_astar_push(&finder->astar, (vf_visit){from, VF_NONE, 0}, 0);
}

static void push_step(vf_pathfinder *finder, vf_visit step)
{
    const network_search *state = finder->state;
    const vf_network_node *to = &state->level[step.node];
    if (to->cost == INFINITY) return;
    // An adjacency may link two regions twice, and the first link may have just improved the node.
    if (!finder->world->graph && !vf_astar_improves(&finder->astar, step.node, step.cost)) return;
    if (to->first_edge != VF_NONE) {
        const char *edges = (const char *)vf_network_edge_at(network_of(finder), to->first_edge);
        vf_prefetch(edges);
        vf_prefetch(edges + VF_CACHE_LINE);
    }
    const double ahead = state->heuristic_scale * vf_site_distance(to->position, state->aim);
    vf_astar_push(&finder->astar, step, vf_astar_priority(step.cost + ahead));
}

// Which edges improve their nodes is unpredictable, so they are first picked out without branching.
static bool expand_node(vf_pathfinder *finder, uint32_t visit)
{
    const network_search *state = finder->state;
    const vf_visit here = vf_astar_visit(&finder->astar, visit);
    if (here.node == state->target) return true;

    const vf_network_edge *edges = network_of(finder)->edges.data;
    const vf_network_node *level = state->level, from = level[here.node];
    for (uint32_t edge = from.first_edge; edge != VF_NONE;) {
        uint32_t nodes[STEPS_AT_ONCE], improving = 0;
        double costs[STEPS_AT_ONCE];
        for (uint32_t i = 0; edge != VF_NONE && i < STEPS_AT_ONCE; i++, edge = edges[edge].next) {
            const uint32_t to = nodes[i] = edges[edge].to;
            costs[i] = here.cost + 0.5 * edges[edge].length * ((double)from.cost + level[to].cost);
            improving |= (uint32_t)vf_astar_improves(&finder->astar, to, costs[i]) << i;
        }
        for (; improving; improving &= improving - 1) {
            const uint32_t i = vf_first_member(improving);
            push_step(finder, (vf_visit){nodes[i], visit, costs[i]});
        }
    }
    return false;
}

// Appends the path that A* found, and moves `at` to its end.
static void take_steps(vf_pathfinder *finder)
{
    network_search *state = finder->state;
    const vf_visit last = vf_astar_visit(&finder->astar, finder->arrival);
    if (finder->steps.count > 0) finder->steps.count--; // This path starts with that region too.
    vf_astar_trace_path(&finder->astar, finder->arrival, &finder->steps);
    finder->cost += last.cost;
    state->at = last.node;
}

static void write_chain(vf_pathfinder *finder)
{
    const vf_network *network = network_of(finder);
    const uint32_t *slots = finder->steps.buffer.data;
    for (uint32_t i = 0; i < finder->steps.count; i++) {
        vf_point *point = vf_array_push(&finder->points, sizeof *point);
        if (point) *point = vf_region_in(network, slots[i])->position;
        vf_array_push_index(&finder->regions, vf_id_in(network, slots[i]));
    }
}

static vf_portal side_between(const vf_graph *graph, uint32_t id, uint32_t next_id)
{
    const vf_side side = vf_side_towards(graph, vf_owned_vertex(graph, id), next_id);
    return (vf_portal){vf_lerp(side.end, side.start, CORNER_MARGIN),
                       vf_lerp(side.start, side.end, CORNER_MARGIN)};
}

// Cells are convex, so a line that goes from side to side stays in the chain's own cells.
static void write_line(vf_pathfinder *finder)
{
    const vf_network *network = network_of(finder);
    const uint32_t *slots = finder->steps.buffer.data;
    const vf_vec2 from = vf_to_vec2(finder->query.from), to = vf_to_vec2(finder->query.to);
    vf_funnel funnel = vf_funnel_start(&finder->funnel_tree, from);
    for (uint32_t i = 1; i < finder->steps.count; i++) {
        const vf_portal side = side_between(network->world.graph, vf_id_in(network, slots[i - 1]),
                                            vf_id_in(network, slots[i]));
        const bool has_an_end_on_it = (i == 1 && vf_ahead_of(side, from) >= 0) ||
                                      (i + 1 == finder->steps.count && vf_ahead_of(side, to) <= 0);
        if (!has_an_end_on_it) vf_funnel_pass(&finder->funnel_tree, &funnel, side);
    }
    vf_add_waypoint(finder, finder->query.from);
    vf_add_bends(finder, funnel, to);
    vf_add_waypoint(finder, finder->query.to);
}

// A point that is in a region and in the bounds, as its site may not be.
static vf_point middle_of(const vf_network *network, uint32_t slot)
{
    const vf_graph *graph = network->world.graph;
    const uint32_t vertex = graph ? vf_owned_vertex(graph, vf_id_in(network, slot)) : VF_NONE;
    if (vertex == VF_NONE) return vf_region_in(network, slot)->position;
    return vf_trace_cell(graph, vertex, NULL).cell.centroid;
}

// Of regions that are equally near the goal, this takes the cheapest to reach.
static uint32_t nearest_visit(const vf_pathfinder *finder)
{
    const vf_astar *astar = &finder->astar;
    uint32_t nearest = VF_NONE;
    double least = INFINITY;
    for (uint32_t visit = 0; visit < astar->visits.count; visit++) {
        const uint32_t slot = vf_astar_visit(astar, visit).node;
        const double square = vf_distance_squared_to(
            vf_to_vec2(finder->query.to), vf_region_in(network_of(finder), slot)->position);
        const uint32_t best = vf_astar_node(astar, slot)->serial - astar->first_serial;
        if (square < least || (square == least && vf_astar_visit(astar, best).cost <
                                                      vf_astar_visit(astar, nearest).cost)) {
            least = square;
            nearest = best;
        }
    }
    return nearest;
}

static void finish_chain(vf_pathfinder *finder)
{
    if (finder->arrival == VF_NONE) {
        finder->outcome = VF_OUTCOME_NO_ROUTE;
        if (!finder->query.approach) return;
        finder->arrival = nearest_visit(finder);
        finder->query.to =
            middle_of(network_of(finder), vf_astar_visit(&finder->astar, finder->arrival).node);
    }
    take_steps(finder);
    if (is_line(finder->query.kind))
        write_line(finder);
    else
        write_chain(finder);
}

static void start_chain(vf_pathfinder *finder)
{
    const vf_network *network = network_of(finder);
    const network_search *state = finder->state;
    begin_search(finder, network->regions.data, state->at, state->goal, network->least_cost);
    vf_search_then(finder, expand_node, finish_chain);
}

// The index of a region's zone among the next few of the plan, or else the current leg's index.
static uint32_t progress_at(const vf_pathfinder *finder, uint32_t slot)
{
    const uint32_t leg = ((const network_search *)finder->state)->leg;
    const uint32_t *plan = finder->plan.buffer.data;
    const uint32_t zone = vf_zone_state_of(network_of(finder), slot)->zone;
    for (uint32_t i = leg + 1; i < finder->plan.count && i <= leg + LOOKAHEAD; i++)
        if (plan[i] == zone) return i;
    return leg;
}

static bool expand_leg(vf_pathfinder *finder, uint32_t visit)
{
    const uint32_t leg = ((const network_search *)finder->state)->leg;
    return progress_at(finder, vf_astar_visit(&finder->astar, visit).node) > leg ||
           expand_node(finder, visit);
}

static vf_stage start_leg;

static void finish_leg(vf_pathfinder *finder)
{
    network_search *state = finder->state;
    if (finder->arrival == VF_NONE) { // Only an adjacency with one-way links can fail here.
        finder->outcome = VF_OUTCOME_NO_ROUTE;
        return;
    }
    take_steps(finder);
    state->leg = progress_at(finder, state->at);
    if (state->at == state->goal || finder->query.kind == VF_ROUTE_LEG)
        write_chain(finder);
    else
        finder->next = start_leg;
}

static void start_leg(vf_pathfinder *finder)
{
    const vf_network *network = network_of(finder);
    network_search *state = finder->state;
    const uint32_t *plan = finder->plan.buffer.data;
    begin_search(finder, network->regions.data, state->at, state->goal,
                 LEG_HEURISTIC_WEIGHT * vf_zone_in(network, plan[state->leg])->cost);
    if (state->leg + LOOKAHEAD + 1 < finder->plan.count)
        state->aim = vf_zone_in(network, plan[state->leg + LOOKAHEAD])->position;
    vf_search_then(finder, expand_leg, finish_leg);
}

static void follow_plan(vf_pathfinder *finder)
{
    if (finder->arrival != VF_NONE) {
        finder->plan.count = 0;
        vf_astar_trace_path(&finder->astar, finder->arrival, &finder->plan);
        finder->next = start_leg;
    } else if (finder->query.approach) {
        finder->next = start_chain;
    } else {
        finder->outcome = VF_OUTCOME_NO_ROUTE;
    }
}

static void start_plan(vf_pathfinder *finder)
{
    const vf_network *network = network_of(finder);
    const network_search *state = finder->state;
    begin_search(finder, network->zones.data, vf_zone_state_of(network, state->at)->zone,
                 vf_zone_state_of(network, state->goal)->zone, network->least_cost);
    vf_search_then(finder, expand_node, follow_plan);
}

// Finds an open region by best-first search through the blocked ones, nearest to `point` first. Of
// equally near ones, it takes that nearest to the route's other end.
static uint32_t nearest_open(vf_pathfinder *finder, uint32_t slot, vf_point point,
                             vf_point other_end)
{
    const vf_network *network = network_of(finder);
    vf_astar *astar = &finder->astar;
    vf_astar_clear(astar);
    vf_astar_push(astar, (vf_visit){slot, VF_NONE, 0}, 0);
    vf_visit best = {VF_NONE, VF_NONE, INFINITY};
    for (uint32_t index; (index = vf_astar_pop(astar)) != VF_NONE;) {
        const vf_visit visit = vf_astar_visit(astar, index);
        const vf_network_node *region = vf_region_in(network, visit.node);
        if (visit.cost > best.cost) break;
        if (vf_is_open(region) &&
            (visit.cost < best.cost ||
             vf_site_distance(other_end, region->position) <
                 vf_site_distance(other_end, vf_region_in(network, best.node)->position)))
            best = visit;
        for (uint32_t edge = region->first_edge; edge != VF_NONE;
             edge = vf_network_edge_at(network, edge)->next) {
            const uint32_t to = vf_network_edge_at(network, edge)->to;
            const float distance = vf_site_distance(point, vf_region_in(network, to)->position);
            if (!vf_astar_has_seen(astar, to))
                vf_astar_push(astar, (vf_visit){to, index, distance}, vf_astar_priority(distance));
        }
    }
    return best.node;
}

// A cell that touches the bounds at only one point has no edges, so a line from that point starts
// in the neighbouring cell.
static uint32_t slot_under(const vf_pathfinder *finder, uint32_t region, vf_point point)
{
    const vf_network *network = network_of(finder);
    const vf_graph *graph = network->world.graph;
    const uint32_t slot = vf_slot_of(network, region);
    if (!is_line(finder->query.kind) || vf_region_in(network, slot)->first_edge != VF_NONE)
        return slot;
    const uint32_t inside = vf_vertex_inside(graph, vf_owned_vertex(graph, region), point);
    return vf_slot_of(network, vf_site_at(graph, inside).id);
}

// A site may be outside the bounds, or with radii in another's region.
static bool is_in_own_cell(const vf_network *network, uint32_t region, vf_point site)
{
    const vf_graph *graph = network->world.graph;
    return vf_box_holds(network->world.bounds, site) &&
           (!graph->mesh.weights || vf_graph_region_at(graph, site) == region);
}

static vf_fit place_end(vf_pathfinder *finder, uint32_t region, vf_point *point, vf_point other_end,
                        uint32_t *slot)
{
    const vf_network *network = network_of(finder);
    const vf_rect bounds = network->world.bounds;
    if (region != VF_NO_REGION) {
        *slot = vf_slot_of(network, region);
        *point = vf_region_in(network, *slot)->position;
        if (is_line(finder->query.kind) && !vf_is_blank(*point) &&
            !is_in_own_cell(network, region, *point)) {
            *point = middle_of(network, *slot);
            if (!vf_box_holds(bounds, *point)) region = VF_NO_REGION; // All of it is outside.
        }
    }
    if (region == VF_NO_REGION) {
        if (!vf_is_point_in_range(*point)) return VF_OUTSIDE;
        if (!finder->query.snap && !vf_box_holds(bounds, *point)) return VF_OUTSIDE;
        *point = vf_nearest_in_box(bounds, *point);
        region = vf_graph_region_at(network->world.graph, *point);
        if (region == VF_NO_REGION) return VF_BLOCKED;
        *slot = slot_under(finder, region, *point);
    }
    if (vf_is_open(vf_region_in(network, *slot))) return VF_FITS;

    *slot = finder->query.snap ? nearest_open(finder, *slot, *point, other_end) : VF_NONE;
    if (*slot == VF_NONE) return VF_BLOCKED;
    *point = middle_of(network, *slot);
    return VF_FITS;
}

static void start(vf_pathfinder *finder)
{
    vf_route_query *query = &finder->query;
    network_search *state = finder->state;
    const vf_network *network = network_of(finder);
    const vf_point goal =
        query->to_region == VF_NO_REGION
            ? query->to
            : vf_region_in(network, vf_slot_of(network, query->to_region))->position;
    const vf_fit from = place_end(finder, query->from_region, &query->from, goal, &state->at);
    const vf_fit to = place_end(finder, query->to_region, &query->to, query->from, &state->goal);
    if (!vf_accept_ends(finder, from, to)) return;

    state->leg = finder->steps.count = 0;
    const bool is_zoned = query->kind == VF_ROUTE_ZONED || query->kind == VF_ROUTE_LEG;
    finder->next = is_zoned ? start_plan : start_chain;
}

// Each pair of neighbours makes at most one visit, and a line passes two corners in each cell.
const vf_world_kind vf_network_kind = {
    .state_size = sizeof(network_search),
    .query_error = query_error,
    .start = start,
    .capacity_per_id = {[VF_ARRAY_VISITS] = 3,
                        [VF_ARRAY_OPEN_LIST] = 2,
                        [VF_ARRAY_FUNNEL_TREE] = 2,
                        [VF_ARRAY_PLAN] = 1,
                        [VF_ARRAY_STEPS] = 1,
                        [VF_ARRAY_POINTS] = 1,
                        [VF_ARRAY_REGIONS] = 1},
};
