// Checking and reading what callers pass in.
#ifndef VF_DIAGRAM_INPUT_H
#define VF_DIAGRAM_INPUT_H

#include "base/host.h"

#include <voroflood/map.h>

#include <string.h>

/// Checks the array, but not the points in it. `name` is their plural, such as "sites".
vf_status vf_check_points(const vf_host *host, const char *name, vf_points points, size_t limit);

/// Checks that a rectangle is in range and has an area.
vf_status vf_check_rect(const vf_host *host, const char *name, vf_rect rect);

/// Checks that a map has cells, and that all of it is in range.
vf_status vf_check_map(const vf_host *host, const vf_map *map);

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

#endif
