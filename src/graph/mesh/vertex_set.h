// A set of a mesh's vertices, such as those that an edit has touched, in order of insertion.
#ifndef VF_GRAPH_MESH_VERTEX_SET_H
#define VF_GRAPH_MESH_VERTEX_SET_H

#include "base/memory.h"
#include "graph/mesh/mesh.h"

/// All zero is an empty one.
typedef struct vf_vertex_set {
    vf_buffer listed;
    uint32_t count;
    vf_buffer is_listed; ///< A bool for each vertex.
} vf_vertex_set;

/// Reserves for a mesh of this many vertices, and keeps the set's contents.
vf_status vf_vertex_set_reserve(const vf_host *host, vf_vertex_set *set, size_t vertex_count);
void vf_vertex_set_release(const vf_host *host, vf_vertex_set *set);

/// Takes time in proportion to the size of the set, not of the mesh.
void vf_vertex_set_clear(vf_vertex_set *set);

static inline uint32_t vf_vertex_set_at(const vf_vertex_set *set, uint32_t i)
{
    return ((const uint32_t *)set->listed.data)[i];
}

static inline bool vf_vertex_set_has(const vf_vertex_set *set, uint32_t vertex)
{
    return ((const bool *)set->is_listed.data)[vertex];
}

static inline void vf_vertex_set_add(vf_vertex_set *set, uint32_t vertex)
{
    if (vf_vertex_set_has(set, vertex)) return;
    ((bool *)set->is_listed.data)[vertex] = true;
    ((uint32_t *)set->listed.data)[set->count++] = vertex;
}

/// Adds a vertex and its neighbours.
void vf_vertex_set_add_star(vf_vertex_set *set, const vf_mesh *mesh, uint32_t vertex);

#endif
