// What a roadmap holds: the outlines of a graph's clipped cells, as half-edges.
//
// A road has its cell on the left. One between two cells has the number of the mesh's edge across
// it. One along the border has a twin outside, whose site is the mirror image of the cell's, so
// every road lies on the bisector of its own site and its twin's.
#ifndef VF_ROUTE_ROADMAP_ROADMAP_H
#define VF_ROUTE_ROADMAP_ROADMAP_H

#include "route/string_pulling.h"

#include <voroflood/roadmap.h>

typedef struct vf_roadmap_edge {
    vf_vec2 site, end;
    uint32_t next; ///< Around the same cell, or around the outside.
    /// The border is no use to a cell whose site lies on it or beyond it, as all the rest of the
    /// cell's outline is farther from the site.
    bool is_closed;
} vf_roadmap_edge;

struct vf_roadmap {
    vf_world world;
    vf_buffer edges;
    uint32_t first_border_edge, edge_count;
    vf_buffer first_edges; ///< For each vertex, or VF_NONE if its cell is empty.
};

/// A search has a node for the end of each road, and after those the goal as it is reached along
/// either twin.
#define VF_GOAL_NODES 2

extern const vf_world_kind vf_roadmap_kind;

static inline vf_roadmap_edge *vf_roadmap_edge_at(const vf_roadmap *roadmap, uint32_t edge)
{
    return (vf_roadmap_edge *)roadmap->edges.data + edge;
}

/// The next of the roads that start where one does.
static inline uint32_t vf_next_at_junction(const vf_roadmap *roadmap, uint32_t edge)
{
    return vf_roadmap_edge_at(roadmap, vf_twin(edge))->next;
}

#endif
