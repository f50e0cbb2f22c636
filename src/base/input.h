// Checking and reading what callers pass in.
#ifndef VF_BASE_INPUT_H
#define VF_BASE_INPUT_H

#include "base/host.h"

#include <voroflood/nearby.h>

#include <string.h>

/// Checks the array, but not the points in it. `name` is their plural, such as "sites".
vf_status vf_check_points(const vf_host *host, const char *name, vf_points points, size_t limit);

/// Checks a column's size and stride, unless it is left out.
vf_status vf_check_column(const vf_host *host, const char *name, vf_column column);

/// Refuses the named member if it is 0 and so may have been left out. `maker` names the function
/// that gives the struct its defaults.
vf_status vf_check_zero(const vf_host *host, const char *name, double value, bool allows_zeros,
                        const char *maker);

/// Checks a query's members that may have been left out.
vf_status vf_check_query_zeros(const vf_host *host, const vf_query *query);

/// Checks a greatest distance, and writes what it counts as.
vf_status vf_check_reach(const vf_host *host, float reach, float *canonical);

/// Checks that a rectangle is in range and has an area.
vf_status vf_check_rect(const vf_host *host, const char *name, vf_rect rect);

/// Whether an area was left out, and so takes its default.
static inline bool vf_is_zero_rect(vf_rect rect)
{
    return rect.min_x == 0 && rect.min_y == 0 && rect.max_x == 0 && rect.max_y == 0;
}

/// The bytes that a call writes for each agent or pixel.
static inline size_t vf_fields_size(const vf_fields *out)
{
    return sizeof(float) * (size_t)(!!out->regions + !!out->distances + !!out->borders);
}

static inline size_t vf_stride_of(vf_points points)
{
    return points.stride ? points.stride : sizeof(vf_point);
}

static inline vf_point vf_point_at(vf_points points, size_t i)
{
    vf_point point;
    memcpy(&point, (const char *)points.xy + i * vf_stride_of(points), sizeof point);
    return point;
}

static inline vf_points vf_points_from(vf_points points, size_t first, size_t count)
{
    const void *xy = (const char *)points.xy + first * vf_stride_of(points);
    return (vf_points){xy, count, points.stride};
}

static inline uint64_t vf_value_at(vf_column column, size_t i)
{
    const uint8_t *at =
        (const uint8_t *)column.first + i * (column.stride ? column.stride : column.size);
    union {
        uint16_t two;
        uint32_t four;
        uint64_t eight;
    } value;
    switch (column.size) {
    case 1: return *at;
    case 2: memcpy(&value.two, at, 2); return value.two;
    case 4: memcpy(&value.four, at, 4); return value.four;
    default: memcpy(&value.eight, at, 8); return value.eight;
    }
}

static inline float vf_float_in(vf_float_column column, size_t i, float otherwise)
{
    const size_t stride = column.stride ? column.stride : sizeof(float);
    if (column.first) memcpy(&otherwise, (const char *)column.first + i * stride, sizeof(float));
    return otherwise;
}

static inline vf_column vf_column_of_floats(vf_float_column column)
{
    return (vf_column){column.first, sizeof(float), column.stride};
}

static inline bool vf_is_active(vf_roster roster, size_t id)
{
    return !roster.active.first || vf_value_at(roster.active, id) != 0;
}

#endif
