// What nearby queries ask of the team tree.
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

VF_INLINE const vf_block_teams *vf_leaf_teams(const vf_team_tree *index, uint32_t leaf)
{
    return &index->block_teams[leaf - index->tree.shape.first_leaf];
}

/// The mask of the sets that have none of these teams.
VF_INLINE vf_uints vf_lack_teams(vf_uints sets, uint32_t teams)
{
    return vf_equal_uints(vf_and(sets, vf_splat_uint(teams)), vf_splat_uint(0));
}

/// The mask of a node's children that have some of these teams below them.
VF_INLINE vf_uints vf_children_with(const vf_team_tree *index, uint32_t node, uint32_t teams)
{
    return vf_not(vf_lack_teams(vf_load_uints(index->contents[node].teams), teams));
}

/// The mask of a node's children that have a site no deeper in its stack than this.
VF_INLINE vf_uints vf_children_to_depth(const vf_team_tree *index, uint32_t node, uint32_t depth)
{
    const vf_uints depths = vf_load_uints(index->contents[node].least_depths);
    return vf_equal_uints(vf_min_uints(depths, vf_splat_uint(depth)), depths);
}

/// Turns squared distances to sites into those to their rims, whose roots are exactly what
/// vf_distance_to_rim gives. Rounding keeps order, so from a box and its greatest size this gives a
/// lower bound.
VF_INLINE vf_floats vf_squares_to_rims(vf_floats squares, vf_floats sizes)
{
    const vf_floats distances = vf_max(vf_sub(vf_sqrt(squares), sizes), vf_splat(0));
    return vf_mul(distances, distances);
}

/// As vf_squares_to_rims, but bodies that hold the point rank by their centres. So their keys are
/// negative, with a float for each float that a square can be, in the same order.
VF_INLINE vf_floats vf_rank_keys(vf_floats squares, vf_floats sizes)
{
    const vf_floats rims = vf_squares_to_rims(squares, sizes);
    const vf_uints inside = vf_sub_uints(vf_as_uints(vf_splat(-0x1p127f)), vf_as_uints(squares));
    return vf_select(vf_less(vf_splat(0), rims), rims, vf_as_floats(inside));
}

/// 1 where the id in `a` is below that in `b`, and else 0. Ids are below 2^31.
VF_INLINE vf_uints vf_ones_where_below(vf_uints a, vf_uints b)
{
    return vf_shift_right(vf_sub_uints(a, b), 31);
}

/// The greatest size in each of a node's children, or the size in each of a leaf's slots.
VF_INLINE vf_floats vf_child_sizes(const vf_team_tree *index, uint32_t branch)
{
    return vf_load(index->sizes + vf_child(branch, 0));
}

VF_INLINE vf_body vf_body_of(const vf_team_tree *index, uint32_t id)
{
    return (vf_body){{index->tree.sites[id], id}, index->sizes ? index->site_sizes[id] : 0};
}

/// The greatest squares whose roots, as they are rounded, are within the reaches.
VF_INLINE vf_floats vf_greatest_squares_within(vf_floats reaches)
{
    const vf_uints least = vf_as_uints(vf_mul(reaches, reaches));
    vf_uints greatest = least;
    for (uint32_t ulps = 1; ulps <= 2; ulps++) { // At most three squares have one root.
        const vf_uints next = vf_add_uints(least, vf_splat_uint(ulps));
        greatest =
            vf_select_uints(vf_at_most(vf_sqrt(vf_as_floats(next)), reaches), next, greatest);
    }
    return vf_as_floats(greatest);
}

/// Whether an agent takes one of a leaf's sites, if it is near enough.
VF_INLINE bool vf_accepts(const vf_query_agent *agent, const vf_team_tree *index, uint32_t leaf,
                          uint32_t lane)
{
    return (agent->teams >> vf_leaf_teams(index, leaf)->teams[lane] & 1) &&
           vf_leaf_block(&index->tree, leaf)->id[lane] != agent->skip;
}

#endif
