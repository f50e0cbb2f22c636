// A map's cells, and the one conversion between world units and cells. A "position" is in cells
// from the map's origin, and so is a radius.
#ifndef VF_MAP_CELLS_H
#define VF_MAP_CELLS_H

#include "base/cell_rect.h"
#include "base/memory.h"
#include "base/vec2.h"
#include "shared/bits.h"
#include "shared/plane.h"

#include <voroflood/map.h>

typedef enum vf_compass {
    VF_EAST,
    VF_NORTH,
    VF_WEST,
    VF_SOUTH,
} vf_compass;

/// The walls as lines of bits, in the order in which they are met on going one way: rows for east
/// and west, and columns for north and south. So a search for a wall skips a word of cells at a
/// time. There is a line of walls to each side of the map, and a word of them at each end of a
/// line.
typedef struct vf_bit_lines {
    uint32_t *words; ///< The first of line 0 that is on the map.
    ptrdiff_t stride;
} vf_bit_lines;

typedef struct vf_map_cells {
    int32_t width, height;
    vf_cell_rect whole;
    vf_transform transform;
    vf_rect bounds;
    bool has_exact_edges;  ///< No edge needs rounding to be a float, so no point is moved onto one.
    vf_buffer costs;       ///< Floats, of the ground alone.
    vf_buffer bits;        ///< Of fixed walls and obstacles alike.
    vf_bit_lines lines[4]; ///< By vf_compass, in that buffer.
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

static inline uint32_t *vf_line_through(const vf_map_cells *cells, vf_cell_xy place, vf_compass way)
{
    return cells->lines[way].words + cells->lines[way].stride * (way % 2 ? place.x : place.y);
}

static inline int32_t vf_place_in_line(const vf_map_cells *cells, vf_cell_xy place, vf_compass way)
{
    const int32_t places[] = {place.x, place.y, cells->width - 1 - place.x,
                              cells->height - 1 - place.y};
    return places[way];
}

static inline bool vf_has_cell(const vf_map_cells *cells, int32_t x, int32_t y)
{
    return (uint32_t)x < (uint32_t)cells->width && (uint32_t)y < (uint32_t)cells->height;
}

/// The cell may be off the map, here and in the next two.
static inline bool vf_is_wall(const vf_map_cells *cells, int32_t x, int32_t y)
{
    return !vf_has_cell(cells, x, y) ||
           vf_bits_from(vf_line_through(cells, (vf_cell_xy){x, y}, VF_EAST), x) & 1;
}

/// How many open cells lie one way from a cell, itself included. It may stop counting past
/// `enough`.
static inline int32_t vf_open_run(const vf_map_cells *cells, int32_t x, int32_t y, vf_compass way,
                                  double enough)
{
    if (!vf_has_cell(cells, x, y)) return 0;
    const vf_cell_xy place = {x, y};
    return vf_run_of_zeros(vf_line_through(cells, place, way), vf_place_in_line(cells, place, way),
                           (int32_t)vf_min_double(enough, VF_MAX_MAP_SIDE));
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

/// Gives the cells memory of their own, in which all are walls.
vf_status vf_cells_reserve(const vf_host *host, vf_map_cells *cells);
void vf_cells_release(const vf_host *host, vf_map_cells *cells);

void vf_set_wall(vf_map_cells *cells, vf_cell_xy place, bool is_wall);

/// Copies the costs and the walls of a rectangle to cells of the same geometry.
void vf_copy_cells(vf_map_cells *to, const vf_map_cells *from, vf_cell_rect changed);

/// How far rounding can move a point of the map, in cells: 4 ulp of the largest coordinate.
double vf_rounding_slack(const vf_map_cells *cells);

vf_vec2 vf_snapped_position(const vf_map_cells *cells, vf_vec2 point);

/// A point's position. A coordinate within rounding of a cell's edge or middle is moved onto it.
static inline vf_vec2 vf_position_of(const vf_map_cells *cells, vf_point point)
{
    const vf_vec2 flushed = vf_to_vec2(vf_flushed_point(point));
    if (!cells->has_exact_edges) return vf_snapped_position(cells, flushed);
    const vf_vec2 offset = vf_vector_to(cells->transform.origin, flushed);
    return (vf_vec2){offset.x / cells->transform.scale, offset.y / cells->transform.scale};
}

/// The cells that share some area with the rectangle between two corners in the world.
vf_cell_rect vf_cells_under(const vf_map_cells *cells, vf_vec2 low, vf_vec2 high);

/// A clearance as a radius. It is the least distance that rounds to the clearance, so a gap of
/// exactly twice that stays open whatever the rounding of doubles.
double vf_radius_of(const vf_map_cells *cells, float clearance);

/// Finds an open cell that holds a position or touches it. Fails where a point does not fit.
bool vf_find_open_cell(const vf_map_cells *cells, vf_vec2 position, vf_cell_xy *place);

/// The distance from a position on the map to the nearest wall, or `limit` if that is less.
double vf_wall_distance(const vf_map_cells *cells, vf_vec2 position, double limit);

bool vf_fits(const vf_map_cells *cells, vf_vec2 position, double radius);

/// Whether a wall lies within this many cells of a cell along both axes.
bool vf_is_near_wall(const vf_map_cells *cells, vf_cell_xy place, int32_t margin);

#endif
