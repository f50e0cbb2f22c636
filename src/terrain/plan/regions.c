// Places the regions, links them, and finds which one each cell is in.
#include "terrain/plan/draft.h"

#include "terrain/tile/tile.h"

#include <voroflood/layout.h>
#include <voroflood/organic.h>

static vf_status place_sites(vf_draft *draft, vf_point *sites)
{
    if (draft->options->site_count > 0) {
        for (size_t id = 0; id < draft->region_count; id++)
            sites[id] = draft->options->sites[id].position;
        return VF_OK;
    }
    vf_layout_options layout = vf_layout_options_default();
    layout.bounds = vf_bounds_of(draft);
    layout.layout = VF_LAYOUT_POISSON;
    layout.seed = vf_random_bits(&draft->random);
    return vf_layout_sites(draft->context, &layout, sites, draft->region_count);
}

static vf_warp border_warp(vf_draft *draft, float region_size)
{
    const uint32_t seed = vf_random_bits(&draft->random);
    const float cell = draft->terrain->cell_size;
    if (draft->options->has_organic_borders) return (vf_warp){2 * cell, 2 * cell, 4, seed};
    return (vf_warp){0.36f * region_size, 0.8f * region_size, 5, seed};
}

static vf_status grow_regions(vf_draft *draft)
{
    vf_terrain *terrain = draft->terrain;
    vf_growth_options growth = vf_growth_options_default();
    growth.width = draft->grid.columns;
    growth.height = draft->grid.rows;
    growth.area = vf_grid_area(terrain);
    growth.roughness = 0.8f;
    growth.seed = vf_random_bits(&draft->random);
    VF_TRY(vf_buffer_reserve(draft->host, &terrain->grown, draft->grid.count, sizeof(uint32_t)));
    return vf_diagram_grow(terrain->diagram, &growth, terrain->grown.data, NULL);
}

vf_status vf_plan_regions(vf_draft *draft)
{
    vf_terrain *terrain = draft->terrain;
    const vf_terrain_options *options = draft->options;
    const double area = (double)options->extent.x * options->extent.y, size = options->region_size;
    const double seeded = fmin(floor(area / (size * size) + 0.5), VF_MAX_TERRAIN_REGIONS);
    const size_t count = options->site_count > 0 ? options->site_count : (size_t)seeded;

    draft->region_count = (uint32_t)count;
    draft->regions = vf_array_append(draft->host, &terrain->regions, count, sizeof *draft->regions);
    vf_point *sites = draft->regions ? vf_draft_array(draft, count, sizeof *sites) : NULL;
    if (!sites) return VF_ERROR_MEMORY;
    VF_TRY(place_sites(draft, sites));
    for (size_t id = 0; id < count; id++) draft->regions[id].site = sites[id];

    const vf_diagram_options world = {vf_bounds_of(draft),
                                      border_warp(draft, (float)sqrt(area / (double)count))};
    VF_TRY(vf_diagram_create(draft->context, &world, &terrain->diagram));
    VF_TRY(vf_diagram_set_sites(terrain->diagram, (vf_points){&sites->x, count, 0}));
    VF_TRY(vf_link_sites(draft, terrain->diagram, &draft->neighbours));
    if (options->has_organic_borders) VF_TRY(grow_regions(draft));

    for (uint32_t i = 0; i < draft->grid.count; i++) draft->places[i] = vf_metres_of(draft, i);
    return vf_terrain_locate(terrain, (vf_points){&draft->places->x, draft->grid.count, 0},
                             draft->owners);
}
