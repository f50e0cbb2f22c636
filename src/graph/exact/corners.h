// Voronoi vertices, and the points where Voronoi edges meet the bounds.
//
// The true coordinates are rational. Each double returned here compares with every float, and with
// every midpoint of two floats, just as the true value does. So it is clipped exactly and rounded
// correctly, whichever sites it was computed from.
#ifndef VF_GRAPH_EXACT_CORNERS_H
#define VF_GRAPH_EXACT_CORNERS_H

#include "graph/exact/predicates.h"

/// The point of equal power from three sites that are not on a line. It is off by less than 2^-31
/// of its distance from the first, plus a few ulp of a double.
vf_vec2 vf_circumcentre(vf_weighted_site a, vf_weighted_site b, vf_weighted_site c);

/// Where the line of equal power from two sites has this `x`. They must differ in y.
vf_vec2 vf_bisector_at_x(vf_weighted_site one, vf_weighted_site other, float x);
vf_vec2 vf_bisector_at_y(vf_weighted_site a, vf_weighted_site b, float y);

#endif
