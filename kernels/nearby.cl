// Nearby queries, and the tree of teams that they search.
#include "common.cl"
#include "shared/ranking.h"

#define TEAM_TREE_PARAMETERS                                                                       \
    TREE_PARAMETERS, __global uchar *slot_teams, __global uint *branch_teams

__kernel void fit_team_level(TEAM_TREE_PARAMETERS, __global const uchar *site_teams,
                             vf_tree_level level)
{
    const vf_team_fitting fit = {TREE, site_teams, nodes, slot_teams, branch_teams};
    const uint i = get_global_id(0);
    if (i / VF_LANES < vf_level_above(level).count) vf_fit_team_branch(&fit, level, i);
}

__kernel void rank_nearest(TEAM_TREE_PARAMETERS, __global const vf_asker *askers, uint count,
                           uint k, __global uint *ids, __global float *distances)
{
    const uint agent = get_global_id(0), first = agent * k;
    if (agent >= count) return;
    const vf_team_tree index = {TREE, slot_teams, branch_teams};
    const vf_asker asker = askers[agent];
    vf_rank_nearest(&index, asker, ids + first, k);

    for (uint i = first; distances && i < first + k; i++) {
        const float square = vf_square_to_site(&index.tree, asker.point, ids[i]);
        distances[i] = ids[i] == VF_NO_REGION ? INFINITY : vf_first(vf_sqrt(vf_splat(square)));
    }
}
