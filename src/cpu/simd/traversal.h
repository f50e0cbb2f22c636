// Reading the index's boxes, and walking through them.
#ifndef VF_CPU_SIMD_TRAVERSAL_H
#define VF_CPU_SIMD_TRAVERSAL_H

#include "cpu/tree.h"
#include "shared/power.h"

VF_INLINE vf_uints vf_lane_numbers(void)
{
    const uint32_t numbers[VF_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return vf_load_uints(numbers);
}

VF_INLINE vf_uints vf_children_of(uint32_t node)
{
    return vf_add_uints(vf_splat_uint(vf_child(node, 0)), vf_lane_numbers());
}

/// `a` where the mask does not hold.
VF_INLINE vf_floats vf_infinite_where(vf_uints mask, vf_floats a)
{
    return vf_max(a, vf_keep(mask, vf_splat(INFINITY)));
}

VF_INLINE bool vf_is_leaf(const vf_tree *tree, uint32_t branch)
{
    return branch >= tree->shape.first_leaf;
}

VF_INLINE const vf_block *vf_leaf_block(const vf_tree *tree, uint32_t leaf)
{
    return &tree->blocks[leaf - tree->shape.first_leaf];
}

VF_INLINE vf_point_lanes vf_block_points(const vf_block *block)
{
    return (vf_point_lanes){vf_load(block->x), vf_load(block->y)};
}

VF_INLINE vf_box_lanes vf_child_boxes(const vf_tree *tree, uint32_t node)
{
    const vf_node *boxes = &tree->nodes[node];
    return (vf_box_lanes){{vf_load(boxes->min_x), vf_load(boxes->min_y)},
                          {vf_load(boxes->max_x), vf_load(boxes->max_y)}};
}

/// The greatest radius in each of a node's children, or the radius in each of a leaf's slots.
VF_INLINE vf_floats vf_child_radii(const vf_tree *tree, uint32_t branch)
{
    return vf_radii_at(tree->radii, vf_child(branch, 0));
}

VF_INLINE vf_site_lanes vf_leaf_sites(const vf_tree *tree, uint32_t leaf)
{
    return (vf_site_lanes){vf_block_points(vf_leaf_block(tree, leaf)), vf_child_radii(tree, leaf)};
}

VF_INLINE vf_weighted_site vf_leaf_site(const vf_tree *tree, uint32_t leaf, uint32_t lane)
{
    const vf_block *block = vf_leaf_block(tree, leaf);
    return (vf_weighted_site){{block->x[lane], block->y[lane]},
                              block->id[lane],
                              vf_radius_at(tree->radii, vf_child(leaf, lane))};
}

VF_INLINE vf_weighted_site vf_site_by_id(const vf_tree *tree, uint32_t id)
{
    return (vf_weighted_site){tree->sites[id], id, vf_radius_at(tree->site_radii, id)};
}

/// The sites with these ids, and a blank for VF_NO_REGION.
VF_INLINE vf_point_lanes vf_sites_by_id(const vf_tree *tree, vf_uints ids)
{
    return vf_gather_sites(tree->sites, tree->shape.site_count, ids);
}

VF_INLINE vf_uints vf_are_real(vf_point_lanes sites)
{
    return vf_less(sites.x, vf_splat(VF_BLANK));
}

/// Finds the lane with the least value, and makes that infinite.
VF_INLINE uint32_t vf_take_least(vf_floats *values, float *least)
{
    const vf_floats leasts = vf_least(*values);
    const uint32_t lane = vf_first_member(vf_lane_set(vf_at_most(*values, leasts)));
    const vf_uints is_taken = vf_equal_uints(vf_lane_numbers(), vf_splat_uint(lane));
    *values = vf_select(is_taken, vf_splat(INFINITY), *values);
    *least = vf_first(leasts);
    return lane;
}

/// A depth-first walk that takes each node's children nearest first. Its origin is a point, or the
/// box around several.
typedef struct vf_walk {
    /// For each node on the way down, the squared distances to the children not yet taken.
    vf_floats gaps[VF_MAX_DEPTH];
    vf_box_lanes origin;
    uint32_t node, depth;
} vf_walk;

VF_INLINE void vf_walk_enter(vf_walk *walk, const vf_tree *tree, uint32_t node)
{
    walk->gaps[walk->depth++] = vf_squares_between_boxes(walk->origin, vf_child_boxes(tree, node));
    walk->node = node;
}

VF_INLINE void vf_walk_start(vf_walk *walk, const vf_tree *tree, vf_rect origin)
{
    walk->origin = vf_splat_box(origin);
    walk->depth = 0;
    vf_walk_enter(walk, tree, 0);
}

/// Those of the current node.
VF_INLINE vf_floats *vf_walk_gaps(vf_walk *walk)
{
    return &walk->gaps[walk->depth - 1];
}

/// Forgets the children of the current node that are not in the mask.
VF_INLINE void vf_walk_keep(vf_walk *walk, vf_uints mask)
{
    vf_floats *gaps = vf_walk_gaps(walk);
    *gaps = vf_select(mask, *gaps, vf_splat(INFINITY));
}

/// Takes the next branch whose squared distance, `gap`, is at most `reach`. It is a child of the
/// walk's current node. Returns 0 when there is none left.
VF_INLINE uint32_t vf_walk_next(vf_walk *walk, float reach, float *gap)
{
    for (; walk->depth > 0; walk->depth--, walk->node = vf_parent(walk->node)) {
        vf_floats *gaps = vf_walk_gaps(walk);
        if (vf_lane_set(vf_at_most(*gaps, vf_splat(reach))))
            return vf_child(walk->node, vf_take_least(gaps, gap));
    }
    return 0;
}

#endif
