// Places the regions, links them, and finds which one each cell is in.
#include "terrain/plan/planner.h"

#include "diagram/diagram.h"
#include "terrain/tile.h"

#include <voroflood/graph.h>
#include <voroflood/layout.h>
#include <voroflood/organic.h>

static vf_status place_sites(vf_planner *planner, vf_point *sites)
{
    if (planner->options->site_count > 0) {
        for (size_t id = 0; id < planner->region_count; id++)
            sites[id] = planner->options->sites[id].position;
        return VF_OK;
    }
    vf_layout_options layout = vf_layout_options_default();
    layout.bounds = vf_bounds_of(planner);
    layout.layout = VF_LAYOUT_POISSON;
    layout.seed = vf_random_bits(&planner->random);
    return vf_layout_sites(planner->context, &layout, sites, planner->region_count);
}

static vf_warp border_warp(vf_planner *planner, float region_size)
{
    const uint32_t seed = vf_random_bits(&planner->random);
    const float cell = planner->terrain->cell_size;
    if (planner->options->has_organic_borders) return (vf_warp){2 * cell, 2 * cell, 4, seed};
    return (vf_warp){0.36f * region_size, 0.8f * region_size, 5, seed};
}

static vf_status link_sites(vf_planner *planner, const vf_diagram *diagram, vf_adjacency *adjacency)
{
    vf_graph *graph;
    VF_TRY(vf_graph_create(diagram, &graph));
    const vf_graph_sizes sizes = vf_graph_capacities(graph);
    *adjacency = (vf_adjacency){.region_count = sizes.ids, .link_capacity = sizes.links};
    const bool is_allocated =
        (adjacency->positions = vf_planner_allocate(planner, sizes.ids, sizeof(vf_point))) !=
            NULL &&
        (adjacency->starts = vf_planner_allocate(planner, sizes.ids + 1, sizeof(uint32_t))) !=
            NULL &&
        (adjacency->links = vf_planner_allocate(planner, sizes.links, sizeof(vf_link))) != NULL;
    size_t link_count;
    const vf_status status =
        is_allocated ? vf_graph_adjacency(graph, adjacency, &link_count) : VF_ERROR_MEMORY;
    vf_graph_destroy(graph);
    return status;
}

static vf_status grow_regions(vf_planner *planner)
{
    vf_terrain *terrain = planner->terrain;
    vf_growth_options growth = vf_growth_options_default();
    growth.grid = vf_plan_grid(terrain);
    growth.roughness = 0.8f;
    growth.seed = vf_random_bits(&planner->random);
    VF_TRY(
        vf_buffer_reserve(planner->host, &terrain->grown, planner->grid.count, sizeof(uint32_t)));
    return vf_diagram_grow(terrain->diagram, &growth, terrain->grown.data, NULL);
}

vf_status vf_plan_regions(vf_planner *planner)
{
    vf_terrain *terrain = planner->terrain;
    const vf_terrain_options *options = planner->options;
    const double area = (double)options->extent.x * options->extent.y, size = options->region_size;
    const double seeded = fmin(floor(area / (size * size) + 0.5), VF_MAX_TERRAIN_REGIONS);
    const size_t count = options->site_count > 0 ? options->site_count : (size_t)seeded;

    planner->region_count = (uint32_t)count;
    planner->regions =
        vf_array_append(planner->host, &terrain->regions, count, sizeof *planner->regions);
    vf_point *sites = planner->regions ? vf_planner_allocate(planner, count, sizeof *sites) : NULL;
    if (!sites) return VF_ERROR_MEMORY;
    VF_TRY(place_sites(planner, sites));
    for (size_t id = 0; id < count; id++) {
        planner->regions[id].site = sites[id];
        planner->regions[id].realm = VF_NO_REGION;
    }

    const vf_diagram_options world = {vf_bounds_of(planner),
                                      border_warp(planner, (float)sqrt(area / (double)count))};
    VF_TRY(vf_create_private_diagram(planner->context, &world, &terrain->diagram));
    VF_TRY(vf_diagram_set_sites(terrain->diagram, (vf_points){&sites->x, count, 0}));
    VF_TRY(link_sites(planner, terrain->diagram, &planner->neighbours));
    if (options->has_organic_borders) VF_TRY(grow_regions(planner));

    for (uint32_t i = 0; i < planner->grid.count; i++)
        planner->positions[i] = vf_metres_of(planner, i);
    return vf_terrain_locate(terrain, (vf_points){&planner->positions->x, planner->grid.count, 0},
                             planner->owners);
}
