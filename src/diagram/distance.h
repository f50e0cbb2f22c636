// The distance between two points, for code that measures one at a time.
#ifndef VF_DIAGRAM_DISTANCE_H
#define VF_DIAGRAM_DISTANCE_H

#include "shared/floats.h"

#include <voroflood/types.h>

#include <math.h>

/// It has the bits that a lookup would give.
static inline float vf_site_distance(vf_point a, vf_point b)
{
    const float dx = a.x - b.x, dy = a.y - b.y;
    return sqrtf(dx * dx + dy * dy);
}

#endif
