#include "route/string_pulling.h"

// An arc round a site is approximated by chords. Portals are at most 0.04 radians apart as seen
// from the site, and points within 0.02 of the last are skipped, so no chord spans more than 0.06.
// The radius is enlarged by enough that such a chord stays outside the true circle.
#define TANGENT_OF_STEP 0.04
#define MIN_CHORD 0.02
#define RADIUS_MARGIN 1.00046

typedef struct puller {
    vf_array *funnel_tree;
    vf_funnel funnel;
    vf_vec2 from, to;
    double radius;
} puller;

static void extend(puller *pull, vf_funnel_side side, vf_vec2 point)
{
    const uint32_t tip = pull->funnel.tips[side];
    const double least = MIN_CHORD * pull->radius;
    if (tip == 0 ||
        vf_distance_squared(vf_funnel_node_at(pull->funnel_tree, tip)->at, point) >= least * least)
        vf_funnel_extend(pull->funnel_tree, &pull->funnel, side, point);
}

// The offset of the next portal. There is always one at the narrowest point.
static double next_offset(const vf_bisector *bisector, double offset)
{
    const double half_gap = bisector->half_gap, run = half_gap - offset * TANGENT_OF_STEP;
    if (run <= 0) return bisector->end;
    const double next = half_gap * (offset + half_gap * TANGENT_OF_STEP) / run;
    return vf_min_double(offset < 0 ? vf_min_double(next, 0) : next, bisector->end);
}

static void pass_bisector(puller *pull, const vf_bisector *bisector, bool is_first, bool is_last)
{
    for (double offset = bisector->start;;) {
        if (is_last && vf_side_of_portal(bisector, offset, pull->radius, pull->to) <= 0) return;
        if (!is_first || vf_side_of_portal(bisector, offset, pull->radius, pull->from) < 0) {
            const vf_portal portal = vf_portal_at(bisector, offset, pull->radius);
            extend(pull, VF_LEFT, portal.left);
            extend(pull, VF_RIGHT, portal.right);
        }
        if (offset >= bisector->end) return;
        offset = next_offset(bisector, offset);
    }
}

// Skips the portals that are behind `from` or ahead of `to`. An end that is past a portal lies in
// the next disc too, so the line need not cross that portal.
void vf_pull_string(vf_pathfinder *finder, vf_vec2 from, vf_vec2 to, double radius)
{
    puller pull = {&finder->funnel_tree, vf_funnel_start(&finder->funnel_tree, from), from, to,
                   radius * RADIUS_MARGIN};
    const vf_bisector *bisectors = finder->bisectors.buffer.data;
    uint32_t first = 0, end = finder->bisectors.count;
    while (first < end &&
           vf_side_of_portal(&bisectors[first], bisectors[first].end, pull.radius, from) >= 0)
        first++;
    while (end > first &&
           vf_side_of_portal(&bisectors[end - 1], bisectors[end - 1].start, pull.radius, to) <= 0)
        end--;

    for (uint32_t i = first; i < end; i++)
        pass_bisector(&pull, &bisectors[i], i == first, i + 1 == end);
    vf_add_bends(finder, pull.funnel, to);
}
