// Places the caller's towns, and then others on the best ground that is left.
#include "terrain/plan/planner.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "terrain/tile.h"

#define TOWNS_IN_ALL_LAND 64

// A world narrower than this many metres has fewer towns.
#define FULLY_SETTLED_SIZE 8192

// One in this many cells is a candidate.
#define CELLS_PER_CANDIDATE 6

// People want level, low ground by the sea, a lake or a river.
static float town_penalty(vf_planner *planner, uint32_t cell, float steepness, float water)
{
    const float jitter = vf_random_fraction(&planner->random);
    const float harbour = 1 - vf_smoothstep(0.006f, 0.016f, planner->coast[cell] / planner->side);
    const float river = 1 - vf_smoothstep(0.005f, 0.015f, water / planner->side);
    return 2 + 5 * steepness + planner->heights[cell] / vf_land_height_range(planner) +
           0.4f * jitter - 0.35f * harbour - 0.6f * river;
}

static void rank_cells(vf_planner *planner, vf_heap *heap)
{
    const vf_lattice grid = planner->grid;
    const float radius = vf_town_radius(planner) / planner->terrain->cell_size;
    const float *water = planner->fresh_water;
    float *steepness = planner->scratch[1];
    for (uint32_t i = 0; i < grid.count; i++) steepness[i] = vf_steepness_at(planner, i);
    vf_blur(grid, steepness, (uint32_t)radius, planner->scratch[2]);

    const float margin = 1.5f * radius + 1.5f;
    for (uint32_t cell = 0; cell < grid.count; cell++) {
        if (planner->coast[cell] < margin || water[cell] < margin ||
            vf_distance_to_edge(grid, vf_cell_centre(grid, cell)) < margin ||
            vf_random_bits(&planner->random) % CELLS_PER_CANDIDATE != 0)
            continue;
        const float penalty = town_penalty(planner, cell, steepness[cell], water[cell]);
        vf_heap_push(heap, vf_heap_item(vf_float_bits(penalty), cell));
    }
}

static bool is_far_from_towns(const vf_array *towns, vf_point position, float spacing)
{
    const vf_town *others = towns->buffer.data;
    for (size_t i = 0; i < towns->count; i++)
        if (vf_site_distance(others[i].position, position) < spacing) return false;
    return true;
}

static vf_status add_town(vf_planner *planner, vf_point position)
{
    vf_town *town = vf_array_append(planner->host, &planner->terrain->towns, 1, sizeof *town);
    if (!town) return VF_ERROR_MEMORY;
    town->position = position;
    town->radius = vf_town_radius(planner);
    return vf_terrain_sample(
        planner->terrain, (vf_points){&position.x, 1, 0},
        &(vf_terrain_layers){.heights = &town->height, .regions = &town->region});
}

static vf_status add_own_towns(vf_planner *planner)
{
    for (size_t i = 0; i < planner->options->town_site_count; i++) {
        const vf_point at = vf_canonical_point(planner->options->town_sites[i].position);
        VF_TRY(add_town(planner, at));
        const float height = ((const vf_town *)planner->terrain->towns.buffer.data)[i].height;
        if (height < planner->options->sea_level)
            return VF_FAIL(planner->host, VF_ERROR_SITE,
                           "town %zu at (%g, %g) is in the sea: move it, or put land there", i,
                           at.x, at.y);
    }
    return VF_OK;
}

static vf_status add_other_towns(vf_planner *planner)
{
    vf_terrain *terrain = planner->terrain;
    const float land_cells = (float)planner->drainage.land_count;
    const float most =
        TOWNS_IN_ALL_LAND * vf_lesser(vf_world_size(planner) / FULLY_SETTLED_SIZE, 1);
    const size_t wanted = planner->options->town_count == VF_SOME_TOWNS
                              ? (size_t)ceilf(most * land_cells / (float)planner->grid.count)
                              : planner->options->town_count;
    if (terrain->towns.count >= wanted) return VF_OK;

    vf_heap heap = {planner->drainage.heap, 0};
    rank_cells(planner, &heap);
    const float spacing = vf_greater(0.7f * terrain->cell_size * sqrtf(land_cells / (float)wanted),
                                     3 * vf_town_radius(planner));
    while (heap.count > 0 && terrain->towns.count < wanted) {
        const vf_point position = vf_metres_of(planner, vf_item_index(vf_heap_pop(&heap)));
        if (is_far_from_towns(&terrain->towns, position, spacing))
            VF_TRY(add_town(planner, position));
    }
    return VF_OK;
}

static void terrace(const vf_planner *planner, const vf_town *town)
{
    const float radius = 3.5f * town->radius, above = town->height - planner->options->sea_level;
    const vf_window around = vf_cells_around(planner, town->position, radius);
    for (uint32_t k = 0; k < around.width * around.height; k++) {
        const uint32_t cell = vf_cell_in(planner, around, k);
        const float distance = vf_site_distance(town->position, vf_metres_of(planner, cell));
        const float pull =
            (1 - vf_smoothstep(0.8f * town->radius, radius, distance)) *
            vf_smoothstep(1, 4, vf_lesser(planner->fresh_water[cell], planner->coast[cell]));
        vf_pair *relief = &vf_plane_of(planner, VF_RELIEF)[cell];
        planner->heights[cell] = vf_blend(planner->heights[cell], above, pull);
        *relief = (vf_pair){planner->heights[cell], relief->second * (1 - pull)};
    }
}

void vf_terrace_towns(const vf_planner *planner)
{
    const vf_town *towns = planner->terrain->towns.buffer.data;
    for (size_t i = 0; i < planner->terrain->towns.count; i++) terrace(planner, &towns[i]);
}

vf_status vf_plan_towns(vf_planner *planner)
{
    VF_TRY(add_own_towns(planner));
    VF_TRY(add_other_towns(planner));
    vf_terrace_towns(planner);
    return VF_OK;
}
