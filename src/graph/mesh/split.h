// Parting vertices by a line, as a k-d tree does.
#ifndef VF_GRAPH_MESH_SPLIT_H
#define VF_GRAPH_MESH_SPLIT_H

#include "graph/mesh/mesh.h"

typedef enum vf_axis {
    VF_AXIS_X,
    VF_AXIS_Y,
} vf_axis;

/// The first `count` vertices precede the others along the axis.
typedef struct vf_split {
    vf_axis axis;
    uint32_t count;
} vf_split;

/// Parts four or more vertices across their longer side. Each part gets at least two, and the first
/// is within `slack` of half.
vf_split vf_split_vertices(vf_vertex *vertices, uint32_t count, uint32_t slack);

static inline bool vf_precedes_along(vf_axis axis, vf_point a, vf_point b)
{
    return axis == VF_AXIS_X ? vf_precedes(a, b)
                             : vf_precedes((vf_point){a.y, a.x}, (vf_point){b.y, b.x});
}

static inline void vf_swap_vertices(vf_vertex *a, vf_vertex *b)
{
    const vf_vertex first = *a;
    *a = *b;
    *b = first;
}

#endif
