// Snaps an endpoint to the nearest free point. That point is on the boundary of the obstacles grown
// by the unit's radius (their Minkowski sum with a disc). So the candidates are the projections
// onto each arc and line of that boundary, and the intersections of those of neighbouring vertices.
#include "route/endpoints.h"

#include "graph/sides.h"

enum {
    /// Of more ends that are equally near, only those nearest to the other end are walked to.
    MAX_TIES = 8
};

typedef struct snap {
    vf_pathfinder *finder;
    const vf_obstacles *obstacles;
    bool must_be_reachable;
    vf_vec2 wanted; ///< In local coordinates, as the distances are.
    double radius, least_distance;
    double tolerance; ///< Distances that differ by less are equal but for rounding.
    uint32_t edge;    ///< Whose candidates are being tried, or VF_NONE.
} snap;

// Only for comparing distances, so it need not move a point onto a cell's edge.
static vf_vec2 to_local(const vf_world *world, vf_point point)
{
    const vf_vec2 offset = vf_vector_to(world->transform.origin, vf_to_vec2(point));
    return (vf_vec2){offset.x / world->transform.scale, offset.y / world->transform.scale};
}

static double distance_of(const snap *search, vf_point point)
{
    return vf_distance_between(to_local(search->finder->world, point), search->wanted);
}

static bool is_tied(const snap *search, vf_point point)
{
    return distance_of(search, point) <= search->least_distance + search->tolerance;
}

static void try_point(snap *search, vf_point point)
{
    vf_pathfinder *finder = search->finder;
    point = vf_canonical_point(vf_nearest_in_box(finder->world->bounds, point));
    const vf_point *kept = finder->candidates.buffer.data;
    if (!is_tied(search, point) ||
        (finder->candidates.count > 0 && vf_same_point(kept[finder->candidates.count - 1], point)))
        return;
    if (!search->obstacles->fits_at(finder->world, point, finder->query.clearance, search->edge))
        return;
    if (search->must_be_reachable && !search->obstacles->can_reach(finder, point, search->edge))
        return;

    const double distance = distance_of(search, point);
    if (distance + search->tolerance < search->least_distance) finder->candidates.count = 0;
    search->least_distance = vf_min_double(search->least_distance, distance);
    vf_point *last = vf_array_push(&finder->candidates, sizeof point);
    if (last) *last = point;
}

static void try_local_point(snap *search, vf_vec2 local)
{
    try_point(search, vf_to_world(search->finder->world->transform, local));
}

// Tries the points where the circle round a vertex crosses x = lines.x and y = lines.y.
static void try_circle_on_lines(snap *search, vf_vec2 centre, vf_vec2 lines)
{
    const vf_vec2 gap = vf_vector_to(centre, lines);
    const double square = search->radius * search->radius;
    for (int sign = -1; sign <= 1; sign += 2) {
        if (gap.x * gap.x <= square)
            try_local_point(search,
                            (vf_vec2){lines.x, centre.y + sign * sqrt(square - gap.x * gap.x)});
        if (gap.y * gap.y <= square)
            try_local_point(search,
                            (vf_vec2){centre.x + sign * sqrt(square - gap.y * gap.y), lines.y});
    }
}

static void try_projections_on_lines(snap *search, vf_vec2 lines)
{
    try_local_point(search, (vf_vec2){lines.x, search->wanted.y});
    try_local_point(search, (vf_vec2){search->wanted.x, lines.y});
}

static vf_vec2 grown(const snap *search, vf_vec2 vertex, int sign)
{
    return vf_add_scaled(vertex, (vf_vec2){1, 1}, sign * search->radius);
}

static vf_vec2 corner_of_bounds(const snap *search, int sign)
{
    const vf_world *world = search->finder->world;
    const vf_rect box = world->bounds;
    return to_local(world,
                    sign < 0 ? (vf_point){box.min_x, box.min_y} : (vf_point){box.max_x, box.max_y});
}

// A point may not stand where two walls touch, so it stops just short.
static void try_beside_pinch(snap *search, vf_vec2 vertex)
{
    const vf_world *world = search->finder->world;
    if (search->obstacles->fits_at(world, vf_to_world(world->transform, vertex), 0, VF_NONE))
        return;
    const vf_vec2 low = to_local(world, (vf_point){0, 0}), high = corner_of_bounds(search, 1);
    const double largest = vf_max_double(fabs(low.x) + high.x, fabs(low.y) + high.y);
    const double step = vf_clamp_double(8 * FLT_EPSILON * largest, 0x1p-10, 0.5);
    for (int corner = 0; corner < 4; corner++)
        try_local_point(
            search,
            vf_add_scaled(vertex, (vf_vec2){corner % 2 ? 1 : -1, corner > 1 ? 1 : -1}, step));
}

static void try_vertex(snap *search, vf_vec2 vertex)
{
    if (search->obstacles->has_faces && search->radius == 0) try_beside_pinch(search, vertex);
    const double distance = vf_distance_between(vertex, search->wanted);
    if (distance > 0)
        try_local_point(search, vf_lerp(vertex, search->wanted, search->radius / distance));
    else
        try_circle_on_lines(search, vertex, vertex);

    for (int sign = -1; sign <= 1; sign += 2) {
        if (search->obstacles->has_faces)
            try_projections_on_lines(search, grown(search, vertex, sign));
        else
            try_circle_on_lines(search, vertex, corner_of_bounds(search, sign));
    }
}

static void try_pair(snap *search, vf_vec2 a, vf_vec2 b)
{
    const double excess = search->radius * search->radius / vf_distance_squared(a, b) - 0.25;
    if (excess >= 0)
        try_local_point(search, vf_add_scaled(vf_lerp(a, b, 0.5), (vf_vec2){a.y - b.y, b.x - a.x},
                                              sqrt(excess)));

    for (int sign = -1; search->obstacles->has_faces && sign <= 1; sign += 2) {
        const vf_vec2 faces = grown(search, a, sign);
        try_circle_on_lines(search, b, faces);
        try_local_point(search, (vf_vec2){faces.x, b.y - search->radius});
        try_local_point(search, (vf_vec2){faces.x, b.y + search->radius});
    }
}

// Skips a triangle whose circumcircle is smaller than the unit, since no point near it is free.
static bool is_worth_trying(const snap *search, uint32_t edge)
{
    const vf_obstacles *obstacles = search->obstacles;
    const vf_mesh *mesh = obstacles->mesh;
    if (vf_has_triangle(mesh, edge) &&
        vf_distance_squared_to(vf_circumcentre_left_of(mesh, edge), vf_tail(mesh, edge)->point) <
            search->radius * search->radius * (1 - 0x1p-20))
        return false;
    return !obstacles->is_usable ||
           obstacles->is_usable(search->finder, edge, search->must_be_reachable);
}

static void push_vertex(snap *search, uint32_t vertex)
{
    vf_astar *snap_astar = &search->finder->snap_astar;
    if (vf_astar_has_seen(snap_astar, vertex)) return;
    const vf_point point = search->obstacles->mesh->vertices[vertex].site.point;
    const double distance = sqrt(vf_distance_squared_to(search->wanted, point));
    vf_astar_push(snap_astar, (vf_visit){vertex, VF_NONE, distance}, vf_astar_priority(distance));
}

// How far rounding can move a point near a vertex.
static double rounding_at(const snap *search, vf_vec2 vertex)
{
    const vf_transform transform = search->finder->world->transform;
    const vf_vec2 in_world = vf_add_scaled(transform.origin, vertex, transform.scale);
    const double size = vf_max_double(fabs(in_world.x), fabs(in_world.y)) / transform.scale;
    return vf_max_double((size + search->radius + search->obstacles->has_faces) * FLT_EPSILON,
                         2 * VF_MIN_COORDINATE / transform.scale);
}

// Rounding may put a candidate just inside an obstacle, so each is tried again with a slightly
// larger radius.
static void try_with_margin(snap *search, vf_vec2 a, vf_vec2 b)
{
    const double radius = search->radius, margin = rounding_at(search, a);
    for (int times = 0; times <= (radius > 0); times++) {
        search->radius = radius + times * margin;
        if (vf_same_vec2(a, b)) {
            try_vertex(search, a);
        } else {
            try_pair(search, a, b);
            try_pair(search, b, a);
        }
    }
    search->radius = radius;
}

static void try_around(snap *search, uint32_t vertex)
{
    const vf_mesh *mesh = search->obstacles->mesh;
    const vf_vec2 here = vf_to_vec2(mesh->vertices[vertex].site.point);
    const uint32_t first = mesh->vertices[vertex].edge;
    bool may_fit = first == VF_NONE;
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first)) {
        push_vertex(search, vf_target(mesh, edge));
        if (!is_worth_trying(search, edge)) continue;
        may_fit = true;
        search->edge = edge;
        try_with_margin(search, here, vf_to_vec2(vf_head(mesh, edge)->point));
    }
    if (may_fit) try_with_margin(search, here, here);
}

// Best-first search of a Delaunay mesh visits its vertices in order of distance from the point.
static void list_candidates(snap *search, vf_point point)
{
    vf_pathfinder *finder = search->finder;
    const vf_world *world = finder->world;
    const vf_obstacles *obstacles = search->obstacles;
    finder->candidates.count = 0;
    if (search->must_be_reachable) try_point(search, finder->query.from);
    try_projections_on_lines(search, corner_of_bounds(search, -1));
    try_projections_on_lines(search, corner_of_bounds(search, 1));

    vf_astar *snap_astar = &finder->snap_astar;
    vf_astar_clear(snap_astar);
    const uint32_t nearest =
        obstacles->nearest_vertex(world, vf_nearest_in_box(world->bounds, point));
    if (nearest != VF_NONE)
        push_vertex(search, vf_mesh_nearest(obstacles->mesh, nearest,
                                            vf_canonical_point(vf_round_to_point(search->wanted))));
    const double reach = search->radius + obstacles->has_faces; // A face is one cell long.
    for (uint32_t visit; (visit = vf_astar_pop(snap_astar)) != VF_NONE;) {
        const vf_visit next = vf_astar_visit(snap_astar, visit);
        if (next.cost > (search->least_distance + search->tolerance + reach) * (1 + 0x1p-20)) break;
        try_around(search, next.node);
    }
}

// These orders are total, so the order in which the candidates were found does not matter.
static bool comes_first(vf_point a, double a_rank, vf_point b, double b_rank)
{
    return a_rank < b_rank || (a_rank == b_rank && vf_precedes(a, b));
}

// Takes the tied candidate that is nearest to the other end off the list, with all that are the
// same place but for rounding, and gives the best of those.
static bool take_tie(const snap *search, vf_point other_end, vf_point *tie)
{
    vf_array *list = &search->finder->candidates;
    vf_point *points = list->buffer.data, first = {0};
    double least = INFINITY;
    for (uint32_t i = 0; i < list->count; i++) {
        const double square = vf_distance_squared_to(vf_to_vec2(other_end), points[i]);
        if (!is_tied(search, points[i]) || !comes_first(points[i], square, first, least)) continue;
        first = points[i];
        least = square;
    }
    if (least == INFINITY) return false;

    *tie = first;
    const double apart = (16 * search->tolerance + 0x1p-6 * search->least_distance) *
                         search->finder->world->transform.scale;
    for (uint32_t i = list->count; i-- > 0;) {
        if (vf_distance_squared_to(vf_to_vec2(first), points[i]) > apart * apart) continue;
        if (comes_first(points[i], distance_of(search, points[i]), *tie, distance_of(search, *tie)))
            *tie = points[i];
        points[i] = points[--list->count];
    }
    return true;
}

static double route_cost(vf_pathfinder *finder, vf_point from, vf_point to)
{
    const vf_world_kind *kind = finder->world->kind;
    const uint32_t first_point = finder->first_point, link_count = finder->links.count;
    finder->first_point = finder->points.count;
    const bool is_found = vf_add_leg(finder, kind->start, from, to, true);
    if (kind->finish) kind->finish(finder);
    const double cost = is_found ? vf_pathfinder_result(finder).cost : INFINITY;
    finder->points.count = finder->first_point;
    finder->first_point = first_point;
    finder->links.count = link_count;
    finder->cost = 0;
    return cost;
}

// Moves one of the query's ends to the nearest point that fits, with the cheapest route of any
// such.
static bool move_to_nearest(vf_pathfinder *finder, const vf_obstacles *obstacles, vf_point *end,
                            bool must_be_reachable)
{
    const vf_route_query *query = &finder->query;
    snap search = {finder,
                   obstacles,
                   must_be_reachable,
                   to_local(finder->world, *end),
                   query->clearance / finder->world->transform.scale,
                   INFINITY,
                   0,
                   VF_NONE};
    search.tolerance =
        4 * rounding_at(&search,
                        to_local(finder->world, vf_nearest_in_box(finder->world->bounds, *end)));
    list_candidates(&search, *end);

    const bool is_start = end == &query->from;
    const vf_point other_end =
        is_start && vf_is_point_in_range(query->to) ? query->to : query->from;
    vf_point ties[MAX_TIES];
    uint32_t count = 0, best = 0;
    while (count < MAX_TIES && take_tie(&search, other_end, &ties[count])) count++;
    double least = INFINITY;
    for (uint32_t i = 0; i < count && count > 1; i++) {
        const double cost =
            route_cost(finder, is_start ? ties[i] : query->from, is_start ? query->to : ties[i]);
        if (cost < least) best = i;
        least = vf_min_double(least, cost);
    }
    if (count > 0) *end = ties[best];
    return count > 0;
}

// A map's own test allows for the rounding of its edges.
static vf_fit place_end(vf_pathfinder *finder, const vf_obstacles *obstacles, vf_point *end)
{
    if (!vf_is_point_in_range(*end)) return VF_OUTSIDE;
    const bool is_inside = vf_box_holds(finder->world->bounds, *end);
    if ((is_inside || obstacles->has_faces) &&
        obstacles->fits_at(finder->world, *end, finder->query.clearance, VF_NONE))
        return VF_FITS;
    if (!finder->query.snap) return is_inside ? VF_BLOCKED : VF_OUTSIDE;
    return move_to_nearest(finder, obstacles, end, false) ? VF_FITS : VF_BLOCKED;
}

bool vf_resolve_endpoints(vf_pathfinder *finder, const vf_obstacles *obstacles)
{
    vf_route_query *query = &finder->query;
    const vf_fit from = place_end(finder, obstacles, &query->from);
    const vf_fit to = from == VF_FITS ? place_end(finder, obstacles, &query->to) : from;
    if (!vf_accept_ends(finder, from, to)) return false;
    if (!vf_same_point(query->from, query->to)) return true;
    vf_add_waypoint(finder, query->from);
    return false;
}

void vf_handle_no_route(vf_pathfinder *finder, const vf_obstacles *obstacles, vf_point from)
{
    vf_route_query *query = &finder->query;
    finder->outcome = VF_OUTCOME_NO_ROUTE;
    if (!query->approach) return;
    const vf_point start = query->from;
    query->from = from;
    move_to_nearest(finder, obstacles, &query->to, true);
    query->from = start;
    query->approach = false;
    finder->next = finder->world->kind->start;
}
