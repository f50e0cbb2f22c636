// The triangles in the order that callers see them.
#ifndef VF_GRAPH_TRIANGLES_H
#define VF_GRAPH_TRIANGLES_H

#include "graph/graph.h"

/// Whether an edge has a triangle on its left, and leaves the lowest id of that triangle. Each
/// triangle is listed at that edge.
static inline bool vf_is_first_edge_of_triangle(const vf_mesh *mesh, uint32_t edge)
{
    const uint32_t id = vf_tail(mesh, edge)->id;
    return id < vf_head(mesh, edge)->id && id < vf_apex(mesh, edge)->id &&
           vf_has_triangle(mesh, edge);
}

vf_triangle vf_triangle_at(const vf_mesh *mesh, uint32_t edge);

#endif
