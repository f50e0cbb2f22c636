// The border of the bounds, as the outlines of cells follow it.
#ifndef VF_GRAPH_BORDER_H
#define VF_GRAPH_BORDER_H

#include "graph/sides.h"
#include "shared/exact.h"

/// The walls of the bounds, counter-clockwise. Each has the corner at which it starts.
typedef enum vf_wall {
    VF_BOTTOM_WALL,
    VF_RIGHT_WALL,
    VF_TOP_WALL,
    VF_LEFT_WALL,
    VF_WALL_COUNT,
    VF_NO_WALL = VF_WALL_COUNT,
} vf_wall;

static inline vf_point vf_start_of_wall(vf_rect bounds, vf_wall which)
{
    return (vf_point){which == VF_RIGHT_WALL || which == VF_TOP_WALL ? bounds.max_x : bounds.min_x,
                      which == VF_TOP_WALL || which == VF_LEFT_WALL ? bounds.max_y : bounds.min_y};
}

static inline vf_wall vf_wall_under(vf_rect bounds, vf_vec2 corner)
{
    if (corner.y == bounds.min_y && corner.x < bounds.max_x) return VF_BOTTOM_WALL;
    if (corner.x == bounds.max_x && corner.y < bounds.max_y) return VF_RIGHT_WALL;
    if (corner.y == bounds.max_y && corner.x > bounds.min_x) return VF_TOP_WALL;
    return corner.x == bounds.min_x ? VF_LEFT_WALL : VF_NO_WALL;
}

static inline bool vf_runs_along_a_wall(vf_rect bounds, const vf_side *side)
{
    const vf_vec2 start = side->start, end = side->end;
    return (start.x == end.x && (end.x == bounds.min_x || end.x == bounds.max_x)) ||
           (start.y == end.y && (end.y == bounds.min_y || end.y == bounds.max_y));
}

static inline vf_wall vf_next_wall(vf_wall which)
{
    return (which + 1) % VF_WALL_COUNT;
}

/// A cell whose sides do not cut the bounds has all of them or nothing. It is convex, so it has all
/// if it reaches two opposite corners.
static inline bool vf_has_the_bounds(const vf_graph *graph, uint32_t vertex)
{
    const vf_mesh *mesh = &graph->mesh;
    const vf_point low = vf_start_of_wall(graph->bounds, VF_BOTTOM_WALL);
    const vf_point high = vf_start_of_wall(graph->bounds, VF_TOP_WALL);
    const uint32_t first = mesh->vertices[vertex].edge;
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first)) {
        const vf_point site = vf_tail(mesh, edge)->point, other = vf_head(mesh, edge)->point;
        if (vf_compare_distances(low, site, other) > 0) return false;
        if (vf_compare_distances(high, site, other) > 0) return false;
    }
    return true;
}

#endif
