// Some of a mesh's vertices, such as those that an edit has touched, in the order that they came.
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

/// Makes room for all the vertices of a mesh that has this many, and keeps those in the set.
vf_status vf_vertex_set_reserve(const vf_host *host, vf_vertex_set *set, size_t vertex_count);
void vf_vertex_set_release(const vf_host *host, vf_vertex_set *set);

/// Takes time for the vertices in the set, and none for the others.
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

/// Adds a vertex and all that are joined to it.
void vf_vertex_set_add_star(vf_vertex_set *set, const vf_mesh *mesh, uint32_t vertex);

#endif
