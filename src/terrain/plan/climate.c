// Climate: carries moisture downwind over the regions, picks their biomes, and paints the cells'
// ground cover.
#include "terrain/plan/planner.h"

#include "base/heap.h"

// A biome's amounts of ground cover. Negative sand is marsh.
typedef struct soil {
    float sand, forest;
} soil;

static const soil soils[VF_BIOME_COUNT] = {
    [VF_BIOME_DESERT] = {1, -0.2f},        [VF_BIOME_STEPPE] = {0.42f, 0.05f},
    [VF_BIOME_GRASSLAND] = {0.08f, 0.25f}, [VF_BIOME_WOODLAND] = {0, 0.52f},
    [VF_BIOME_FOREST] = {0, 0.85f},        [VF_BIOME_MARSH] = {-0.8f, 0.25f},
};

// From 0 at the sea level to 1 at the top.
static float altitude_of(const vf_planner *planner, float height)
{
    return vf_greater(height - planner->options->sea_level, 0) / vf_land_height_range(planner);
}

// A region's humidity is a weighted mean of its upwind neighbours', which are computed first.
static float upwind_humidity(const vf_planner *planner, uint32_t id, vf_point wind,
                             const float *air)
{
    const vf_adjacency *neighbours = &planner->neighbours;
    const vf_point site = planner->regions[id].site;
    float water = 1e-3f, weights = 1e-3f;
    for (uint32_t i = neighbours->starts[id]; i < neighbours->starts[id + 1]; i++) {
        const vf_link link = neighbours->links[i];
        const vf_point other = planner->regions[link.to].site;
        const float upwind = (site.x - other.x) * wind.x + (site.y - other.y) * wind.y;
        const float weight = vf_greater(upwind / link.length, 0);
        water += weight * air[link.to];
        weights += weight;
    }
    return water / weights;
}

// Air takes up water over the sea and loses it over land, most of all over mountains, which leaves
// deserts in their lee.
static void advect_moisture(vf_planner *planner, uint64_t *items, float *air)
{
    const float veer = vf_random_fraction(&planner->random) * 2 - 1;
    const vf_point wind = {vf_random_bits(&planner->random) % 2 ? 1.0f : -1.0f, veer};
    const vf_point extent = planner->options->extent;
    vf_heap heap = {items, 0};
    for (uint32_t id = 0; id < planner->region_count; id++) {
        const vf_point site = planner->regions[id].site;
        const float downwind = site.x * wind.x + site.y * wind.y + 2 * (extent.x + extent.y);
        vf_heap_push(&heap, vf_heap_item(vf_float_bits(downwind), id));
    }

    const float stride = 1 / sqrtf((float)planner->region_count); // As a share of the world.
    while (heap.count > 0) {
        const uint32_t id = vf_item_index(vf_heap_pop(&heap));
        vf_terrain_region *region = &planner->regions[id];
        const float water = upwind_humidity(planner, id, wind, air);
        const float loss = stride * (0.9f + 7 * altitude_of(planner, region->height));
        air[id] = region->height < planner->options->sea_level
                      ? vf_blend(water, 1, vf_lesser(3 * stride, 1))
                      : water / (1 + loss);
        const float weather = planner->noise[vf_cell_under(planner, region->site)].x;
        region->moisture = vf_clamped(1.15f * water - 0.36f + 0.8f * weather, 0, 1);
    }
}

static vf_biome flatland_biome(const vf_planner *planner, const vf_terrain_region *region)
{
    const float moisture = region->moisture;
    if (moisture > 0.8f && altitude_of(planner, region->height) < 0.015f) return VF_BIOME_MARSH;
    if (moisture > 0.68f) return VF_BIOME_FOREST;
    if (moisture > 0.52f) return VF_BIOME_WOODLAND;
    if (moisture > 0.32f) return VF_BIOME_GRASSLAND;
    return moisture > 0.16f ? VF_BIOME_STEPPE : VF_BIOME_DESERT;
}

// The altitude above which snow stays. It is lower in the north.
static float snow_line(const vf_planner *planner, float y)
{
    const float mountains = altitude_of(planner, planner->options->mountain_level);
    return vf_blend(mountains, 1, 0.32f - 0.2f * y / planner->options->extent.y);
}

static vf_habitat habitat_of(const vf_planner *planner, size_t id)
{
    const vf_terrain_region *region = &planner->regions[id];
    const bool is_icy = altitude_of(planner, region->height) > snow_line(planner, region->site.y);
    vf_habitat habitat = {(uint8_t)flatland_biome(planner, region),
                          is_icy ? VF_BIOME_GLACIER : VF_BIOME_ALPINE};

    const vf_biome wanted = vf_site_constraints(planner, id).biome;
    if (wanted == VF_BIOME_ALPINE || wanted == VF_BIOME_GLACIER)
        habitat.mountain = (uint8_t)wanted;
    else if (wanted != VF_BIOME_ANY && wanted != VF_BIOME_SEA)
        habitat.flatland = (uint8_t)wanted;
    return habitat;
}

// Cover is quantised, so that no blend of it is ever a denormal.
static vf_pair stored(float first, float second)
{
    return (vf_pair){floorf(first * 4096) / 4096, floorf(second * 4096) / 4096};
}

// Above 0 in gullies, where snow gathers, and below 0 on ridges.
static float concavity_at(const vf_planner *planner, uint32_t cell)
{
    const vf_neighbourhood adjacent = vf_neighbourhood_of(planner->grid, cell);
    float rise = 0;
    for (size_t i = 0; i < 8; i++)
        if (adjacent.cells[i] != VF_NO_CELL)
            rise += planner->heights[adjacent.cells[i]] - planner->heights[cell];
    return rise / (6 * planner->terrain->cell_size * vf_exaggeration(planner));
}

static void cover_cell(const vf_planner *planner, uint32_t cell, soil biome, float damp)
{
    const vf_point noise = planner->noise[cell];
    const float steepness = vf_steepness_at(planner, cell);
    const float altitude = planner->heights[cell] / vf_land_height_range(planner) + 0.08f * noise.y;
    const float mountains = altitude_of(planner, planner->options->mountain_level);
    const float snow = snow_line(planner, vf_metres_of(planner, cell).y);
    const float bare = vf_smoothstep(0.6f * mountains, vf_blend(mountains, snow, 0.8f), altitude);

    // Valleys are greener than the slopes above them, and marshes need level ground.
    float sand = biome.sand * (1 + 0.8f * noise.y);
    sand *= sand > 0 ? 1 - 0.8f * damp : 1 - vf_smoothstep(0.03f, 0.15f, steepness);
    const float forest = biome.forest + 1.1f * noise.x + 0.22f * damp - 1.1f * bare;
    const float hollow = vf_clamped(concavity_at(planner, cell), -0.25f, 0.25f);
    const float rock = 0.28f * vf_lesser(steepness, 2) + 0.55f * bare - 0.15f * damp - 0.05f;
    const float white = 0.55f + 2.2f * (altitude - snow) - 0.1f * steepness + 0.6f * hollow;

    vf_plane_of(planner, VF_SOIL)[cell] = stored(sand, forest);
    vf_plane_of(planner, VF_CRAGS)[cell] = stored(
        rock, vf_lesser(white, 0.6f + 0.6f * hollow + 0.3f * vf_greater(altitude - snow, 0)));
}

// By the fourth root of the catchment, which shows gullies as well as streams.
static void store_flow(const vf_planner *planner)
{
    const float river = sqrtf(sqrtf(vf_river_catchment(planner)));
    vf_pair *water = vf_plane_of(planner, VF_WATER);
    for (size_t i = 0; i < planner->grid.count; i++) {
        const float flow = (sqrtf(sqrtf(planner->drainage.accumulation[i])) - 1) / (river - 1);
        water[i].first = planner->heights[i] < 0 ? 0 : stored(vf_lesser(flow, 1), 0).first;
    }
}

static vf_status cover_cells(vf_planner *planner, const vf_habitat *habitats, float *values)
{
    float *sand = planner->scratch[0], *forest = planner->scratch[1], *damp = planner->uplift;
    for (size_t id = 0; id < planner->region_count; id++)
        values[id] = soils[habitats[id].flatland].sand;
    vf_rasterize_region_values(planner, values, sand);
    for (size_t id = 0; id < planner->region_count; id++)
        values[id] = soils[habitats[id].flatland].forest;
    vf_rasterize_region_values(planner, values, forest);

    for (size_t i = 0; i < planner->grid.count; i++) {
        const float catchment = planner->drainage.accumulation[i] / (float)planner->grid.count;
        damp[i] = vf_lesser(sqrtf(catchment * 4000), 6);
    }
    vf_blur(planner->grid, damp, 2, planner->scratch[2]);

    VF_TRY(vf_generate_noise(planner, 0.03f * planner->side, 5));
    for (uint32_t i = 0; i < planner->grid.count; i++)
        cover_cell(planner, i, (soil){sand[i], forest[i]}, vf_lesser(damp[i], 1));
    return VF_OK;
}

vf_status vf_plan_climate(vf_planner *planner)
{
    const size_t count = planner->region_count;
    vf_habitat *habitats =
        vf_array_append(planner->host, &planner->terrain->habitats, count, sizeof *habitats);
    uint64_t *items = habitats ? vf_planner_allocate(planner, count, sizeof *items) : NULL;
    float *values = items ? vf_planner_allocate(planner, count, sizeof *values) : NULL;
    if (!values) return VF_ERROR_MEMORY;

    VF_TRY(vf_generate_noise(planner, 0.3f * planner->side, 3));
    advect_moisture(planner, items, values);
    for (size_t id = 0; id < count; id++) habitats[id] = habitat_of(planner, id);
    store_flow(planner);
    return cover_cells(planner, habitats, values);
}
