// Fitting the tree that nearby queries use, and what they ask of it.
#ifndef VF_CPU_SIMD_TEAMS_H
#define VF_CPU_SIMD_TEAMS_H

#include "cpu/simd/traversal.h"
#include "shared/ranking.h"

/// A block's sites, with the repeated ones in their true places.
VF_INLINE vf_point_lanes vf_all_points(const vf_tree *tree, const vf_block *block)
{
    const vf_point_lanes points = vf_block_points(block);
    const vf_uints ids = vf_load_uints(block->id);
    const vf_uints are_unused = vf_equal_uints(ids, vf_splat_uint(VF_NO_REGION));
    const bool has_repeats = vf_lane_set(vf_or(vf_are_real(points), are_unused)) != VF_ALL_LANES;
    return has_repeats ? vf_sites_by_id(tree, ids) : points;
}

VF_INLINE uint32_t vf_first_slot(const vf_tree *tree, uint32_t branch)
{
    while (!vf_is_leaf(tree, branch)) branch = vf_child(branch, 0);
    return (branch - tree->shape.first_leaf) * VF_LANES;
}

/// The mask of a node's children that have some of these teams below them.
VF_INLINE vf_uints vf_children_with(const vf_team_tree *index, uint32_t node, uint32_t teams)
{
    const vf_uints below = vf_load_uints(index->branch_teams + vf_child(node, 0));
    const vf_uints none = vf_equal_uints(vf_and(below, vf_splat_uint(teams)), vf_splat_uint(0));
    return vf_xor(none, vf_splat_uint(~0u));
}

/// A vf_team_tree while it is written.
typedef struct vf_team_fitting {
    vf_tree tree; ///< With the nodes below.
    const uint8_t *site_teams;
    vf_node *nodes;
    uint8_t *slot_teams;
    uint32_t *branch_teams;
} vf_team_fitting;

/// vf_fit_branch for the team tree.
VF_INLINE void vf_fit_team_branch(const vf_team_fitting *fit, vf_tree_level level, uint32_t i)
{
    const vf_tree *tree = &fit->tree;
    const uint32_t branch = level.first + i;
    uint32_t teams = 0;
    if (i < level.count && vf_is_leaf(tree, branch)) {
        const vf_block *block = vf_leaf_block(tree, branch);
        vf_set_branch_box(fit->nodes, branch, vf_box_of_sites(vf_all_points(tree, block)));
        for (uint32_t lane = 0; lane < VF_LANES; lane++) {
            const bool is_used = block->id[lane] != VF_NO_REGION;
            const uint8_t team = is_used ? fit->site_teams[block->id[lane]] : 0;
            fit->slot_teams[i * VF_LANES + lane] = team;
            teams |= (uint32_t)is_used << team;
        }
    } else {
        vf_fit_branch(tree, fit->nodes, level, i);
        for (uint32_t lane = 0; lane < VF_LANES && i < level.count; lane++)
            teams |= fit->branch_teams[vf_child(branch, lane)];
    }
    fit->branch_teams[branch] = teams;
}

/// Whether an agent takes the site in a slot, if it is near enough.
VF_INLINE bool vf_accepts(const vf_query_agent *agent, const vf_team_tree *index, uint32_t slot)
{
    return (agent->teams >> index->slot_teams[slot] & 1) &&
           index->tree.blocks[slot / VF_LANES].id[slot % VF_LANES] != agent->skip;
}

#endif
