// A map's cells, and the one conversion between world units and cells. A "position" is in cells
// from the map's origin, and so is a radius.
#ifndef VF_MAP_CELLS_H
#define VF_MAP_CELLS_H

#include "base/cell_rect.h"
#include "base/memory.h"
#include "base/vec2.h"
#include "shared/plane.h"

#include <voroflood/map.h>

typedef enum vf_compass {
    VF_EAST,
    VF_NORTH,
    VF_WEST,
    VF_SOUTH,
} vf_compass;

/// A longer run is stored as this. It is more than any radius of a flood.
#define VF_LONGEST_RUN 127

/// How many open cells lie in each vf_compass direction, from one cell on. All are 0 for a wall.
/// With these, a search for walls reads one cell of each row or column.
typedef struct vf_open_runs {
    uint8_t towards[4];
} vf_open_runs;

typedef struct vf_map_cells {
    int32_t width, height;
    vf_cell_rect whole;
    vf_transform transform;
    vf_rect bounds;
    bool has_exact_edges; ///< No edge needs rounding to be a float, so no point is moved onto one.
    vf_buffer costs;      ///< Floats, of the ground alone.
    vf_buffer runs;       ///< vf_open_runs, between fixed walls and obstacles alike.
} vf_map_cells;

static inline size_t vf_cell_count(const vf_map_cells *cells)
{
    return (size_t)cells->width * (size_t)cells->height;
}

static inline uint32_t vf_cell_index(const vf_map_cells *cells, vf_cell_xy place)
{
    return (uint32_t)(place.y * cells->width + place.x);
}

static inline vf_cell_xy vf_cell_place(const vf_map_cells *cells, uint32_t index)
{
    const uint32_t width = (uint32_t)cells->width;
    return (vf_cell_xy){(int32_t)(index % width), (int32_t)(index / width)};
}

static inline vf_vec2 vf_cell_centre(vf_cell_xy place)
{
    return (vf_vec2){place.x + 0.5, place.y + 0.5};
}

/// The part of the map that is within `margin` of a rectangle.
static inline vf_cell_rect vf_around(const vf_map_cells *cells, vf_cell_rect rect, int32_t margin)
{
    return vf_cell_rect_intersection(vf_cell_rect_grow(rect, margin), cells->whole);
}

static inline float *vf_cost_at(const vf_map_cells *cells, vf_cell_xy place)
{
    return (float *)cells->costs.data + vf_cell_index(cells, place);
}

/// The cell may be off the map, here and in the next two.
static inline vf_open_runs vf_runs_at(const vf_map_cells *cells, int32_t x, int32_t y)
{
    if ((uint32_t)x >= (uint32_t)cells->width || (uint32_t)y >= (uint32_t)cells->height)
        return (vf_open_runs){{0}};
    return ((const vf_open_runs *)cells->runs.data)[y * cells->width + x];
}

static inline bool vf_is_wall(const vf_map_cells *cells, int32_t x, int32_t y)
{
    return vf_runs_at(cells, x, y).towards[VF_EAST] == 0;
}

/// Whether two walls touch at a lattice point by their corners alone.
static inline bool vf_is_pinch_point(const vf_map_cells *cells, int32_t x, int32_t y)
{
    const bool is_wall = vf_is_wall(cells, x, y);
    return vf_is_wall(cells, x - 1, y - 1) == is_wall && vf_is_wall(cells, x - 1, y) != is_wall &&
           vf_is_wall(cells, x, y - 1) != is_wall;
}

/// False for NaN too.
static inline bool vf_is_on_map(const vf_map_cells *cells, vf_vec2 position)
{
    return position.x >= 0 && position.x <= cells->width && position.y >= 0 &&
           position.y <= cells->height;
}

/// The cell that holds a position on the map. An edge belongs to the later cell.
static inline vf_cell_xy vf_cell_holding(const vf_map_cells *cells, vf_vec2 position)
{
    return (vf_cell_xy){vf_min_int((int32_t)position.x, cells->width - 1),
                        vf_min_int((int32_t)position.y, cells->height - 1)};
}

/// Sets up the geometry of checked options, and allocates nothing.
vf_map_cells vf_cells_for(const vf_map_options *options);
vf_status vf_cells_reserve(const vf_host *host, vf_map_cells *cells);
void vf_cells_release(const vf_host *host, vf_map_cells *cells);

/// Makes cells walls or open. vf_update_runs must follow before anything else reads them.
static inline void vf_mark_wall(vf_map_cells *cells, vf_cell_xy place, bool is_wall)
{
    ((vf_open_runs *)cells->runs.data)[vf_cell_index(cells, place)] =
        (vf_open_runs){{!is_wall, !is_wall, !is_wall, !is_wall}};
}

void vf_update_runs(vf_map_cells *cells, vf_cell_rect changed);

/// Copies all that an edit of a rectangle has altered, to cells of the same geometry.
void vf_copy_cells(vf_map_cells *to, const vf_map_cells *from, vf_cell_rect changed);

/// How far rounding can move a point of the map, in cells: 4 ulp of the largest coordinate.
double vf_rounding_slack(const vf_map_cells *cells);

/// A point's position. A coordinate within rounding of a cell's edge or middle is moved onto it.
vf_vec2 vf_position_of(const vf_map_cells *cells, vf_point point);

/// The cells that share some area with the rectangle between two corners in the world.
vf_cell_rect vf_cells_under(const vf_map_cells *cells, vf_vec2 low, vf_vec2 high);

/// A clearance as a radius. It is the least distance that rounds to the clearance, and so is
/// never exactly half of a gap.
double vf_radius_of(const vf_map_cells *cells, float clearance);

/// Finds an open cell that holds a position or touches it. Fails where a point does not fit.
bool vf_find_open_cell(const vf_map_cells *cells, vf_vec2 position, vf_cell_xy *place);

/// The distance from a position on the map to the nearest wall, or `limit` if that is less.
double vf_wall_distance(const vf_map_cells *cells, vf_vec2 position, double limit);

bool vf_fits(const vf_map_cells *cells, vf_vec2 position, double radius);

/// Whether a wall lies within this many cells of a cell along both axes.
bool vf_is_near_wall(const vf_map_cells *cells, vf_cell_xy place, int32_t margin);

#endif
