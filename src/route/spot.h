// Points and vectors in doubles, in which a route is worked out before it is rounded.
#ifndef VF_ROUTE_SPOT_H
#define VF_ROUTE_SPOT_H

#include "graph/exact/corners.h"

typedef vf_corner vf_spot;

static inline vf_spot vf_spot_at(vf_point point)
{
    return vf_corner_at(point);
}

static inline bool vf_same_spot(vf_spot a, vf_spot b)
{
    return a.x == b.x && a.y == b.y;
}

static inline vf_spot vf_from_to(vf_spot from, vf_spot to)
{
    return (vf_spot){to.x - from.x, to.y - from.y};
}

static inline vf_spot vf_moved(vf_spot spot, vf_spot heading, double times)
{
    return (vf_spot){spot.x + heading.x * times, spot.y + heading.y * times};
}

/// The point that is a share of the way from one to another.
static inline vf_spot vf_towards(vf_spot from, vf_spot to, double share)
{
    return vf_moved(from, vf_from_to(from, to), share);
}

static inline double vf_dot(vf_spot a, vf_spot b)
{
    return a.x * b.x + a.y * b.y;
}

/// Positive if `c` is left of the line from `a` through `b`.
static inline double vf_cross(vf_spot a, vf_spot b, vf_spot c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline double vf_square_of_gap(vf_spot a, vf_spot b)
{
    return vf_dot(vf_from_to(a, b), vf_from_to(a, b));
}

static inline double vf_distance_between(vf_spot a, vf_spot b)
{
    return sqrt(vf_square_of_gap(a, b));
}

static inline double vf_least(double a, double b)
{
    return a < b ? a : b;
}

static inline double vf_most(double a, double b)
{
    return a > b ? a : b;
}

static inline double vf_within(double value, double low, double high)
{
    return vf_least(vf_most(value, low), high);
}

/// Where a world's own coordinates lie in the caller's.
typedef struct vf_placement {
    vf_spot origin;
    double scale;
} vf_placement;

static inline vf_point vf_to_world(vf_placement placement, vf_spot spot)
{
    return vf_rounded_corner(vf_moved(placement.origin, spot, placement.scale));
}

#endif
