#include "graph/cell_polygon.h"

// A polygon being traced. Its area and centroid are summed over a fan from its first corner.
typedef struct outline {
    vf_point site;
    vf_point *corners;
    bool has_begun;
    vf_vec2 first, last; ///< The last is not written yet, as it may round to the first.
    double twice_area, moment_x, moment_y;
    vf_cell_polygon shape;
} outline;

static void write_last_corner(outline *drawn)
{
    if (drawn->corners)
        drawn->corners[drawn->shape.cell.corner_count] = vf_round_to_point(drawn->last);
    drawn->shape.cell.corner_count++;
}

static void draw_to(outline *drawn, vf_vec2 corner)
{
    if (!drawn->has_begun) drawn->first = drawn->last = corner;
    drawn->has_begun = true;

    const double ux = drawn->last.x - drawn->first.x, uy = drawn->last.y - drawn->first.y;
    const double vx = corner.x - drawn->first.x, vy = corner.y - drawn->first.y;
    const double cross = ux * vy - uy * vx;
    drawn->twice_area += cross;
    drawn->moment_x += cross * (ux + vx);
    drawn->moment_y += cross * (uy + vy);

    const double square = vf_distance_squared_to(corner, drawn->site);
    if (square > drawn->shape.farthest_square) {
        drawn->shape.farthest = corner;
        drawn->shape.farthest_square = square;
    }

    const vf_point rounded = vf_round_to_point(corner);
    if (!vf_same_point(rounded, vf_round_to_point(drawn->last))) write_last_corner(drawn);
    drawn->shape.box = vf_box_with(drawn->shape.box, rounded);
    drawn->last = corner;
}

// Follows the border from where one side leaves the bounds to where the next comes back.
static void follow_border_to(outline *drawn, vf_rect bounds, vf_vec2 corner)
{
    const vf_border_side from = vf_border_side_at(bounds, drawn->last);
    if (from == VF_NOT_ON_BORDER) return;
    for (vf_border_side at = from; at != vf_border_side_at(bounds, corner);) {
        at = vf_next_border_side(at);
        draw_to(drawn, vf_to_vec2(vf_border_corner(bounds, at)));
    }
    draw_to(drawn, corner);
}

static vf_cell_polygon finish(outline *drawn)
{
    vf_cell *cell = &drawn->shape.cell;
    if (!drawn->has_begun) return drawn->shape;
    if (cell->corner_count == 0 ||
        !vf_same_point(vf_round_to_point(drawn->last), vf_round_to_point(drawn->first)))
        write_last_corner(drawn);

    vf_vec2 centroid = drawn->first;
    if (drawn->twice_area > 0) {
        cell->area = drawn->twice_area / 2;
        centroid.x += drawn->moment_x / (3 * drawn->twice_area);
        centroid.y += drawn->moment_y / (3 * drawn->twice_area);
    }
    // A sliver's moments can be pure rounding error, so the centroid is clamped to its box.
    cell->centroid = vf_nearest_in_box(drawn->shape.box, vf_round_to_point(centroid));
    return drawn->shape;
}

vf_cell_polygon vf_trace_cell(const vf_graph *graph, uint32_t vertex, vf_point *corners)
{
    const vf_rect bounds = graph->bounds;
    const vf_point site = vf_site_at(graph, vertex).point;
    outline drawn = {site, corners, .shape.box = vf_no_box(), .shape.cell.centroid = site};

    vf_side side;
    for (vf_sides walk = vf_sides_of(graph, vertex); vf_next_side(&walk, &side);) {
        if (vf_runs_along_border(bounds, &side)) continue;
        if (drawn.has_begun)
            follow_border_to(&drawn, bounds, side.start);
        else
            draw_to(&drawn, side.start);
        draw_to(&drawn, side.end);
    }

    if (drawn.has_begun)
        follow_border_to(&drawn, bounds, drawn.first);
    else if (vf_covers_bounds(graph, vertex))
        for (vf_border_side at = VF_BORDER_BOTTOM; at < VF_BORDER_SIDE_COUNT; at++)
            draw_to(&drawn, vf_to_vec2(vf_border_corner(bounds, at)));
    return finish(&drawn);
}

static bool has_polygon(const vf_graph *graph, uint32_t vertex)
{
    return vf_trace_cell(graph, vertex, NULL).cell.corner_count > 0;
}

// Sites that tie for a point are cocircular, so all of them are Delaunay neighbours of its owner.
uint32_t vf_vertex_inside(const vf_graph *graph, uint32_t owner, vf_point point)
{
    if (has_polygon(graph, owner)) return owner;

    const vf_mesh *mesh = &graph->mesh;
    const uint32_t first = mesh->vertices[owner].edge;
    uint32_t inside = owner, lowest_id = VF_NO_REGION;
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first)) {
        const vf_weighted_site other = vf_weighted_head(mesh, edge);
        if (other.id > lowest_id || !has_polygon(graph, vf_target(mesh, edge))) continue;
        if (vf_compare_powers(point, vf_site_in(mesh, owner), other) != 0) continue;
        lowest_id = other.id;
        inside = vf_target(mesh, edge);
    }
    return inside;
}
