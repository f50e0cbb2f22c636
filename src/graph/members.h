// The sites that share a point, as a skew heap (Sleator and Tarjan, 1986) whose root owns the
// vertex. So a unit joins or leaves a stack of any height in logarithmic amortised time.
#ifndef VF_GRAPH_MEMBERS_H
#define VF_GRAPH_MEMBERS_H

#include "graph/mesh/mesh.h"

/// A site, and the ids that it is linked to, or VF_NONE.
typedef struct vf_member {
    uint32_t vertex; ///< VF_NONE if the site is inactive.
    uint32_t parent, left, right;
} vf_member;

static inline vf_member vf_lone_member(uint32_t vertex)
{
    return (vf_member){vertex, VF_NONE, VF_NONE, VF_NONE};
}

/// Merges two heaps, either of which may be VF_NONE, and returns the root: the lowest id with the
/// greatest radius. `radii` is by id, or NULL if they are all equal.
uint32_t vf_merge_members(vf_member *members, const float *radii, uint32_t one, uint32_t other);

/// Makes a site inactive, and returns the root of what is left of its heap, or VF_NONE.
uint32_t vf_remove_member(vf_member *members, const float *radii, uint32_t root, uint32_t id);

/// Steps through a heap from its root, and gives VF_NONE after the last site.
static inline uint32_t vf_next_member(const vf_member *members, uint32_t id)
{
    if (members[id].left != VF_NONE) return members[id].left;
    for (uint32_t from = VF_NONE; id != VF_NONE; from = id, id = members[id].parent)
        if (members[id].right != VF_NONE && members[id].right != from) return members[id].right;
    return VF_NONE;
}

#endif
