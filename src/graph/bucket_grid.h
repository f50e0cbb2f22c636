// A uniform grid of buckets for points. Points outside the bounds go to the nearest bucket.
#ifndef VF_GRAPH_BUCKET_GRID_H
#define VF_GRAPH_BUCKET_GRID_H

#include "shared/floats.h"

#include <voroflood/types.h>

#include <math.h>

typedef struct vf_bucket_grid {
    vf_point origin;
    uint32_t columns, rows;
    double columns_per_unit, rows_per_unit;
} vf_bucket_grid;

static inline double vf_width(vf_rect rect)
{
    return (double)rect.max_x - rect.min_x;
}

static inline double vf_height(vf_rect rect)
{
    return (double)rect.max_y - rect.min_y;
}

/// Truncates a number, clamped from `low` to `high`.
static inline uint32_t vf_clamp_to_uint(double number, uint32_t low, uint32_t high)
{
    const double at_least_low = number > low ? number : low;
    return (uint32_t)(at_least_low < high ? at_least_low : high);
}

/// A grid of roughly square buckets: at most `most`, and more than half as many.
static inline vf_bucket_grid vf_bucket_grid_over(vf_rect bounds, size_t most)
{
    const double width = vf_width(bounds), height = vf_height(bounds);
    const uint32_t rows = vf_clamp_to_uint(sqrt((double)most * height / width), 1, (uint32_t)most);
    const uint32_t columns = (uint32_t)most / rows;
    return (vf_bucket_grid){
        {bounds.min_x, bounds.min_y}, columns, rows, columns / width, rows / height};
}

static inline size_t vf_bucket_count(vf_bucket_grid grid)
{
    return (size_t)grid.columns * grid.rows;
}

static inline uint32_t vf_bucket_column(vf_bucket_grid grid, double x)
{
    return vf_clamp_to_uint((x - grid.origin.x) * grid.columns_per_unit, 0, grid.columns - 1);
}

static inline uint32_t vf_bucket_row(vf_bucket_grid grid, double y)
{
    return vf_clamp_to_uint((y - grid.origin.y) * grid.rows_per_unit, 0, grid.rows - 1);
}

static inline size_t vf_bucket_of(vf_bucket_grid grid, vf_point point)
{
    return (size_t)vf_bucket_row(grid, point.y) * grid.columns + vf_bucket_column(grid, point.x);
}

#endif
