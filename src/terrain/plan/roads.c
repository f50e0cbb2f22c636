// Joins neighbouring towns by the cheapest paths through the road graph.
#include "terrain/plan/planner.h"

#include <voroflood/network.h>

// A road that is there costs less than open ground, so new roads merge with old ones.
#define ROAD_COST 1.0f
#define OPEN_COST 1.8f
#define FORD_COST 12.0f

#define POINTS_PER_LINK 3

// Labels the road graph's connected components that have a town.
static void label_components(const vf_planner *planner, uint32_t *islands, uint32_t *stack)
{
    const vf_adjacency *road_graph = &planner->road_graph.adjacency;
    for (size_t node = 0; node < road_graph->region_count; node++) islands[node] = VF_NO_REGION;
    for (uint32_t town = 0; town < planner->terrain->towns.count; town++) {
        size_t count = 0;
        if (islands[planner->road_graph.towns[town]] == VF_NO_REGION)
            islands[stack[count++] = planner->road_graph.towns[town]] = town;
        while (count > 0) {
            const uint32_t node = stack[--count];
            for (uint32_t i = road_graph->starts[node]; i < road_graph->starts[node + 1]; i++)
                if (islands[road_graph->links[i].to] == VF_NO_REGION)
                    islands[stack[count++] = road_graph->links[i].to] = town;
        }
    }
}

// Two towns get a road unless a third is nearer to both. That joins all the towns of an island,
// with a few loops (the relative neighbourhood graph).
static bool need_road(const vf_planner *planner, const uint32_t *islands, size_t a, size_t b)
{
    const vf_town *towns = planner->terrain->towns.buffer.data;
    const uint32_t *nodes = planner->road_graph.towns;
    if (islands[nodes[a]] != islands[nodes[b]]) return false;
    const float apart = vf_site_distance(towns[a].position, towns[b].position);
    for (size_t c = 0; c < planner->terrain->towns.count; c++)
        if (islands[nodes[c]] == islands[nodes[a]] &&
            vf_site_distance(towns[a].position, towns[c].position) < apart &&
            vf_site_distance(towns[b].position, towns[c].position) < apart)
            return false;
    return true;
}

static vf_status add_road(vf_planner *planner, const vf_route *route, uint32_t from, uint32_t to)
{
    vf_terrain *terrain = planner->terrain;
    const uint32_t count = POINTS_PER_LINK * (route->count - 1) + 1;
    vf_road *road = vf_array_append(planner->host, &terrain->roads, 1, sizeof *road);
    if (!road) return VF_ERROR_MEMORY;
    *road = (vf_road){terrain->points.count, count, from, to};
    vf_waypoint *line = vf_array_append(planner->host, &terrain->points, count, sizeof *line);
    if (!line) return VF_ERROR_MEMORY;

    const float width = planner->side * terrain->cell_size / 2560;
    for (uint32_t i = 0; i < count; i++) {
        const vf_point a = route->points[i / POINTS_PER_LINK];
        const vf_point b = route->points[(i + POINTS_PER_LINK - 1) / POINTS_PER_LINK];
        const float share = (float)(i % POINTS_PER_LINK) / POINTS_PER_LINK;
        line[i] =
            (vf_waypoint){{vf_blend(a.x, b.x, share), vf_blend(a.y, b.y, share)}, .width = width};
    }
    vf_smooth_line(line, count, 4);
    return VF_OK;
}

static vf_status build_roads(vf_planner *planner, vf_network *network, vf_search *search)
{
    const uint32_t *islands = planner->labels[0];
    label_components(planner, planner->labels[0], planner->labels[1]);
    vf_route_query query = vf_route_query_default();
    query.kind = VF_ROUTE_CELLS;
    for (uint32_t to = 0; to < planner->terrain->towns.count; to++) {
        for (uint32_t from = 0; from < to; from++) {
            if (!need_road(planner, islands, from, to)) continue;
            query.from_region = planner->road_graph.towns[from];
            query.to_region = planner->road_graph.towns[to];
            vf_route route;
            VF_TRY(vf_search_find(search, &query, &route));
            VF_TRY(add_road(planner, &route, from, to));
            for (size_t i = 0; i < route.count; i++)
                VF_TRY(vf_network_set_cost(network, route.regions[i], ROAD_COST));
        }
    }
    return VF_OK;
}

// Ground beside a river costs more, so roads cross rivers and do not run in them.
static const float *node_costs(const vf_planner *planner)
{
    float *wet = planner->scratch[0], *costs = planner->scratch[1];
    for (size_t i = 0; i < planner->grid.count; i++) wet[i] = 0;
    const vf_waypoint *points = planner->terrain->points.buffer.data;
    for (size_t i = 0; i < planner->terrain->points.count; i++)
        wet[vf_cell_under(planner, points[i].position)] = 1;
    vf_blur(planner->grid, wet, 2, planner->scratch[2]);

    const vf_adjacency *road_graph = &planner->road_graph.adjacency;
    for (size_t node = 0; node < road_graph->region_count; node++)
        costs[node] = vf_blend(
            OPEN_COST, FORD_COST,
            vf_smoothstep(0, 0.15f, wet[vf_cell_under(planner, road_graph->positions[node])]));
    return costs;
}

vf_status vf_plan_roads(vf_planner *planner)
{
    if (planner->terrain->towns.count < 2) return VF_OK;
    vf_network_options options = vf_network_options_default();
    options.costs = node_costs(planner);
    vf_network *network;
    VF_TRY(vf_network_create_from_adjacency(planner->context, &planner->road_graph.adjacency,
                                            &options, &network));
    vf_search *search;
    vf_status status = vf_network_create_search(network, &search);
    if (status == VF_OK) status = build_roads(planner, network, search);
    vf_search_destroy(search);
    vf_network_destroy(network);
    return status;
}
