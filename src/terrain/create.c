#include "terrain/terrain.h"

#include "terrain/plan/planner.h"

// How far a coast can stray from a painted one, in cells. Bending, blurring, blending the cells and
// the detail at the shore each add two or three.
#define COAST_CELLS 10

vf_status vf_terrain_create(vf_context *context, const vf_terrain_options *options,
                            vf_terrain **terrain)
{
    if (terrain) *terrain = NULL;
    if (!context) return VF_FAIL_NULL("context");
    const vf_host *host = &context->host;
    if (!terrain) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the terrain is NULL");
    vf_terrain_options settled = options ? *options : vf_terrain_options_default();
    VF_TRY(vf_resolve_terrain_options(host, &settled));

    vf_terrain *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->context = context;
    made->options = settled;

    const vf_status status = vf_plan_terrain(made);
    made->is_planned = true;
    made->options.land_mask = (vf_land_mask){0};
    made->options.sites = NULL;
    made->options.site_count = 0;
    made->options.heightmap = (vf_heightmap){0};
    made->options.mountain_mask = (vf_mountain_mask){0};
    made->options.town_sites = NULL;
    made->options.town_site_count = 0;
    if (status == VF_OK)
        *terrain = made;
    else
        vf_terrain_destroy(made);
    return status;
}

void vf_terrain_destroy(vf_terrain *terrain)
{
    if (!terrain) return;

    const vf_host *host = &terrain->context->host;
    vf_array *const lists[] = {&terrain->regions, &terrain->habitats, &terrain->features,
                               &terrain->rivers,  &terrain->towns,    &terrain->roads,
                               &terrain->points,  &terrain->cells,    &terrain->strokes,
                               &terrain->bins,    &terrain->realms};
    for (size_t i = 0; i < sizeof lists / sizeof(vf_array *); i++)
        vf_buffer_release(host, &lists[i]->buffer);
    vf_buffer_release(host, &terrain->grown);
    vf_diagram_destroy(terrain->diagram);
    vf_release_device_copy(terrain->context, &terrain->on_device);
    vf_release(host, terrain, sizeof *terrain);
}

vf_terrain_plan vf_terrain_contents(const vf_terrain *terrain)
{
    if (!terrain) return (vf_terrain_plan){.regions = NULL};
    return (vf_terrain_plan){
        .options = terrain->options,
        .coast_roughness = COAST_CELLS * terrain->cell_size,
        .regions = terrain->regions.buffer.data,
        .features = terrain->features.buffer.data,
        .rivers = terrain->rivers.buffer.data,
        .towns = terrain->towns.buffer.data,
        .roads = terrain->roads.buffer.data,
        .points = terrain->points.buffer.data,
        .region_count = terrain->regions.count,
        .feature_count = terrain->features.count,
        .river_count = terrain->rivers.count,
        .town_count = terrain->towns.count,
        .road_count = terrain->roads.count,
        .point_count = terrain->points.count,
        .realms = terrain->realms.buffer.data,
        .realm_count = terrain->realms.count,
    };
}
