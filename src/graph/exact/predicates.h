// The exact orientation and in-circle predicates. A floating-point filter decides nearly all cases,
// and expansions decide the rest. Points and radii must be canonical.
//
// A point's power is its squared distance from a site, less the site's weight. With weights, the
// "circle through" three sites is centred where their powers are equal, and a fourth is "inside" it
// if its power there is less (Aurenhammer, "Power Diagrams", 1987).
#ifndef VF_GRAPH_EXACT_PREDICATES_H
#define VF_GRAPH_EXACT_PREDICATES_H

#include "base/vec2.h"
#include "graph/exact/weighted_site.h"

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

/// Orders points by x, and then by y. Along any line, that is the order in which they lie.
static inline bool vf_precedes(vf_point a, vf_point b)
{
    return (a.x < b.x) | ((a.x == b.x) & (a.y < b.y));
}

/// Whether a point is between two others that are on a line with it.
static inline bool vf_is_between(vf_point point, vf_point a, vf_point b)
{
    return vf_precedes(a, point) == vf_precedes(point, b);
}

/// The angle under which a point sees a chord, as its sine and cosine times the distances to both
/// ends. The sine is off by at most 4 roundings of `size`, and the cosine by at most 10.
typedef struct vf_angle {
    double sine, cosine, size;
} vf_angle;

/// The sine is positive if `from` is left of the way from `a` to `b`.
VF_INLINE vf_angle vf_angle_at(vf_vec2 from, vf_vec2 a, vf_vec2 b)
{
    const vf_vec2 u = vf_vector_to(from, a), v = vf_vector_to(from, b);
    const double sine = u.x * v.y - u.y * v.x, cosine = vf_dot(u, v);
    return (vf_angle){sine, cosine, fabs(sine) + fabs(cosine)};
}

/// An affine function that has the weights of both ends of a chord there.
typedef struct vf_ramp {
    double start;
    vf_vec2 slope;
} vf_ramp;

VF_INLINE vf_ramp vf_ramp_between(vf_weighted_site a, vf_weighted_site b)
{
    const vf_vec2 u = vf_vector_to(vf_to_vec2(a.point), vf_to_vec2(b.point));
    const double rate = (vf_weight_of(b) - vf_weight_of(a)) / vf_dot(u, u);
    return (vf_ramp){vf_weight_of(a), {rate * u.x, rate * u.y}};
}

/// The cosine is a site's height over the lifted chord, so its weight above the ramp lowers it.
VF_INLINE vf_angle vf_weighted_angle_at(vf_weighted_site from, vf_vec2 a, vf_vec2 b, vf_ramp ramp)
{
    const vf_angle plain = vf_angle_at(vf_to_vec2(from.point), a, b);
    const double excess = vf_weight_of(from) - ramp.start;
    const double along_x = ramp.slope.x * (a.x - from.point.x);
    const double along_y = ramp.slope.y * (a.y - from.point.y);
    return (vf_angle){plain.sine, plain.cosine - (excess + (along_x + along_y)),
                      plain.size + (fabs(excess) + 2 * (fabs(along_x) + fabs(along_y)))};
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
                         32 * VF_UNIT_ROUNDOFF * c.size * d.size};
}

/// Positive if `d` is inside the circle through `a`, `b` and `c`, which run counter-clockwise, and
/// 0 if it is on it. Swapping any two of the points changes the sign.
int vf_circle_side(vf_weighted_site a, vf_weighted_site b, vf_weighted_site c, vf_weighted_site d);

/// Whether vf_circle_side is positive for four distinct sites. Ties are broken by symbolic
/// perturbation (Edelsbrunner and Mücke, 1990): the lowest id counts as just inside the others'
/// circle. So the Delaunay triangulation is unique, in whatever order it is built.
bool vf_in_circle(vf_weighted_site a, vf_weighted_site b, vf_weighted_site c, vf_weighted_site d);

/// Whether a site is on the segment between two others, which leave it nothing to own.
bool vf_is_hidden_between(vf_weighted_site middle, vf_weighted_site a, vf_weighted_site b);

/// The sign of a point's power from `a` less its power from `b`.
int vf_compare_powers(vf_point point, vf_weighted_site a, vf_weighted_site b);

#endif
