// The public queries of the triangulation: its triangles and its convex hull.
#include "graph/sides.h"
#include "graph/table.h"

vf_triangle vf_triangle_at(const vf_mesh *mesh, uint32_t edge)
{
    const vf_site *first = vf_tail(mesh, edge);
    const vf_vec2 centre = vf_circumcentre_left_of(mesh, edge);
    return (vf_triangle){{first->id, vf_head(mesh, edge)->id, vf_apex(mesh, edge)->id},
                         vf_round_to_point(centre),
                         vf_rounded(sqrt(vf_distance_squared_to(centre, first->point)))};
}

static uint32_t write_triangles(const vf_graph *graph, uint32_t vertex, void *out, uint32_t first)
{
    const vf_mesh *mesh = &graph->mesh;
    vf_triangle *triangles = out;
    uint32_t count = 0;
    const uint32_t start = vf_mesh_first_edge(mesh, vertex);
    for (uint32_t edge = start; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, start)) {
        if (!vf_is_first_edge_of_triangle(mesh, edge)) continue;
        if (triangles) triangles[first + count] = vf_triangle_at(mesh, edge);
        count++;
    }
    return count;
}

vf_status vf_graph_triangles(const vf_graph *graph, vf_triangle *triangles, size_t capacity,
                             size_t *count)
{
    return vf_write_list(graph, "triangles", write_triangles, triangles, capacity, count);
}

// The first vertex in order of x is on the hull, and is an end if the hull is a line.
static uint32_t leftmost_vertex(const vf_graph *graph)
{
    uint32_t leftmost = 0;
    for (uint32_t vertex = 1; vertex < graph->mesh.vertex_count; vertex++)
        if (vf_precedes(vf_site_at(graph, vertex).point, vf_site_at(graph, leftmost).point))
            leftmost = vertex;
    return leftmost;
}

// Edges with the outside on their left run clockwise, so the hull is listed against them.
static uint32_t first_hull_edge(const vf_mesh *mesh, uint32_t leftmost, bool is_line)
{
    uint32_t start = mesh->vertices[leftmost].edge;
    while (vf_has_triangle(mesh, start)) start = vf_ccw(mesh, start);

    uint32_t first = start;
    for (uint32_t edge = start; (edge = vf_next_in_face(mesh, edge)) != start;) {
        const bool may_start = !is_line || vf_is_end_of_line(mesh, edge);
        if (may_start && vf_tail(mesh, edge)->id < vf_tail(mesh, first)->id) first = edge;
    }
    return first;
}

static size_t write_hull(const vf_graph *graph, uint32_t *ids)
{
    if (graph->active_count == 0) return 0;
    const vf_mesh *mesh = &graph->mesh;
    const uint32_t leftmost = leftmost_vertex(graph);
    if (mesh->vertices[leftmost].edge == VF_NONE) {
        if (ids) ids[0] = vf_site_at(graph, leftmost).id;
        return 1;
    }

    const bool is_line = vf_is_end_of_line(mesh, mesh->vertices[leftmost].edge);
    const uint32_t first = first_hull_edge(mesh, leftmost, is_line);
    size_t count = 0;
    for (uint32_t edge = first;;) {
        if (ids) ids[count] = vf_tail(mesh, edge)->id;
        count++;
        if (edge != first && vf_is_end_of_line(mesh, edge)) return count;
        edge = vf_previous_in_face(mesh, edge);
        if (edge == first) return count;
    }
}

vf_status vf_graph_hull(const vf_graph *graph, uint32_t *ids, size_t capacity, size_t *count)
{
    VF_TRY(vf_check_output(graph, "count", count));
    *count = write_hull(graph, NULL);
    VF_TRY(vf_check_capacity(graph, "sites on the hull", ids, capacity, *count));
    if (ids) write_hull(graph, ids);
    return VF_OK;
}
