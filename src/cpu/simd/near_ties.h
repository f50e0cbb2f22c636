// Near-ties among the sites of one point. Doubles settle most, and the rest go on to exact sums.
#ifndef VF_CPU_SIMD_NEAR_TIES_H
#define VF_CPU_SIMD_NEAR_TIES_H

#include "shared/power.h"

/// As VF_TIE_MARGIN, for squared distances in double.
#define VF_DOUBLE_TIE_MARGIN (1 + 0x1p-49)

/// As vf_power.
VF_INLINE double vf_double_power(vf_point from, vf_point site, double radius)
{
    const double dx = (double)from.x - site.x, dy = (double)from.y - site.y,
                 square = dx * dx + dy * dy;
    return VF_WEIGHTED ? square - radius * radius * VF_DOUBLE_TIE_MARGIN : square;
}

/// The powers of eight sites, less `base`. Those near it keep the digits of a double.
VF_INLINE vf_floats vf_powers_past(double base, vf_point from, vf_site_lanes sites)
{
    float x[VF_LANES], y[VF_LANES], radii[VF_LANES], excess[VF_LANES];
    vf_store(x, sites.points.x);
    vf_store(y, sites.points.y);
    vf_store(radii, sites.radii);
    for (int i = 0; i < VF_LANES; i++)
        excess[i] = (float)(vf_double_power(from, (vf_point){x[i], y[i]}, radii[i]) - base);
    return vf_load(excess);
}

typedef struct vf_measured_site {
    double power;
    vf_weighted_site site;
} vf_measured_site;

VF_INLINE vf_measured_site vf_measure_site(vf_point from, vf_weighted_site site)
{
    return (vf_measured_site){vf_double_power(from, site.point, site.radius), site};
}

/// As vf_tie_bound.
VF_INLINE double vf_double_tie_bound(vf_measured_site measured)
{
    const double bound = measured.power * VF_DOUBLE_TIE_MARGIN;
    if (!VF_WEIGHTED) return bound;
    const double radius = measured.site.radius;
    return bound + radius * radius * (2 * (VF_DOUBLE_TIE_MARGIN - 1));
}

/// As vf_beats.
VF_INLINE bool vf_is_nearer(vf_point from, vf_measured_site a, vf_measured_site b)
{
    if (a.power > vf_double_tie_bound(b)) return false;
    return vf_double_tie_bound(a) < b.power || vf_beats(from, a.site, b.site);
}

/// The most steps to a unit, as a power of two, at which a distance is under 2^24 steps.
VF_INLINE float vf_lattice_scale(float distance)
{
    const uint32_t exponent_bits = 0x7f800000;
    return 0x1p23f /
           vf_bits_float(vf_float_bits(vf_greater(distance, VF_MIN_COORDINATE)) & exponent_bits);
}

VF_INLINE vf_uints vf_are_whole(vf_floats numbers)
{
    const vf_floats sizes = vf_min(vf_abs(numbers), vf_splat(0x1p24f)); // All larger floats are.
    return vf_at_most(sizes, vf_from_ints(vf_to_ints(sizes)));
}

VF_INLINE bool vf_lie_on_lattice(vf_point_lanes points, float scale)
{
    return vf_lane_set(vf_and(vf_are_whole(vf_scale(points.x, scale)),
                              vf_are_whole(vf_scale(points.y, scale)))) == VF_ALL_LANES;
}

#endif
