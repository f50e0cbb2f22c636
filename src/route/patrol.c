// A patrol goes by way of random stops beside the shortest route. If a stop is out of reach or the
// way is too long, it tries again with the stops nearer in, and in the end takes the shortest
// route.
#include "route/seeker.h"

enum {
    STOPS = 3,
    MOST_ATTEMPTS = 32,
};

#define SPREAD_KEPT_EACH_ATTEMPT 0.85

static vf_vec2 spot_along(const vf_point *points, uint32_t count, double share)
{
    double left = share * vf_length_of(points, count);
    for (uint32_t i = 1; i < count; i++) {
        const double step = vf_length_of(&points[i - 1], 2);
        if (left < step)
            return vf_towards(vf_to_vec2(points[i - 1]), vf_to_vec2(points[i]), left / step);
        left -= step;
    }
    return vf_to_vec2(points[count - 1]);
}

static vf_point draw_stop(vf_seeker *seeker)
{
    vf_patrol *patrol = &seeker->patrol;
    const vf_vec2 near = spot_along(seeker->points.buffer.data, patrol->shortest_count,
                                    (patrol->stop + 1.0) / (STOPS + 1));
    vf_vec2 offset;
    offset.x = 2.0 * vf_random_share(&patrol->random) - 1;
    offset.y = 2.0 * vf_random_share(&patrol->random) - 1;
    const vf_point stop = vf_round_to_point(vf_moved(near, offset, patrol->spread));
    return vf_canonical_point(vf_nearest_in_box(seeker->world->bounds, stop));
}

static void head_for_next_stop(vf_seeker *seeker, vf_point from)
{
    const vf_patrol *patrol = &seeker->patrol;
    seeker->query.from = from;
    seeker->query.to = patrol->stop < STOPS ? draw_stop(seeker) : patrol->goal;
    seeker->query.from_region = seeker->query.to_region = VF_NO_REGION;
    seeker->query.snap = seeker->query.approach = false;
    seeker->next = seeker->world->kind->start;
}

static void make_attempt(vf_seeker *seeker)
{
    vf_patrol *patrol = &seeker->patrol;
    seeker->outcome = VF_OUTCOME_FOUND;
    seeker->points.count = seeker->first_point = patrol->shortest_count;
    patrol->stop = 0;
    if (patrol->attempt++ < MOST_ATTEMPTS)
        head_for_next_stop(seeker, patrol->start);
    else
        seeker->first_point = 0;
}

static void set_out(vf_seeker *seeker)
{
    const vf_point *points = seeker->points.buffer.data;
    const uint32_t count = seeker->points.count;
    const double shortest = vf_length_of(points, count);
    const double longest = shortest * seeker->query.stretch;
    const vf_rect bounds = seeker->world->bounds;

    // One stop this far to the side of a straight route would use up all of the stretch.
    const double farthest = sqrt(longest * longest - shortest * shortest) / 2;
    seeker->patrol =
        (vf_patrol){.random = {seeker->query.seed},
                    .start = points[0],
                    .goal = points[count - 1],
                    .longest = longest,
                    .spread = vf_least(farthest, vf_most(vf_width(bounds), vf_height(bounds))),
                    .shortest_count = count};
    if (farthest > 0) make_attempt(seeker);
}

void vf_continue_patrol(vf_seeker *seeker)
{
    vf_patrol *patrol = &seeker->patrol;
    if (patrol->shortest_count == 0) {
        if (seeker->outcome == VF_OUTCOME_FOUND) set_out(seeker);
        return;
    }

    const vf_route so_far = vf_seeker_route(seeker);
    const double still_to_go = vf_length_of((vf_point[]){seeker->query.to, patrol->goal}, 2);
    if (so_far.outcome != VF_OUTCOME_FOUND || so_far.length + still_to_go > patrol->longest) {
        patrol->spread *= SPREAD_KEPT_EACH_ATTEMPT;
        make_attempt(seeker);
    } else if (patrol->stop++ < STOPS) {
        head_for_next_stop(seeker, seeker->query.to);
    }
}
