#include "viewer/scenes/planner.h"

// A zone's width, in the distances between towers.
static const float zone_spacings = 4;

void planner_free(planner *self)
{
    vf_search_destroy(self->chain_search);
    vf_search_destroy(self->line_search);
    vf_network_destroy(self->network);
    vf_roadmap_destroy(self->roadmap);
    list_free(&self->roads);
    *self = (planner){0};
}

bool planner_use_towers(planner *self, site_editor *towers)
{
    planner_free(self);
    if (!editor_update_edges(towers)) return false;
    list_assign(&self->roads, towers->edges.items, towers->edges.size);

    scene_host *const host = towers->base.host;
    vf_network_options zoning = vf_network_options_default();
    zoning.zone_size = zone_spacings * editor_spacing(towers);
    return TIMED(host, STAGE_GRAPH, vf_roadmap_create(towers->graph, &self->roadmap)) &&
           TIMED(host, STAGE_GRAPH, vf_network_create(towers->graph, &zoning, &self->network)) &&
           vf_roadmap_create_search(self->roadmap, &self->line_search) == VF_OK &&
           vf_network_create_search(self->network, &self->chain_search) == VF_OK;
}

static void list_outline(const wall_map *walls, list *corners)
{
    for (uint32_t y = 0; y <= walls->height; y++) {
        for (uint32_t x = 0; x <= walls->width; x++) {
            int open_count = 0;
            for (int i = 0; i < 4; i++)
                open_count += wall_map_is_open(
                    walls, (vf_point){(float)x - (float)(i & 1), (float)y - (float)(i >> 1)});
            if (open_count % 4 != 0) LIST_PUSH(*corners, vf_point) = (vf_point){(float)x, (float)y};
        }
    }
}

// Skips an edge whose two sites are close together, in cells or relative to its clearance, since
// they are on the same wall.
static bool is_road(const wall_map *walls, vf_edge edge)
{
    return edge.site_distance > 1.2f * edge.clearance && edge.site_distance >= 3 &&
           wall_map_is_open(walls, edge.start) && wall_map_is_open(walls, edge.end);
}

// With the corners on the walls' outlines as sites, the edges in the open are the medial axis.
static bool trace_roads(planner *self, const wall_map *walls, scene_host *host)
{
    list corners = {0};
    list_outline(walls, &corners);
    vf_diagram_options options = vf_diagram_options_default();
    options.bounds = wall_map_bounds(walls);
    const vf_points sites = {corners.items, LIST_COUNT(corners, vf_point), 0};
    vf_diagram *diagram = NULL;
    vf_graph *graph = NULL;
    bool ok = vf_diagram_create(host->context, &options, &diagram) == VF_OK &&
              TIMED(host, STAGE_SITES, vf_diagram_set_sites(diagram, sites)) &&
              TIMED(host, STAGE_GRAPH, vf_graph_create(diagram, &graph));

    size_t count = vf_graph_capacities(graph).edges, kept = 0;
    vf_edge *const edges = LIST_RESIZE(self->roads, vf_edge, count);
    ok = ok && TIMED(host, STAGE_GRAPH, vf_graph_edges(graph, edges, count, &count));
    for (size_t i = 0; ok && i < count; i++)
        if (is_road(walls, edges[i])) edges[kept++] = edges[i];
    LIST_RESIZE(self->roads, vf_edge, kept);

    vf_graph_destroy(graph);
    vf_diagram_destroy(diagram);
    list_free(&corners);
    return ok;
}

bool planner_use_walls(planner *self, wall_map *walls, scene_host *host)
{
    planner_free(self);
    return trace_roads(self, walls, host) &&
           TIMED(host, STAGE_GRAPH, wall_map_update(walls, host->context)) &&
           TIMED(host, STAGE_GRAPH, vf_map_create_search(walls->map, &self->line_search));
}

bool planner_find(planner *self, scene_host *host, const vf_route_query *query, vf_route *route)
{
    vf_search *const search = is_chain(query->kind) ? self->chain_search : self->line_search;
    return TIMED(host, STAGE_ROUTE, vf_search_find(search, query, route));
}
