// The measure that smooth lines are drawn by.
#ifndef VF_IO_STROKE_H
#define VF_IO_STROKE_H

#include <voroflood/types.h>

#include <math.h>

/// From a point to the segment between two others, which may be the same.
static inline float io_distance_to_stroke(vf_point point, vf_point from, vf_point to)
{
    const vf_point way = {to.x - from.x, to.y - from.y}, off = {point.x - from.x, point.y - from.y};
    const float along = off.x * way.x + off.y * way.y, square = way.x * way.x + way.y * way.y;
    const float share = along <= 0 ? 0 : along >= square ? 1 : along / square;
    const vf_point gap = {off.x - share * way.x, off.y - share * way.y};
    return sqrtf(gap.x * gap.x + gap.y * gap.y);
}

#endif
