#include "route/checks.h"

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
    return hypot((double)a.x - b.x, (double)a.y - b.y);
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
