// A patrol visits random stops beside the shortest route. If a stop is unreachable or the patrol is
// too long, it tries again with the stops closer to that route, and finally falls back to the route
// itself.
#include "route/pathfinder.h"

enum {
    STOPS = 3,
    MAX_ATTEMPTS = 32,
};

#define SPREAD_KEPT_EACH_ATTEMPT 0.85

static vf_vec2 point_along(const vf_point *points, uint32_t count, double share)
{
    double left = share * vf_polyline_length(points, count);
    for (uint32_t i = 1; i < count; i++) {
        const double step = vf_polyline_length(&points[i - 1], 2);
        if (left < step)
            return vf_lerp(vf_to_vec2(points[i - 1]), vf_to_vec2(points[i]), left / step);
        left -= step;
    }
    return vf_to_vec2(points[count - 1]);
}

static vf_point random_stop(vf_pathfinder *finder)
{
    vf_patrol *patrol = &finder->patrol;
    const vf_vec2 near = point_along(finder->points.buffer.data, patrol->shortest_count,
                                     (patrol->stop + 1.0) / (STOPS + 1));
    vf_vec2 offset;
    offset.x = 2.0 * vf_random_fraction(&patrol->random) - 1;
    offset.y = 2.0 * vf_random_fraction(&patrol->random) - 1;
    const vf_point stop = vf_round_to_point(vf_add_scaled(near, offset, patrol->spread));
    return vf_canonical_point(vf_nearest_in_box(finder->world->bounds, stop));
}

static void head_for_next_stop(vf_pathfinder *finder, vf_point from)
{
    const vf_patrol *patrol = &finder->patrol;
    finder->query.from = from;
    finder->query.to = patrol->stop < STOPS ? random_stop(finder) : patrol->goal;
    finder->query.from_region = finder->query.to_region = VF_NO_REGION;
    finder->query.snap = finder->query.approach = false;
    finder->next = finder->world->kind->start;
}

static void make_attempt(vf_pathfinder *finder)
{
    vf_patrol *patrol = &finder->patrol;
    finder->outcome = VF_OUTCOME_FOUND;
    finder->points.count = finder->first_point = patrol->shortest_count;
    if (finder->links.count >= patrol->shortest_count)
        finder->links.count = patrol->shortest_count - 1;
    patrol->stop = 0;
    if (patrol->attempt++ < MAX_ATTEMPTS)
        head_for_next_stop(finder, patrol->start);
    else
        finder->first_point = 0;
}

static void begin_patrol(vf_pathfinder *finder)
{
    const vf_point *points = finder->points.buffer.data;
    const uint32_t count = finder->points.count;
    const double shortest = vf_polyline_length(points, count);
    const double longest = shortest * finder->query.stretch;
    const vf_rect bounds = finder->world->bounds;

    // One stop this far to the side of a straight route would use up the whole length allowed.
    const double farthest = sqrt(longest * longest - shortest * shortest) / 2;
    finder->patrol = (vf_patrol){
        .random = {finder->query.seed},
        .start = points[0],
        .goal = points[count - 1],
        .longest = longest,
        .spread = vf_min_double(farthest, vf_max_double(vf_width(bounds), vf_height(bounds))),
        .shortest_count = count};
    if (farthest > 0) make_attempt(finder);
}

void vf_continue_patrol(vf_pathfinder *finder)
{
    vf_patrol *patrol = &finder->patrol;
    if (patrol->shortest_count == 0) {
        if (finder->outcome == VF_OUTCOME_FOUND) begin_patrol(finder);
        return;
    }

    const vf_route so_far = vf_pathfinder_result(finder);
    const double still_to_go = vf_polyline_length((vf_point[]){finder->query.to, patrol->goal}, 2);
    if (so_far.outcome != VF_OUTCOME_FOUND || so_far.length + still_to_go > patrol->longest) {
        patrol->spread *= SPREAD_KEPT_EACH_ATTEMPT;
        make_attempt(finder);
    } else if (patrol->stop++ < STOPS) {
        head_for_next_stop(finder, finder->query.to);
    }
}
