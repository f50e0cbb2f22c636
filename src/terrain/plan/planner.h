// The working state for planning a terrain, and the steps, each in the file of its name.
#ifndef VF_TERRAIN_PLAN_PLANNER_H
#define VF_TERRAIN_PLAN_PLANNER_H

#include "base/random.h"
#include "terrain/plan/grid.h"
#include "terrain/terrain.h"

#include <voroflood/adjacency.h>

/// Flow routing, on the plan's grid or a coarser one.
typedef struct vf_drainage {
    uint32_t *receivers; ///< The next cell downstream; VF_NO_CELL in the sea, and off the edge.
    uint32_t *order;     ///< The land's cells, each after its receiver.
    uint32_t land_count;
    float *accumulation; ///< How many cells drain through each.
    uint64_t *heap;      ///< Holds an item a cell.
    bool has_open_edges; ///< Water also runs off the world.
} vf_drainage;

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
    float *sketch;       ///< The caller's heightmap, above the sea level; or NULL.
    uint32_t *lakes;     ///< The feature of a lake above the sea level, or VF_NO_REGION.
    float *fresh_water;  ///< Cells to the nearest river or such lake.
    float *scratch[3];   ///< For any step to use.
    uint32_t *labels[2]; ///< For any step to use.
    vf_point *positions; ///< Where each cell samples noise.
    vf_point *noise;     ///< Two values a cell, within 1 of 0 and mostly within 0.3.
    vf_drainage drainage;
} vf_planner;

/// Runs all the steps below, in their order.
vf_status vf_plan_terrain(vf_terrain *terrain);

vf_status vf_plan_regions(vf_planner *planner);
vf_status vf_plan_landmass(vf_planner *planner);
vf_status vf_plan_uplift(vf_planner *planner);
vf_status vf_plan_relief(vf_planner *planner);
vf_status vf_plan_climate(vf_planner *planner);
vf_status vf_plan_features(vf_planner *planner);
vf_status vf_plan_rivers(vf_planner *planner);
vf_status vf_plan_towns(vf_planner *planner);
vf_status vf_plan_roads(vf_planner *planner);
vf_status vf_plan_grading(vf_planner *planner);
vf_status vf_plan_realms(vf_planner *planner);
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

/// Interpolates one of the caller's pictures at `positions`. `read` gives a pixel's value.
void vf_resample_picture(const vf_planner *planner, vf_pixel_grid grid,
                         float (*read)(const vf_terrain_options *, size_t pixel), float *field);

/// Finds the flow direction and accumulation of each cell whose height is not negative, filling
/// depressions. `levels` is scratch.
void vf_route_flow(vf_lattice grid, const float *heights, uint32_t seed, float *levels,
                   vf_drainage *drainage);

/// Turns each stream of at least `catchment` cells into the largest one beside it that is lower, so
/// that streams do not cross, loop or run side by side. `ranks` is scratch.
void vf_capture_streams(vf_lattice grid, float catchment, uint32_t *ranks, vf_drainage *drainage);

/// Fills `heights` with eroded land, and with a little under 0 in the sea.
vf_status vf_erode(vf_planner *planner);

/// Blocks some valleys, so that they hold lakes.
void vf_dam_valleys(vf_planner *planner);

/// Routes the flow for good. Large depressions become lakes, and the rest are filled.
vf_status vf_fill_depressions(vf_planner *planner);

/// Sets the heights and depths of a river's points, and adds its strokes. Their heights come in as
/// the most that the water's may be. `source` and `mouth` are its levels, or NaN for the ground's.
vf_status vf_cut_river(vf_planner *planner, const vf_river *river, float source, float mouth);

/// Eases the ground around each town to its height, so that its level ground does not look stamped
/// in.
void vf_terrace_towns(const vf_planner *planner);

/// Samples the ground as it is so far into a new array in the planner's arena.
vf_status vf_measure_ground(vf_planner *planner, vf_points points, float **heights);

/// Laplacian smoothing of a polyline's positions and widths, with its ends fixed.
void vf_smooth_line(vf_waypoint *points, size_t count, uint32_t passes);

/// Adds a stroke between two points. `style` has its kind, reach, grade and levee.
vf_status vf_add_stroke(vf_planner *planner, const vf_waypoint *from, const vf_waypoint *to,
                        vf_stroke style);

/// Sorts all strokes into the bins, after which they show in the ground.
vf_status vf_bin_strokes(vf_planner *planner);

static inline vf_waypoint *vf_waypoints_of(const vf_planner *planner)
{
    return planner->terrain->points.buffer.data;
}

static inline vf_points vf_positions_of(const vf_waypoint *points, size_t count)
{
    return (vf_points){&points->position.x, count, sizeof *points};
}

static inline vf_pair *vf_plane_of(const vf_planner *planner, vf_plane plane)
{
    return (vf_pair *)planner->terrain->cells.buffer.data + (size_t)plane * planner->grid.count;
}

/// In metres, the side of a square as large as the world.
static inline float vf_world_size(const vf_planner *planner)
{
    return planner->side * planner->terrain->cell_size;
}

/// A cart's width or two, unless the world is too small for that or too large to show it.
static inline float vf_road_width(const vf_planner *planner)
{
    const float world = vf_world_size(planner);
    return vf_clamped(vf_clamped(world / 2560, 3, 8), world / 16384, world / 256);
}

/// The spacing of the lattice that roads are routed on, in metres.
static inline float vf_road_step(const vf_planner *planner)
{
    return vf_greater(vf_greater(planner->terrain->cell_size, vf_world_size(planner) / 512),
                      3 * vf_road_width(planner));
}

/// The spacing of a road's points, before it is smoothed.
static inline float vf_road_spacing(const vf_planner *planner)
{
    const float step = vf_road_step(planner);
    return vf_clamped(vf_road_width(planner), step / 8, step / 3);
}

static inline float vf_town_radius(const vf_planner *planner)
{
    return vf_greater(vf_world_size(planner) / 512, 3 * vf_road_width(planner));
}

/// The cells from which a river drains.
static inline float vf_river_catchment(const vf_planner *planner)
{
    return vf_greater(4e-4f * (float)planner->grid.count, 12);
}

static inline uint32_t vf_cell_under(const vf_planner *planner, vf_point metres)
{
    const float size = planner->terrain->cell_size;
    const uint32_t x = (uint32_t)vf_clamped(metres.x / size, 0, (float)(planner->grid.columns - 1));
    const uint32_t y = (uint32_t)vf_clamped(metres.y / size, 0, (float)(planner->grid.rows - 1));
    return y * planner->grid.columns + x;
}

/// The cells under a square around a point.
static inline vf_window vf_cells_around(const vf_planner *planner, vf_point at, float radius)
{
    const uint32_t columns = planner->grid.columns;
    const uint32_t low = vf_cell_under(planner, (vf_point){at.x - radius, at.y - radius});
    const uint32_t high = vf_cell_under(planner, (vf_point){at.x + radius, at.y + radius});
    return (vf_window){low % columns, low / columns, high % columns - low % columns + 1,
                       high / columns - low / columns + 1};
}

/// A window's cells in turn, for `i` up to its area.
static inline uint32_t vf_cell_in(const vf_planner *planner, vf_window window, uint32_t i)
{
    return (window.y + i / window.width) * planner->grid.columns + window.x + i % window.width;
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

/// How many times as high as is natural the world is.
static inline float vf_exaggeration(const vf_planner *planner)
{
    return vf_land_height_range(planner) / vf_natural_relief(planner->options);
}

/// The slope at a cell, on a scale where a mountainside is about 1 in a world of any size.
static inline float vf_steepness_at(const vf_planner *planner, uint32_t cell)
{
    return vf_slope_at(planner->grid, planner->heights, cell) /
           (0.5f * planner->terrain->cell_size * vf_exaggeration(planner));
}

/// The caller's site for a region, or one with no constraints. Of equal sites only the first has
/// any ground; the others are recognised by having no neighbours.
static inline vf_terrain_site vf_site_constraints(const vf_planner *planner, size_t region)
{
    const vf_terrain_site none = {.height = NAN, .biome = VF_BIOME_ANY};
    const uint32_t *starts = planner->neighbours.starts;
    const bool has_ground = region == 0 || starts[region + 1] > starts[region];
    return planner->options->site_count > 0 && has_ground ? planner->options->sites[region] : none;
}

#endif
