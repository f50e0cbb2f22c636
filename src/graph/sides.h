// The sides of a cell: its borders with its neighbours, clipped to the bounds exactly.
#ifndef VF_GRAPH_SIDES_H
#define VF_GRAPH_SIDES_H

#include "diagram/distance.h"
#include "graph/exact/corners.h"
#include "graph/graph.h"

/// A Voronoi edge of nonzero length, directed counter-clockwise round its cell.
typedef struct vf_side {
    vf_weighted_site neighbour;
    vf_vec2 start, end;
    uint32_t edge; ///< The mesh's, from the cell's vertex to the neighbour's.
} vf_side;

/// An iterator over a cell's sides, counter-clockwise from the neighbour with the lowest id.
typedef struct vf_sides {
    const vf_graph *graph;
    uint32_t first, edge;
    vf_vec2 start;       ///< Of the side across `edge`, before clipping.
    vf_vec2 last_corner; ///< Where the side across `first` starts.
    vf_side ahead;       ///< The first side, until it is taken. Its edge is then VF_NONE.
} vf_sides;

vf_sides vf_sides_of(const vf_graph *graph, uint32_t vertex);

/// Returns false when there is none left.
bool vf_next_side(vf_sides *walk, vf_side *side);

/// The side that a cell shares with a site that is its neighbour.
vf_side vf_side_towards(const vf_graph *graph, uint32_t vertex, uint32_t neighbour_id);

/// The circumcentre of the triangle on an edge's left, with the same bits from each of its edges.
vf_vec2 vf_circumcentre_left_of(const vf_mesh *mesh, uint32_t edge);

#endif
