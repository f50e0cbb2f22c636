#include "route/roadmap/roadmap.h"

#include "base/numbers.h"
#include "graph/cell_polygon.h"

enum {
    /// The border is cut into fewer than two pieces a cell, and again at its corners. Each piece is
    /// two half-edges.
    EDGES_PER_VERTEX = VF_HALF_EDGES_PER_VERTEX + 2 * 2,
    EDGES_AT_CORNERS = 2 * VF_BORDER_SIDE_COUNT,
};

// A cell's outline while it is being built.
typedef struct outline {
    vf_roadmap *roadmap;
    vf_vec2 site;
    uint32_t first, last;
    vf_vec2 start, reached;
} outline;

static void append(outline *cell, uint32_t edge, vf_vec2 end, bool is_closed)
{
    if (cell->first == VF_NONE)
        cell->first = edge;
    else
        vf_roadmap_edge_at(cell->roadmap, cell->last)->next = edge;
    *vf_roadmap_edge_at(cell->roadmap, edge) =
        (vf_roadmap_edge){cell->site, end, cell->first, is_closed};
    cell->last = edge;
    cell->reached = end;
}

static vf_status append_border(outline *cell, vf_border_side border, vf_vec2 end)
{
    vf_roadmap *roadmap = cell->roadmap;
    const uint32_t edge = roadmap->edge_count;
    // This grows only if rounding has put two corners of cells out of order.
    VF_TRY(
        vf_buffer_reserve(roadmap->world.host, &roadmap->edges, edge + 2, sizeof(vf_roadmap_edge)));
    roadmap->edge_count += 2;

    static const vf_vec2 outward[VF_BORDER_SIDE_COUNT] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const double depth = vf_dot(vf_vector_to(cell->site, end), outward[border]);
    const vf_vec2 mirror = vf_add_scaled(cell->site, outward[border], 2 * depth);
    *vf_roadmap_edge_at(roadmap, vf_twin(edge)) =
        (vf_roadmap_edge){mirror, cell->reached, VF_NONE, depth <= 0};
    append(cell, edge, end, depth <= 0);
    return VF_OK;
}

static vf_status append_border_side(outline *cell, vf_border_side border)
{
    const vf_point end = vf_border_corner(cell->roadmap->world.bounds, vf_next_border_side(border));
    return append_border(cell, border, vf_to_vec2(end));
}

// Follows the border from where one side leaves the bounds to where the next comes back.
static vf_status follow_border_to(outline *cell, vf_vec2 end)
{
    const vf_rect bounds = cell->roadmap->world.bounds;
    vf_border_side border = vf_border_side_at(bounds, cell->reached);
    if (border == VF_NOT_ON_BORDER) return VF_OK;
    for (; border != vf_border_side_at(bounds, end); border = vf_next_border_side(border))
        VF_TRY(append_border_side(cell, border));
    return vf_distance_squared(cell->reached, end) > 0 ? append_border(cell, border, end) : VF_OK;
}

static vf_status build_outline(outline *cell, const vf_graph *graph, uint32_t vertex)
{
    vf_side side;
    for (vf_sides walk = vf_sides_of(graph, vertex); vf_next_side(&walk, &side);) {
        if (vf_runs_along_border(graph->bounds, &side)) continue;
        if (cell->first == VF_NONE)
            cell->start = side.start;
        else
            VF_TRY(follow_border_to(cell, side.start));
        append(cell, side.edge, side.end, false);
    }
    if (cell->first != VF_NONE) return follow_border_to(cell, cell->start);
    if (!vf_covers_bounds(graph, vertex)) return VF_OK;

    cell->reached = vf_to_vec2(vf_border_corner(graph->bounds, VF_BORDER_BOTTOM));
    for (vf_border_side border = VF_BORDER_BOTTOM; border < VF_BORDER_SIDE_COUNT; border++)
        VF_TRY(append_border_side(cell, border));
    return VF_OK;
}

static void close_the_outside(vf_roadmap *roadmap)
{
    for (uint32_t edge = roadmap->first_border_edge; edge < roadmap->edge_count; edge += 2) {
        uint32_t onward = vf_roadmap_edge_at(roadmap, edge)->next;
        while (onward < roadmap->first_border_edge) onward = vf_next_at_junction(roadmap, onward);
        vf_roadmap_edge_at(roadmap, vf_twin(onward))->next = vf_twin(edge);
    }
}

// After a failure the roadmap is still marked as out of date, so searches refuse it.
static vf_status read_graph(vf_roadmap *roadmap)
{
    const vf_graph *graph = roadmap->world.graph;
    const vf_host *host = roadmap->world.host;
    if (vf_has_unequal_radii(graph))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the graph's sites have unequal radii, so its edges are not the safest ways "
                       "between them: make the roadmap from a graph with no radii");
    roadmap->world.bounds = graph->bounds;
    roadmap->first_border_edge = roadmap->edge_count = graph->mesh.unused_edge;
    const uint32_t max_vertices = graph->id_count + 1; // One may be unused.
    const uint32_t max_edges = max_vertices * EDGES_PER_VERTEX + EDGES_AT_CORNERS;
    VF_TRY(vf_buffer_reserve(host, &roadmap->first_edges, max_vertices, sizeof(uint32_t)));
    VF_TRY(vf_buffer_reserve(host, &roadmap->edges, max_edges, sizeof(vf_roadmap_edge)));

    uint32_t *first_edges = roadmap->first_edges.data;
    for (uint32_t vertex = 0; vertex < graph->mesh.vertex_count; vertex++) {
        outline cell = {roadmap, vf_to_vec2(vf_site_at(graph, vertex).point), .first = VF_NONE};
        if (!vf_is_free_vertex(&graph->mesh, vertex)) VF_TRY(build_outline(&cell, graph, vertex));
        first_edges[vertex] = cell.first;
    }
    close_the_outside(roadmap);

    roadmap->world.id_count = graph->id_count;
    roadmap->world.node_count = (uint32_t)vf_larger(max_edges, roadmap->edge_count) + VF_GOAL_NODES;
    roadmap->world.vertex_count = max_vertices;
    roadmap->world.graph_revision = graph->revision;
    roadmap->world.revision++;
    return VF_OK;
}

vf_status vf_roadmap_create(const vf_graph *graph, vf_roadmap **roadmap)
{
    if (roadmap) *roadmap = NULL;
    VF_TRY(vf_check_output(graph, "roadmap", roadmap));

    vf_roadmap *made = vf_allocate(vf_host_of(graph), sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->world =
        (vf_world){&vf_roadmap_kind, vf_host_of(graph), .graph = graph, .transform.scale = 1};
    const vf_status status = read_graph(made);
    if (status == VF_OK)
        *roadmap = made;
    else
        vf_roadmap_destroy(made);
    return status;
}

void vf_roadmap_destroy(vf_roadmap *roadmap)
{
    if (!roadmap) return;

    const vf_host *host = roadmap->world.host;
    vf_buffer_release(host, &roadmap->first_edges);
    vf_buffer_release(host, &roadmap->edges);
    vf_release(host, roadmap, sizeof *roadmap);
}

vf_status vf_roadmap_update(vf_roadmap *roadmap)
{
    if (!roadmap) return VF_FAIL_NULL("roadmap");
    const vf_world *world = &roadmap->world;
    return world->graph->revision == world->graph_revision ? VF_OK : read_graph(roadmap);
}

vf_status vf_roadmap_create_search(const vf_roadmap *roadmap, vf_search **search)
{
    return vf_search_create(roadmap ? &roadmap->world : NULL, search);
}
