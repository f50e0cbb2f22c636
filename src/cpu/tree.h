// The layout of a diagram's index: its sites in blocks of eight neighbours, under a bounding volume
// hierarchy.
#ifndef VF_CPU_TREE_H
#define VF_CPU_TREE_H

#include "shared/plane.h"

/// Enough levels of nodes for VF_MAX_SITES.
#define VF_MAX_DEPTH 9

/// Eight slots for sites. An unused slot is blank, with VF_NO_REGION as its id. A site that repeats
/// the one before it owns no ground, as it is smaller or has a higher id, so its slot is blank too,
/// but keeps its id. Equal sites that an update brought together may lie apart, and then neither is
/// blank.
typedef struct vf_block {
    float x[VF_LANES], y[VF_LANES];
    uint32_t id[VF_LANES];
} vf_block;

/// The boxes of a node's eight children. Where it has no child, the box is vf_no_box.
typedef struct vf_node {
    float min_x[VF_LANES], min_y[VF_LANES], max_x[VF_LANES], max_y[VF_LANES];
} vf_node;

/// The tree needs no links, as its branches are numbered like a heap: the root is 0, and the
/// children of node n are 8n + 1 to 8n + 8. The branch `first_leaf + i` is block i.
typedef struct vf_tree_shape {
    uint32_t site_count, block_count, node_count, first_leaf;
} vf_tree_shape;

typedef struct vf_tree {
    const vf_point *sites; ///< By id, blank if inactive, and then one more blank.
    const vf_block *blocks;
    const vf_node *nodes;
    vf_tree_shape shape;
    /// These are NULL unless the sites are weighted. The first are by id. The second are by branch,
    /// and no site in one is larger. A leaf's slots are numbered as if they were its children.
    const float *site_radii, *radii;
} vf_tree;

/// What lies below each of a node's children.
typedef struct vf_contents {
    uint32_t teams[VF_LANES]; ///< A set.
    uint32_t counts[VF_LANES];
    uint32_t least_depths[VF_LANES];
} vf_contents;

/// A site's depth counts sites of its team that stand in a stack with it, have lower ids and are no
/// smaller. An agent skips at most one of those, so a site that is deeper than k is never among its
/// k nearest.
typedef struct vf_block_teams {
    uint8_t teams[VF_LANES];
    uint8_t depths[VF_LANES]; ///< Or UINT8_MAX, if that is less or the slot is unused.
} vf_block_teams;

/// The least of each that a branch's sites have.
typedef struct vf_minima {
    float size;
    uint32_t id;
} vf_minima;

/// The same blocks as nearby queries see them: under boxes that hold the repeated sites too, and
/// with their teams.
typedef struct vf_team_tree {
    vf_tree tree;
    const vf_block_teams *block_teams;
    const vf_contents *contents; ///< By node.
    /// The rest are NULL unless the sites have sizes. These are by id.
    const float *site_sizes;
    /// By branch, the greatest size in it. A leaf's slots are numbered as if they were its
    /// children.
    const float *sizes;
    const vf_minima *minima; ///< By branch.
} vf_team_tree;

/// How much of an index is built. Each stage needs the one before it.
typedef enum vf_index_stage {
    VF_HAS_NOTHING,
    VF_HAS_TREE,
    VF_HAS_TEAM_TREE,
} vf_index_stage;

/// The branches in use at one depth.
typedef struct vf_tree_level {
    uint32_t first, count;
} vf_tree_level;

VF_INLINE uint32_t vf_child(uint32_t node, uint32_t lane)
{
    return VF_LANES * node + 1 + lane;
}

VF_INLINE uint32_t vf_parent(uint32_t branch)
{
    return (branch - 1) / VF_LANES;
}

VF_INLINE uint32_t vf_lane_in_parent(uint32_t branch)
{
    return (branch - 1) % VF_LANES;
}

/// The length of an array by branch that goes on to the leaves' slots.
VF_INLINE uint32_t vf_branch_and_slot_count(vf_tree_shape shape)
{
    return vf_child(shape.first_leaf + shape.block_count, 0);
}

VF_INLINE vf_tree_level vf_leaves(vf_tree_shape shape)
{
    return (vf_tree_level){shape.first_leaf, shape.block_count};
}

VF_INLINE vf_tree_level vf_level_above(vf_tree_level level)
{
    return (vf_tree_level){vf_parent(level.first), (level.count + VF_LANES - 1) / VF_LANES};
}

/// A shape for `slot_count` slots, which is deep enough to grow to `capacity`.
VF_INLINE vf_tree_shape vf_tree_shape_for(uint32_t site_count, uint32_t slot_count,
                                          uint32_t capacity)
{
    const uint32_t block_count = slot_count > 0 ? (slot_count + VF_LANES - 1) / VF_LANES : 1;
    uint32_t first_leaf = 1;
    for (uint32_t leaves = VF_LANES; leaves * VF_LANES < capacity; leaves *= VF_LANES)
        first_leaf += leaves;
    const uint32_t node_count = vf_parent(first_leaf + block_count - 1) + 1;
    return (vf_tree_shape){site_count, block_count, node_count, first_leaf};
}

VF_INLINE vf_rect vf_branch_box(const vf_tree *tree, uint32_t branch)
{
    const vf_node *boxes = &tree->nodes[vf_parent(branch)];
    const uint32_t lane = vf_lane_in_parent(branch);
    return (vf_rect){boxes->min_x[lane], boxes->min_y[lane], boxes->max_x[lane],
                     boxes->max_y[lane]};
}

VF_INLINE vf_site vf_slot_site(const vf_block *blocks, size_t slot)
{
    const vf_block *block = &blocks[slot / VF_LANES];
    return (vf_site){{block->x[slot % VF_LANES], block->y[slot % VF_LANES]},
                     block->id[slot % VF_LANES]};
}

VF_INLINE void vf_fill_slot(vf_block *blocks, size_t slot, vf_site site)
{
    vf_block *block = &blocks[slot / VF_LANES];
    block->x[slot % VF_LANES] = site.point.x;
    block->y[slot % VF_LANES] = site.point.y;
    block->id[slot % VF_LANES] = site.id;
}

/// Takes what a slot holds.
VF_INLINE bool vf_is_repeat(vf_site site)
{
    return vf_is_blank(site.point) && site.id != VF_NO_REGION;
}

#endif
