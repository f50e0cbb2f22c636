// Where the borders of cells meet each other and the bounds.
#ifndef VF_GRAPH_EXACT_CORNERS_H
#define VF_GRAPH_EXACT_CORNERS_H

#include "graph/vec2.h"

/// The centre of the circle through three points that are not on a line. It is off by less than
/// 2^-31 of the radius, plus a few ulp of a double.
vf_vec2 vf_circumcentre(vf_point a, vf_point b, vf_point c);

/// Where the bisector of two points has this `x`. They must differ in y.
vf_vec2 vf_bisector_at_x(vf_point a, vf_point b, float x);
vf_vec2 vf_bisector_at_y(vf_point a, vf_point b, float y);

#endif
