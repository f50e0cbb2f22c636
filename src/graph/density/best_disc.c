// The disc that covers the most sites, by branch and bound on boxes of centres.
//
// The plane is cut into plots, best first, and each is searched depth first. Taking sites away
// spoils no plot's bound, so one heap of plots serves for every disc.
#include "base/heap.h"
#include "base/numbers.h"
#include "graph/density/prospect.h"

#include <voroflood/density.h>

typedef struct search {
    vf_survey survey;
    float radius;
    vf_disc best;

    vf_rect *plots;
    size_t plot_count, plot_room;
    vf_heap heap; ///< Of the plots that can cover any site, by how many at most.
} search;

// Looks for a better disc in a box, and lowers the box's bound to no more than the best's count.
static vf_status explore(search *work, vf_prospect *hope)
{
    if (hope->sure > work->best.count)
        work->best = (vf_disc){vf_centre(hope->box), work->radius, hope->sure};
    if (hope->most <= work->best.count) return VF_OK;

    vf_prospect quarters[VF_QUARTERS];
    VF_TRY(vf_quarter(&work->survey, hope, quarters));
    size_t first = 0;
    for (size_t i = 1; i < VF_QUARTERS; i++)
        first = quarters[i].most > quarters[first].most ? i : first;

    hope->most = 0;
    for (size_t i = 0; i < VF_QUARTERS; i++) {
        vf_prospect *quarter = &quarters[first ^ i];
        if (quarter->most > work->best.count) VF_TRY(explore(work, quarter));
        hope->most = (uint32_t)vf_larger(hope->most, quarter->most);
    }
    return VF_OK;
}

static void queue_plot(search *work, size_t plot, vf_rect box, uint32_t most)
{
    work->plots[plot] = box;
    if (most > 0) vf_heap_push(&work->heap, vf_heap_item(UINT32_MAX - most, (uint32_t)plot));
}

static uint32_t best_bound(const search *work)
{
    return work->heap.count > 0 ? UINT32_MAX - vf_item_rank(work->heap.items[0]) : 0;
}

static bool is_worth_dividing(const search *work, const vf_prospect *hope)
{
    return vf_longer_side(hope->box) > 2 * work->radius && hope->most > 1 &&
           work->plot_count + VF_QUARTERS <= work->plot_room;
}

static vf_status divide_plot(search *work, size_t plot, const vf_prospect *hope)
{
    vf_prospect quarters[VF_QUARTERS];
    VF_TRY(vf_quarter(&work->survey, hope, quarters));
    for (size_t i = 0, kept = 0; i < VF_QUARTERS; i++)
        if (quarters[i].most > 0)
            queue_plot(work, kept++ == 0 ? plot : work->plot_count++, quarters[i].box,
                       quarters[i].most);
    return VF_OK;
}

static vf_status find_best(search *work)
{
    work->best.count = 0;
    while (best_bound(work) > work->best.count) {
        const uint32_t bound = best_bound(work), plot = vf_item_index(vf_heap_pop(&work->heap));
        vf_prospect hope = vf_fresh_prospect(&work->survey, work->plots[plot], bound);
        if (is_worth_dividing(work, &hope)) {
            VF_TRY(divide_plot(work, plot, &hope));
        } else {
            VF_TRY(explore(work, &hope));
            queue_plot(work, plot, hope.box, hope.most);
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
    vf_crowd *crowd = &work->survey.crowd;
    const vf_group *everyone = &crowd->groups[0];
    queue_plot(work, work->plot_count++, everyone->box, everyone->count);
    for (*found = 0; *found < wanted && everyone->count > 0; ++*found) {
        VF_TRY(find_best(work));
        discs[*found] = centred_disc(crowd, work->best.centre, work->radius);
        vf_crowd_remove(crowd, discs[*found].centre, work->radius);
    }
    return VF_OK;
}

vf_status vf_graph_best_discs(const vf_graph *graph, float radius, vf_disc *discs, size_t wanted,
                              size_t *found)
{
    VF_TRY(vf_check_output(graph, "number found", found));
    if (wanted > 0) VF_TRY(vf_check_output(graph, "discs", discs));
    vf_host *host = vf_host_of(graph);
    if (!vf_is_in_range(radius) || vf_canonical(radius) < 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the radius is %.9g, but must be from 0 to 2^50",
                       radius);

    // Plots that find no room stay undivided, which costs only time.
    search work = {.radius = vf_canonical(radius),
                   .plot_room = 4 * (size_t)graph->active_count + 1};
    vf_scratch *plots;
    VF_TRY(vf_scratch_borrow(host, work.plot_room, sizeof(uint64_t) + sizeof(vf_rect), &plots));
    work.heap.items = plots->data;
    work.plots = (vf_rect *)(work.heap.items + work.plot_room);

    vf_status status = vf_survey_open(graph, work.radius, &work.survey);
    if (status == VF_OK) {
        status = find_discs(&work, discs, wanted, found);
        vf_survey_close(&work.survey);
    }
    vf_scratch_return(host, plots);
    return status;
}
