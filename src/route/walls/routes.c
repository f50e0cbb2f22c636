// Routes on a map. Where neither costs nor links can matter, a route is a taut line. Otherwise A*
// searches the cells that a flood would, and the path is then smoothed: it cuts straight across
// wherever that is clear and no dearer, and takes a taut line through tight places.
#include "route/walls/walls.h"

#include "map/sweep.h"

/// Weighting the heuristic breaks the many ties of a grid towards the goal.
#define HEURISTIC_WEIGHT (1 + 0x1p-8)

/// A shortcut may be this much dearer, so that rounding keeps no waypoint on a straight line.
#define COST_TOLERANCE (1 + 0x1p-20)

static const vf_map_cells *cells_of(const vf_pathfinder *finder)
{
    return &vf_walls_of(finder)->map->cells;
}

static double radius_of(const vf_pathfinder *finder)
{
    return ((const vf_walls_search *)finder->state)->radius;
}

static uint32_t node_at(const vf_pathfinder *finder, vf_point point)
{
    return vf_node_at(cells_of(finder), radius_of(finder), vf_position_of(cells_of(finder), point));
}

static double octile_distance(vf_cell_xy a, vf_cell_xy b)
{
    const double dx = fabs((double)a.x - b.x), dy = fabs((double)a.y - b.y);
    return vf_max_double(dx, dy) + (vf_step_length(1) - 1) * vf_min_double(dx, dy);
}

static void push(vf_pathfinder *finder, vf_cell_xy place, uint32_t parent, double cost)
{
    const vf_walls_search *state = finder->state;
    const vf_visit visit = {vf_cell_index(cells_of(finder), place), parent, cost};
    if (!vf_astar_improves(&finder->astar, visit.node, cost)) return;
    const double ahead = vf_min_double(state->least_cost * octile_distance(place, state->goal),
                                       state->least_link_cost);
    vf_astar_push(&finder->astar, visit, vf_astar_priority(cost + HEURISTIC_WEIGHT * ahead));
}

static double step_cost(const vf_pathfinder *finder, vf_cell_xy place, uint32_t step,
                        bool is_in_the_open)
{
    const vf_map_cells *cells = cells_of(finder);
    const vf_cell_xy next = vf_neighbour(place, step);
    const double length =
        is_in_the_open ? vf_step_length(step)
                       : vf_length_between(vf_stand_off_in(cells, radius_of(finder), place),
                                           vf_stand_off_in(cells, radius_of(finder), next), step);
    return vf_step_cost(*vf_cost_at(cells, place), *vf_cost_at(cells, next), length);
}

static bool expand_cell(vf_pathfinder *finder, uint32_t index)
{
    const vf_map_cells *cells = cells_of(finder);
    const vf_visit visit = vf_astar_visit(&finder->astar, index);
    if (visit.node == vf_cell_index(cells, ((const vf_walls_search *)finder->state)->goal))
        return true;

    const vf_cell_xy place = vf_cell_place(cells, visit.node);
    const bool is_in_the_open =
        vf_is_small_unit(radius_of(finder)) || vf_is_in_the_open(cells, radius_of(finder), place);
    for (uint32_t moves = vf_moves_from(cells, radius_of(finder), place); moves;
         moves &= moves - 1) {
        const uint32_t step = vf_first_member(moves);
        push(finder, vf_neighbour(place, step), index,
             visit.cost + step_cost(finder, place, step, is_in_the_open));
    }
    const vf_link_table *links = &finder->link_table;
    uint32_t rank = vf_first_link_end(links, visit.node);
    for (const vf_link_end *end; (end = vf_next_link_end(links, visit.node, &rank));)
        if (end->is_entry)
            push(finder, vf_cell_place(cells, vf_other_end(links, end)->cell), index,
                 visit.cost + end->cost);
    return false;
}

static const vf_guide *guide_at(const vf_pathfinder *finder, uint32_t index)
{
    return (const vf_guide *)finder->guides.buffer.data + index;
}

// Leaves out a point at which the unit does not fit, and returns whether it does.
static bool add_guide(vf_pathfinder *finder, vf_point point, uint32_t link)
{
    const vf_map_cells *cells = cells_of(finder);
    const vf_vec2 position = vf_position_of(cells, point);
    if (!vf_fits(cells, position, radius_of(finder))) return false;

    vf_guide guide = {point, link, 0};
    if (finder->guides.count > 0 && link == VF_NO_LINK) {
        const vf_guide *last = guide_at(finder, finder->guides.count - 1);
        guide.cost =
            last->cost + vf_cost_along(cells, vf_position_of(cells, last->point), position);
    }
    vf_guide *added = vf_array_push(&finder->guides, sizeof guide);
    if (added) *added = guide;
    return added;
}

static void add_guide_at(vf_pathfinder *finder, vf_vec2 position)
{
    add_guide(finder, vf_to_world(finder->world->transform, position), VF_NO_LINK);
}

// The first of the cheapest links between two cells, if it costs less than `limit`.
static const vf_link_end *cheapest_link(const vf_link_table *links, uint32_t from, uint32_t to,
                                        double limit)
{
    const vf_link_end *cheapest = NULL;
    uint32_t rank = vf_first_link_end(links, from);
    for (const vf_link_end *end; (end = vf_next_link_end(links, from, &rank));)
        if (end->is_entry && vf_other_end(links, end)->cell == to &&
            end->cost < (cheapest ? cheapest->cost : limit))
            cheapest = end;
    return cheapest;
}

// Adds the way from one cell of the path to the next. It fails if an edit has taken a link away.
static bool add_step(vf_pathfinder *finder, uint32_t from, uint32_t to)
{
    const vf_map_cells *cells = cells_of(finder);
    const vf_cell_xy place = vf_cell_place(cells, from), next = vf_cell_place(cells, to);
    uint32_t step = 0;
    while (step < VF_STEP_COUNT && vf_cell_index(cells, vf_neighbour(place, step)) != to) step++;
    const bool can_step = vf_moves_from(cells, radius_of(finder), place) >> step & 1;

    const vf_link_end *entry = cheapest_link(
        &finder->link_table, from, to, can_step ? step_cost(finder, place, step, false) : INFINITY);
    if (entry)
        return add_guide(finder, entry->point, VF_NO_LINK) &&
               add_guide(finder, vf_other_end(&finder->link_table, entry)->point, entry->id);
    const bool is_neighbour = octile_distance(place, next) < 2;
    if (!is_neighbour) return false;
    if (can_step && !vf_is_small_unit(radius_of(finder))) {
        const vf_gap gap = vf_crossing(cells, radius_of(finder), place, step);
        const vf_vec2 between = vf_lerp(vf_cell_centre(place), vf_cell_centre(next), 0.5);
        add_guide_at(finder,
                     vf_nearest_in_gap(vf_narrowed(gap, vf_rounding_slack(cells)), between));
    }
    add_guide_at(finder, vf_cell_centre(next));
    return true;
}

static bool list_guides(vf_pathfinder *finder, uint32_t last_visit)
{
    finder->guides.count = finder->plan.count = 0;
    vf_astar_trace_path(&finder->astar, last_visit, &finder->plan);
    const uint32_t *path = finder->plan.buffer.data;
    if (!add_guide(finder, finder->query.from, VF_NO_LINK)) return false;
    add_guide_at(finder, vf_cell_centre(vf_cell_place(cells_of(finder), path[0])));
    for (uint32_t i = 1; i < finder->plan.count; i++)
        if (!add_step(finder, path[i - 1], path[i])) return false;
    return true;
}

static bool is_shortcut(const vf_pathfinder *finder, uint32_t first, uint32_t last)
{
    const vf_map_cells *cells = cells_of(finder);
    const vf_guide *start = guide_at(finder, first), *end = guide_at(finder, last);
    const vf_vec2 from = vf_position_of(cells, start->point),
                  to = vf_position_of(cells, end->point);
    return vf_can_slide(cells, from, to, radius_of(finder)) &&
           vf_cost_along(cells, from, to) <= (end->cost - start->cost) * COST_TOLERANCE;
}

// Finds a far guide that can be reached by a shortcut, by exponential search, or else gives the
// next.
static uint32_t far_guide(const vf_pathfinder *finder, uint32_t first, uint32_t last)
{
    uint32_t reached = first + 1, stride = 1;
    for (; reached + stride <= last && is_shortcut(finder, first, reached + stride); stride *= 2)
        reached += stride;
    while ((stride /= 2) > 0)
        if (reached + stride <= last && is_shortcut(finder, first, reached + stride))
            reached += stride;
    return reached;
}

// Walks between two guides that have no link between them. Any guide that cannot be reached, as
// after an edit, is passed over.
static bool add_walk(vf_pathfinder *finder, uint32_t first, uint32_t last)
{
    for (uint32_t next; first < last; first = next) {
        next = far_guide(finder, first, last);
        while (!vf_add_leg(finder, vf_start_line, guide_at(finder, first)->point,
                           guide_at(finder, next)->point, false))
            if (next++ == last) return false;
    }
    return true;
}

static void pad_links(vf_pathfinder *finder, uint32_t count)
{
    while (finder->links.count < count && !finder->arrays.has_overflowed)
        vf_array_push_index(&finder->links, VF_NO_LINK);
}

static bool add_waypoints(vf_pathfinder *finder)
{
    for (uint32_t first = 0, last = 0; first < finder->guides.count; first = ++last) {
        while (last + 1 < finder->guides.count && guide_at(finder, last + 1)->link == VF_NO_LINK)
            last++;
        if (first > 0) {
            pad_links(finder, finder->points.count - 1);
            vf_array_push_index(&finder->links, guide_at(finder, first)->link);
        }
        vf_add_waypoint(finder, guide_at(finder, first)->point);
        if (!add_walk(finder, first, last)) return false;
    }
    return true;
}

// The search has seen all that can be reached. The nearest point is on the ground of the nearest
// cell.
static void handle_no_route(vf_pathfinder *finder)
{
    const vf_astar *astar = &finder->astar;
    const vf_vec2 goal = vf_position_of(cells_of(finder), finder->query.to);
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t visit = 0; visit < astar->visits.count && finder->query.approach; visit++) {
        const vf_cell_xy place = vf_cell_place(cells_of(finder), vf_astar_visit(astar, visit).node);
        const double square = vf_distance_squared(vf_cell_centre(place), goal);
        if (square < least) nearest = visit;
        least = vf_min_double(least, square);
    }
    if (!list_guides(finder, nearest)) return;
    const vf_point from = guide_at(finder, finder->guides.count - 1)->point;
    const vf_obstacles obstacles = vf_obstacles_of(finder);
    vf_can_walk(finder, from, finder->query.to);
    vf_handle_no_route(finder, &obstacles, from);
}

// A path that was found during edits is only a guide: its waypoints are worked out on the map as it
// is now. If that fails, the search starts again, and is then restarted by edits as others are.
static void write_route(vf_pathfinder *finder)
{
    const bool is_edited = finder->revision != finder->world->revision;
    finder->survives_edits = false;
    if (is_edited)
        vf_link_table_fill(&finder->link_table, vf_walls_of(finder)->map, finder->query.clearance,
                           finder->query.team);

    if (finder->arrival != VF_NONE && list_guides(finder, finder->arrival) &&
        add_guide(finder, finder->query.to, VF_NO_LINK) && add_waypoints(finder))
        return;
    if (finder->arrays.has_overflowed) return;
    finder->may_survive_edits &= !is_edited;
    if (is_edited)
        vf_pathfinder_restart(finder);
    else
        handle_no_route(finder);
}

// Only a link that beats walking, as a teleporter does, can make the octile distance an
// overestimate.
static void begin_search(vf_pathfinder *finder)
{
    vf_walls_search *state = finder->state;
    const vf_map_cells *cells = cells_of(finder);
    const vf_link_table *links = &finder->link_table;
    state->goal = vf_cell_place(cells, node_at(finder, finder->query.to));
    state->least_link_cost = INFINITY;
    for (uint32_t rank = 0; rank < links->count; rank++) {
        const vf_link_end *end = vf_link_end_at(links, rank);
        if (!end->is_entry) continue;
        const vf_cell_xy exit = vf_cell_place(cells, vf_other_end(links, end)->cell);
        if (end->cost >= state->least_cost * octile_distance(vf_cell_place(cells, end->cell), exit))
            continue;
        state->least_link_cost =
            vf_min_double(state->least_link_cost,
                          end->cost + state->least_cost * octile_distance(exit, state->goal));
    }
    vf_astar_clear(&finder->astar);
    push(finder, vf_cell_place(cells, node_at(finder, finder->query.from)), VF_NONE, 0);
    // An edit could open the way to a goal that is only being approached.
    finder->survives_edits = finder->may_survive_edits && finder->outcome == VF_OUTCOME_FOUND;
    vf_search_then(finder, expand_cell, write_route);
}

// The cost of the route from one of its waypoints on.
static double cost_from(const vf_pathfinder *finder, uint32_t first)
{
    const vf_map *map = vf_walls_of(finder)->map;
    const vf_point *points = finder->points.buffer.data;
    const uint32_t *links = finder->links.buffer.data;
    double cost = 0;
    for (uint32_t i = first; i + 1 < finder->points.count; i++)
        cost += i < finder->links.count && links[i] != VF_NO_LINK
                    ? vf_link_by_id(map, links[i])->cost
                    : vf_cost_along(&map->cells, vf_position_of(&map->cells, points[i]),
                                    vf_position_of(&map->cells, points[i + 1])) *
                          map->cells.transform.scale;
    return cost;
}

// What the cheapest walk between two points would cost if there were no walls.
static double least_walk(const vf_pathfinder *finder, vf_point from, vf_point to)
{
    return ((const vf_walls_search *)finder->state)->least_cost *
           vf_distance_between(vf_to_vec2(from), vf_to_vec2(to));
}

// A lower bound for any route that takes a link. If some link beats walking, the route's first and
// last may lie anywhere.
static double least_cost_by_link(const vf_pathfinder *finder)
{
    const vf_link_table *links = &finder->link_table;
    double before = INFINITY, after = INFINITY, through = INFINITY;
    bool beats_walking = false;
    for (uint32_t rank = 0; rank < links->count; rank++) {
        const vf_link_end *entry = vf_link_end_at(links, rank), *exit = vf_other_end(links, entry);
        if (!entry->is_entry) continue;
        const double cost = entry->cost * finder->world->transform.scale;
        const double there = least_walk(finder, finder->query.from, entry->point);
        const double onward = cost + least_walk(finder, exit->point, finder->query.to);
        before = vf_min_double(before, there);
        after = vf_min_double(after, onward);
        through = vf_min_double(through, there + onward);
        beats_walking |= cost * COST_TOLERANCE < least_walk(finder, entry->point, exit->point);
    }
    return beats_walking ? before + after : through;
}

// Takes the taut line if it keeps to the cheapest ground and no link can do better.
static bool try_line(vf_pathfinder *finder)
{
    const uint32_t count = finder->points.count, first = count - (count > finder->first_point);
    if (!vf_add_leg(finder, vf_start_line, finder->query.from, finder->query.to, false))
        return false;
    const double length = vf_polyline_length((const vf_point *)finder->points.buffer.data + first,
                                             finder->points.count - first);
    const double least = vf_min_double(
        ((const vf_walls_search *)finder->state)->least_cost * length, least_cost_by_link(finder));
    if (cost_from(finder, first) <= least * COST_TOLERANCE) return true;
    finder->points.count = count;
    return false;
}

static void start(vf_pathfinder *finder)
{
    const vf_map *map = vf_walls_of(finder)->map;
    const vf_route_query *query = &finder->query;
    vf_walls_search *state = finder->state;
    state->radius = vf_radius_of(&map->cells, query->clearance);
    vf_link_table_fill(&finder->link_table, map, query->clearance, query->team);
    if (map->uneven_count == 0 && !finder->link_table.has_entries) {
        vf_start_line(finder);
        return;
    }
    state->least_cost = vf_least_cost(map);
    const vf_obstacles obstacles = vf_obstacles_of(finder);
    if (!vf_resolve_endpoints(finder, &obstacles) || try_line(finder)) return;
    if (finder->link_table.has_entries || vf_can_walk(finder, query->from, query->to))
        begin_search(finder);
    else
        vf_handle_no_route(finder, &obstacles, query->from);
}

static void add_up_cost(vf_pathfinder *finder)
{
    const bool takes_link = finder->links.count > finder->first_point;
    if (takes_link) pad_links(finder, finder->points.count);
    if (!finder->arrays.has_overflowed &&
        (takes_link || vf_walls_of(finder)->map->uneven_count > 0))
        finder->cost = cost_from(finder, finder->first_point);
}

static const char *query_error(const vf_world *world, const vf_route_query *query)
{
    const vf_map *map = ((const vf_walls *)world)->map;
    if (query->kind != VF_ROUTE_SHORTEST && query->kind != VF_ROUTE_PATROL)
        return "a map has only shortest routes and patrols";
    if ((map->uneven_count > 0 || map->links.count > 0) &&
        vf_radius_of(&map->cells, query->clearance) > VF_MAX_UNIT_RADIUS)
        return "its clearance must be at most 64 cells on a map with costs or links";
    return query->caution > 0 ? "caution needs a roadmap, not a map" : NULL;
}

const vf_world_kind vf_walls_kind = {.state_size = sizeof(vf_walls_search),
                                     .query_error = query_error,
                                     .start = start,
                                     .finish = add_up_cost};
