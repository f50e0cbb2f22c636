// Blows rain over the graph, gives each region its biomes, and spreads their cover over the cells.
#include "terrain/plan/draft.h"

#include "base/heap.h"

// What a biome's ground is like. Sand below 0 is marsh.
typedef struct soil {
    float sand, forest;
} soil;

static const soil soils[VF_BIOME_COUNT] = {
    [VF_BIOME_DESERT] = {1, -0.2f},        [VF_BIOME_STEPPE] = {0.42f, 0.05f},
    [VF_BIOME_GRASSLAND] = {0.08f, 0.25f}, [VF_BIOME_WOODLAND] = {0, 0.52f},
    [VF_BIOME_FOREST] = {0, 0.85f},        [VF_BIOME_MARSH] = {-0.8f, 0.25f},
};

// From 0 at the sea level to 1 at the top.
static float altitude_of(const vf_draft *draft, float height)
{
    return vf_greater(height - draft->options->sea_level, 0) / vf_headroom(draft);
}

// The air over a region is a mix of that over its neighbours upwind, which come before it.
static float air_over(const vf_draft *draft, uint32_t id, vf_point wind, const float *air)
{
    const vf_adjacency *neighbours = &draft->neighbours;
    const vf_point site = draft->regions[id].site;
    float water = 1e-3f, weights = 1e-3f;
    for (uint32_t i = neighbours->starts[id]; i < neighbours->starts[id + 1]; i++) {
        const vf_link link = neighbours->links[i];
        const vf_point other = draft->regions[link.to].site;
        const float upwind = (site.x - other.x) * wind.x + (site.y - other.y) * wind.y;
        const float weight = vf_greater(upwind / link.length, 0);
        water += weight * air[link.to];
        weights += weight;
    }
    return water / weights;
}

// Air takes up water over the sea and loses it over land, most of all over mountains, which leaves
// deserts in their lee.
static void blow_rain(vf_draft *draft, uint64_t *items, float *air)
{
    const float veer = vf_random_share(&draft->random) * 2 - 1;
    const vf_point wind = {vf_random_bits(&draft->random) % 2 ? 1.0f : -1.0f, veer};
    const vf_point extent = draft->options->extent;
    vf_heap heap = {items, 0};
    for (uint32_t id = 0; id < draft->region_count; id++) {
        const vf_point site = draft->regions[id].site;
        const float downwind = site.x * wind.x + site.y * wind.y + 2 * (extent.x + extent.y);
        vf_heap_push(&heap, vf_heap_item(vf_float_bits(downwind), id));
    }

    const float stride = 1 / sqrtf((float)draft->region_count); // As a share of the world.
    while (heap.count > 0) {
        const uint32_t id = vf_item_index(vf_heap_pop(&heap));
        vf_terrain_region *region = &draft->regions[id];
        const float water = air_over(draft, id, wind, air);
        const float loss = stride * (0.9f + 7 * altitude_of(draft, region->height));
        air[id] = region->height < draft->options->sea_level
                      ? vf_blend(water, 1, vf_lesser(3 * stride, 1))
                      : water / (1 + loss);
        const float weather = draft->noise[vf_cell_under(draft, region->site)].x;
        region->moisture = vf_clamped(1.15f * water - 0.36f + 0.8f * weather, 0, 1);
    }
}

static vf_biome flatland_biome(const vf_draft *draft, const vf_terrain_region *region)
{
    const float moisture = region->moisture;
    if (moisture > 0.8f && altitude_of(draft, region->height) < 0.015f) return VF_BIOME_MARSH;
    if (moisture > 0.68f) return VF_BIOME_FOREST;
    if (moisture > 0.52f) return VF_BIOME_WOODLAND;
    if (moisture > 0.32f) return VF_BIOME_GRASSLAND;
    return moisture > 0.16f ? VF_BIOME_STEPPE : VF_BIOME_DESERT;
}

// The altitude above which snow stays. It is lower in the north.
static float snow_line(const vf_draft *draft, float y)
{
    const float mountains = altitude_of(draft, draft->options->mountain_level);
    return vf_blend(mountains, 1, 0.32f - 0.2f * y / draft->options->extent.y);
}

static vf_habitat habitat_of(const vf_draft *draft, size_t id)
{
    const vf_terrain_region *region = &draft->regions[id];
    const bool is_icy = altitude_of(draft, region->height) > snow_line(draft, region->site.y);
    vf_habitat habitat = {(uint8_t)flatland_biome(draft, region),
                          is_icy ? VF_BIOME_GLACIER : VF_BIOME_ALPINE};

    const vf_biome wanted = vf_wishes_for(draft, id)->biome;
    if (wanted == VF_BIOME_ALPINE || wanted == VF_BIOME_GLACIER)
        habitat.mountain = (uint8_t)wanted;
    else if (wanted != VF_BIOME_ANY && wanted != VF_BIOME_SEA)
        habitat.flatland = (uint8_t)wanted;
    return habitat;
}

// Cover is stored in steps, so that no blend of it is ever a denormal.
static vf_pair stored(float first, float second)
{
    return (vf_pair){floorf(first * 4096) / 4096, floorf(second * 4096) / 4096};
}

// Above 0 in gullies, where snow gathers, and below 0 on ridges.
static float hollowness_at(const vf_draft *draft, uint32_t cell)
{
    const vf_ring ring = vf_ring_of(draft->grid, cell);
    float rise = 0;
    for (size_t i = 0; i < 8; i++)
        if (ring.cells[i] != VF_NO_CELL)
            rise += draft->heights[ring.cells[i]] - draft->heights[cell];
    return rise * draft->side / (160 * vf_headroom(draft));
}

static void cover_cell(const vf_draft *draft, uint32_t cell, soil biome, float damp)
{
    const vf_point noise = draft->noise[cell];
    const float steepness = vf_steepness_at(draft, cell);
    const float altitude = draft->heights[cell] / vf_headroom(draft) + 0.08f * noise.y;
    const float mountains = altitude_of(draft, draft->options->mountain_level);
    const float snow = snow_line(draft, vf_metres_of(draft, cell).y);
    const float bare = vf_step(0.6f * mountains, vf_blend(mountains, snow, 0.8f), altitude);

    // Valleys are greener than the slopes above them, and marshes need level ground.
    float sand = biome.sand * (1 + 0.8f * noise.y);
    sand *= sand > 0 ? 1 - 0.8f * damp : 1 - vf_step(0.03f, 0.15f, steepness);
    const float forest = biome.forest + 1.1f * noise.x + 0.22f * damp - 1.1f * bare;
    const float hollow = vf_clamped(hollowness_at(draft, cell), -0.25f, 0.25f);
    const float rock = 0.28f * vf_lesser(steepness, 2) + 0.55f * bare - 0.15f * damp - 0.05f;
    const float white = 0.55f + 2.2f * (altitude - snow) - 0.1f * steepness + 0.6f * hollow;

    vf_pair *cells = (vf_pair *)draft->terrain->cells.buffer.data + cell;
    cells[VF_SOIL * (size_t)draft->grid.count] = stored(sand, forest);
    cells[VF_CRAGS * (size_t)draft->grid.count] = stored(
        rock, vf_lesser(white, 0.6f + 0.6f * hollow + 0.3f * vf_greater(altitude - snow, 0)));
}

static vf_status cover_cells(vf_draft *draft, const vf_habitat *habitats, float *values)
{
    float *sand = draft->spares[0], *forest = draft->spares[1], *damp = draft->lift;
    for (size_t id = 0; id < draft->region_count; id++)
        values[id] = soils[habitats[id].flatland].sand;
    vf_spread(draft, values, sand);
    for (size_t id = 0; id < draft->region_count; id++)
        values[id] = soils[habitats[id].flatland].forest;
    vf_spread(draft, values, forest);

    for (size_t i = 0; i < draft->grid.count; i++) {
        const float catchment = draft->drainage.flows[i] / (float)draft->grid.count;
        damp[i] = vf_lesser(sqrtf(catchment * 4000), 6);
    }
    vf_blur(draft->grid, damp, 2, draft->spares[2]);

    VF_TRY(vf_draw_noise(draft, 0.03f * draft->side, 5));
    for (uint32_t i = 0; i < draft->grid.count; i++)
        cover_cell(draft, i, (soil){sand[i], forest[i]}, vf_lesser(damp[i], 1));
    return VF_OK;
}

vf_status vf_plan_climate(vf_draft *draft)
{
    const size_t count = draft->region_count;
    vf_habitat *habitats =
        vf_array_append(draft->host, &draft->terrain->habitats, count, sizeof *habitats);
    uint64_t *items = habitats ? vf_draft_array(draft, count, sizeof *items) : NULL;
    float *values = items ? vf_draft_array(draft, count, sizeof *values) : NULL;
    if (!values) return VF_ERROR_MEMORY;

    VF_TRY(vf_draw_noise(draft, 0.3f * draft->side, 3));
    blow_rain(draft, items, values);
    for (size_t id = 0; id < count; id++) habitats[id] = habitat_of(draft, id);
    return cover_cells(draft, habitats, values);
}
