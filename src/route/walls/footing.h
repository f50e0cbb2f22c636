// How a point is tied to a wall map's spine, and whether two points are joined.
#ifndef VF_ROUTE_WALLS_FOOTING_H
#define VF_ROUTE_WALLS_FOOTING_H

#include "route/walls/walls.h"

/// The way from a triangle up to the spine, or in a small closed room to the room's middle.
typedef struct vf_footing {
    uint32_t climb[VF_NO_POCKET]; ///< The portals on the way.
    uint32_t climb_count;
    vf_sides_of_triangle top;

    // What a unit of some width can get to from the top.
    uint32_t stretch;    ///< Names the triangles of the section that it can, or is VF_NONE.
    uint32_t entries[2]; ///< The sections by which it can come from a post, or VF_NONE.
    uint32_t roots[2];   ///< Those of the posts, or VF_NONE.
} vf_footing;

/// The edge across which moving straight away from the nearest vertex takes a point that is inside
/// an open cell. Its left triangle is open, and on the point's side.
uint32_t vf_edge_away_from(const vf_walls *walls, vf_vec2 inside);

/// The portal by which the way to a point leaves an edge's left triangle, or VF_NONE if that holds
/// the point. The triangle's circle must.
uint32_t vf_portal_towards(const vf_walls *walls, uint32_t edge, vf_vec2 spot);

/// Finds the footing of an edge's left triangle, for a unit whose width has the square `square`.
void vf_find_footing(const vf_walls *walls, uint32_t edge, uint32_t square, vf_footing *footing);

static inline bool vf_have_same_top(const vf_footing *a, const vf_footing *b)
{
    return a->top.edges[0] == b->top.edges[0];
}

/// How many portals two climbs end with in common.
uint32_t vf_shared_climb(const vf_footing *a, const vf_footing *b);

bool vf_are_joined(const vf_walls *walls, const vf_footing *a, const vf_footing *b,
                   uint32_t square);

#endif
