// Finding the cells of a lookup grid that points are in.
#ifndef VF_SHARED_GRID_H
#define VF_SHARED_GRID_H

#include "shared/grids.h"
#include "shared/lanes.h"

typedef struct vf_grid_places {
    vf_uints x, y; ///< In units from the grid's origin.
    vf_uints cell; ///< Row by row, and one past the last for a point outside the grid.
} vf_grid_places;

VF_INLINE vf_uints vf_grid_units(vf_floats coordinates, float scale, int32_t origin)
{
    // A grid lies well within 2^30 units of 0. Points before its origin wrap round to beyond it.
    const vf_uints units = vf_floor_to_ints(vf_limit(vf_scale(coordinates, scale), 0x1p30f));
    return vf_add_uints(units, vf_splat_uint((uint32_t)-origin));
}

VF_INLINE vf_grid_places vf_grid_places_of(const vf_grid *grid, vf_point_lanes points)
{
    const vf_uints x = vf_grid_units(points.x, grid->scale, grid->origin_x);
    const vf_uints y = vf_grid_units(points.y, grid->scale, grid->origin_y);
    const vf_uints columns = vf_splat_uint(grid->columns), rows = vf_splat_uint(grid->rows);
    const vf_uints column = vf_min_uints(vf_shift_right(x, grid->cell_bits), columns);
    const vf_uints row = vf_min_uints(vf_shift_right(y, grid->cell_bits), rows);

    const vf_uints is_outside = vf_or(vf_equal_uints(column, columns), vf_equal_uints(row, rows));
    return (vf_grid_places){x, y,
                            vf_select_uints(is_outside, vf_splat_uint(grid->columns * grid->rows),
                                            vf_add_uints(vf_mul_uints(row, columns), column))};
}

#endif
