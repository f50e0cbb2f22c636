// A grid over some bounds, in which to keep points. Those outside go to the nearest bucket.
#ifndef VF_GRAPH_BUCKETS_H
#define VF_GRAPH_BUCKETS_H

#include <voroflood/types.h>

#include <math.h>

typedef struct vf_buckets {
    vf_point origin;
    uint32_t columns, rows;
    double columns_per_unit, rows_per_unit;
} vf_buckets;

static inline double vf_width(vf_rect rect)
{
    return (double)rect.max_x - rect.min_x;
}

static inline double vf_height(vf_rect rect)
{
    return (double)rect.max_y - rect.min_y;
}

/// The whole part of a number, kept from `low` to `high`.
static inline uint32_t vf_whole_between(double number, uint32_t low, uint32_t high)
{
    const double at_least_low = number > low ? number : low;
    return (uint32_t)(at_least_low < high ? at_least_low : high);
}

/// Buckets that are about square, and at most `most` of them but over half as many.
static inline vf_buckets vf_buckets_over(vf_rect bounds, size_t most)
{
    const double width = vf_width(bounds), height = vf_height(bounds);
    const uint32_t rows = vf_whole_between(sqrt((double)most * height / width), 1, (uint32_t)most);
    const uint32_t columns = (uint32_t)most / rows;
    return (vf_buckets){
        {bounds.min_x, bounds.min_y}, columns, rows, columns / width, rows / height};
}

static inline size_t vf_bucket_count(vf_buckets grid)
{
    return (size_t)grid.columns * grid.rows;
}

static inline uint32_t vf_bucket_column(vf_buckets grid, double x)
{
    return vf_whole_between((x - grid.origin.x) * grid.columns_per_unit, 0, grid.columns - 1);
}

static inline uint32_t vf_bucket_row(vf_buckets grid, double y)
{
    return vf_whole_between((y - grid.origin.y) * grid.rows_per_unit, 0, grid.rows - 1);
}

static inline size_t vf_bucket_of(vf_buckets grid, vf_point point)
{
    return (size_t)vf_bucket_row(grid, point.y) * grid.columns + vf_bucket_column(grid, point.x);
}

#endif
