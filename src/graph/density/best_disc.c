// The disc that covers the most sites, by branch and bound on boxes of centres.
//
// From a box, some groups of sites are covered whichever centre is taken, some are out of reach,
// and the rest are open. Reach is measured for a disc that is a little smaller than the true one,
// so a small enough box leaves nothing open, and the search ends however the sites lie.
#include "base/heap.h"
#include "base/numbers.h"
#include "graph/density/crowd.h"
#include "shared/exact.h"

#include <voroflood/density.h>

/// The share of the radius that a better disc may need. It is the promised 1/4096, less rounding.
#define TOLERANCE (0x1p-12f - 0x1p-20f)

// What is known of the discs whose centres are the floats in a box.
typedef struct prospect {
    vf_rect box;
    uint32_t sure, most; ///< Bounds on the sites covered.
    size_t begin, end;   ///< Its open groups, on the search's stack.
} prospect;

typedef struct search {
    const vf_host *host;
    vf_crowd crowd;
    float radius, sure_square, reach_square;
    vf_disc best;

    vf_buffer open; ///< A stack of groups.

    // The plane is cut into plots, best first, and each is searched depth first. Taking sites away
    // spoils no plot's bound, so the heap of plots serves for every disc.
    vf_buffer plots, heap_room;
    vf_heap heap;
    uint32_t plot_count;
} search;

// Groups that are larger than the box are taken apart, so that both shrink together.
static void weigh_groups(const search *work, prospect *hope, const uint32_t *groups, size_t count)
{
    const vf_rect box = hope->box;
    const float side = vf_longer_side(box);
    uint32_t *open = work->open.data;
    for (size_t i = 0; i < count; i++) {
        const vf_group *group = &work->crowd.groups[groups[i]];
        const vf_span span = vf_span_between(group->box, box);
        const bool is_sure = span.greatest <= work->sure_square;
        const bool is_in_reach = span.least <= work->reach_square;
        const bool is_open = is_in_reach & !is_sure;
        if (is_open & (vf_longer_side(group->box) > side)) {
            const uint32_t first = vf_first_child(groups[i]);
            const uint32_t children[VF_GROUP_CHILDREN] = {first, first + 1, first + 2, first + 3};
            weigh_groups(work, hope, children, VF_GROUP_CHILDREN);
            continue;
        }
        hope->sure += is_sure * group->count;
        hope->most += (is_sure | is_in_reach) * group->count;
        open[hope->end] = groups[i];
        hope->end += is_open;
    }
}

// Each open group has a site of its own, so a box has at most as many as its whole has sites open.
static vf_status weigh_part(search *work, const prospect *whole, vf_rect box, size_t stack_top,
                            prospect *part)
{
    const size_t room = stack_top + (whole->most - whole->sure) + 1;
    VF_TRY(vf_buffer_reserve(work->host, &work->open, room, sizeof(uint32_t)));
    *part = (prospect){box, whole->sure, whole->sure, stack_top, stack_top};
    const uint32_t *open = work->open.data;
    weigh_groups(work, part, open + whole->begin, whole->end - whole->begin);
    return VF_OK;
}

static vf_status weigh_afresh(search *work, vf_rect box, prospect *hope)
{
    VF_TRY(vf_buffer_reserve(work->host, &work->open, 1, sizeof(uint32_t)));
    *(uint32_t *)work->open.data = 0;
    const prospect anywhere = {.most = work->crowd.groups[0].count, .end = 1};
    return weigh_part(work, &anywhere, box, anywhere.end, hope);
}

// Parts the coordinates from `*min` to `*max`, which differ, into two runs that share none.
static void halve_range(float *lower_max, float *upper_min)
{
    const float min = *upper_min, max = *lower_max;
    const float middle = vf_canonical(0.5f * (min + max));
    *lower_max = middle < max ? middle : min;
    *upper_min =
        *lower_max == 0 ? VF_MIN_COORDINATE : vf_canonical(nextafterf(*lower_max, INFINITY));
}

static void halve(vf_rect box, vf_rect halves[2])
{
    halves[0] = halves[1] = box;
    if (box.max_x - box.min_x >= box.max_y - box.min_y)
        halve_range(&halves[0].max_x, &halves[1].min_x);
    else
        halve_range(&halves[0].max_y, &halves[1].min_y);
}

// Looks for a better disc in a box, and lowers the box's bound to no more than the best's count.
static vf_status explore(search *work, prospect *hope, size_t stack_top)
{
    if (hope->sure > work->best.count)
        work->best = (vf_disc){vf_centre(hope->box), work->radius, hope->sure};
    if (hope->most <= work->best.count) return VF_OK;

    vf_rect boxes[2];
    prospect halves[2];
    halve(hope->box, boxes);
    VF_TRY(weigh_part(work, hope, boxes[0], stack_top, &halves[0]));
    VF_TRY(weigh_part(work, hope, boxes[1], halves[0].end, &halves[1]));

    const size_t better = halves[1].most > halves[0].most;
    VF_TRY(explore(work, &halves[better], halves[1].end));
    VF_TRY(explore(work, &halves[1 - better], halves[1].end));
    hope->most = (uint32_t)vf_larger(halves[0].most, halves[1].most);
    return VF_OK;
}

static void queue_plot(search *work, uint32_t plot, uint32_t most)
{
    if (most > 0) vf_heap_push(&work->heap, vf_heap_item(UINT32_MAX - most, plot));
}

static uint32_t best_bound(const search *work)
{
    return work->heap.count > 0 ? UINT32_MAX - vf_item_rank(work->heap.items[0]) : 0;
}

static vf_status add_plot(search *work, vf_rect box, uint32_t most)
{
    const uint32_t plot = work->plot_count++;
    VF_TRY(vf_buffer_reserve(work->host, &work->plots, work->plot_count, sizeof box));
    VF_TRY(vf_buffer_reserve(work->host, &work->heap_room, work->plot_count, sizeof(uint64_t)));
    work->heap.items = work->heap_room.data;
    ((vf_rect *)work->plots.data)[plot] = box;
    queue_plot(work, plot, most);
    return VF_OK;
}

static vf_status divide_plot(search *work, const prospect *hope)
{
    vf_rect boxes[2];
    halve(hope->box, boxes);
    for (size_t i = 0; i < VF_COUNT_OF(boxes); i++) {
        prospect half;
        VF_TRY(weigh_part(work, hope, boxes[i], hope->end, &half));
        if (half.most > 0) VF_TRY(add_plot(work, half.box, half.most));
    }
    return VF_OK;
}

static vf_status find_best(search *work)
{
    work->best.count = 0;
    while (best_bound(work) > work->best.count) {
        const uint32_t plot = vf_item_index(vf_heap_pop(&work->heap));
        prospect hope;
        VF_TRY(weigh_afresh(work, ((const vf_rect *)work->plots.data)[plot], &hope));
        if (vf_longer_side(hope.box) > 2 * work->radius && hope.most > 1) {
            VF_TRY(divide_plot(work, &hope));
        } else {
            VF_TRY(explore(work, &hope, hope.end));
            queue_plot(work, plot, hope.most);
        }
    }
    return VF_OK;
}

// Many centres may cover as many sites. The middle of those sites serves them best, if it does too.
static vf_disc centred_disc(const vf_crowd *crowd, vf_point centre, float radius)
{
    const vf_group covered = vf_crowd_within(crowd, centre, radius);
    const vf_point middle = vf_centre(covered.box);
    const uint32_t count = vf_crowd_within(crowd, middle, radius).count;
    return count >= covered.count ? (vf_disc){middle, radius, count}
                                  : (vf_disc){centre, radius, covered.count};
}

static vf_status find_discs(search *work, vf_disc *discs, size_t wanted, size_t *found)
{
    // Moving a centre into the sites' box takes it no farther from any of them.
    const vf_group *everyone = &work->crowd.groups[0];
    VF_TRY(add_plot(work, everyone->box, everyone->count));
    for (*found = 0; *found < wanted && everyone->count > 0; ++*found) {
        VF_TRY(find_best(work));
        discs[*found] = centred_disc(&work->crowd, work->best.centre, work->radius);
        vf_crowd_remove(&work->crowd, discs[*found].centre, work->radius);
    }
    return VF_OK;
}

vf_status vf_graph_best_discs(const vf_graph *graph, float radius, vf_disc *discs, size_t wanted,
                              size_t *found)
{
    VF_TRY(vf_check_output(graph, "number found", found));
    if (wanted > 0) VF_TRY(vf_check_output(graph, "discs", discs));
    const vf_host *host = vf_host_of(graph);
    if (!vf_is_in_range(radius) || vf_canonical(radius) < 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the radius is %.9g, but must be from 0 to 2^50",
                       radius);

    search work = {.host = host, .radius = vf_canonical(radius)};
    const float reach = work.radius * (1 - TOLERANCE);
    work.sure_square = work.radius * work.radius / VF_TIE_MARGIN;
    work.reach_square = reach * reach;
    VF_TRY(vf_crowd_gather(graph, &work.crowd));
    const vf_status status = find_discs(&work, discs, wanted, found);

    vf_buffer_release(host, &work.heap_room);
    vf_buffer_release(host, &work.plots);
    vf_buffer_release(host, &work.open);
    vf_crowd_release(graph, &work.crowd);
    return status;
}
