#include "graph/density/prospect.h"

#include "shared/exact.h"

/// The share of the radius that a better disc may need. It is the promised 1/4096, less rounding.
#define TOLERANCE (0x1p-12f - 0x1p-20f)

// An entry in a list is a group, shifted past the marks of the quarters for which it is open.
enum {
    MARK_BITS = VF_QUARTERS
};

vf_status vf_survey_open(const vf_graph *graph, float radius, vf_survey *survey)
{
    const float reach = radius * (1 - TOLERANCE);
    *survey = (vf_survey){.host = vf_host_of(graph),
                          .sure_square = radius * radius / VF_TIE_MARGIN,
                          .reach_square = reach * reach};
    VF_TRY(vf_crowd_gather(graph, &survey->crowd));
    const vf_status status = vf_scratch_borrow(survey->host, 1, sizeof(uint32_t), &survey->stack);
    if (status != VF_OK) vf_survey_close(survey);
    return status;
}

void vf_survey_close(vf_survey *survey)
{
    vf_scratch_return(survey->host, survey->stack);
    vf_crowd_release(survey->host, &survey->crowd);
}

vf_prospect vf_fresh_prospect(vf_survey *survey, vf_rect box, uint32_t most)
{
    const uint32_t mark = 1;
    *(uint32_t *)survey->stack->data = mark; // On group 0, which is everyone.
    return (vf_prospect){box, .most = most, .open_sites = survey->crowd.groups[0].count,
                         .mark = mark, .end = 1};
}

// Parts a range of floats into two runs that share none, unless it is a single float.
static void halve_range(float *lower_max, float *upper_min)
{
    const float min = *upper_min, max = *lower_max;
    if (min == max) return;
    const float middle = vf_canonical(0.5f * (min + max));
    const float before_max = max == 0 ? -VF_MIN_COORDINATE : min; // If the middle rounds to `max`.
    *lower_max = middle < max ? middle : before_max;
    *upper_min =
        *lower_max == 0 ? VF_MIN_COORDINATE : vf_canonical(nextafterf(*lower_max, INFINITY));
}

static void halve(vf_rect box, vf_rect *lower, vf_rect *upper)
{
    *lower = *upper = box;
    if (box.max_x - box.min_x >= box.max_y - box.min_y)
        halve_range(&lower->max_x, &upper->min_x);
    else
        halve_range(&lower->max_y, &upper->min_y);
}

// Four boxes side by side, so that compilers weigh a group for all of them in one go.
typedef struct scales {
    float min_x[VF_QUARTERS], min_y[VF_QUARTERS], max_x[VF_QUARTERS], max_y[VF_QUARTERS];
    uint32_t sure[VF_QUARTERS], open_sites[VF_QUARTERS];
    float side; ///< The longest of any.
} scales;

static scales scales_for(vf_rect box)
{
    vf_rect parts[VF_QUARTERS];
    halve(box, &parts[0], &parts[2]);
    halve(parts[0], &parts[0], &parts[1]);
    halve(parts[2], &parts[2], &parts[3]);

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

// Lists the groups that stay open at `end`, and returns the new end. Those that are larger than the
// boxes are taken apart, so that both shrink together.
static uint32_t *weigh(const vf_survey *survey, scales *restrict pans, const uint32_t *groups,
                       size_t count, uint32_t *restrict end)
{
    static const uint32_t marks[VF_QUARTERS] = {1, 2, 4, 8};
    const float sure_square = survey->sure_square, reach_square = survey->reach_square;
    for (size_t at = 0; at < count; at++) {
        const vf_group group = survey->crowd.groups[groups[at]];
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
            end = weigh(survey, pans, children, VF_GROUP_CHILDREN, end);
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

vf_status vf_quarter(vf_survey *survey, const vf_prospect *whole, vf_prospect quarters[VF_QUARTERS])
{
    // Each open group has a site of its own, so neither list below is longer than this.
    const size_t longest = (size_t)whole->open_sites + 1;
    VF_TRY(
        vf_scratch_grow(survey->host, whole->end + 2 * longest, sizeof(uint32_t), &survey->stack));
    uint32_t *stack = survey->stack->data, *groups = stack + whole->end + longest;
    size_t count = 0;
    for (size_t at = whole->begin; at < whole->end; at++) {
        groups[count] = stack[at] >> MARK_BITS;
        count += (stack[at] & whole->mark) != 0;
    }

    scales pans = scales_for(whole->box);
    const size_t end = (size_t)(weigh(survey, &pans, groups, count, stack + whole->end) - stack);
    for (uint32_t i = 0; i < VF_QUARTERS; i++) {
        const uint32_t sure = whole->sure + pans.sure[i], open_sites = pans.open_sites[i];
        quarters[i] = (vf_prospect){box_in(&pans, i), sure, sure + open_sites, open_sites, 1u << i,
                                    whole->end,       end};
    }
    return VF_OK;
}
