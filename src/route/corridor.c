#include "route/corridor.h"

// Seen from a site, portals are at most 0.04 radians apart, and the funnel skips a point within
// half of that of the last. So no chord spans over 0.06, and none cuts in by more than the swell.
#define TANGENT_OF_STEP 0.04
#define LEAST_CHORD 0.02
#define SWELL 1.00046

typedef struct corridor {
    vf_array *knots;
    vf_funnel funnel;
    vf_vec2 from, to;
    double radius;
} corridor;

static void extend(corridor *taut, vf_hand side, vf_vec2 spot)
{
    const uint32_t tip = taut->funnel.tips[side];
    const double least = LEAST_CHORD * taut->radius;
    if (tip == 0 || vf_square_of_gap(vf_knot_at(taut->knots, tip)->at, spot) >= least * least)
        vf_funnel_extend(taut->knots, &taut->funnel, side, spot);
}

// The narrowest place is never stepped over.
static double next_place(const vf_lane *lane, double place)
{
    const double half_gap = lane->half_gap, run = half_gap - place * TANGENT_OF_STEP;
    if (run <= 0) return lane->end;
    const double next = half_gap * (place + half_gap * TANGENT_OF_STEP) / run;
    return vf_least(place < 0 ? vf_least(next, 0) : next, lane->end);
}

static void pass_lane(corridor *taut, const vf_lane *lane, bool is_first, bool is_last)
{
    for (double place = lane->start;;) {
        if (is_last && vf_side_of_portal(lane, place, taut->radius, taut->to) <= 0) return;
        if (!is_first || vf_side_of_portal(lane, place, taut->radius, taut->from) < 0) {
            const vf_portal portal = vf_portal_at(lane, place, taut->radius);
            extend(taut, VF_LEFT, portal.left);
            extend(taut, VF_RIGHT, portal.right);
        }
        if (place >= lane->end) return;
        place = next_place(lane, place);
    }
}

// An end that is past a portal lies in the next disc too, so the line need not go back for it.
void vf_pull_taut(vf_seeker *seeker, vf_vec2 from, vf_vec2 to, double radius)
{
    corridor taut = {&seeker->knots, vf_funnel_from(&seeker->knots, from), from, to,
                     radius * SWELL};
    const vf_lane *lanes = seeker->lanes.buffer.data;
    uint32_t first = 0, end = seeker->lanes.count;
    while (first < end &&
           vf_side_of_portal(&lanes[first], lanes[first].end, taut.radius, from) >= 0)
        first++;
    while (end > first &&
           vf_side_of_portal(&lanes[end - 1], lanes[end - 1].start, taut.radius, to) <= 0)
        end--;

    for (uint32_t i = first; i < end; i++) pass_lane(&taut, &lanes[i], i == first, i + 1 == end);
    vf_add_bends(seeker, taut.funnel, to);
}
