// Voronoi vertices, and the points where Voronoi edges meet the bounds.
//
// The true coordinates are rational. Each double returned here compares with every float, and with
// every midpoint of two floats, just as the true value does. So it is clipped exactly and rounded
// correctly, whichever sites it was computed from.
#ifndef VF_GRAPH_EXACT_CORNERS_H
#define VF_GRAPH_EXACT_CORNERS_H

#include "base/vec2.h"

/// The centre of the circle through three points that are not on a line. It is off by less than
/// 2^-31 of the radius, plus a few ulp of a double.
vf_vec2 vf_circumcentre(vf_point a, vf_point b, vf_point c);

/// Where the bisector of two points has this `x`. They must differ in y.
vf_vec2 vf_bisector_at_x(vf_point a, vf_point b, float x);
vf_vec2 vf_bisector_at_y(vf_point a, vf_point b, float y);

#endif
