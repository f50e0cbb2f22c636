// The edge operations that building, inserting and removing share.
#ifndef VF_GRAPH_MESH_EDGE_OPS_H
#define VF_GRAPH_MESH_EDGE_OPS_H

#include "graph/mesh/mesh.h"

/// Puts an edge into the ring of `before`, next counter-clockwise from it.
static inline void vf_attach(vf_mesh *mesh, uint32_t edge, uint32_t before)
{
    const uint32_t after = vf_ccw(mesh, before);
    mesh->edges[edge] = (vf_half_edge){vf_origin(mesh, before), after, before};
    mesh->edges[before].ccw = edge;
    mesh->edges[after].cw = edge;
}

/// Takes an edge out of its origin's ring, and leaves its twin in the other.
static inline void vf_detach(vf_mesh *mesh, uint32_t edge)
{
    const vf_half_edge gone = mesh->edges[edge];
    mesh->edges[gone.cw].ccw = gone.ccw;
    mesh->edges[gone.ccw].cw = gone.cw;
}

static inline uint32_t vf_allocate_edge(vf_mesh *mesh)
{
    const uint32_t free_index = mesh->free_edge;
    if (free_index == VF_NONE) return (mesh->unused_edge += 2) - 2;
    mesh->free_edge = vf_ccw(mesh, free_index);
    return free_index;
}

static inline void vf_free_edge(vf_mesh *mesh, uint32_t edge)
{
    mesh->edges[edge].ccw = mesh->free_edge;
    mesh->free_edge = edge;
}

/// Stores an edge as its origin's `edge`.
static inline void vf_set_vertex_edge(vf_mesh *mesh, uint32_t edge)
{
    mesh->vertices[vf_origin(mesh, edge)].edge = edge;
}

/// Makes an edge that is linked to no other, and stores it in both of its vertices.
static inline uint32_t vf_new_edge(vf_mesh *mesh, uint32_t from, uint32_t to)
{
    const uint32_t edge = vf_allocate_edge(mesh), twin = vf_twin(edge);
    mesh->edges[edge] = (vf_half_edge){from, edge, edge};
    mesh->edges[twin] = (vf_half_edge){to, twin, twin};
    vf_set_vertex_edge(mesh, edge);
    vf_set_vertex_edge(mesh, twin);
    return edge;
}

/// Makes an edge from the origin of `from` to that of `to`, through the faces on their left, and
/// stores it in both of its vertices.
static inline uint32_t vf_connect(vf_mesh *mesh, uint32_t from, uint32_t to)
{
    const uint32_t edge = vf_allocate_edge(mesh);
    vf_attach(mesh, edge, from);
    vf_attach(mesh, vf_twin(edge), to);
    vf_set_vertex_edge(mesh, edge);
    vf_set_vertex_edge(mesh, vf_twin(edge));
    return edge;
}

/// The caller must make sure that neither vertex is left with this as its `edge`.
static inline void vf_delete_edge(vf_mesh *mesh, uint32_t edge)
{
    vf_detach(mesh, edge);
    vf_detach(mesh, vf_twin(edge));
    vf_free_edge(mesh, edge);
}

#endif
