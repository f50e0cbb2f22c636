// The layout of a diagram's index: its sites in blocks of eight neighbours, under a bounding volume
// hierarchy.
#ifndef VF_CPU_TREE_H
#define VF_CPU_TREE_H

#include "shared/plane.h"

/// Enough levels of nodes for VF_MAX_SITES.
#define VF_MAX_DEPTH 8

/// Eight slots for sites. Past the last site a slot is blank, with VF_NO_REGION as its id. A site
/// that repeats one with a lower id owns no ground, so its slot is blank too, but keeps its id.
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
} vf_tree;

/// The same blocks as nearby queries see them: under boxes that hold the repeated sites too, and
/// with their teams.
typedef struct vf_team_tree {
    vf_tree tree;
    const uint8_t *slot_teams;
    const uint32_t *branch_teams; ///< The set of the teams below each branch.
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

VF_INLINE vf_tree_level vf_leaves(vf_tree_shape shape)
{
    return (vf_tree_level){shape.first_leaf, shape.block_count};
}

VF_INLINE vf_tree_level vf_level_above(vf_tree_level level)
{
    return (vf_tree_level){vf_parent(level.first), (level.count + VF_LANES - 1) / VF_LANES};
}

VF_INLINE uint32_t vf_branch_count(vf_tree_shape shape)
{
    return vf_child(shape.node_count, 0);
}

/// `active_count` is how many of the sites get slots, or more.
VF_INLINE vf_tree_shape vf_tree_shape_for(uint32_t site_count, uint32_t active_count)
{
    const uint32_t block_count = active_count > 0 ? (active_count + VF_LANES - 1) / VF_LANES : 1;
    uint32_t first_leaf = 1;
    for (uint32_t capacity = VF_LANES; capacity < block_count; capacity *= VF_LANES)
        first_leaf += capacity;
    const uint32_t node_count = vf_parent(first_leaf + block_count - 1) + 1;
    return (vf_tree_shape){site_count, block_count, node_count, first_leaf};
}

/// Puts a site in its slot, given the site before it in an order that keeps equal points together,
/// lowest id first.
VF_INLINE void vf_fill_slot(vf_block *blocks, uint32_t slot, vf_site site, vf_point previous)
{
    if (vf_same_point(site.point, previous)) site.point = vf_no_site().point;
    vf_block *block = &blocks[slot / VF_LANES];
    block->x[slot % VF_LANES] = site.point.x;
    block->y[slot % VF_LANES] = site.point.y;
    block->id[slot % VF_LANES] = site.id;
}

#endif
