// The disc that covers the most sites, by branch and bound on boxes of centres.
//
// The plane is cut into plots, best first, and each is searched depth first. Taking sites away
// spoils no plot's bound, so one heap of plots serves for every disc.
//
// Threads search the plots in rounds. A search knows only the best disc of earlier rounds, and a
// round's size depends only on the sites, so the threads cannot change the result.
#include "base/heap.h"
#include "base/numbers.h"
#include "base/tasks.h"
#include "graph/density/prospect.h"

#include <voroflood/density.h>

enum {
    LARGEST_ROUND = 256,
    PLOTS_PER_SHARE = 4,
    ROUND_GROWTH = 4,        ///< A round takes one more plot for each this many searched before it.
    FIRST_STACK_ROOM = 1024, ///< For each worker.
};

typedef struct plot_search {
    uint32_t plot, most; ///< Its bound is lowered when it is done.
    vf_disc best;
    bool is_done;
} plot_search;

typedef struct search {
    vf_host *host;
    vf_crowd crowd;
    float radius;
    vf_disc best;

    vf_rect *plots;
    size_t plot_count, plot_room;
    vf_heap heap; ///< Of the plots that can cover any site, by how many at most.

    plot_search round[LARGEST_ROUND];
    size_t round_size;
    vf_scratch *stacks; ///< Shared out equally between the workers.
    uint32_t worker_count;
} search;

static vf_survey survey_for(const search *work, uint32_t worker)
{
    const size_t room = work->stacks->size / sizeof(uint32_t) / work->worker_count;
    uint32_t *stacks = work->stacks->data;
    return vf_survey_of(&work->crowd, work->radius, stacks + worker * room, room);
}

// Workers cannot allocate, so work that runs out of stack is done again after this.
static vf_status enlarge_stacks(search *work)
{
    return vf_scratch_grow(work->host, 2 * work->stacks->size, 1, &work->stacks);
}

// Looks for a better disc in a box, and lowers the box's bound to no more than the best's count.
// Returns false if the stack is too small.
static bool explore(const vf_survey *survey, vf_prospect *hope, vf_disc *best)
{
    if (hope->sure > best->count) {
        best->centre = vf_centre(hope->box);
        best->count = hope->sure;
    }
    hope->most = vf_tighter_bound(survey, hope);
    if (hope->most <= best->count) return true;

    vf_prospect quarters[VF_QUARTERS];
    if (!vf_quarter(survey, hope, quarters)) return false;
    size_t first = 0;
    for (size_t i = 1; i < VF_QUARTERS; i++)
        first = quarters[i].most > quarters[first].most ? i : first;

    hope->most = 0;
    for (size_t i = 0; i < VF_QUARTERS; i++) {
        vf_prospect *quarter = &quarters[first ^ i];
        if (quarter->most > best->count && !explore(survey, quarter, best)) return false;
        hope->most = (uint32_t)vf_larger(hope->most, quarter->most);
    }
    return true;
}

static void search_plots(void *data, vf_share share)
{
    search *work = data;
    const vf_survey survey = survey_for(work, share.worker);
    for (plot_search *task = &work->round[share.begin]; task < &work->round[share.end]; task++) {
        if (task->is_done) continue;
        vf_prospect hope = vf_fresh_prospect(&survey, work->plots[task->plot], task->most);
        vf_disc best = work->best;
        if (explore(&survey, &hope, &best))
            *task = (plot_search){task->plot, hope.most, best, .is_done = true};
    }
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

static bool is_worth_dividing(const search *work, uint32_t plot, uint32_t most)
{
    return vf_longer_side(work->plots[plot]) > 2 * work->radius && most > 1 &&
           work->plot_count + VF_QUARTERS <= work->plot_room;
}

static vf_status divide_plot(search *work, uint32_t plot, uint32_t most)
{
    vf_prospect quarters[VF_QUARTERS];
    for (;;) {
        const vf_survey survey = survey_for(work, 0);
        const vf_prospect whole = vf_fresh_prospect(&survey, work->plots[plot], most);
        if (vf_quarter(&survey, &whole, quarters)) break;
        VF_TRY(enlarge_stacks(work));
    }
    for (size_t i = 0, kept = 0; i < VF_QUARTERS; i++)
        if (quarters[i].most > 0)
            queue_plot(work, kept++ == 0 ? plot : work->plot_count++, quarters[i].box,
                       quarters[i].most);
    return VF_OK;
}

static vf_status choose_round(search *work, size_t wanted)
{
    for (work->round_size = 0; work->round_size < wanted && best_bound(work) > work->best.count;) {
        const uint32_t most = best_bound(work), plot = vf_item_index(vf_heap_pop(&work->heap));
        if (is_worth_dividing(work, plot, most))
            VF_TRY(divide_plot(work, plot, most));
        else
            work->round[work->round_size++] = (plot_search){plot, .most = most};
    }
    return VF_OK;
}

static bool is_round_done(const search *work)
{
    for (size_t i = 0; i < work->round_size; i++)
        if (!work->round[i].is_done) return false;
    return true;
}

static vf_status play_round(search *work)
{
    for (;;) {
        vf_parallel_for(work->host, work->round_size, PLOTS_PER_SHARE, search_plots, work);
        if (is_round_done(work)) break;
        VF_TRY(enlarge_stacks(work));
    }
    for (const plot_search *task = work->round; task < &work->round[work->round_size]; task++) {
        if (task->best.count > work->best.count) work->best = task->best;
        queue_plot(work, task->plot, work->plots[task->plot], task->most);
    }
    return VF_OK;
}

// The first rounds are small, since a good disc spares most plots their search.
static vf_status find_best(search *work)
{
    work->best.count = 0;
    for (size_t searched = 0; best_bound(work) > work->best.count; searched += work->round_size) {
        VF_TRY(choose_round(work, vf_smaller(1 + searched / ROUND_GROWTH, LARGEST_ROUND)));
        VF_TRY(play_round(work));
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
    vf_crowd *crowd = &work->crowd;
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
    search work = {.host = host,
                   .radius = vf_canonical(radius),
                   .plot_room = 4 * (size_t)graph->active_count + 1,
                   .worker_count = vf_worker_count(host, LARGEST_ROUND, PLOTS_PER_SHARE)};
    vf_scratch *plots;
    VF_TRY(vf_scratch_borrow(host, work.plot_room, sizeof(uint64_t) + sizeof(vf_rect), &plots));
    work.heap.items = plots->data;
    work.plots = (vf_rect *)(work.heap.items + work.plot_room);

    vf_status status = vf_crowd_gather(graph, &work.crowd);
    if (status == VF_OK) {
        status = vf_scratch_borrow(host, work.worker_count, FIRST_STACK_ROOM * sizeof(uint32_t),
                                   &work.stacks);
        if (status == VF_OK) status = find_discs(&work, discs, wanted, found);
        vf_scratch_return(host, work.stacks);
        vf_crowd_release(host, &work.crowd);
    }
    vf_scratch_return(host, plots);
    return status;
}
