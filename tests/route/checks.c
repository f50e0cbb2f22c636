#include "route/checks.h"

#include "graph/big.h"

#include <float.h>

vf_route_query query_between(vf_point from, vf_point to, vf_route_kind kind)
{
    vf_route_query query = vf_route_query_default();
    query.from = from;
    query.to = to;
    query.kind = kind;
    return query;
}

vf_route route_for(vf_search *search, vf_route_query query)
{
    vf_route route;
    assert_ok(vf_search_find(search, &query, &route));
    return route;
}

double distance_between(vf_point a, vf_point b)
{
    const double dx = (double)a.x - b.x, dy = (double)a.y - b.y;
    return sqrt(dx * dx + dy * dy);
}

double distance_to_segment(vf_point point, vf_point a, vf_point b)
{
    const double dx = (double)b.x - a.x, dy = (double)b.y - a.y;
    const double px = (double)point.x - a.x, py = (double)point.y - a.y;
    const double along = px * dx + py * dy, square = dx * dx + dy * dy;
    if (along <= 0) return sqrt(px * px + py * py);
    return along >= square ? distance_between(point, b) : fabs(px * dy - py * dx) / sqrt(square);
}

double allowance_for(float clearance, vf_rect bounds)
{
    const float largest = fmaxf(fmaxf(fabsf(bounds.min_x), fabsf(bounds.max_x)),
                                fmaxf(fabsf(bounds.min_y), fabsf(bounds.max_y)));
    return clearance / 1000.0 + 4.0 * (nextafterf(largest, FLT_MAX) - largest);
}

void assert_line_arrives(vf_route route, vf_route_query query, vf_rect bounds)
{
    assert_int_equal(route.outcome, VF_OUTCOME_FOUND);
    assert_true(distance_between(route.points[0], query.from) < 2 * VF_MIN_COORDINATE);
    assert_true(distance_between(route.points[route.count - 1], query.to) < 2 * VF_MIN_COORDINATE);
    double length = 0;
    for (size_t i = 0; i < route.count; i++) {
        const vf_point at = route.points[i];
        assert_true(at.x >= bounds.min_x && at.x <= bounds.max_x);
        assert_true(at.y >= bounds.min_y && at.y <= bounds.max_y);
        if (i > 0) length += distance_between(route.points[i - 1], at);
    }
    assert_true(fabs(route.length - length) <= 1e-9 * length);
}

uint64_t hash_route(uint64_t hash, vf_route route)
{
    if (route.links) hash = hash_bytes(hash, route.links, route.count * sizeof *route.links);
    const double figures[] = {route.outcome, route.length, route.cost, route.clearance};
    hash = hash_bytes(hash, figures, sizeof figures);
    hash = hash_bytes(hash, route.points, route.count * sizeof *route.points);
    return hash_bytes(hash, route.regions, route.regions ? route.count * sizeof(uint32_t) : 0);
}

uint64_t hash_of_answers(vf_search *search, const vf_route_query *queries, size_t count)
{
    uint64_t at_once = HASH_START, in_slices = HASH_START, in_a_batch = HASH_START;
    vf_route *routes = new_array(count, sizeof *routes);
    assert_ok(vf_search_find_all(search, queries, count, routes));
    for (size_t i = 0; i < count; i++) in_a_batch = hash_route(in_a_batch, routes[i]);
    free(routes);

    for (size_t i = 0; i < count; i++) {
        at_once = hash_route(at_once, route_for(search, queries[i]));
        vf_route route = {.outcome = VF_OUTCOME_SEARCHING};
        assert_ok(vf_search_begin(search, &queries[i]));
        while (route.outcome == VF_OUTCOME_SEARCHING)
            assert_ok(vf_search_continue(search, 1 + (uint32_t)i % 7, &route));
        in_slices = hash_route(in_slices, route);
    }
    assert_int_equal(in_slices, at_once);
    assert_int_equal(in_a_batch, at_once);
    return at_once;
}

// A union-find forest of overlapping obstacles. A node's `is_odd` says whether the link to its
// parent crosses the line between the ends.
typedef struct cluster {
    size_t parent;
    bool is_odd;
} cluster;

static size_t root_of(const cluster *nodes, size_t node, bool *is_odd)
{
    for (; nodes[node].parent != node; node = nodes[node].parent) *is_odd ^= nodes[node].is_odd;
    return node;
}

static bool closes_odd_loop(cluster *nodes, size_t a, size_t b, bool is_odd)
{
    a = root_of(nodes, a, &is_odd);
    b = root_of(nodes, b, &is_odd);
    if (a != b) nodes[a > b ? a : b] = (cluster){a > b ? b : a, is_odd};
    return a == b && is_odd;
}

static bool is_left(vf_point a, vf_point b, vf_point c)
{
    const double one = ((double)b.x - a.x) * ((double)c.y - a.y);
    const double other = ((double)b.y - a.y) * ((double)c.x - a.x);
    return fabs(one - other) > 1e-12 * fabs(one) ? one > other : big_turn(a, b, c) > 0;
}

static bool cross(vf_point a, vf_point b, vf_route_query ends)
{
    return is_left(ends.from, ends.to, a) != is_left(ends.from, ends.to, b) &&
           is_left(a, b, ends.from) != is_left(a, b, ends.to);
}

static bool closes_on_border(cluster *nodes, const scene *discs, size_t i, double radius,
                             vf_route_query ends)
{
    const vf_point at = discs->sites[i];
    const vf_rect box = discs->bounds;
    const double depths[] = {(double)at.x - box.min_x, (double)box.max_x - at.x,
                             (double)at.y - box.min_y, (double)box.max_y - at.y};
    const float far = 2 * VF_MAX_COORDINATE;
    const vf_point beyond[] = {{-far, at.y}, {far, at.y}, {at.x, -far}, {at.x, far}};
    for (size_t side = 0; side < 4; side++)
        if (depths[side] < radius &&
            closes_odd_loop(nodes, i, discs->count, cross(at, beyond[side], ends)))
            return true;
    return false;
}

bool are_parted(const scene *discs, double radius, vf_route_query ends)
{
    cluster *nodes = new_array(discs->count + 1, sizeof *nodes);
    for (size_t i = 0; i <= discs->count; i++) nodes[i].parent = i;
    bool has_loop = false;
    for (size_t i = 0; i < discs->count && !has_loop; i++) {
        has_loop = closes_on_border(nodes, discs, i, radius, ends);
        for (size_t j = 0; j < i && !has_loop; j++)
            has_loop = distance_between(discs->sites[i], discs->sites[j]) < 2 * radius &&
                       closes_odd_loop(nodes, i, j, cross(discs->sites[i], discs->sites[j], ends));
    }
    free(nodes);
    return has_loop;
}

scene scene_with_tied_corners(void)
{
    scene world = scene_from_layout(LAYOUT_UNIFORM, 16);
    world.bounds = (vf_rect){0, 0, 20, 20};
    const float lines[] = {-5, 5, 15, 25};
    for (size_t id = 0; id < world.count; id++)
        world.sites[id] = (vf_point){lines[id % 4], lines[id / 4]};
    return world;
}

void assert_corners_are_joined(vf_search *search, vf_rect bounds, float clearance)
{
    const vf_point corners[] = {{bounds.min_x, bounds.min_y},
                                {bounds.max_x, bounds.min_y},
                                {bounds.max_x, bounds.max_y},
                                {bounds.min_x, bounds.max_y}};
    for (size_t from = 0; from < COUNT_OF(corners); from++) {
        for (size_t to = 0; to < COUNT_OF(corners); to++) {
            vf_route_query query = query_between(corners[from], corners[to], VF_ROUTE_SHORTEST);
            query.clearance = clearance;
            const vf_route route = route_for(search, query);
            assert_int_equal(route.outcome, VF_OUTCOME_FOUND);
            assert_line_arrives(route, query, bounds);
        }
    }
}
