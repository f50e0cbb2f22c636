// The working state for planning a terrain, and the steps, each in the file of its name.
#ifndef VF_TERRAIN_PLAN_PLANNER_H
#define VF_TERRAIN_PLAN_PLANNER_H

#include "base/random.h"
#include "terrain/plan/grid.h"
#include "terrain/terrain.h"

#include <voroflood/adjacency.h>

/// Flow routing, on the plan's grid or a coarser one.
typedef struct vf_drainage {
    uint32_t *receivers; ///< The next cell downstream; VF_NO_CELL in the sea.
    uint32_t *order;     ///< The land's cells, each after its receiver.
    uint32_t land_count;
    float *accumulation; ///< How many cells drain through each.
    uint64_t *heap;      ///< Holds an item a cell.
} vf_drainage;

/// The graph of candidate road segments, whose nodes are also the candidates for towns.
typedef struct vf_road_graph {
    vf_adjacency adjacency; ///< Has no links over water.
    uint32_t *towns;        ///< Each town's node.
} vf_road_graph;

typedef struct vf_planner {
    vf_terrain *terrain;
    vf_context *context;
    const vf_host *host;
    const vf_terrain_options *options;
    vf_random random;
    struct vf_arena_block *arena;

    vf_terrain_region *regions;
    uint32_t region_count;
    vf_adjacency neighbours;

    vf_lattice grid;
    float side;          ///< The square root of the cell count, which scales the patterns.
    uint32_t *owners;    ///< Each cell's region.
    float *coast;        ///< Cells to the nearest coast; negative in the sea.
    float *uplift;       ///< How steeply the land rises, from 0 on plains to 1 in mountains.
    float *heights;      ///< Above the sea level.
    float *scratch[3];   ///< For any step to use.
    uint32_t *labels[2]; ///< For any step to use.
    vf_point *positions; ///< Where each cell samples noise.
    vf_point *noise;     ///< Two values a cell, within 1 of 0 and mostly within 0.3.
    vf_drainage drainage;
    vf_road_graph road_graph;
} vf_planner;

/// Runs all the steps below, in their order.
vf_status vf_plan_terrain(vf_terrain *terrain);

vf_status vf_plan_regions(vf_planner *planner);
vf_status vf_plan_landmass(vf_planner *planner);
vf_status vf_plan_relief(vf_planner *planner);
vf_status vf_plan_climate(vf_planner *planner);
vf_status vf_plan_features(vf_planner *planner);
vf_status vf_plan_rivers(vf_planner *planner);
vf_status vf_plan_towns(vf_planner *planner);
vf_status vf_plan_roads(vf_planner *planner);
vf_status vf_plan_lines(vf_planner *planner);
vf_status vf_plan_names(vf_planner *planner);

/// Allocates a zeroed array that lasts until planning ends, or returns NULL.
void *vf_planner_allocate(vf_planner *planner, size_t count, size_t element_size);

/// Fills `noise` with a new pattern. The wavelength is in cells.
vf_status vf_generate_noise(vf_planner *planner, float wavelength, uint32_t octaves);

/// Domain warping: puts `positions` at the cells' centres, moved by noise of up to `amplitude`
/// cells.
vf_status vf_warp_positions(vf_planner *planner, float amplitude, float wavelength);

/// Sets `coast` from a field that is negative in the sea.
vf_status vf_measure_coast(vf_planner *planner, const float *field);

/// Gives each cell its region's value, and blurs the result.
void vf_rasterize_region_values(const vf_planner *planner, const float *values, float *field);

/// Writes the adjacency of a diagram's sites, in the planner's arena.
vf_status vf_link_sites(vf_planner *planner, const vf_diagram *diagram, vf_adjacency *adjacency);

/// Finds the flow direction and accumulation of each cell whose height is not negative, filling
/// depressions. `levels` is scratch.
void vf_route_flow(vf_lattice grid, const float *heights, uint32_t seed, float *levels,
                   vf_drainage *drainage);

/// Fills `heights` with eroded land at an arbitrary scale, and with -2^-10 in the sea.
void vf_erode(vf_planner *planner);

/// Sets the height of the terrain's points from `first` on to that of the ground.
vf_status vf_drape_points(vf_planner *planner, size_t first);

/// Laplacian smoothing of a polyline, with its ends fixed.
void vf_smooth_line(vf_waypoint *points, size_t count, uint32_t passes);

static inline uint32_t vf_cell_under(const vf_planner *planner, vf_point metres)
{
    const float size = planner->terrain->cell_size;
    const uint32_t x = (uint32_t)vf_clamped(metres.x / size, 0, (float)(planner->grid.columns - 1));
    const uint32_t y = (uint32_t)vf_clamped(metres.y / size, 0, (float)(planner->grid.rows - 1));
    return y * planner->grid.columns + x;
}

/// A cell's centre, kept inside the world.
static inline vf_point vf_metres_of(const vf_planner *planner, uint32_t cell)
{
    const vf_point centre = vf_cell_centre(planner->grid, cell), extent = planner->options->extent;
    const float size = planner->terrain->cell_size;
    return (vf_point){vf_lesser(centre.x * size, extent.x), vf_lesser(centre.y * size, extent.y)};
}

static inline vf_rect vf_bounds_of(const vf_planner *planner)
{
    return (vf_rect){0, 0, planner->options->extent.x, planner->options->extent.y};
}

static inline vf_points vf_sites_in(const vf_planner *planner)
{
    return (vf_points){&planner->regions->site.x, planner->region_count, sizeof *planner->regions};
}

/// From the sea level to the greatest height.
static inline float vf_land_height_range(const vf_planner *planner)
{
    return planner->options->max_height - planner->options->sea_level;
}

/// The slope at a cell, on a scale where a mountainside is about 1 in a world of any size.
static inline float vf_steepness_at(const vf_planner *planner, uint32_t cell)
{
    return vf_slope_at(planner->grid, planner->heights, cell) * planner->side /
           (12 * vf_land_height_range(planner));
}

/// The caller's site for a region, or one with no constraints. Of equal sites only the first has
/// any ground; the others are recognised by having no neighbours.
static inline const vf_terrain_site *vf_site_constraints(const vf_planner *planner, size_t region)
{
    static const vf_terrain_site none = {.height = NAN, .biome = VF_BIOME_ANY};
    const uint32_t *starts = planner->neighbours.starts;
    const bool has_ground = region == 0 || starts[region + 1] > starts[region];
    return planner->options->site_count > 0 && has_ground ? &planner->options->sites[region]
                                                          : &none;
}

#endif
