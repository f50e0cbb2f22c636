#include "route/roadmap/roadmap.h"

#include "base/numbers.h"
#include "graph/border.h"

enum {
    /// The border is cut into fewer than two pieces a cell, and again at its corners. Each piece
    /// has a twin.
    ROADS_PER_VERTEX = VF_HALF_EDGES_PER_VERTEX + 2 * 2,
    ROADS_AT_CORNERS = 2 * VF_WALL_COUNT,
};

// A cell's outline while it is being laid.
typedef struct outline {
    vf_roadmap *roadmap;
    vf_vec2 site;
    uint32_t first, last;
    vf_vec2 start, reached;
} outline;

static const vf_host *host_of(const vf_roadmap *roadmap)
{
    return &roadmap->world.context->host;
}

static void append(outline *cell, uint32_t road, vf_vec2 end, bool is_closed)
{
    if (cell->first == VF_NONE)
        cell->first = road;
    else
        vf_cell_road_at(cell->roadmap, cell->last)->next = road;
    *vf_cell_road_at(cell->roadmap, road) = (vf_cell_road){cell->site, end, cell->first, is_closed};
    cell->last = road;
    cell->reached = end;
}

static vf_status append_border(outline *cell, vf_wall wall, vf_vec2 end)
{
    vf_roadmap *roadmap = cell->roadmap;
    const uint32_t road = roadmap->road_count;
    // There is room already, unless rounding has put two corners of cells out of order.
    VF_TRY(vf_buffer_reserve(host_of(roadmap), &roadmap->roads, road + 2, sizeof(vf_cell_road)));
    roadmap->road_count += 2;

    static const vf_vec2 outward[VF_WALL_COUNT] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const double depth = vf_dot(vf_from_to(cell->site, end), outward[wall]);
    const vf_vec2 mirror = vf_moved(cell->site, outward[wall], 2 * depth);
    *vf_cell_road_at(roadmap, vf_twin(road)) =
        (vf_cell_road){mirror, cell->reached, VF_NONE, depth <= 0};
    append(cell, road, end, depth <= 0);
    return VF_OK;
}

static vf_status append_whole_wall(outline *cell, vf_wall wall)
{
    const vf_point end = vf_start_of_wall(cell->roadmap->world.bounds, vf_next_wall(wall));
    return append_border(cell, wall, vf_to_vec2(end));
}

// Where one side leaves the bounds and the next comes back, the cell has the border between.
static vf_status follow_border_to(outline *cell, vf_vec2 end)
{
    const vf_rect bounds = cell->roadmap->world.bounds;
    vf_wall wall = vf_wall_under(bounds, cell->reached);
    if (wall == VF_NO_WALL) return VF_OK;
    for (; wall != vf_wall_under(bounds, end); wall = vf_next_wall(wall))
        VF_TRY(append_whole_wall(cell, wall));
    return vf_square_of_gap(cell->reached, end) > 0 ? append_border(cell, wall, end) : VF_OK;
}

static vf_status lay_outline(outline *cell, const vf_graph *graph, uint32_t vertex)
{
    vf_side side;
    for (vf_sides walk = vf_sides_of(graph, vertex); vf_next_side(&walk, &side);) {
        if (vf_runs_along_a_wall(graph->bounds, &side)) continue;
        if (cell->first == VF_NONE)
            cell->start = side.start;
        else
            VF_TRY(follow_border_to(cell, side.start));
        append(cell, side.edge, side.end, false);
    }
    if (cell->first != VF_NONE) return follow_border_to(cell, cell->start);
    if (!vf_has_the_bounds(graph, vertex)) return VF_OK;

    cell->reached = vf_to_vec2(vf_start_of_wall(graph->bounds, VF_BOTTOM_WALL));
    for (vf_wall wall = VF_BOTTOM_WALL; wall < VF_WALL_COUNT; wall++)
        VF_TRY(append_whole_wall(cell, wall));
    return VF_OK;
}

static void close_the_outside(vf_roadmap *roadmap)
{
    for (uint32_t road = roadmap->first_border_road; road < roadmap->road_count; road += 2) {
        uint32_t onward = vf_cell_road_at(roadmap, road)->next;
        while (onward < roadmap->first_border_road) onward = vf_next_at_junction(roadmap, onward);
        vf_cell_road_at(roadmap, vf_twin(onward))->next = vf_twin(road);
    }
}

// A failure leaves the roadmap behind its graph, as it was, and so out of use.
static vf_status read_graph(vf_roadmap *roadmap)
{
    const vf_graph *graph = roadmap->world.graph;
    const vf_host *host = host_of(roadmap);
    roadmap->world.bounds = graph->bounds;
    roadmap->first_border_road = roadmap->road_count = graph->mesh.unused_edge;
    const uint32_t most_vertices = graph->id_count + 1; // One may be spare.
    const uint32_t most_roads = most_vertices * ROADS_PER_VERTEX + ROADS_AT_CORNERS;
    VF_TRY(vf_buffer_reserve(host, &roadmap->first_roads, most_vertices, sizeof(uint32_t)));
    VF_TRY(vf_buffer_reserve(host, &roadmap->roads, most_roads, sizeof(vf_cell_road)));

    uint32_t *first_roads = roadmap->first_roads.data;
    for (uint32_t vertex = 0; vertex < graph->mesh.vertex_count; vertex++) {
        outline cell = {roadmap, vf_to_vec2(vf_site_at(graph, vertex).point), .first = VF_NONE};
        if (!vf_is_spare(&graph->mesh, vertex)) VF_TRY(lay_outline(&cell, graph, vertex));
        first_roads[vertex] = cell.first;
    }
    close_the_outside(roadmap);

    roadmap->world.id_count = graph->id_count;
    roadmap->world.node_count =
        (uint32_t)vf_larger(most_roads, roadmap->road_count) + VF_GOAL_NODES;
    roadmap->world.vertex_count = most_vertices;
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
        (vf_world){&vf_roadmap_kind, graph->context, .graph = graph, .placement.scale = 1};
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

    const vf_host *host = host_of(roadmap);
    vf_buffer_release(host, &roadmap->first_roads);
    vf_buffer_release(host, &roadmap->roads);
    vf_release(host, roadmap, sizeof *roadmap);
}

vf_status vf_roadmap_update(vf_roadmap *roadmap)
{
    if (!roadmap) return VF_ERROR_ARGUMENT;
    const vf_world *world = &roadmap->world;
    return world->graph->revision == world->graph_revision ? VF_OK : read_graph(roadmap);
}

vf_status vf_roadmap_create_search(const vf_roadmap *roadmap, vf_search **search)
{
    return vf_search_create(roadmap ? &roadmap->world : NULL, search);
}
