// Point location by jump-and-walk. A grid over the bounds remembers a vertex in each cell, which is
// near enough where sites are spread evenly. A walk that goes on for long, as along a rank or in a
// crowd, starts again from a Delaunay hierarchy (Devillers, 2002): meshes of ever fewer samples.
#ifndef VF_GRAPH_HINTS_H
#define VF_GRAPH_HINTS_H

#include "base/memory.h"
#include "graph/bucket_grid.h"
#include "graph/mesh/mesh.h"

#define VF_HIERARCHY_LEVELS 3

/// A mesh of some vertices of the level below. A sample's id is its vertex there, and its point is
/// where that was when it last changed its neighbours.
typedef struct vf_sample_level {
    vf_mesh mesh;
    vf_buffer vertices, edges;
    vf_buffer samples; ///< For each vertex below that is sampled, its sample, or VF_NONE.
    uint32_t recent;   ///< As in vf_hints.
} vf_sample_level;

typedef struct vf_hints {
    vf_buffer cells; ///< A stale one only makes the walk longer.
    vf_bucket_grid grid;
    uint32_t recent; ///< A vertex that is sure to be in the mesh, or VF_NONE if that is empty.
    vf_sample_level levels[VF_HIERARCHY_LEVELS];
} vf_hints;

vf_status vf_hints_reserve(const vf_host *host, vf_hints *hints, size_t vertex_count);
void vf_hints_release(const vf_host *host, vf_hints *hints);

/// Records every vertex of a mesh that has just been triangulated.
void vf_hints_build(const vf_host *threads, vf_hints *hints, const vf_mesh *mesh, vf_rect bounds);

/// Records a vertex that has just been put into the mesh.
void vf_hints_add(vf_hints *hints, const vf_mesh *mesh, vf_rect bounds, uint32_t vertex);

/// Records that a vertex has moved, and kept its neighbours.
void vf_hints_move(vf_hints *hints, const vf_mesh *mesh, uint32_t vertex);

/// Forgets a vertex that leaves the mesh.
void vf_hints_remove(vf_hints *hints, uint32_t vertex);

/// A vertex from which to insert a point, or VF_NONE if the mesh is empty.
uint32_t vf_start_for(const vf_hints *hints, vf_mesh *mesh, vf_point point);

/// The vertex whose region holds a point, or VF_NONE if the mesh is empty.
uint32_t vf_locate_vertex(const vf_hints *hints, const vf_mesh *mesh, vf_point point);

#endif
