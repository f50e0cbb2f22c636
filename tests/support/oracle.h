// Answers by brute force, in integers. This shares no code and no method with the library.
#ifndef TESTS_SUPPORT_ORACLE_H
#define TESTS_SUPPORT_ORACLE_H

#include <voroflood/types.h>

/// The point that the library takes `point` for.
vf_point oracle_counted(vf_point point);

/// Negative if `a` is nearer to `point` than `b` is, 0 for a tie, and positive otherwise.
int oracle_compare(vf_point point, vf_point a, vf_point b);

/// Whether `site` is truly at most `radius` from `centre`.
bool oracle_is_in_disc(vf_point centre, vf_point site, float radius);

/// Whether its distance in floats is at most `reach`.
bool oracle_is_within(vf_point point, vf_point site, float reach);

/// The id of the nearest site, or VF_NO_REGION if there is none or the point is out of range.
uint32_t oracle_nearest(const vf_point *sites, size_t count, vf_point point);

/// The same for the site of least power. `radii` may be NULL.
uint32_t oracle_owner(const vf_point *sites, const float *radii, size_t count, vf_point point);

/// The distance as the library defines it, in float.
float oracle_distance(vf_point a, vf_point b);

/// The least distance from `point` to a bisector of site `region` and another, in double.
double oracle_border(const vf_point *sites, size_t count, uint32_t region, vf_point point);

/// The same for sites with radii, as the range that rounding in float allows.
typedef struct oracle_range {
    double low, high;
} oracle_range;
oracle_range oracle_weighted_border(const vf_point *sites, const float *radii, size_t count,
                                    uint32_t region, vf_point point);

/// The point that a pixel stands for.
vf_point oracle_pixel(vf_rect area, uint32_t width, uint32_t height, size_t i, size_t j);

/// The site nearest to `site` that differs from it and from `taken`, or else `site`.
vf_point oracle_neighbour(const vf_point *sites, size_t count, vf_point site, vf_point taken);

#endif
