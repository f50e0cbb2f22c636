// Connects a point to the medial axis, and tests whether two points are connected without a search.
#ifndef VF_ROUTE_WALLS_ACCESS_PATH_H
#define VF_ROUTE_WALLS_ACCESS_PATH_H

#include "route/walls/walls.h"

/// The path from a triangle out of its dead end to the medial axis. In a small enclosed area, which
/// has no axis, it leads to the area's central triangle.
typedef struct vf_access_path {
    uint32_t portals[VF_NOT_DEAD_END];
    uint32_t portal_count;
    vf_triangle_edges axis_triangle;

    // What a unit of a given width can reach along the axis from `axis_triangle`.
    uint32_t span_id;    ///< The least half-edge of the reachable span, or VF_NONE.
    uint32_t entries[2]; ///< The corridors that lead here from a junction, or VF_NONE.
    uint32_t roots[2];   ///< The components of those junctions, or VF_NONE.
} vf_access_path;

/// The Delaunay edge whose dual a point retracts onto, by moving straight away from the nearest
/// vertex. The point must be inside an open cell. The edge's left triangle is open, and on the
/// point's side.
uint32_t vf_retraction_edge(const vf_walls *walls, vf_vec2 inside);

/// The portal that leads from an edge's left triangle towards a point, or VF_NONE if the triangle
/// contains the point. The point must be in the triangle's circumcircle.
uint32_t vf_portal_towards(const vf_walls *walls, uint32_t edge, vf_vec2 position);

/// Finds the access path from an edge's left triangle, for a unit of this squared width.
void vf_find_access_path(const vf_walls *walls, uint32_t edge, uint32_t width_squared,
                         vf_access_path *access);

static inline bool vf_same_axis_triangle(const vf_access_path *a, const vf_access_path *b)
{
    return a->axis_triangle.edges[0] == b->axis_triangle.edges[0];
}

/// How many portals two access paths have in common at their ends.
uint32_t vf_shared_portal_count(const vf_access_path *a, const vf_access_path *b);

bool vf_are_connected(const vf_walls *walls, const vf_access_path *a, const vf_access_path *b,
                      uint32_t width_squared);

#endif
