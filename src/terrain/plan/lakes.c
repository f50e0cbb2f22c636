// Lakes above the sea level. Each fills a depression up to the point where it spills over.
#include "terrain/plan/planner.h"

#define DAMS_IN_ALL_LAND 16
#define MAX_DAMS (DAMS_IN_ALL_LAND + 1)

// The share of the world that a lake covers at least.
#define MIN_LAKE_SHARE 6e-5f

// Cells around a lake that are kept above its level, so that no blend of them lets it leak.
#define RIM_CELLS 3

// How far the stream falls in some cells from this one.
static float fall_from(const vf_planner *planner, uint32_t cell, float cells)
{
    const uint32_t *receivers = planner->drainage.receivers;
    uint32_t end = cell;
    for (uint32_t i = 0; i < (uint32_t)cells && receivers[end] != VF_NO_CELL; i++)
        end = receivers[end];
    return planner->heights[cell] - planner->heights[end];
}

// No dam is built near another, or where it could flood one of the caller's towns.
static bool is_clear(const vf_planner *planner, vf_point at, float crest, const vf_point *dams,
                     size_t count)
{
    const float reach = 0.09f * vf_world_size(planner);
    for (size_t i = 0; i < count; i++)
        if (vf_site_distance(at, dams[i]) < reach) return false;
    for (size_t i = 0; i < planner->options->town_site_count; i++) {
        const vf_point town = planner->options->town_sites[i].position;
        if (planner->heights[vf_cell_under(planner, town)] < 1.2f * crest &&
            vf_site_distance(at, town) < 2 * reach)
            return false;
    }
    return true;
}

// Raises the valley's floor, as a moraine would, and leaves its sides.
static void raise_dam(vf_planner *planner, uint32_t middle, float radius, float height)
{
    const vf_point centre = vf_metres_of(planner, middle);
    const float floor = planner->heights[middle];
    const vf_window around = vf_cells_around(planner, centre, radius);
    for (uint32_t k = 0; k < around.width * around.height; k++) {
        const uint32_t cell = vf_cell_in(planner, around, k);
        const float distance = vf_site_distance(centre, vf_metres_of(planner, cell));
        const float lowness =
            1 - vf_smoothstep(floor - height, floor + 4 * height, planner->heights[cell]);
        if (planner->heights[cell] >= 0)
            planner->heights[cell] += height * lowness * (1 - vf_smoothstep(0, radius, distance));
    }
}

void vf_dam_valleys(vf_planner *planner)
{
    const vf_drainage *drainage = &planner->drainage;
    const size_t wanted = 1 + (size_t)DAMS_IN_ALL_LAND * drainage->land_count / planner->grid.count;
    const float range = vf_land_height_range(planner), cells = 0.016f * planner->side;
    vf_point dams[MAX_DAMS];
    for (size_t count = 0, tries = 0; count < wanted && tries < drainage->land_count; tries++) {
        const uint32_t cell =
            drainage->order[vf_random_bits(&planner->random) % drainage->land_count];
        if (drainage->accumulation[cell] < 3 * vf_river_catchment(planner) ||
            planner->coast[cell] < 1.5f * cells)
            continue;
        const float height = 3.5f * fall_from(planner, cell, cells) + 0.015f * range;
        const vf_point at = vf_metres_of(planner, cell);
        if (height > 0.09f * range || height < 0.022f * range ||
            !is_clear(planner, at, planner->heights[cell] + height, dams, count))
            continue;
        raise_dam(planner, cell, cells * planner->terrain->cell_size, height);
        dams[count++] = at;
    }
}

// A mound on each of the caller's towns turns rivers aside. The ground itself does not get it.
static void route_around_towns(vf_planner *planner)
{
    float *heights = planner->scratch[1];
    memcpy(heights, planner->heights, planner->grid.count * sizeof *heights);
    const float radius = 1.5f * vf_town_radius(planner) + 2 * planner->terrain->cell_size;
    for (size_t i = 0; i < planner->options->town_site_count; i++) {
        const vf_point town = planner->options->town_sites[i].position;
        const vf_window around = vf_cells_around(planner, town, radius);
        for (uint32_t k = 0; k < around.width * around.height; k++) {
            const uint32_t cell = vf_cell_in(planner, around, k);
            const float inside = radius - vf_site_distance(town, vf_metres_of(planner, cell));
            if (inside > 0 && heights[cell] >= 0)
                heights[cell] += 2 * vf_exaggeration(planner) * inside;
        }
    }
    vf_route_flow(planner->grid, heights, vf_random_bits(&planner->random), planner->scratch[0],
                  &planner->drainage);
    vf_capture_streams(planner->grid, vf_river_catchment(planner) / 2, planner->labels[0],
                       &planner->drainage);
}

// Notes for each cell in a depression the cell where that spills. There it sums the depression's
// cells, and notes the deepest.
typedef struct depressions {
    uint32_t *spills, *deepest;
    float *sizes;
} depressions;

static void find_depressions(const vf_planner *planner, const depressions *found)
{
    const vf_drainage *drainage = &planner->drainage;
    const float *heights = planner->heights;
    for (uint32_t cell = 0; cell < planner->grid.count; cell++) {
        found->spills[cell] = VF_NO_CELL;
        found->deepest[cell] = cell;
        found->sizes[cell] = 0;
    }
    for (size_t i = 0; i < drainage->land_count; i++) {
        const uint32_t cell = drainage->order[i], receiver = drainage->receivers[cell];
        if (receiver == VF_NO_CELL) continue;
        const uint32_t spill =
            found->spills[receiver] == VF_NO_CELL ? receiver : found->spills[receiver];
        if (heights[cell] >= heights[spill]) continue;
        found->spills[cell] = spill;
        found->sizes[spill]++;
        if (heights[cell] < heights[found->deepest[spill]]) found->deepest[spill] = cell;
    }
}

static bool holds_lake(const vf_planner *planner, const depressions *found, uint32_t spill)
{
    const float depth = planner->heights[spill] - planner->heights[found->deepest[spill]];
    return found->sizes[spill] >= vf_greater(MIN_LAKE_SHARE * (float)planner->grid.count, 8) &&
           depth >= vf_land_height_range(planner) / 300;
}

static uint32_t spill_under_town(const vf_planner *planner, const depressions *found, size_t town)
{
    return found->spills[vf_cell_under(planner, planner->options->town_sites[town].position)];
}

// A heightmap's hollows are the caller's own, so a town does not take the place of their lakes.
static vf_status refuse_towns_in_hollows(vf_planner *planner, const depressions *found)
{
    const vf_terrain_options *options = planner->options;
    if (!options->heightmap.heights || options->has_flat_tops || options->town_site_count == 0)
        return VF_OK;
    vf_route_flow(planner->grid, planner->heights, 0, planner->scratch[0], &planner->drainage);
    find_depressions(planner, found);
    for (size_t i = 0; i < options->town_site_count; i++) {
        const uint32_t spill = spill_under_town(planner, found, i);
        const vf_point at = options->town_sites[i].position;
        if (spill != VF_NO_CELL && holds_lake(planner, found, spill))
            return VF_FAIL(planner->host, VF_ERROR_SITE,
                           "town %zu at (%g, %g) is in a lake: move it, or put land there", i, at.x,
                           at.y);
    }
    return VF_OK;
}

// A depression with no lake is filled level.
static vf_status add_lakes(vf_planner *planner, const depressions *found)
{
    vf_terrain *terrain = planner->terrain;
    for (uint32_t cell = 0; cell < planner->grid.count; cell++) {
        if (!holds_lake(planner, found, cell)) continue;
        const uint32_t deepest = found->deepest[cell];
        planner->lakes[deepest] = terrain->features.count;
        vf_terrain_feature *lake =
            vf_array_append(planner->host, &terrain->features, 1, sizeof *lake);
        if (!lake) return VF_ERROR_MEMORY;
        *lake = (vf_terrain_feature){.kind = VF_FEATURE_LAKE,
                                     .position = vf_metres_of(planner, deepest),
                                     .area = found->sizes[cell] * terrain->cell_size *
                                             terrain->cell_size,
                                     .level = planner->heights[cell] + planner->options->sea_level,
                                     .outlet = VF_NO_REGION};
    }
    for (uint32_t cell = 0; cell < planner->grid.count; cell++) {
        const uint32_t spill = found->spills[cell];
        if (spill == VF_NO_CELL) continue;
        planner->lakes[cell] = planner->lakes[found->deepest[spill]];
        if (planner->lakes[cell] == VF_NO_REGION) planner->heights[cell] = planner->heights[spill];
    }
    return VF_OK;
}

// Raises the rim around a lake's cell, and puts the lake's level on the squares near it.
static void hold_water(const vf_planner *planner, uint32_t cell, float level)
{
    const float size = planner->terrain->cell_size, above = level - planner->options->sea_level;
    const float freeboard = vf_lesser(vf_land_height_range(planner) / 2000, above / 2);
    planner->heights[cell] = vf_lesser(planner->heights[cell], above - freeboard);

    const vf_point centre = vf_metres_of(planner, cell);
    const vf_window rim = vf_cells_around(planner, centre, RIM_CELLS * size);
    for (uint32_t k = 0; k < rim.width * rim.height; k++) {
        const uint32_t next = vf_cell_in(planner, rim, k);
        if (planner->lakes[next] == VF_NO_REGION && planner->heights[next] >= 0)
            planner->heights[next] = vf_greater(planner->heights[next], above + freeboard);
    }
    const vf_window wet =
        vf_cells_around(planner, (vf_point){centre.x - size / 2, centre.y - size / 2}, 1.5f * size);
    for (uint32_t k = 0; k < wet.width * wet.height; k++) {
        const uint32_t next = vf_cell_in(planner, wet, k), other = planner->lakes[next];
        if (planner->heights[next] >= 0 && (other == VF_NO_REGION || other == planner->lakes[cell]))
            vf_plane_of(planner, VF_WATER)[next].second = level;
    }
}

vf_status vf_fill_depressions(vf_planner *planner)
{
    for (size_t i = 0; i < planner->grid.count; i++) planner->lakes[i] = VF_NO_REGION;
    const depressions found = {planner->labels[0], planner->labels[1], planner->scratch[0]};
    VF_TRY(refuse_towns_in_hollows(planner, &found));
    route_around_towns(planner);
    if (planner->options->has_flat_tops) return VF_OK;

    find_depressions(planner, &found);
    // A town's mound may dam its own valley, which must not flood the town.
    for (size_t i = 0; i < planner->options->town_site_count; i++) {
        const uint32_t spill = spill_under_town(planner, &found, i);
        if (spill != VF_NO_CELL) found.sizes[spill] = 0;
    }
    VF_TRY(add_lakes(planner, &found));
    const vf_terrain_feature *lakes = planner->terrain->features.buffer.data;
    for (uint32_t cell = 0; cell < planner->grid.count; cell++)
        if (planner->lakes[cell] != VF_NO_REGION)
            hold_water(planner, cell, lakes[planner->lakes[cell]].level);
    return VF_OK;
}
