// A terrain while it is planned, and the steps that plan it. Each has a file of its name.
#ifndef VF_TERRAIN_PLAN_DRAFT_H
#define VF_TERRAIN_PLAN_DRAFT_H

#include "base/random.h"
#include "terrain/plan/grid.h"
#include "terrain/terrain.h"

#include <voroflood/adjacency.h>

/// Where water goes, on a grid as fine as the plan's or coarser.
typedef struct vf_drainage {
    uint32_t *receivers; ///< The next cell downstream; VF_NO_CELL in the sea.
    uint32_t *order;     ///< The land's cells, each after its receiver.
    uint32_t land_count;
    float *flows;   ///< How many cells drain through each.
    uint64_t *heap; ///< Room for an item a cell.
} vf_drainage;

/// The fine graph that towns lie on and roads follow.
typedef struct vf_trails {
    vf_adjacency adjacency; ///< Has no links over water.
    uint32_t *towns;        ///< Each town's node.
} vf_trails;

typedef struct vf_draft {
    vf_terrain *terrain;
    vf_context *context;
    const vf_host *host;
    const vf_terrain_options *options;
    vf_random random;
    struct vf_loan *loans;

    vf_terrain_region *regions;
    uint32_t region_count;
    vf_adjacency neighbours;

    vf_lattice grid;
    float side;          ///< The root of the number of cells, which patterns are scaled by.
    uint32_t *owners;    ///< Each cell's region.
    float *coast;        ///< Cells to the nearest coast; negative in the sea.
    float *lift;         ///< How steeply the land rises, from 0 on plains to 1 in mountains.
    float *heights;      ///< Above the sea level.
    float *spares[3];    ///< For any step to use.
    uint32_t *labels[2]; ///< Likewise.
    vf_point *places;    ///< Where noise is drawn for each cell.
    vf_point *noise;     ///< Two values a cell, within 1 of 0 and mostly within 0.3.
    vf_drainage drainage;
    vf_trails trails;
} vf_draft;

/// Runs all the steps below, in their order.
vf_status vf_plan_terrain(vf_terrain *terrain);

vf_status vf_plan_regions(vf_draft *draft);
vf_status vf_plan_landmass(vf_draft *draft);
vf_status vf_plan_relief(vf_draft *draft);
vf_status vf_plan_climate(vf_draft *draft);
vf_status vf_plan_features(vf_draft *draft);
vf_status vf_plan_rivers(vf_draft *draft);
vf_status vf_plan_towns(vf_draft *draft);
vf_status vf_plan_roads(vf_draft *draft);
vf_status vf_plan_lines(vf_draft *draft);
vf_status vf_plan_names(vf_draft *draft);

/// A zeroed array that lasts as long as the draft, or else NULL.
void *vf_draft_array(vf_draft *draft, size_t count, size_t element_size);

/// Fills `noise` with a new pattern. The wavelength is in cells.
vf_status vf_draw_noise(vf_draft *draft, float wavelength, uint32_t octaves);

/// Puts `places` at the cells' centres, and then moves them by noise up to `amplitude` cells.
vf_status vf_bend_places(vf_draft *draft, float amplitude, float wavelength);

/// Sets `coast` from a field that is negative in the sea.
vf_status vf_measure_coast(vf_draft *draft, const float *field);

/// Gives each cell its region's value, and blurs the borders away.
void vf_spread(const vf_draft *draft, const float *values, float *field);

/// Links sites that are neighbours, in arrays of the draft's.
vf_status vf_link_sites(vf_draft *draft, const vf_diagram *diagram, vf_adjacency *adjacency);

/// Finds where water goes from each cell that is not below 0. It spills out of hollows. `levels`
/// is spare memory.
void vf_drain(vf_lattice grid, const float *heights, uint32_t seed, float *levels,
              vf_drainage *drainage);

/// Fills `heights` with eroded land, to no scale, and with -2^-10 in the sea.
void vf_erode(vf_draft *draft);

/// Sets the height of the terrain's points from `first` on to that of the ground.
vf_status vf_ground_points(vf_draft *draft, size_t first);

/// Rounds the corners of a line, whose ends stay.
void vf_smooth_line(vf_waypoint *points, size_t count, uint32_t passes);

static inline uint32_t vf_cell_under(const vf_draft *draft, vf_point metres)
{
    const float size = draft->terrain->cell_size;
    const uint32_t x = (uint32_t)vf_clamped(metres.x / size, 0, (float)(draft->grid.columns - 1));
    const uint32_t y = (uint32_t)vf_clamped(metres.y / size, 0, (float)(draft->grid.rows - 1));
    return y * draft->grid.columns + x;
}

/// A cell's centre, kept inside the world.
static inline vf_point vf_metres_of(const vf_draft *draft, uint32_t cell)
{
    const vf_point centre = vf_cell_centre(draft->grid, cell), extent = draft->options->extent;
    const float size = draft->terrain->cell_size;
    return (vf_point){vf_lesser(centre.x * size, extent.x), vf_lesser(centre.y * size, extent.y)};
}

static inline vf_rect vf_bounds_of(const vf_draft *draft)
{
    return (vf_rect){0, 0, draft->options->extent.x, draft->options->extent.y};
}

static inline vf_points vf_sites_in(const vf_draft *draft)
{
    return (vf_points){&draft->regions->site.x, draft->region_count, sizeof *draft->regions};
}

/// From the sea level to the greatest height.
static inline float vf_headroom(const vf_draft *draft)
{
    return draft->options->max_height - draft->options->sea_level;
}

/// The slope at a cell, on a scale where a mountainside is about 1 in a world of any size.
static inline float vf_steepness_at(const vf_draft *draft, uint32_t cell)
{
    return vf_slope_at(draft->grid, draft->heights, cell) * draft->side / (12 * vf_headroom(draft));
}

/// The caller's site for a region, or one that leaves everything open. Of equal sites only the
/// first has any ground to shape, and the others are known by having no neighbours.
static inline const vf_terrain_site *vf_wishes_for(const vf_draft *draft, size_t region)
{
    static const vf_terrain_site none = {.height = NAN, .biome = VF_BIOME_ANY};
    const uint32_t *starts = draft->neighbours.starts;
    const bool has_ground = region == 0 || starts[region + 1] > starts[region];
    return draft->options->site_count > 0 && has_ground ? &draft->options->sites[region] : &none;
}

#endif
