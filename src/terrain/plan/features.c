// Finds oceans, lakes at the sea level, islands and mountain ranges, by connected-component
// labelling.
#include "terrain/plan/planner.h"

#include <voroflood/shapes.h>

// A feature has at least this share of the cells. Anything smaller is a rock or a pond.
#define MIN_SHARE 4e-5f
#define MIN_RANGE_SHARE 1e-3f

#define UNSEEN (VF_NO_REGION - 1)

typedef struct labelling {
    const float *depths; ///< The signed distance to the component's outline.
    uint32_t *labels, *queue;
} labelling;

typedef struct component {
    uint32_t cell_count, innermost;
    bool reaches_edge;
} component;

// How well a map label would fit at a cell. An island's label avoids mountains, which get their
// own.
static float label_score(const vf_planner *planner, const labelling *found, uint32_t cell)
{
    const float to_edge = vf_distance_to_edge(planner->grid, vf_cell_centre(planner->grid, cell));
    const float depth = found->depths[cell];
    const float altitude = depth > 0 ? planner->heights[cell] / vf_land_height_range(planner) : 0;
    const float score = vf_lesser(fabsf(depth), to_edge);
    return score > 2 ? 2 + score / (1 + 30 * altitude) : score;
}

// Breadth-first flood fill, which leaves the component's cells in the queue.
static component flood_fill(const vf_planner *planner, const labelling *found, uint32_t first)
{
    const vf_lattice grid = planner->grid;
    const bool side = found->depths[first] < 0;
    component made = {.cell_count = 1, .innermost = first};
    float best_score = 0;
    found->queue[0] = first;
    found->labels[first] = VF_NO_REGION;
    for (uint32_t done = 0; done < made.cell_count; done++) {
        const uint32_t cell = found->queue[done];
        const float score = label_score(planner, found, cell);
        if (score > best_score) {
            best_score = score;
            made.innermost = cell;
        }
        const vf_neighbourhood adjacent = vf_neighbourhood_of(grid, cell);
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t next = adjacent.cells[i];
            made.reaches_edge |= next == VF_NO_CELL;
            if (next == VF_NO_CELL || found->labels[next] != UNSEEN ||
                (found->depths[next] < 0) != side)
                continue;
            found->labels[next] = VF_NO_REGION;
            found->queue[made.cell_count++] = next;
        }
    }
    return made;
}

static vf_status label_components(vf_planner *planner, const labelling *found, bool are_ranges)
{
    const vf_lattice grid = planner->grid;
    vf_terrain *terrain = planner->terrain;
    const float least = (float)grid.count * (are_ranges ? MIN_RANGE_SHARE : MIN_SHARE);
    for (size_t i = 0; i < grid.count; i++)
        found->labels[i] = are_ranges && found->depths[i] >= 0 ? VF_NO_REGION : UNSEEN;

    for (uint32_t cell = 0; cell < grid.count; cell++) {
        if (found->labels[cell] != UNSEEN) continue;
        const component made = flood_fill(planner, found, cell);
        if ((float)made.cell_count < vf_greater(least, 6)) continue;
        for (size_t i = 0; i < made.cell_count; i++)
            found->labels[found->queue[i]] = terrain->features.count;

        vf_terrain_feature *feature =
            vf_array_append(planner->host, &terrain->features, 1, sizeof *feature);
        if (!feature) return VF_ERROR_MEMORY;
        const vf_feature_kind water = made.reaches_edge ? VF_FEATURE_OCEAN : VF_FEATURE_LAKE;
        feature->kind = are_ranges                ? VF_FEATURE_RANGE
                        : found->depths[cell] < 0 ? water
                                                  : VF_FEATURE_ISLAND;
        feature->position = vf_metres_of(planner, made.innermost);
        feature->level = planner->options->sea_level;
        feature->outlet = VF_NO_REGION;
        feature->area = (float)made.cell_count * terrain->cell_size * terrain->cell_size;
    }
    return VF_OK;
}

// A range takes in the valleys between its peaks.
static vf_status measure_ranges(vf_planner *planner, uint32_t *painted, float *depths)
{
    const vf_lattice grid = planner->grid;
    const float level = planner->options->mountain_level - planner->options->sea_level;
    for (size_t i = 0; i < grid.count; i++) depths[i] = planner->heights[i] >= level ? 1.0f : 0.0f;
    vf_blur(grid, depths, (uint32_t)(planner->side / 128), planner->scratch[2]);
    for (size_t i = 0; i < grid.count; i++)
        painted[i] = depths[i] > 0.3f && planner->heights[i] >= 0 ? 0 : VF_NO_REGION;
    const vf_region_raster raster = {.regions = painted,
                                     .grid = {.width = grid.columns, .height = grid.rows}};
    return vf_regions_signed_distances(planner->context, &raster, depths);
}

// At the shore, a site can be on land in a cell of water, or the other way round.
static uint32_t feature_of(const vf_planner *planner, const vf_terrain_region *region,
                           const uint32_t *labels)
{
    const bool is_sea = region->height < planner->options->sea_level;
    const uint32_t cell = vf_cell_under(planner, region->site);
    if (planner->lakes[cell] != VF_NO_REGION) return planner->lakes[cell];
    if ((planner->coast[cell] < 0) == is_sea) return labels[cell];
    const vf_neighbourhood adjacent = vf_neighbourhood_of(planner->grid, cell);
    for (size_t i = 0; i < 8; i++)
        if (adjacent.cells[i] != VF_NO_CELL && (planner->coast[adjacent.cells[i]] < 0) == is_sea)
            return labels[adjacent.cells[i]];
    return VF_NO_REGION;
}

vf_status vf_plan_features(vf_planner *planner)
{
    labelling found = {planner->coast, planner->labels[0], planner->labels[1]};
    VF_TRY(label_components(planner, &found, false));
    for (size_t id = 0; id < planner->region_count; id++)
        planner->regions[id].feature = feature_of(planner, &planner->regions[id], found.labels);

    VF_TRY(measure_ranges(planner, found.labels, planner->scratch[0]));
    found.depths = planner->scratch[0];
    VF_TRY(label_components(planner, &found, true));
    for (size_t id = 0; id < planner->region_count; id++)
        planner->regions[id].range =
            found.labels[vf_cell_under(planner, planner->regions[id].site)];
    return VF_OK;
}
