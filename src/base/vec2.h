// Points and vectors in doubles, for geometry that is rounded to floats only at the end.
#ifndef VF_BASE_VEC2_H
#define VF_BASE_VEC2_H

#include "shared/floats.h"

#include <voroflood/types.h>

#include <float.h>
#include <math.h>

typedef struct vf_vec2 {
    double x, y;
} vf_vec2;

/// The nearest float, but 0 for a denormal, as some processors would have it anyway.
static inline float vf_rounded(double value)
{
    return fabs(value) < FLT_MIN ? 0 : (float)value;
}

static inline vf_point vf_round_to_point(vf_vec2 corner)
{
    return (vf_point){vf_rounded(corner.x), vf_rounded(corner.y)};
}

static inline vf_vec2 vf_to_vec2(vf_point point)
{
    return (vf_vec2){point.x, point.y};
}

static inline double vf_distance_squared_to(vf_vec2 corner, vf_point point)
{
    const double dx = corner.x - point.x, dy = corner.y - point.y;
    return dx * dx + dy * dy;
}

static inline bool vf_same_vec2(vf_vec2 a, vf_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static inline vf_vec2 vf_vector_to(vf_vec2 from, vf_vec2 to)
{
    return (vf_vec2){to.x - from.x, to.y - from.y};
}

static inline vf_vec2 vf_add_scaled(vf_vec2 position, vf_vec2 heading, double times)
{
    return (vf_vec2){position.x + heading.x * times, position.y + heading.y * times};
}

/// The point that is `fraction` of the way from one to another.
static inline vf_vec2 vf_lerp(vf_vec2 from, vf_vec2 to, double fraction)
{
    return vf_add_scaled(from, vf_vector_to(from, to), fraction);
}

/// Maps local coordinates, such as a map's cells, to the world's.
typedef struct vf_transform {
    vf_vec2 origin;
    double scale;
} vf_transform;

static inline vf_point vf_to_world(vf_transform transform, vf_vec2 position)
{
    return vf_round_to_point(vf_add_scaled(transform.origin, position, transform.scale));
}

static inline double vf_dot(vf_vec2 a, vf_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/// Positive if `c` is left of the line from `a` through `b`.
static inline double vf_cross(vf_vec2 a, vf_vec2 b, vf_vec2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline double vf_distance_squared(vf_vec2 a, vf_vec2 b)
{
    return vf_dot(vf_vector_to(a, b), vf_vector_to(a, b));
}

static inline double vf_distance_between(vf_vec2 a, vf_vec2 b)
{
    return sqrt(vf_distance_squared(a, b));
}

static inline double vf_segment_distance_squared(vf_vec2 position, vf_vec2 a, vf_vec2 b)
{
    const double along = vf_dot(vf_vector_to(a, position), vf_vector_to(a, b));
    const double square = vf_distance_squared(a, b);
    const double fraction = along <= 0 ? 0 : along >= square ? 1 : along / square;
    return vf_distance_squared(position, vf_lerp(a, b, fraction));
}

static inline double vf_min_double(double a, double b)
{
    return a < b ? a : b;
}

static inline double vf_max_double(double a, double b)
{
    return a > b ? a : b;
}

static inline double vf_clamp_double(double value, double low, double high)
{
    return vf_min_double(vf_max_double(value, low), high);
}

#endif
