// A cell as a polygon: its sides, and the parts of the bounds' border between them.
#ifndef VF_GRAPH_CELL_POLYGON_H
#define VF_GRAPH_CELL_POLYGON_H

#include "graph/sides.h"

typedef struct vf_cell_polygon {
    vf_cell cell;     ///< Its `first_corner` is 0.
    vf_vec2 farthest; ///< The first corner that is farthest from the site, if there are any.
    double farthest_square;
} vf_cell_polygon;

/// Measures a vertex's cell, and writes its corners unless `corners` is NULL.
vf_cell_polygon vf_trace_cell(const vf_graph *graph, uint32_t vertex, vf_point *corners);

/// A point on the border may belong to a cell that only touches the bounds. Given the point and its
/// owner's vertex, this finds the lowest id that is equally near and has a polygon.
uint32_t vf_vertex_inside(const vf_graph *graph, uint32_t owner, vf_point point);

#endif
