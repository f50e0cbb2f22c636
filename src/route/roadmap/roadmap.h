// A roadmap is the Voronoi diagram clipped to the bounds, stored as half-edges.
//
// A half-edge has its cell on the left. One between two cells has the index of its dual Delaunay
// edge. One on the border has a twin outside, whose site is the mirror image of the cell's, so
// every half-edge lies on the bisector of its own site and its twin's.
#ifndef VF_ROUTE_ROADMAP_ROADMAP_H
#define VF_ROUTE_ROADMAP_ROADMAP_H

#include "route/string_pulling.h"

#include <voroflood/roadmap.h>

typedef struct vf_roadmap_edge {
    vf_vec2 site, end;
    uint32_t next; ///< Around the same cell, or around the outside.
    /// Set for the border of a cell whose site is on or beyond it. Searches skip it, as the rest of
    /// the cell's outline has more clearance.
    bool is_closed;
} vf_roadmap_edge;

struct vf_roadmap {
    vf_world world;
    vf_buffer edges;
    uint32_t first_border_edge, edge_count;
    vf_buffer first_edges; ///< For each vertex, or VF_NONE if its cell is empty.
};

/// A* has a node for the end of each half-edge, and then two for the goal: one for each direction
/// along its edge.
#define VF_GOAL_NODES 2

extern const vf_world_kind vf_roadmap_kind;

static inline vf_roadmap_edge *vf_roadmap_edge_at(const vf_roadmap *roadmap, uint32_t edge)
{
    return (vf_roadmap_edge *)roadmap->edges.data + edge;
}

/// The next half-edge that leaves the same Voronoi vertex.
static inline uint32_t vf_next_at_junction(const vf_roadmap *roadmap, uint32_t edge)
{
    return vf_roadmap_edge_at(roadmap, vf_twin(edge))->next;
}

#endif
