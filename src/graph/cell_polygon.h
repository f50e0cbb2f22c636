// A cell as a polygon: its sides, and the parts of the bounds' border between them.
#ifndef VF_GRAPH_CELL_POLYGON_H
#define VF_GRAPH_CELL_POLYGON_H

#include "graph/sides.h"

typedef struct vf_cell_polygon {
    vf_cell cell;     ///< Its `first_corner` is 0.
    vf_vec2 farthest; ///< The first corner that is farthest from the site, if there are any.
    double farthest_square;
    vf_rect box; ///< Of its rounded corners.
} vf_cell_polygon;

/// Measures a vertex's cell, and writes its corners unless `corners` is NULL.
vf_cell_polygon vf_trace_cell(const vf_graph *graph, uint32_t vertex, vf_point *corners);

/// A point on the border may belong to a cell that only touches the bounds. Given the point and its
/// owner's vertex, this finds the lowest id that is equally near and has a polygon.
uint32_t vf_vertex_inside(const vf_graph *graph, uint32_t owner, vf_point point);

/// The sides of the bounds, counter-clockwise. Each includes the corner at which it starts.
typedef enum vf_border_side {
    VF_BORDER_BOTTOM,
    VF_BORDER_RIGHT,
    VF_BORDER_TOP,
    VF_BORDER_LEFT,
    VF_BORDER_SIDE_COUNT,
    VF_NOT_ON_BORDER = VF_BORDER_SIDE_COUNT,
} vf_border_side;

static inline vf_point vf_border_corner(vf_rect bounds, vf_border_side which)
{
    return (vf_point){
        which == VF_BORDER_RIGHT || which == VF_BORDER_TOP ? bounds.max_x : bounds.min_x,
        which == VF_BORDER_TOP || which == VF_BORDER_LEFT ? bounds.max_y : bounds.min_y};
}

static inline vf_border_side vf_border_side_at(vf_rect bounds, vf_vec2 corner)
{
    if (corner.y == bounds.min_y && corner.x < bounds.max_x) return VF_BORDER_BOTTOM;
    if (corner.x == bounds.max_x && corner.y < bounds.max_y) return VF_BORDER_RIGHT;
    if (corner.y == bounds.max_y && corner.x > bounds.min_x) return VF_BORDER_TOP;
    return corner.x == bounds.min_x ? VF_BORDER_LEFT : VF_NOT_ON_BORDER;
}

static inline bool vf_runs_along_border(vf_rect bounds, const vf_side *side)
{
    const vf_vec2 start = side->start, end = side->end;
    return (start.x == end.x && (end.x == bounds.min_x || end.x == bounds.max_x)) ||
           (start.y == end.y && (end.y == bounds.min_y || end.y == bounds.max_y));
}

static inline vf_border_side vf_next_border_side(vf_border_side which)
{
    return (which + 1) % VF_BORDER_SIDE_COUNT;
}

/// For a cell with no side inside the bounds: whether it covers them, or else misses them. It is
/// convex, so it covers them if it holds two opposite corners.
static inline bool vf_covers_bounds(const vf_graph *graph, uint32_t vertex)
{
    const vf_mesh *mesh = &graph->mesh;
    const vf_point low = vf_border_corner(graph->bounds, VF_BORDER_BOTTOM);
    const vf_point high = vf_border_corner(graph->bounds, VF_BORDER_TOP);
    const uint32_t first = mesh->vertices[vertex].edge;
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first)) {
        const vf_weighted_site site = vf_weighted_tail(mesh, edge),
                               other = vf_weighted_head(mesh, edge);
        if (vf_compare_powers(low, site, other) > 0) return false;
        if (vf_compare_powers(high, site, other) > 0) return false;
    }
    return true;
}

#endif
