#include "cpu/radii.h"

#include "base/numbers.h"
#include "base/tasks.h"

enum {
    SITE_GRAIN = 8192,
    BRANCH_GRAIN = 1024
};

typedef struct sorted_sites {
    const float *radii;
    vf_ranked *order;
    size_t count;
} sorted_sites;

static void order_stack(sorted_sites work, size_t first)
{
    vf_ranked *order = work.order;
    size_t largest = first;
    for (size_t i = first + 1; i < work.count && vf_same_point(order[i].point, order[first].point);
         i++)
        if (work.radii[order[i].id] > work.radii[order[largest].id]) largest = i;
    const uint32_t id = order[largest].id;
    for (size_t i = largest; i > first; i--) order[i].id = order[i - 1].id;
    order[first].id = id;
}

// A stack belongs to the range that has its first site.
static void order_stacks(void *data, vf_range range)
{
    const sorted_sites work = *(const sorted_sites *)data;
    for (size_t i = range.begin; i < range.end; i++) {
        const vf_point point = work.order[i].point;
        if (vf_same_point(point, work.order[i + 1].point) &&
            (i == 0 || !vf_same_point(point, work.order[i - 1].point)))
            order_stack(work, i);
    }
}

void vf_put_largest_first(const vf_host *threads, const vf_tree *tree, vf_ranked *order,
                          size_t count)
{
    if (!tree->site_radii || count < 2) return;
    vf_parallel_for(threads, count - 1, SITE_GRAIN, order_stacks,
                    &(sorted_sites){tree->site_radii, order, count});
}

typedef struct fitting {
    vf_tree tree;
    float *radii;
    vf_tree_level level;
    uint32_t first; ///< The level's branches before this one are left as they are.
} fitting;

static void fill_slots(const fitting *work, size_t block, float *slots)
{
    for (uint32_t lane = 0; lane < VF_LANES; lane++) {
        const vf_site site = vf_slot_site(&work->tree.blocks[block], lane);
        slots[lane] = vf_is_blank(site.point) ? 0 : work->tree.site_radii[site.id];
    }
}

static void fit_branches(void *data, vf_range range)
{
    const fitting *work = data;
    for (size_t i = work->first + range.begin; i < work->first + range.end; i++) {
        const uint32_t branch = work->level.first + (uint32_t)i;
        float greatest = 0;
        if (i < work->level.count) {
            float *below = work->radii + vf_child(branch, 0);
            if (branch >= work->tree.shape.first_leaf) fill_slots(work, i, below);
            for (uint32_t lane = 0; lane < VF_LANES; lane++)
                greatest = vf_greater(greatest, below[lane]);
        }
        work->radii[branch] = greatest;
    }
}

void vf_fit_radii(const vf_host *threads, const vf_tree *tree, uint32_t first_block, float *radii)
{
    if (!tree->site_radii) return;
    fitting work = {*tree, radii, vf_leaves(tree->shape), first_block};
    for (; work.level.first > 0; work.level = vf_level_above(work.level), work.first /= VF_LANES)
        vf_parallel_for(threads, vf_round_up(work.level.count, VF_LANES) - work.first, BRANCH_GRAIN,
                        fit_branches, &work);
}
