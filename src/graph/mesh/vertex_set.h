// A set of a mesh's vertices, such as those that an edit has touched, in order of insertion.
#ifndef VF_GRAPH_MESH_VERTEX_SET_H
#define VF_GRAPH_MESH_VERTEX_SET_H

#include "base/memory.h"
#include "graph/mesh/mesh.h"

#include <string.h>

/// All zero is an empty one.
typedef struct vf_vertex_set {
    vf_buffer listed;
    uint32_t count;
    vf_buffer is_listed; ///< A bool for each vertex.
} vf_vertex_set;

/// Reserves for a mesh of this many vertices, and keeps the set's contents.
static inline vf_status vf_vertex_set_reserve(const vf_host *host, vf_vertex_set *set,
                                              size_t vertex_count)
{
    const size_t old_size = set->is_listed.size;
    VF_TRY(vf_buffer_reserve(host, &set->listed, vertex_count, sizeof(uint32_t)));
    VF_TRY(vf_buffer_reserve(host, &set->is_listed, vertex_count, sizeof(bool)));
    memset((char *)set->is_listed.data + old_size, false, set->is_listed.size - old_size);
    return VF_OK;
}

static inline void vf_vertex_set_release(const vf_host *host, vf_vertex_set *set)
{
    vf_buffer_release(host, &set->is_listed);
    vf_buffer_release(host, &set->listed);
}

static inline uint32_t vf_vertex_set_at(const vf_vertex_set *set, uint32_t i)
{
    return ((const uint32_t *)set->listed.data)[i];
}

/// Takes time in proportion to the size of the set, not of the mesh.
static inline void vf_vertex_set_clear(vf_vertex_set *set)
{
    bool *is_listed = set->is_listed.data;
    while (set->count > 0) is_listed[vf_vertex_set_at(set, --set->count)] = false;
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
static inline void vf_vertex_set_add_star(vf_vertex_set *set, const vf_mesh *mesh, uint32_t vertex)
{
    const uint32_t first = mesh->vertices[vertex].edge;
    vf_vertex_set_add(set, vertex);
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first))
        vf_vertex_set_add(set, vf_target(mesh, edge));
}

#endif
