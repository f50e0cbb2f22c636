// Taut lines between walls. A* runs over the corridors of the medial axis and carries a funnel
// along, so a path's cost is its length after string pulling. For a unit with no radius, that line
// is the route.
#include "route/walls/walls.h"

#include "map/sweep.h"
#include "route/string_pulling.h"

/// In cells: too small for the map's floats to show, but large enough for doubles.
#define NUDGE 0x1p-30

/// Weighted A* (Pohl, 1970): this share of the distance still to go is added to a priority.
#define GREED 0.125

static vf_vec2 position_of(const vf_world *world, vf_point point)
{
    return vf_position_of(&((const vf_walls *)world)->map->cells, point);
}

static void locate_endpoint(vf_pathfinder *finder, vf_point point, vf_endpoint *placed)
{
    const vf_walls *walls = vf_walls_of(finder);
    const vf_vec2 at = placed->at = position_of(finder->world, point);
    vf_cell_xy place = {0};
    vf_find_open_cell(&walls->map->cells, at, &place);
    const vf_vec2 inside = {vf_clamp_double(at.x, place.x + NUDGE, place.x + 1 - NUDGE),
                            vf_clamp_double(at.y, place.y + NUDGE, place.y + 1 - NUDGE)};
    uint32_t edge = placed->retraction_edge = vf_retraction_edge(walls, inside);
    for (uint32_t portal; (portal = vf_portal_towards(walls, edge, at)) != VF_NONE;)
        edge = vf_twin(portal);
    vf_find_access_path(walls, edge, ((const vf_walls_search *)finder->state)->width_squared,
                        &placed->access);
}

static bool can_reach(vf_pathfinder *finder, vf_point point, uint32_t hint)
{
    (void)hint;
    vf_walls_search *state = finder->state;
    locate_endpoint(finder, point, &state->to);
    return vf_are_connected(vf_walls_of(finder), &state->from.access, &state->to.access,
                            state->width_squared);
}

bool vf_can_walk(vf_pathfinder *finder, vf_point from, vf_point to)
{
    vf_walls_search *state = finder->state;
    state->width_squared = (uint32_t)ceil(4 * state->radius * state->radius);
    locate_endpoint(finder, from, &state->from);
    return can_reach(finder, to, VF_NONE);
}

// A triangle is open ground if any of its edges is a portal.
static bool is_usable(vf_pathfinder *finder, uint32_t edge, bool must_be_reachable)
{
    const vf_walls *walls = vf_walls_of(finder);
    const vf_mesh *mesh = &walls->mesh;
    if (!vf_is_portal(walls, edge) && !vf_is_portal(walls, vf_next_in_face(mesh, edge)) &&
        !vf_is_portal(walls, vf_previous_in_face(mesh, edge)))
        return false;

    vf_walls_search *state = finder->state;
    if (!must_be_reachable) return true;
    vf_find_access_path(walls, edge, state->width_squared, &state->to.access);
    return vf_are_connected(walls, &state->from.access, &state->to.access, state->width_squared);
}

static uint32_t nearest_vertex(const vf_world *world, vf_point point)
{
    return vf_nearest_corner((const vf_walls *)world, position_of(world, point));
}

static bool fits_at(const vf_world *world, vf_point point, float clearance, uint32_t hint)
{
    (void)hint;
    const vf_map_cells *cells = &((const vf_walls *)world)->map->cells;
    return vf_fits(cells, vf_position_of(cells, point), vf_radius_of(cells, clearance));
}

vf_obstacles vf_obstacles_of(const vf_pathfinder *finder)
{
    return (vf_obstacles){
        &vf_walls_of(finder)->mesh, true, nearest_vertex, fits_at, can_reach, is_usable};
}

static void pass(vf_pathfinder *finder, vf_funnel *funnel, uint32_t edge)
{
    vf_funnel_pass(&finder->funnel_tree, funnel, vf_portal_of(vf_walls_of(finder), edge));
}

static void move_to(vf_pathfinder *finder, vf_funnel *funnel, uint32_t edge, vf_funnel_side side)
{
    vf_funnel_move(&finder->funnel_tree, funnel, side,
                   vf_portal_end(vf_walls_of(finder), edge, side));
}

// Passes the pathfinder's steps, each of which but the first moves just one end of the funnel.
static void pass_steps(vf_pathfinder *finder, vf_funnel *funnel)
{
    const uint32_t *edges = finder->steps.buffer.data, count = finder->steps.count;
    if (count > 0) pass(finder, funnel, edges[0]);
    for (uint32_t i = 1; i < count; i++)
        move_to(finder, funnel, edges[i],
                vf_side_moved(vf_walls_of(finder), edges[i - 1], edges[i]));
}

static void ascend_from_start(vf_pathfinder *finder, vf_funnel *funnel)
{
    const vf_access_path *start = &((const vf_walls_search *)finder->state)->from.access;
    finder->steps.count = 0;
    for (uint32_t i = 0; i < start->portal_count; i++)
        vf_array_push_index(&finder->steps, start->portals[i]);
    pass_steps(finder, funnel);
}

static void descend_to_goal(vf_pathfinder *finder, vf_funnel *funnel)
{
    const vf_access_path *goal = &((const vf_walls_search *)finder->state)->to.access;
    finder->steps.count = 0;
    for (uint32_t i = goal->portal_count; i > 0; i--)
        vf_array_push_index(&finder->steps, vf_twin(goal->portals[i - 1]));
    pass_steps(finder, funnel);
}

static bool enters_goal_triangle(const vf_walls_search *state, uint32_t edge)
{
    const uint32_t *axis_triangle = state->to.access.axis_triangle.edges;
    return vf_twin(edge) == axis_triangle[0] || vf_twin(edge) == axis_triangle[1] ||
           vf_twin(edge) == axis_triangle[2];
}

static bool leads_to_goal(const vf_walls_search *state, uint32_t corridor)
{
    return corridor == state->to.access.entries[0] || corridor == state->to.access.entries[1];
}

static void push(vf_pathfinder *finder, uint32_t node, uint32_t parent, vf_funnel funnel)
{
    const vf_array *tree = &finder->funnel_tree;
    const vf_vec2 goal = ((const vf_walls_search *)finder->state)->to.at;
    const double estimate = vf_funnel_estimate(tree, funnel, goal);
    const double square = vf_min_double(
        vf_distance_squared(vf_funnel_node_at(tree, funnel.tips[VF_LEFT])->at, goal),
        vf_distance_squared(vf_funnel_node_at(tree, funnel.tips[VF_RIGHT])->at, goal));
    const double ahead = node == VF_GOAL_NODE ? 0 : sqrt(square);
    vf_push_funnel(finder, (vf_visit){node, parent, estimate}, funnel, GREED * ahead);
}

static uint32_t node_of_junction(uint32_t corridor_out)
{
    return VF_FIRST_CORRIDOR_NODE + (corridor_out | (VF_JUNCTION_STRIDE - 1));
}

// Once the search has gone on from a junction, another way there is hardly ever of use.
static bool leads_to_closed_junction(const vf_pathfinder *finder, uint32_t corridor)
{
    const uint32_t back = vf_corridor_at(vf_walls_of(finder), corridor)->back;
    return vf_astar_is_closed(&finder->astar, node_of_junction(back));
}

// Pushes the corridors that leave a junction, except for `back`, by which the path came in.
static void fork_at_junction(vf_pathfinder *finder, uint32_t back, uint32_t parent,
                             vf_funnel funnel)
{
    const vf_walls_search *state = finder->state;
    // Counter-clockwise from the way in, the first way out has a new left end.
    for (vf_funnel_side side = VF_LEFT; side <= VF_RIGHT; side++) {
        static const uint8_t in_turn[] = {1, 2, 0, 1};
        const uint32_t position = back % VF_JUNCTION_STRIDE;
        const uint32_t corridor = back - position + in_turn[position + (uint32_t)side];
        const vf_corridor way = *vf_corridor_at(vf_walls_of(finder), corridor);
        const uint32_t node = VF_FIRST_CORRIDOR_NODE + corridor;
        if (way.back == VF_NONE || vf_astar_is_closed(&finder->astar, node)) continue;
        if (!leads_to_goal(state, corridor) && (way.width_squared < state->width_squared ||
                                                leads_to_closed_junction(finder, corridor)))
            continue;
        vf_funnel onward = funnel;
        move_to(finder, &onward, way.edge, side);
        push(finder, node, parent, onward);
    }
}

static uint32_t first_edge_of(const vf_pathfinder *finder, uint32_t node)
{
    if (node < VF_GOAL_NODE)
        return ((const vf_walls_search *)finder->state)->from.access.axis_triangle.edges[node];
    return vf_corridor_at(vf_walls_of(finder), node - VF_FIRST_CORRIDOR_NODE)->edge;
}

static bool is_last_of_corridor(const vf_pathfinder *finder, uint32_t edge)
{
    return vf_junction_beyond(vf_walls_of(finder), edge) != VF_NONE ||
           enters_goal_triangle(finder->state, edge);
}

// This and pass_portals take the funnel on to a corridor's end, and return the last portal.
static uint32_t pass_key_portals(vf_pathfinder *finder, vf_funnel *funnel, uint32_t corridor)
{
    const vf_walls *walls = vf_walls_of(finder);
    const vf_corridor way = *vf_corridor_at(walls, corridor);
    for (uint32_t edge = vf_edge_info_of(walls, way.edge)->next_key_portal; edge != VF_NONE;) {
        const vf_edge_info *info = vf_edge_info_of(walls, edge);
        const uint32_t next = info->next_key_portal;
        vf_prefetch(vf_edge_info_of(walls, next == VF_NONE ? edge : next));
        move_to(finder, funnel, edge, info->key_side);
        edge = next;
    }
    return vf_twin(vf_corridor_at(walls, way.back)->edge);
}

// Returns VF_NONE if a portal is too narrow.
static uint32_t pass_portals(vf_pathfinder *finder, vf_funnel *funnel, uint32_t edge)
{
    const uint32_t width_squared = ((const vf_walls_search *)finder->state)->width_squared;
    finder->steps.count = 0;
    for (;; edge = vf_next_axis_portal(vf_walls_of(finder), edge)) {
        if (vf_portal_width_squared(vf_walls_of(finder), edge) < width_squared) return VF_NONE;
        vf_array_push_index(&finder->steps, edge);
        if (is_last_of_corridor(finder, edge)) break;
    }
    pass_steps(finder, funnel);
    return edge;
}

// Key portals are a valid shortcut only for a line that goes through the whole corridor.
static bool expand_corridor(vf_pathfinder *finder, uint32_t visit)
{
    const vf_walls_search *state = finder->state;
    const uint32_t node = vf_astar_visit(&finder->astar, visit).node;
    if (node == VF_GOAL_NODE) return true;

    const uint32_t corridor = node - VF_FIRST_CORRIDOR_NODE;
    const bool is_whole = node > VF_GOAL_NODE && !leads_to_goal(state, corridor);
    if (is_whole && leads_to_closed_junction(finder, corridor)) return false;
    if (node > VF_GOAL_NODE) vf_astar_close(&finder->astar, node_of_junction(corridor));
    vf_funnel funnel = vf_funnel_of(finder, visit);
    const uint32_t last = is_whole ? pass_key_portals(finder, &funnel, corridor)
                                   : pass_portals(finder, &funnel, first_edge_of(finder, node));
    if (last == VF_NONE) return false;

    if (enters_goal_triangle(state, last)) {
        descend_to_goal(finder, &funnel);
        push(finder, VF_GOAL_NODE, visit, funnel);
    } else {
        const vf_walls *walls = vf_walls_of(finder);
        fork_at_junction(finder,
                         is_whole ? vf_corridor_at(walls, corridor)->back
                                  : vf_corridor_by(walls, vf_twin(last)),
                         visit, funnel);
    }
    return false;
}

// Crossing a portal and coming straight back cancels out.
static void add_step(vf_array *steps, uint32_t edge)
{
    const uint32_t *edges = steps->buffer.data;
    if (steps->count > 0 && edges[steps->count - 1] == vf_twin(edge))
        steps->count--;
    else
        vf_array_push_index(steps, edge);
}

// Appends the portals from an endpoint's retraction edge to its triangle on the medial axis.
static void add_access_path(const vf_walls *walls, const vf_endpoint *placed, vf_array *steps)
{
    for (uint32_t edge = placed->retraction_edge;
         (edge = vf_portal_towards(walls, edge, placed->at)) != VF_NONE; edge = vf_twin(edge))
        add_step(steps, edge);
    for (uint32_t i = 0; i < placed->access.portal_count; i++)
        add_step(steps, placed->access.portals[i]);
}

static void list_portals(vf_pathfinder *finder)
{
    const vf_walls *walls = vf_walls_of(finder);
    const vf_walls_search *state = finder->state;
    vf_array *steps = &finder->steps, *plan = &finder->plan;
    steps->count = plan->count = 0;
    add_access_path(walls, &state->from, steps);

    vf_astar_trace_path(&finder->astar, finder->arrival, plan);
    for (uint32_t i = 0; i + 1 < plan->count && !finder->arrays.has_overflowed; i++) {
        uint32_t edge = first_edge_of(finder, ((const uint32_t *)plan->buffer.data)[i]);
        for (; !is_last_of_corridor(finder, edge); edge = vf_next_axis_portal(walls, edge))
            add_step(steps, edge);
        add_step(steps, edge);
    }

    plan->count = 0;
    add_access_path(walls, &state->to, plan);
    while (plan->count > 0)
        add_step(steps, vf_twin(((const uint32_t *)plan->buffer.data)[--plan->count]));
}

// The offset along a bisector of the circumcentre of its two sites and a third.
static double centre_through(const vf_bisector *bisector, vf_point third)
{
    return (vf_distance_squared_to(bisector->middle, third) -
            bisector->half_gap * bisector->half_gap) /
           (2 * vf_bisector_offset(bisector, vf_to_vec2(third)));
}

static vf_bisector bisector_across(const vf_walls *walls, uint32_t edge)
{
    vf_bisector bisector = vf_bisector_of(vf_portal_of(walls, edge));
    bisector.start = centre_through(&bisector, vf_apex(&walls->mesh, edge)->point);
    bisector.end = centre_through(&bisector, vf_apex(&walls->mesh, vf_twin(edge))->point);
    return bisector;
}

static void add_bisector_across(vf_pathfinder *finder, uint32_t edge)
{
    if (vf_is_portal(vf_walls_of(finder), edge))
        vf_add_bisector(finder, bisector_across(vf_walls_of(finder), edge));
}

// The list must begin and end with the bisectors that the endpoints retract onto.
static void list_bisectors(vf_pathfinder *finder)
{
    const vf_walls_search *state = finder->state;
    list_portals(finder);
    const uint32_t *edges = finder->steps.buffer.data, count = finder->steps.count;
    const uint32_t in = vf_twin(state->from.retraction_edge), out = state->to.retraction_edge;
    finder->bisectors.count = 0;
    if (count == 0 && in == vf_twin(out)) {
        const vf_portal portal = vf_portal_of(vf_walls_of(finder), in);
        add_bisector_across(
            finder,
            vf_ahead_of(portal, state->from.at) < vf_ahead_of(portal, state->to.at) ? in : out);
        return;
    }
    if (count == 0 || edges[0] != vf_twin(in)) add_bisector_across(finder, in);
    for (uint32_t i = 0; i < count; i++) add_bisector_across(finder, edges[i]);
    if (count == 0 || edges[count - 1] != vf_twin(out)) add_bisector_across(finder, out);
}

static void write_line(vf_pathfinder *finder)
{
    const vf_walls_search *state = finder->state;
    vf_add_waypoint(finder, finder->query.from);
    if (finder->query.clearance > 0) {
        list_bisectors(finder);
        vf_pull_string(finder, state->from.at, state->to.at, state->radius);
    } else {
        vf_add_bends(finder,
                     finder->arrival == VF_NONE ? state->funnel
                                                : vf_funnel_of(finder, finder->arrival),
                     state->to.at);
    }
    vf_add_waypoint(finder, finder->query.to);
}

static void begin_search(vf_pathfinder *finder)
{
    vf_walls_search *state = finder->state;
    vf_access_path *from = &state->from.access, *to = &state->to.access;
    const uint32_t shared = vf_shared_portal_count(from, to);
    from->portal_count -= shared;
    to->portal_count -= shared;
    state->funnel = vf_funnel_start(&finder->funnel_tree, state->from.at);
    ascend_from_start(finder, &state->funnel);

    if (vf_same_axis_triangle(from, to)) {
        descend_to_goal(finder, &state->funnel);
        finder->arrival = VF_NONE;
        finder->next = write_line;
        return;
    }
    vf_astar_clear(&finder->astar);
    for (uint32_t node = 0; node < VF_GOAL_NODE; node++) {
        if (!vf_is_on_medial_axis(vf_walls_of(finder), from->axis_triangle.edges[node])) continue;
        vf_funnel onward = state->funnel;
        pass(finder, &onward, from->axis_triangle.edges[node]);
        push(finder, node, VF_NONE, onward);
    }
    vf_search_then(finder, expand_corridor, write_line);
}

void vf_start_line(vf_pathfinder *finder)
{
    const vf_obstacles obstacles = vf_obstacles_of(finder);
    const vf_route_query *query = &finder->query;
    if (!vf_resolve_endpoints(finder, &obstacles)) return;
    if (vf_can_slide(&vf_walls_of(finder)->map->cells, position_of(finder->world, query->from),
                     position_of(finder->world, query->to),
                     ((const vf_walls_search *)finder->state)->radius)) {
        vf_add_waypoint(finder, query->from);
        vf_add_waypoint(finder, query->to);
    } else if (vf_can_walk(finder, query->from, query->to)) {
        begin_search(finder);
    } else {
        vf_handle_no_route(finder, &obstacles, query->from);
    }
}
