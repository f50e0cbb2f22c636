// The disc that covers the most sites, by branch and bound on boxes of centres.
//
// Boxes are split best first down to the disc's size, and each is then searched depth first.
// Removing sites keeps every upper bound valid, so one heap of boxes serves for all the discs.
// A formation has equally good centres all over it, which bounds on boxes could rule out only one
// at a time. So a large box whose sites are on a lattice is bounded by a search of a single period,
// and one whose sites are in a rank by the longest run of them.
//
// Threads search boxes in rounds. Each prunes only against the best disc of earlier rounds, and a
// round's size depends only on the sites, so the threads cannot change the result.
#include "base/heap.h"
#include "base/numbers.h"
#include "base/tasks.h"
#include "graph/density/box_bound.h"
#include "graph/density/feasible_set.h"
#include "graph/density/lattice.h"
#include "graph/density/strip.h"

enum {
    LARGEST_ROUND = 256,
    BOXES_PER_RANGE = 4,
    ROUND_GROWTH = 4,            ///< A round grows by one box for each this many searched.
    FIRST_STACK_CAPACITY = 1024, ///< For each worker.
    FIRST_LOOK = 16,             ///< So few sites show that most boxes hold no formation.
    SMALLEST_FORMATION = 128,    ///< Fewer sites are searched as quickly as they are fitted.
};

typedef struct box_task {
    uint32_t box_index, upper_bound; ///< The search lowers the bound.
    vf_disc best;
    bool is_done;
} box_task;

typedef struct search {
    vf_host *host;
    vf_count_tree tree;
    const vf_feasible_set *centres;
    float radius;
    vf_disc best;
    vf_point *points; ///< Scratch, with one for each id.
    uint64_t *words;  ///< Likewise.

    vf_rect *boxes;
    size_t box_count, box_capacity;
    vf_heap heap; ///< The boxes that can cover a site, greatest upper bound first.

    box_task round[LARGEST_ROUND];
    size_t round_size;
    vf_scratch *stacks; ///< Shared out equally between the workers.
    uint32_t worker_count;
} search;

static vf_bound_context context_for(const search *work, uint32_t worker)
{
    const size_t capacity = work->stacks->size / sizeof(uint32_t) / work->worker_count;
    uint32_t *stacks = work->stacks->data;
    return vf_make_bound_context(&work->tree, work->radius, VF_DISC_TOLERANCE,
                                 stacks + worker * capacity, capacity);
}

// Workers cannot allocate, so a search that overflows its stack is run again after this.
static vf_status enlarge_stacks(search *work)
{
    return vf_scratch_grow(work->host, 2 * work->stacks->size, 1, &work->stacks);
}

// Searches a box depth first for a better disc, and lowers its upper bound to at most the best
// count. Returns false if the stack is too small.
static bool explore(const vf_bound_context *context, const vf_feasible_set *centres,
                    vf_box_bound *bound, vf_disc *best)
{
    if (!vf_trim_box(centres, &bound->box)) {
        bound->upper_bound = 0;
        return true;
    }
    if (bound->lower_bound > best->count && vf_is_feasible(centres, vf_centre(bound->box))) {
        best->centre = vf_centre(bound->box);
        best->count = bound->lower_bound;
    }
    const uint32_t most = bound->upper_bound = vf_tighter_bound(context, bound);
    if (most <= best->count) return true;

    vf_box_bound quadrants[VF_QUADRANTS];
    if (!vf_bound_quadrants(context, bound, quadrants)) return false;
    size_t first = 0;
    for (size_t i = 1; i < VF_QUADRANTS; i++)
        first = quadrants[i].upper_bound > quadrants[first].upper_bound ? i : first;

    bound->upper_bound = 0;
    for (size_t i = 0; i < VF_QUADRANTS; i++) {
        vf_box_bound *quadrant = &quadrants[first ^ i];
        if (vf_smaller(quadrant->upper_bound, most) > best->count &&
            !explore(context, centres, quadrant, best))
            return false;
        bound->upper_bound =
            (uint32_t)vf_larger(bound->upper_bound, vf_smaller(quadrant->upper_bound, most));
    }
    return true;
}

static void search_boxes(void *data, vf_range range)
{
    search *work = data;
    const vf_bound_context context = context_for(work, range.worker);
    for (box_task *task = &work->round[range.begin]; task < &work->round[range.end]; task++) {
        if (task->is_done) continue;
        vf_box_bound bound =
            vf_initial_bound(&context, work->boxes[task->box_index], task->upper_bound);
        vf_disc best = work->best;
        if (explore(&context, work->centres, &bound, &best))
            *task = (box_task){task->box_index, bound.upper_bound, best, .is_done = true};
    }
}

static void queue_box(search *work, size_t box_index, vf_rect box, uint32_t upper_bound)
{
    work->boxes[box_index] = box;
    if (upper_bound > 0)
        vf_heap_push(&work->heap, vf_heap_item(UINT32_MAX - upper_bound, (uint32_t)box_index));
}

static uint32_t best_bound(const search *work)
{
    return work->heap.count > 0 ? UINT32_MAX - vf_item_rank(work->heap.items[0]) : 0;
}

static bool is_worth_dividing(const search *work, uint32_t box_index, uint32_t upper_bound)
{
    return vf_longer_side(work->boxes[box_index]) > 2 * work->radius && upper_bound > 1 &&
           work->box_count + VF_QUADRANTS <= work->box_capacity;
}

static vf_status divide_box(search *work, uint32_t box_index, uint32_t upper_bound)
{
    vf_box_bound quadrants[VF_QUADRANTS];
    for (;;) {
        const vf_bound_context context = context_for(work, 0);
        const vf_box_bound whole = vf_initial_bound(&context, work->boxes[box_index], upper_bound);
        if (vf_bound_quadrants(&context, &whole, quadrants)) break;
        VF_TRY(enlarge_stacks(work));
    }
    for (size_t i = 0, kept = 0; i < VF_QUADRANTS; i++)
        if (quadrants[i].upper_bound > 0 && vf_trim_box(work->centres, &quadrants[i].box))
            queue_box(work, kept++ == 0 ? box_index : work->box_count++, quadrants[i].box,
                      (uint32_t)vf_smaller(quadrants[i].upper_bound, upper_bound));
    return VF_OK;
}

// Finds the best disc on a whole lattice, whose centre is an offset from any of its points. The
// radius shrinks by `margin`, and the tolerance is halved to leave room for that.
static vf_status search_period(search *work, const vf_lattice *lattice, float margin, vf_disc *best)
{
    const size_t count =
        vf_lattice_points(lattice, work->radius, work->points, work->tree.nodes[0].count);
    if (count == 0) return VF_OK;
    vf_count_tree model;
    VF_TRY(vf_count_tree_build(work->host, work->points, (uint32_t)count, &model));

    vf_status status = VF_OK;
    for (; status == VF_OK; status = enlarge_stacks(work)) {
        const vf_bound_context context =
            vf_make_bound_context(&model, work->radius - margin, VF_DISC_TOLERANCE / 2,
                                  work->stacks->data, work->stacks->size / sizeof(uint32_t));
        vf_box_bound bound =
            vf_initial_bound(&context, vf_lattice_period(lattice), (uint32_t)count);
        best->count = 0;
        if (explore(&context, NULL, &bound, best)) break;
    }
    vf_count_tree_release(work->host, &model);
    return status;
}

// Lowers a box's bound to that of the whole lattice, and tries the best centre in the period at
// its middle.
static vf_status bound_by_lattice(search *work, vf_rect box, vf_lattice lattice,
                                  uint32_t *upper_bound)
{
    // A site may be off in either direction, and the centre is rounded. That must fit in what is
    // left of the promised tolerance.
    const vf_rect sites = work->tree.nodes[0].box;
    const float largest =
        vf_greater(vf_greater(-sites.min_x, sites.max_x), vf_greater(-sites.min_y, sites.max_y));
    const double ulp = vf_bits_float(vf_float_bits(largest) + 1) - (double)largest;
    const double error = lattice.error + 0x1p-20 * work->radius + VF_MIN_COORDINATE;
    const double margin = error + 0.75 * ulp;
    if (margin + error > 0.5 * VF_DISC_TOLERANCE * work->radius + 4 * ulp ||
        margin > work->radius / 2)
        return VF_OK;

    vf_disc best = {.count = 0};
    VF_TRY(search_period(work, &lattice, (float)margin, &best));
    if (best.count == 0) return VF_OK;
    *upper_bound = (uint32_t)vf_smaller(*upper_bound, best.count);

    const vf_vec2 origin = vf_snap_to_lattice(&lattice, vf_centre(box));
    best.centre =
        vf_canonical_point(vf_round_to_point(vf_add_scaled(origin, vf_to_vec2(best.centre), 1)));
    best.count = vf_count_tree_within(&work->tree, best.centre, work->radius).count;
    if (best.count > work->best.count && vf_is_feasible(work->centres, best.centre))
        work->best = best;
    return VF_OK;
}

static vf_status bound_by_formation(search *work, vf_rect box, uint32_t *upper_bound)
{
    const vf_rect area = vf_grown_box(box, work->radius);
    const size_t most = work->tree.nodes[0].count;
    vf_point *sites = work->points;
    size_t count = vf_count_tree_list(&work->tree, area, sites, vf_smaller(most, FIRST_LOOK));
    vf_lattice lattice;
    vf_strip strip;
    if (!vf_fit_strip(sites, count, 1.0 / 8, &strip) &&
        !vf_fit_lattice(sites, count, work->words, &lattice))
        return VF_OK;

    count = vf_count_tree_list(&work->tree, area, sites, most);
    if (vf_fit_strip(sites, count, 1.0 / 4, &strip)) {
        const double diameter = 2.0 * work->radius * (1 - VF_DISC_TOLERANCE);
        *upper_bound = (uint32_t)vf_smaller(
            *upper_bound, vf_strip_bound(sites, count, strip, diameter, work->words));
    }
    if (*upper_bound <= work->best.count || !vf_fit_lattice(sites, count, work->words, &lattice))
        return VF_OK;
    return bound_by_lattice(work, box, lattice, upper_bound);
}

static vf_status choose_round(search *work, size_t wanted)
{
    for (work->round_size = 0; work->round_size < wanted && best_bound(work) > work->best.count;) {
        uint32_t upper_bound = best_bound(work);
        const uint32_t box_index = vf_item_index(vf_heap_pop(&work->heap));
        const bool is_large = is_worth_dividing(work, box_index, upper_bound);
        if ((is_large || work->box_count == 1) && upper_bound >= SMALLEST_FORMATION)
            VF_TRY(bound_by_formation(work, work->boxes[box_index], &upper_bound));

        if (upper_bound <= work->best.count)
            queue_box(work, box_index, work->boxes[box_index], upper_bound);
        else if (is_large)
            VF_TRY(divide_box(work, box_index, upper_bound));
        else
            work->round[work->round_size++] = (box_task){box_index, .upper_bound = upper_bound};
    }
    return VF_OK;
}

static bool is_round_done(const search *work)
{
    for (size_t i = 0; i < work->round_size; i++)
        if (!work->round[i].is_done) return false;
    return true;
}

static vf_status run_round(search *work)
{
    for (;;) {
        vf_parallel_for(work->host, work->round_size, BOXES_PER_RANGE, search_boxes, work);
        if (is_round_done(work)) break;
        VF_TRY(enlarge_stacks(work));
    }
    for (const box_task *task = work->round; task < &work->round[work->round_size]; task++) {
        if (task->best.count > work->best.count) work->best = task->best;
        queue_box(work, task->box_index, work->boxes[task->box_index], task->upper_bound);
    }
    return VF_OK;
}

// The first rounds are small, since a good disc found early prunes most boxes.
static vf_status find_best(search *work)
{
    work->best.count = 0;
    for (size_t searched = 0; best_bound(work) > work->best.count; searched += work->round_size) {
        VF_TRY(choose_round(work, vf_smaller(1 + searched / ROUND_GROWTH, LARGEST_ROUND)));
        VF_TRY(run_round(work));
    }
    return VF_OK;
}

// Many centres may cover the same sites. This prefers the middle of their box, if it covers as
// many.
static vf_disc centred_disc(const search *work)
{
    const vf_count_tree *tree = &work->tree;
    const vf_point centre = work->best.centre;
    const float radius = work->radius;
    const vf_count_node covered = vf_count_tree_within(tree, centre, radius);
    const vf_point middle = vf_centre(covered.box);
    const uint32_t count = vf_count_tree_within(tree, middle, radius).count;
    return count >= covered.count && vf_is_feasible(work->centres, middle)
               ? (vf_disc){middle, radius, count}
               : (vf_disc){centre, radius, covered.count};
}

static vf_status find_discs(search *work, vf_disc *discs, size_t wanted, size_t *found)
{
    // Moving a centre into the sites' box takes it no farther from any of them, but it may then
    // be infeasible.
    vf_count_tree *tree = &work->tree;
    const vf_count_node *root = &tree->nodes[0];
    const vf_rect box =
        work->centres ? vf_canonical_rect(vf_grown_box(root->box, work->radius)) : root->box;
    queue_box(work, work->box_count++, box, root->count);
    for (*found = 0; *found < wanted && root->count > 0; ++*found) {
        VF_TRY(find_best(work));
        if (work->best.count == 0) break;
        discs[*found] = centred_disc(work);
        vf_count_tree_remove(tree, discs[*found].centre, work->radius);
    }
    return VF_OK;
}

vf_status vf_find_best_discs(const vf_graph *graph, const vf_feasible_set *centres, float radius,
                             vf_disc *discs, size_t capacity, size_t *count)
{
    VF_TRY(vf_check_output(graph, "count", count));
    if (capacity > 0) VF_TRY(vf_check_output(graph, "discs", discs));
    vf_host *host = vf_host_of(graph);
    if (!vf_is_in_range(radius) || vf_canonical(radius) < 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the radius is %.9g, but must be from 0 to 2^50",
                       radius);

    // Boxes beyond this capacity stay undivided, which only costs time.
    search work = {.host = host,
                   .centres = centres,
                   .radius = vf_canonical(radius),
                   .box_capacity = 4 * (size_t)graph->active_count + 1,
                   .worker_count = vf_worker_count(host, LARGEST_ROUND, BOXES_PER_RANGE)};
    vf_scratch *boxes, *by_id = NULL;
    VF_TRY(vf_scratch_borrow(host, work.box_capacity, sizeof(uint64_t) + sizeof(vf_rect), &boxes));
    work.heap.items = boxes->data;
    work.boxes = (vf_rect *)(work.heap.items + work.box_capacity);

    vf_status status =
        vf_scratch_borrow(host, graph->id_count, sizeof(uint64_t) + sizeof(vf_point), &by_id);
    if (status == VF_OK) {
        work.words = by_id->data;
        work.points = (vf_point *)(work.words + graph->id_count);
        vf_graph_copy_points(graph, work.points);
        status = vf_count_tree_build(host, work.points, graph->id_count, &work.tree);
    }
    if (status == VF_OK) {
        status = vf_scratch_borrow(host, work.worker_count, FIRST_STACK_CAPACITY * sizeof(uint32_t),
                                   &work.stacks);
        if (status == VF_OK) status = find_discs(&work, discs, capacity, count);
        vf_scratch_return(host, work.stacks);
        vf_count_tree_release(host, &work.tree);
    }
    vf_scratch_return(host, by_id);
    vf_scratch_return(host, boxes);
    return status;
}

vf_status vf_graph_best_discs(const vf_graph *graph, float radius, vf_disc *discs, size_t capacity,
                              size_t *count)
{
    return vf_find_best_discs(graph, NULL, radius, discs, capacity, count);
}
