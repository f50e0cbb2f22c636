// A point's power with respect to a site is its squared distance less the site's weight, which is
// the square of its radius. The site of least power owns the point (Aurenhammer, "Power Diagrams").
//
// Unless VF_WEIGHTED, every radius is 0, and all that concerns them folds away.
#ifndef VF_SHARED_POWER_H
#define VF_SHARED_POWER_H

#include "shared/exact.h"
#include "shared/lanes.h"

/// A power's error is a share of the sum of its two terms, which is the power and twice the weight.
#define VF_WEIGHT_MARGIN (2 * (VF_TIE_MARGIN - 1))

typedef struct vf_site_lanes {
    vf_point_lanes points;
    vf_floats radii;
} vf_site_lanes;

VF_INLINE vf_site_lanes vf_splat_site(vf_weighted_site site)
{
    return (vf_site_lanes){vf_splat_point(site.point), vf_splat(site.radius)};
}

/// The array is not read unless the sites are weighted, and may then be NULL.
VF_INLINE float vf_radius_at(VF_GLOBAL const float *radii, size_t i)
{
    return VF_WEIGHTED ? radii[i] : 0;
}

VF_INLINE vf_floats vf_radii_at(VF_GLOBAL const float *radii, size_t i)
{
    return VF_WEIGHTED ? vf_load(radii + i) : vf_splat(0);
}

/// Powers from squared distances. They lean low, so that the upper bounds below need nothing else.
/// From the gap to a box and the greatest radius in it, this gives a lower bound.
VF_INLINE vf_floats vf_less_weights(vf_floats squares, vf_floats radii)
{
    return VF_WEIGHTED ? vf_sub(squares, vf_scale(vf_mul(radii, radii), VF_TIE_MARGIN)) : squares;
}

VF_INLINE vf_floats vf_powers(vf_point_lanes points, vf_site_lanes sites)
{
    return vf_less_weights(vf_squares(points, sites.points), sites.radii);
}

/// Given the powers of sites with these radii: any site whose power is above this truly loses to
/// that one, and anything closer is a near-tie.
VF_INLINE vf_floats vf_tie_bounds(vf_floats powers, vf_floats radii)
{
    const vf_floats bounds = vf_scale(powers, VF_TIE_MARGIN);
    return VF_WEIGHTED ? vf_add(bounds, vf_scale(vf_mul(radii, radii), VF_WEIGHT_MARGIN)) : bounds;
}

VF_INLINE float vf_power(vf_point point, vf_weighted_site site)
{
    const float square = vf_square_between(point, site.point);
    return VF_WEIGHTED ? square - site.radius * site.radius * VF_TIE_MARGIN : square;
}

VF_INLINE float vf_tie_bound(float power, float radius)
{
    const float bound = power * VF_TIE_MARGIN;
    return VF_WEIGHTED ? bound + radius * radius * VF_WEIGHT_MARGIN : bound;
}

/// The weights of radii `a` less those of `b`, in three roundings however close they are.
VF_INLINE vf_floats vf_weight_gaps(vf_floats a, vf_floats b)
{
    return vf_mul(vf_sub(a, b), vf_add(a, b));
}

/// No site in a box has less power at `point` than this one, given the greatest radius there.
VF_INLINE vf_weighted_site vf_best_in_box(vf_rect box, float radius, vf_point point)
{
    return (vf_weighted_site){vf_nearest_in_box(box, point), 0, radius};
}

#endif
