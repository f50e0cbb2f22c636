// Where the borders of cells meet each other and the bounds.
#ifndef VF_GRAPH_EXACT_CORNERS_H
#define VF_GRAPH_EXACT_CORNERS_H

#include <voroflood/types.h>

#include <float.h>
#include <math.h>

/// Stands in for a point whose true coordinates are fractions. Each of its own compares with every
/// float, and with every midpoint of two floats, just as the true one does. So it is clipped
/// exactly and rounded correctly, whichever sites it was worked out from.
typedef struct vf_corner {
    double x, y;
} vf_corner;

/// The centre of the circle through three points that are not on a line. It is off by less than
/// 2^-31 of the radius, plus a few ulp of a double.
vf_corner vf_circumcentre(vf_point a, vf_point b, vf_point c);

/// Where the bisector of two points has this `x`. They must differ in y.
vf_corner vf_bisector_at_x(vf_point a, vf_point b, float x);
vf_corner vf_bisector_at_y(vf_point a, vf_point b, float y);

/// The nearest float, but 0 for a denormal, as some processors would have it anyway.
static inline float vf_rounded(double value)
{
    return fabs(value) < FLT_MIN ? 0 : (float)value;
}

static inline vf_point vf_rounded_corner(vf_corner corner)
{
    return (vf_point){vf_rounded(corner.x), vf_rounded(corner.y)};
}

static inline vf_corner vf_corner_at(vf_point point)
{
    return (vf_corner){point.x, point.y};
}

static inline double vf_square_to(vf_corner corner, vf_point point)
{
    const double dx = corner.x - point.x, dy = corner.y - point.y;
    return dx * dx + dy * dy;
}

#endif
