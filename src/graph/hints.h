// Start vertices for point location by jump-and-walk: a grid over the bounds that remembers a
// vertex in each cell. A stale hint only makes the walk longer.
#ifndef VF_GRAPH_HINTS_H
#define VF_GRAPH_HINTS_H

#include "base/memory.h"
#include "graph/bucket_grid.h"
#include "graph/mesh/mesh.h"

typedef struct vf_hints {
    vf_buffer cells;
    vf_bucket_grid grid;
    uint32_t recent; ///< A vertex that is sure to be in the mesh, or VF_NONE if that is empty.
} vf_hints;

vf_status vf_hints_reserve(const vf_host *host, vf_hints *hints, size_t vertex_count);

/// Sizes the grid for the number of vertices, and records them all.
void vf_hints_reset(vf_hints *hints, const vf_mesh *mesh, vf_rect bounds);

/// Whether the grid has become much too coarse.
bool vf_hints_are_outgrown(const vf_hints *hints, const vf_mesh *mesh);

/// Remembers a vertex that has just been placed.
void vf_hints_note(vf_hints *hints, const vf_mesh *mesh, uint32_t vertex);

/// A vertex near a point, or VF_NONE if the mesh is empty.
uint32_t vf_hint_for(const vf_hints *hints, const vf_mesh *mesh, vf_point point);

#endif
