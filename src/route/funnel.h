// The funnel algorithm (Lee and Preparata, 1984), which finds the shortest line through a sequence
// of portals. The corners are nodes of a shortest-path tree that is only ever appended to. So a
// funnel is three indices into that tree, and A* can copy one for each branch.
#ifndef VF_ROUTE_FUNNEL_H
#define VF_ROUTE_FUNNEL_H

#include "base/array.h"
#include "base/vec2.h"
#include "graph/mesh/mesh.h"

/// A chain of this many nodes is quicker to walk than to search.
#define VF_SHORT_CHAIN 8

/// A segment that the route must cross. Left and right are as seen in the direction of travel.
typedef struct vf_portal {
    vf_vec2 left, right;
} vf_portal;

/// A node of the shortest-path tree: a point at which the line may turn.
typedef struct vf_funnel_node {
    vf_vec2 at;
    vf_vec2 normal;  ///< Of the line from its parent, pointing out of the funnel.
    double distance; ///< Along the line from the start.
    uint32_t parent, depth;
    /// An ancestor. In a long chain these are skew-binary jump pointers (Myers, 1983), so that it
    /// is searched in logarithmic time.
    uint32_t jump;
} vf_funnel_node;

typedef enum vf_funnel_side {
    VF_LEFT,
    VF_RIGHT,
} vf_funnel_side;

static inline vf_funnel_side vf_other_side(vf_funnel_side side)
{
    return (vf_funnel_side)(side ^ 1);
}

/// The tree's nodes at the two ends of the last portal, and the last node that their paths share.
typedef struct vf_funnel {
    uint32_t tips[2];
    uint32_t apex;
} vf_funnel;

static inline const vf_funnel_node *vf_funnel_node_at(const vf_array *funnel_tree, uint32_t corner)
{
    return (const vf_funnel_node *)funnel_tree->buffer.data + corner;
}

/// Clears the tree, and starts a funnel at a point.
static inline vf_funnel vf_funnel_start(vf_array *funnel_tree, vf_vec2 start)
{
    funnel_tree->count = 1;
    *(vf_funnel_node *)funnel_tree->buffer.data = (vf_funnel_node){.at = start, .parent = VF_NONE};
    return (vf_funnel){{0, 0}, 0};
}

static inline bool vf_turns_round(const vf_funnel_node *corner, vf_vec2 position)
{
    return vf_dot(corner->normal, vf_vector_to(corner->at, position)) > 0;
}

/// The same as vf_last_bend, by jumps.
uint32_t vf_search_chain(const vf_funnel_node *nodes, uint32_t tip, uint32_t apex,
                         vf_vec2 position);

/// The jump for a new child of a node.
uint32_t vf_jump_after(const vf_funnel_node *nodes, uint32_t parent);

/// The last node of a chain that the line to `position` has to turn round, or else the apex.
static inline uint32_t vf_last_bend(const vf_funnel_node *nodes, uint32_t tip, uint32_t apex,
                                    vf_vec2 position)
{
    for (uint32_t steps = 0; tip != apex && !vf_turns_round(&nodes[tip], position); steps++) {
        if (steps == VF_SHORT_CHAIN) return vf_search_chain(nodes, tip, apex, position);
        tip = nodes[tip].parent;
    }
    return tip;
}

/// The last corner of the shortest line to a point that is not behind the last portal.
static inline uint32_t vf_funnel_last_corner(const vf_array *funnel_tree, vf_funnel funnel,
                                             vf_vec2 position)
{
    const vf_funnel_node *nodes = funnel_tree->buffer.data;
    const uint32_t left = vf_last_bend(nodes, funnel.tips[VF_LEFT], funnel.apex, position);
    if (left != funnel.apex) return left;
    return vf_last_bend(nodes, funnel.tips[VF_RIGHT], funnel.apex, position);
}

static inline double vf_distance_through(const vf_array *funnel_tree, uint32_t corner,
                                         vf_vec2 position)
{
    return vf_funnel_node_at(funnel_tree, corner)->distance +
           vf_distance_between(vf_funnel_node_at(funnel_tree, corner)->at, position);
}

/// Moves one end of the last portal forward to a point, which must be another.
static inline void vf_funnel_move(vf_array *funnel_tree, vf_funnel *funnel, vf_funnel_side side,
                                  vf_vec2 position)
{
    if (!vf_array_can_push(funnel_tree, sizeof(vf_funnel_node))) return;
    vf_funnel_node *nodes = funnel_tree->buffer.data;
    uint32_t parent = vf_last_bend(nodes, funnel->tips[side], funnel->apex, position);
    if (parent == funnel->apex)
        parent = funnel->apex =
            vf_last_bend(nodes, funnel->tips[vf_other_side(side)], parent, position);

    static const vf_vec2 outward[] = {[VF_LEFT] = {-1, 1}, [VF_RIGHT] = {1, -1}};
    const vf_vec2 way = vf_vector_to(nodes[parent].at, position);
    const bool is_long = nodes[parent].depth >= nodes[funnel->apex].depth + VF_SHORT_CHAIN;
    const vf_funnel_node corner = {position,
                                   {outward[side].x * way.y, outward[side].y * way.x},
                                   nodes[parent].distance + sqrt(vf_dot(way, way)),
                                   parent,
                                   nodes[parent].depth + 1,
                                   is_long ? vf_jump_after(nodes, parent) : parent};
    nodes[funnel->tips[side] = funnel_tree->count++] = corner;
}

/// The same, unless that end is there already.
static inline void vf_funnel_extend(vf_array *funnel_tree, vf_funnel *funnel, vf_funnel_side side,
                                    vf_vec2 position)
{
    if (!vf_same_vec2(vf_funnel_node_at(funnel_tree, funnel->tips[side])->at, position))
        vf_funnel_move(funnel_tree, funnel, side, position);
}

/// Goes on to a portal that shares an end with the last, or makes a convex shape with it.
static inline void vf_funnel_pass(vf_array *funnel_tree, vf_funnel *funnel, vf_portal portal)
{
    vf_funnel_extend(funnel_tree, funnel, VF_LEFT, portal.left);
    vf_funnel_extend(funnel_tree, funnel, VF_RIGHT, portal.right);
}

/// Positive if a point is ahead of a portal's line, and negative if it is behind.
static inline double vf_ahead_of(vf_portal portal, vf_vec2 position)
{
    return vf_cross(position, portal.left, portal.right);
}

/// A lower bound for A*: the length through the funnel to `goal`, ignoring obstacles past the
/// portal.
static inline double vf_funnel_estimate(const vf_array *funnel_tree, vf_funnel funnel, vf_vec2 goal)
{
    // A goal behind the portal is reflected in it, since the line must cross and come back.
    const vf_portal last = {vf_funnel_node_at(funnel_tree, funnel.tips[VF_LEFT])->at,
                            vf_funnel_node_at(funnel_tree, funnel.tips[VF_RIGHT])->at};
    const double ahead = vf_ahead_of(last, goal);
    if (ahead < 0) {
        const vf_vec2 forward = {last.left.y - last.right.y, last.right.x - last.left.x};
        goal = vf_add_scaled(goal, forward, -2 * ahead / vf_dot(forward, forward));
    }
    return vf_distance_through(funnel_tree, vf_funnel_last_corner(funnel_tree, funnel, goal), goal);
}

#endif
