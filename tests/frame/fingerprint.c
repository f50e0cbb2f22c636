#include "frame/game.h"

static uint64_t hash_diagram(uint64_t hash, vf_diagram *diagram)
{
    static uint32_t regions[GAME_CELLS];
    const vf_raster_options raster = raster_of(GAME_SIDE, GAME_SIDE);
    assert_ok(vf_diagram_rasterize(diagram, &raster, &(vf_fields){.regions = regions}));
    return hash_bytes(hash, regions, sizeof regions);
}

static uint64_t hash_graph(uint64_t hash, const vf_graph *graph)
{
    static vf_edge edges[4 * GAME_UNITS];
    size_t count;
    assert_ok(vf_graph_edges(graph, edges, COUNT_OF(edges), &count));
    return hash_bytes(hash, edges, count * sizeof *edges);
}

// A search of a world that lags behind its graph is refused, and that too must stay as it was.
static uint64_t hash_search(uint64_t hash, vf_search *search, vf_route_query query)
{
    vf_route route;
    if (vf_search_find(search, &query, &route) != VF_OK) return hash + 1;
    return hash_bytes(hash, route.points, route.count * sizeof *route.points);
}

static uint64_t hash_flood(uint64_t hash, const vf_flood *flood)
{
    static float costs[GAME_CELLS];
    assert_ok(vf_flood_read(flood, NULL, &(vf_flood_fields){.costs = costs}));
    return hash_bytes(hash, costs, sizeof costs);
}

uint64_t fingerprint(game *state)
{
    uint64_t hash = HASH_START;
    if (state->diagram) hash = hash_diagram(hash, state->diagram);
    if (state->graph) hash = hash_graph(hash, state->graph);
    for (size_t i = 0; i < COUNT_OF(state->searches); i++)
        if (state->searches[i]) hash = hash_search(hash, state->searches[i], game_query(i));
    if (state->flood) hash = hash_flood(hash, state->flood);

    const vf_raster_lists borders = vf_raster_graph_lists(state->raster_graph);
    hash = hash_bytes(hash, borders.points, borders.point_count * sizeof *borders.points);
    const vf_terrain_plan plan = vf_terrain_contents(state->terrain);
    return hash_bytes(hash, plan.points, plan.point_count * sizeof *plan.points);
}
