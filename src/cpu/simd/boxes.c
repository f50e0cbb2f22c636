// Fits the tree's boxes, from the leaves up.
#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/index.h"
#include "cpu/simd/teams.h"
#include "cpu/simd/variant.h"

enum {
    BRANCH_GRAIN = 4096
};

typedef struct fitting {
    const vf_tree *tree;
    vf_node *nodes;
    vf_tree_level level;
} fitting;

static void fit_branches(void *data, vf_range range)
{
    const fitting *work = data;
    for (size_t i = range.begin; i < range.end; i++)
        vf_fit_branch(work->tree, work->nodes, work->level, (uint32_t)i);
}

void VF_VARIANT(vf_fit_boxes)(const vf_host *threads, const vf_tree *tree, vf_node *nodes)
{
    fitting work = {tree, nodes, vf_leaves(tree->shape)};
    for (; work.level.first > 0; work.level = vf_level_above(work.level))
        vf_parallel_for(threads, vf_round_up(work.level.count, VF_LANES), BRANCH_GRAIN,
                        fit_branches, &work);
}

void VF_VARIANT(vf_fit_teams)(vf_snapshot *snapshot)
{
    const vf_cpu_index *index = snapshot->cpu;
    const vf_team_fitting fit = {vf_cpu_team_tree(snapshot).tree, snapshot->teams.data,
                                 index->team_nodes.data, index->slot_teams.data,
                                 index->branch_teams.data};
    for (vf_tree_level level = vf_leaves(fit.tree.shape); level.first > 0;
         level = vf_level_above(level))
        for (uint32_t i = 0; i < vf_round_up(level.count, VF_LANES); i++)
            vf_fit_team_branch(&fit, level, i);
}
