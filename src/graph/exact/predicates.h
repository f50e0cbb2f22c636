// The exact orientation and in-circle predicates. A floating-point filter decides nearly all cases,
// and expansions decide the rest. Points must be canonical.
#ifndef VF_GRAPH_EXACT_PREDICATES_H
#define VF_GRAPH_EXACT_PREDICATES_H

#include "shared/plane.h"

/// The largest relative error of one operation on doubles.
#define VF_UNIT_ROUNDOFF 0x1p-53

int vf_exact_orient(vf_point a, vf_point b, vf_point c);

/// Positive if the way from `a` through `b` to `c` turns left, 0 if it is straight.
static inline int vf_orient(vf_point a, vf_point b, vf_point c)
{
    const double left = ((double)b.x - a.x) * ((double)c.y - a.y);
    const double right = ((double)b.y - a.y) * ((double)c.x - a.x);
    const double cross = left - right;

    // Terms of opposite signs cannot cancel, so the sign is right even if the bound is too small.
    // Terms of 0 are exact.
    if (fabs(cross) >= 4 * VF_UNIT_ROUNDOFF * fabs(left + right)) return (cross > 0) - (cross < 0);
    return vf_exact_orient(a, b, c);
}

/// The angle under which a point sees a segment, as its sine and cosine times the distances to both
/// ends. Each is off by at most four roundings of that product.
typedef struct vf_angle {
    double sine, cosine;
} vf_angle;

/// The sine is positive if `from` is left of the way from `a` to `b`.
VF_INLINE vf_angle vf_angle_at(vf_point from, vf_point a, vf_point b)
{
    const double ux = (double)a.x - from.x, uy = (double)a.y - from.y;
    const double vx = (double)b.x - from.x, vy = (double)b.y - from.y;
    return (vf_angle){ux * vy - uy * vx, ux * vx + uy * vy};
}

/// A determinant in doubles, and a bound on its error.
typedef struct vf_estimate {
    double value, error;
} vf_estimate;

/// The in-circle determinant of `a`, `b`, `c` and `d`, from the angles under which the last two see
/// the first two: a point inside a circle sees a chord under a wider angle than one on it.
VF_INLINE vf_estimate vf_compare_angles(vf_angle c, vf_angle d)
{
    return (vf_estimate){d.sine * c.cosine - d.cosine * c.sine,
                         12 * VF_UNIT_ROUNDOFF * (fabs(c.sine) + fabs(c.cosine)) *
                             (fabs(d.sine) + fabs(d.cosine))};
}

/// Positive if `d` is inside the circle through `a`, `b` and `c`, which run counter-clockwise, and
/// 0 if it is on it. Swapping any two of the points changes the sign.
int vf_circle_side(vf_point a, vf_point b, vf_point c, vf_point d);

/// Whether vf_circle_side is positive for four distinct sites. Ties are broken by symbolic
/// perturbation (Edelsbrunner and Mücke, 1990): the lowest id counts as just inside the others'
/// circle. So the Delaunay triangulation is unique, in whatever order it is built.
bool vf_in_circle(const vf_site *a, const vf_site *b, const vf_site *c, const vf_site *d);

#endif
