#include "graph/density/prospect.h"

#include "base/numbers.h"
#include "shared/exact.h"

/// The share of the radius that a better disc may need. It is the promised 1/4096, less rounding.
#define TOLERANCE (0x1p-12f - 0x1p-20f)

/// Groups are paired up once a box's squared side is under this share of the squared radius.
#define PAIRING_SQUARE 0x1p-10f

// An entry in a list is a group, shifted past the marks of the quarters for which it is open.
enum {
    MARK_BITS = VF_QUARTERS,
    MOST_PAIRED = 48, ///< Pairing up a list takes quadratic time.
};

vf_survey vf_survey_of(const vf_crowd *crowd, float radius, uint32_t *stack, size_t room)
{
    const float reach = radius * (1 - TOLERANCE);
    return (vf_survey){crowd->groups, radius * radius / VF_TIE_MARGIN, reach * reach, stack, room};
}

vf_prospect vf_fresh_prospect(const vf_survey *survey, vf_rect box, uint32_t most)
{
    const uint32_t mark = 1;
    survey->stack[0] = mark; // On group 0, which is everyone.
    return (vf_prospect){box, .most = most, .mark = mark, .end = 1};
}

static size_t pick_open_groups(const vf_survey *survey, const vf_prospect *hope, uint32_t *groups)
{
    const uint32_t *stack = survey->stack;
    size_t count = 0;
    for (size_t at = hope->begin; at < hope->end; at++) {
        groups[count] = stack[at] >> MARK_BITS;
        count += (stack[at] & hope->mark) != 0;
    }
    return count;
}

// On a lattice a ring of sites may just fail to fit. Boxes would have to shrink to the tolerance to
// show that, but its sites lie opposite each other in pairs, and one of each must go.
uint32_t vf_tighter_bound(const vf_survey *survey, const vf_prospect *hope)
{
    const float side = vf_longer_side(hope->box);
    if (hope->end - hope->begin > MOST_PAIRED ||
        side * side > PAIRING_SQUARE * survey->reach_square)
        return hope->most;

    const float width_square = 4 * survey->reach_square * VF_TIE_MARGIN;
    uint32_t groups[MOST_PAIRED], most = hope->most;
    for (size_t count = pick_open_groups(survey, hope, groups); count > 1;) {
        const vf_group one = survey->groups[groups[--count]];
        for (size_t i = 0; i < count; i++) {
            const vf_group other = survey->groups[groups[i]];
            if (vf_span_between(one.box, other.box).least <= width_square) continue;
            most -= (uint32_t)vf_smaller(one.count, other.count);
            groups[i] = groups[--count];
            break;
        }
    }
    return most;
}

VF_INLINE float next_coordinate(float coordinate)
{
    if (coordinate == 0) return VF_MIN_COORDINATE;
    const uint32_t bits = vf_float_bits(coordinate);
    return vf_canonical(vf_bits_float(coordinate > 0 ? bits + 1 : bits - 1));
}

// Parts a range of floats into two runs that share none, unless it is a single float.
VF_INLINE void halve_range(float *lower_max, float *upper_min)
{
    const float min = *upper_min, max = *lower_max;
    if (min == max) return;
    const float middle = vf_canonical(0.5f * (min + max));
    const float before_max = max == 0 ? -VF_MIN_COORDINATE : min; // If the middle rounds to `max`.
    *lower_max = middle < max ? middle : before_max;
    *upper_min = next_coordinate(*lower_max);
}

typedef struct halves {
    vf_rect lower, upper;
} halves;

VF_INLINE halves halves_across(vf_rect box, bool is_across_x)
{
    halves parts = {box, box};
    if (is_across_x)
        halve_range(&parts.lower.max_x, &parts.upper.min_x);
    else
        halve_range(&parts.lower.max_y, &parts.upper.min_y);
    return parts;
}

// Four boxes side by side, so that compilers weigh a group for all of them in one go.
typedef struct scales {
    float min_x[VF_QUARTERS], min_y[VF_QUARTERS], max_x[VF_QUARTERS], max_y[VF_QUARTERS];
    uint32_t sure[VF_QUARTERS], open_sites[VF_QUARTERS];
    float side; ///< The longest of any.
} scales;

// A box is cut once each way, which a processor can predict, unless it is long and thin.
static scales scales_for(vf_rect box)
{
    const float width = box.max_x - box.min_x, height = box.max_y - box.min_y;
    const halves first = halves_across(box, 2 * width >= height);
    const halves lower = halves_across(first.lower, width > 2 * height);
    const halves upper = halves_across(first.upper, width > 2 * height);
    const vf_rect parts[VF_QUARTERS] = {lower.lower, lower.upper, upper.lower, upper.upper};

    scales pans = {.side = 0};
    for (size_t i = 0; i < VF_QUARTERS; i++) {
        pans.min_x[i] = parts[i].min_x;
        pans.min_y[i] = parts[i].min_y;
        pans.max_x[i] = parts[i].max_x;
        pans.max_y[i] = parts[i].max_y;
        pans.side = vf_greater(pans.side, vf_longer_side(parts[i]));
    }
    return pans;
}

static inline vf_rect box_in(const scales *pans, size_t i)
{
    return (vf_rect){pans->min_x[i], pans->min_y[i], pans->max_x[i], pans->max_y[i]};
}

// Lists the groups that stay open at `end`, and returns the new end, which stops at `limit`. Those
// that are larger than the boxes are taken apart, so that both shrink together.
static uint32_t *weigh(const vf_survey *survey, scales *restrict pans, const uint32_t *groups,
                       size_t count, uint32_t *restrict end, const uint32_t *limit)
{
    static const uint32_t marks[VF_QUARTERS] = {1, 2, 4, 8};
    const float sure_square = survey->sure_square, reach_square = survey->reach_square;
    for (size_t at = 0; at < count && end < limit; at++) {
        const vf_group group = survey->groups[groups[at]];
        uint32_t is_sure[VF_QUARTERS], is_open[VF_QUARTERS], open_marks = 0;
#ifdef __GNUC__
#pragma GCC unroll 1 // Unrolled first, the loop would not be vectorised.
#endif
        for (size_t i = 0; i < VF_QUARTERS; i++) {
            const vf_span span = vf_span_between(group.box, box_in(pans, i));
            is_sure[i] = -(uint32_t)(span.greatest <= sure_square);
            is_open[i] = -(uint32_t)(span.least <= reach_square) & ~is_sure[i];
            open_marks |= is_open[i] & marks[i];
        }

        if ((open_marks != 0) & (vf_longer_side(group.box) > pans->side)) {
            const uint32_t first = vf_first_child(groups[at]);
            const uint32_t children[VF_GROUP_CHILDREN] = {first, first + 1, first + 2, first + 3};
            end = weigh(survey, pans, children, VF_GROUP_CHILDREN, end, limit);
            continue;
        }
        for (size_t i = 0; i < VF_QUARTERS; i++) {
            pans->sure[i] += is_sure[i] & group.count;
            pans->open_sites[i] += is_open[i] & group.count;
        }
        *end = groups[at] << MARK_BITS | open_marks;
        end += open_marks != 0;
    }
    return end;
}

bool vf_quarter(const vf_survey *survey, const vf_prospect *whole,
                vf_prospect quarters[VF_QUARTERS])
{
    // The box's own groups are picked out to the far end of the stack.
    const size_t listed = whole->end - whole->begin;
    if (whole->end + listed >= survey->room) return false;
    uint32_t *stack = survey->stack, *groups = stack + survey->room - listed;
    const size_t count = pick_open_groups(survey, whole, groups);

    scales pans = scales_for(whole->box);
    const uint32_t *end = weigh(survey, &pans, groups, count, stack + whole->end, groups);
    for (uint32_t i = 0; i < VF_QUARTERS; i++) {
        const uint32_t sure = whole->sure + pans.sure[i];
        quarters[i] = (vf_prospect){box_in(&pans, i), sure,       sure + pans.open_sites[i],
                                    1u << i,          whole->end, (size_t)(end - stack)};
    }
    return end < groups;
}
