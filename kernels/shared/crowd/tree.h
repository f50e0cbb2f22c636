// Finds neighbours in a bounding volume hierarchy whose leaves are the blocks of agents. It is a
// complete binary tree: the root is node 1, and the children of node n are 2n and 2n + 1. A box
// holds all that its agents reach, so agents of any size and speed share the one tree.
#ifndef VF_SHARED_CROWD_TREE_H
#define VF_SHARED_CROWD_TREE_H

#include "shared/crowd/agents.h"

typedef struct vf_agent_tree {
    VF_GLOBAL const vf_agent_block *blocks;
    VF_GLOBAL const vf_rect *boxes;
    uint32_t leaves; ///< A power of two. Those past the last block have no box.
} vf_agent_tree;

VF_INLINE vf_rect vf_box_around_both(vf_rect a, vf_rect b)
{
    return (vf_rect){vf_lesser(a.min_x, b.min_x), vf_lesser(a.min_y, b.min_y),
                     vf_greater(a.max_x, b.max_x), vf_greater(a.max_y, b.max_y)};
}

VF_INLINE bool vf_boxes_meet(vf_rect a, vf_rect b)
{
    return (a.min_x <= b.max_x) & (b.min_x <= a.max_x) & (a.min_y <= b.max_y) &
           (b.min_y <= a.max_y);
}

// The box of all that lies within `margin` of the agents.
VF_INLINE vf_rect vf_box_near(vf_agent_lanes agents, vf_floats margin)
{
    const vf_point_lanes corner = {margin, margin};
    const vf_uints are_present = vf_are_present(agents);
    const vf_box_lanes none = vf_no_boxes();
    return vf_box_around((vf_box_lanes){
        vf_select_points(are_present, vf_sub_points(agents.position, corner), none.min),
        vf_select_points(are_present, vf_add_points(agents.position, corner), none.max)});
}

// It is a little too large, so that rounding loses no neighbour.
VF_INLINE vf_rect vf_box_in_reach(vf_agent_lanes agents, float seconds)
{
    return vf_box_near(agents, vf_scale(vf_reach_of(agents, seconds), 1 + 0x1p-16f));
}

VF_INLINE vf_rect vf_box_of_block(VF_GLOBAL const vf_agent_block *block, float seconds)
{
    vf_rect box = vf_no_box();
    for (uint32_t i = 0; i < VF_AGENTS_PER_BLOCK; i += VF_LANES)
        box = vf_box_around_both(box, vf_box_in_reach(vf_load_agents(block, i), seconds));
    return box;
}

/// The node that follows a subtree from left to right, or 0 at the end.
VF_INLINE uint32_t vf_node_after(uint32_t node)
{
    const uint32_t next = (node + 1) >> vf_first_member(node + 1);
    return next == 1 ? 0 : next;
}

/// The first leaf, from `node` on, whose box meets another, or 0.
VF_INLINE uint32_t vf_find_leaf(vf_agent_tree tree, uint32_t node, vf_rect box)
{
    while (node != 0) {
        if (!vf_boxes_meet(tree.boxes[node], box))
            node = vf_node_after(node);
        else if (node < tree.leaves)
            node *= 2;
        else
            break;
    }
    return node;
}

/// The set of a block's agents that may be neighbours of those in `box`, which reach no farther
/// than `reach`.
VF_INLINE uint32_t vf_candidates_in(VF_GLOBAL const vf_agent_block *block, vf_rect box, float reach,
                                    float seconds)
{
    uint32_t set = 0;
    for (uint32_t i = 0; i < VF_AGENTS_PER_BLOCK; i += VF_LANES) {
        const vf_agent_lanes others = vf_load_agents(block, i);
        const vf_point_lanes nearest = vf_nearest_in_boxes(vf_splat_box(box), others.position);
        const vf_floats range = vf_add(vf_splat(reach), vf_reach_of(others, seconds));
        set |= vf_lane_set(vf_less(vf_squares(others.position, nearest), vf_mul(range, range)))
               << i;
    }
    return set;
}

#endif
