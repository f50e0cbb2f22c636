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
    if (fabs(cross) > 4 * VF_UNIT_ROUNDOFF * fabs(left + right)) return cross > 0 ? 1 : -1;
    return vf_exact_orient(a, b, c);
}

/// Positive if `d` is inside the circle through `a`, `b` and `c`, which run counter-clockwise, and
/// 0 if it is on it. Swapping any two of the points changes the sign.
int vf_circle_side(vf_point a, vf_point b, vf_point c, vf_point d);

/// vf_circle_side's determinant in doubles, and a bound on its error.
typedef struct vf_estimate {
    double value, error;
} vf_estimate;

VF_INLINE vf_estimate vf_estimate_circle_side(vf_point a, vf_point b, vf_point c, vf_point d)
{
    const double ux = (double)b.x - a.x, uy = (double)b.y - a.y, uu = ux * ux + uy * uy;
    const double vx = (double)c.x - a.x, vy = (double)c.y - a.y, vv = vx * vx + vy * vy;
    const double wx = (double)d.x - a.x, wy = (double)d.y - a.y, ww = wx * wx + wy * wy;
    const double value =
        uu * (wx * vy - wy * vx) + vv * (ux * wy - uy * wx) + ww * (vx * uy - vy * ux);

    // The two products in a bracket add up to at most the mean of their vectors' squares.
    return (vf_estimate){value, 12 * VF_UNIT_ROUNDOFF * (uu * vv + (uu + vv) * ww)};
}

bool vf_exact_in_circle(const vf_site *a, const vf_site *b, const vf_site *c, const vf_site *d);

/// Whether vf_circle_side is positive for four distinct sites. Ties are broken by symbolic
/// perturbation (Edelsbrunner and Mücke, 1990): the lowest id counts as just inside the others'
/// circle. So the Delaunay triangulation is unique, in whatever order it is built.
VF_INLINE bool vf_in_circle(const vf_site *a, const vf_site *b, const vf_site *c, const vf_site *d)
{
    const vf_estimate side = vf_estimate_circle_side(a->point, b->point, c->point, d->point);
    return fabs(side.value) > side.error ? side.value > 0 : vf_exact_in_circle(a, b, c, d);
}

#endif
