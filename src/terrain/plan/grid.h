// The plan's grids, and filters on them. Row 0 is the southernmost.
#ifndef VF_TERRAIN_PLAN_GRID_H
#define VF_TERRAIN_PLAN_GRID_H

#include "diagram/distance.h"
#include "shared/plane.h"

#define VF_NO_CELL UINT32_MAX

typedef struct vf_lattice {
    uint32_t columns, rows, count;
} vf_lattice;

/// The cells around one: first the four at its sides, then the four at its corners.
typedef struct vf_neighbourhood {
    uint32_t cells[8]; ///< VF_NO_CELL beyond the edge.
} vf_neighbourhood;

static inline vf_neighbourhood vf_neighbourhood_of(vf_lattice grid, uint32_t cell)
{
    const uint32_t x = cell % grid.columns, up = grid.columns;
    const uint32_t west = x == 0 ? VF_NO_CELL : 0, east = x == up - 1 ? VF_NO_CELL : 0;
    const uint32_t south = cell < up ? VF_NO_CELL : 0;
    const uint32_t north = cell + up >= grid.count ? VF_NO_CELL : 0;
    return (vf_neighbourhood){{(cell - 1) | west, (cell + 1) | east, (cell - up) | south,
                               (cell + up) | north, (cell - up - 1) | south | west,
                               (cell - up + 1) | south | east, (cell + up - 1) | north | west,
                               (cell + up + 1) | north | east}};
}

/// The distance to the neighbour at this index.
static inline float vf_neighbour_distance(uint32_t index)
{
    return index < 4 ? 1 : 1.41421356f;
}

/// In cells from the grid's corner.
static inline vf_point vf_cell_centre(vf_lattice grid, uint32_t cell)
{
    const uint32_t x = cell % grid.columns, y = cell / grid.columns;
    return (vf_point){(float)x + 0.5f, (float)y + 0.5f};
}

static inline float vf_distance_to_edge(vf_lattice grid, vf_point position)
{
    return vf_lesser(vf_lesser(position.x, (float)grid.columns - position.x),
                     vf_lesser(position.y, (float)grid.rows - position.y));
}

/// A hash of a cell, from 0 up to 1, so that cells can be visited in any order.
static inline float vf_cell_random(uint32_t cell, uint32_t seed)
{
    uint32_t bits = cell * 0x9e3779b1u + seed;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (float)(bits >> 8) * 0x1p-24f;
}

static inline float vf_blend(float from, float to, float share)
{
    return from + share * (to - from);
}

static inline vf_point vf_between(vf_point from, vf_point to, float share)
{
    return (vf_point){vf_blend(from.x, to.x, share), vf_blend(from.y, to.y, share)};
}

/// Eases from 0 at `from` to 1 at `to`.
static inline float vf_smoothstep(float from, float to, float value)
{
    const float t = vf_clamped((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/// Two box blurs, which approximate a Gaussian that reaches twice the radius. `scratch` is as
/// large as the field.
void vf_blur(vf_lattice grid, float *field, uint32_t radius, float *scratch);

/// Interpolates a field at a place given in cells.
float vf_sample_bilinear(vf_lattice grid, const float *field, vf_point position);

/// The magnitude of a field's gradient at a cell, by central differences.
float vf_slope_at(vf_lattice grid, const float *field, uint32_t cell);

/// The value that a fraction `share` of the values exceed, from a histogram. They must be within
/// `limit` of 0.
float vf_upper_quantile(const float *values, size_t count, float share, float limit);

#endif
