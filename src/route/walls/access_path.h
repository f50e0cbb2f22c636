// How a point is tied to a wall map's spine, and whether two points are joined.
#ifndef VF_ROUTE_WALLS_ACCESS_PATH_H
#define VF_ROUTE_WALLS_ACCESS_PATH_H

#include "route/walls/walls.h"

/// The way from a triangle up to the spine, or in a small closed room to the room's middle.
typedef struct vf_access_path {
    uint32_t portals[VF_NOT_DEAD_END]; ///< The portals on the way.
    uint32_t portal_count;
    vf_triangle_edges axis_triangle;

    // What a unit of some width can get to from the top.
    uint32_t span_id;    ///< Names the triangles of the section that it can, or is VF_NONE.
    uint32_t entries[2]; ///< The sections by which it can come from a post, or VF_NONE.
    uint32_t roots[2];   ///< Those of the posts, or VF_NONE.
} vf_access_path;

/// The edge across which moving straight away from the nearest vertex takes a point that is inside
/// an open cell. Its left triangle is open, and on the point's side.
uint32_t vf_retraction_edge(const vf_walls *walls, vf_vec2 inside);

/// The portal by which the way to a point leaves an edge's left triangle, or VF_NONE if that holds
/// the point. The triangle's circle must.
uint32_t vf_portal_towards(const vf_walls *walls, uint32_t edge, vf_vec2 position);

/// Finds the footing of an edge's left triangle, for a unit whose width has the square `square`.
void vf_find_access_path(const vf_walls *walls, uint32_t edge, uint32_t width_squared,
                         vf_access_path *access);

static inline bool vf_same_axis_triangle(const vf_access_path *a, const vf_access_path *b)
{
    return a->axis_triangle.edges[0] == b->axis_triangle.edges[0];
}

/// How many portals two climbs end with in common.
uint32_t vf_shared_portal_count(const vf_access_path *a, const vf_access_path *b);

bool vf_are_connected(const vf_walls *walls, const vf_access_path *a, const vf_access_path *b,
                      uint32_t width_squared);

#endif
