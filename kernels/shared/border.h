// The distance from a point to the border of its region: the least to any of its site's bisectors.
// That of two weighted sites is their radical axis, where their powers are equal.
#ifndef VF_SHARED_BORDER_H
#define VF_SHARED_BORDER_H

#include "shared/filter.h"

/// A smaller border distance counts as 0, so that none depends on a denormal.
#define VF_MIN_BORDER 0x1p-62f

/// A bisector that is farther away passes no point in range, and does not count. Only radii can put
/// one there.
#define VF_MAX_BORDER 0x1p52f

/// A border distance is off by less than this share of itself, of the distance to the site, and of
/// the other site's radius or its distance from the site.
#define VF_BORDER_ERROR 0x1p-18f

typedef struct vf_bisector_lanes {
    vf_point_lanes site, other, gap;
    vf_floats twice_the_gap, weight_gap;
} vf_bisector_lanes;

/// As vf_weight_gaps, but this never rises as `b` grows. So a site that an equal one hides never
/// has the nearer bisector, and it makes no difference whether an index leaves it out.
VF_INLINE vf_floats vf_monotone_weight_gaps(vf_floats a, vf_floats b)
{
    const vf_floats knee = vf_scale(a, 0.75f), low = vf_min(b, knee);
    const vf_floats below = vf_sub(vf_mul(knee, knee), vf_mul(low, low));
    return vf_add(vf_weight_gaps(a, vf_max(b, knee)), below);
}

VF_INLINE vf_bisector_lanes vf_bisectors_between(vf_site_lanes s, vf_site_lanes t)
{
    const vf_floats twice_the_gap = vf_scale(vf_sqrt(vf_squares(t.points, s.points)), 2);
    // The limit keeps the distance from overflowing.
    const vf_floats weight_gap = vf_min(vf_monotone_weight_gaps(s.radii, t.radii),
                                        vf_scale(twice_the_gap, 4 * VF_MAX_BORDER));
    return (vf_bisector_lanes){s.points, t.points, vf_sub_points(t.points, s.points), twice_the_gap,
                               weight_gap};
}

VF_INLINE vf_bisector_lanes vf_splat_bisector(vf_weighted_site site, vf_weighted_site other)
{
    return vf_bisectors_between(vf_splat_site(site), vf_splat_site(other));
}

/// By how much the other site's powers exceed the site's.
VF_INLINE vf_floats vf_excess(const vf_bisector_lanes *bisector, vf_point_lanes p)
{
    const vf_floats excess =
        vf_dots(bisector->gap,
                vf_add_points(vf_sub_points(bisector->other, p), vf_sub_points(bisector->site, p)));
    return VF_WEIGHTED ? vf_add(excess, bisector->weight_gap) : excess;
}

/// It is 0 for points on the other site's side. The sites differ.
VF_INLINE vf_floats vf_distances_from(const vf_bisector_lanes *bisector, vf_point_lanes p)
{
    const vf_floats distance =
        vf_div(vf_max(vf_excess(bisector, p), vf_splat(0)), bisector->twice_the_gap);
    const vf_floats counted = vf_keep(vf_at_most(vf_splat(VF_MIN_BORDER), distance), distance);
    if (!VF_WEIGHTED) return counted;
    return vf_max(counted, vf_keep(vf_less(vf_splat(VF_MAX_BORDER), distance), vf_splat(INFINITY)));
}

/// No point in the box is farther from `point` than this.
VF_INLINE float vf_farthest_in_box(vf_rect box, vf_point point)
{
    const vf_point offset = vf_farthest_offset(box, point);
    return offset.x + offset.y;
}

/// The most by which a border distance of about `distance` is off, for points in `box` and other
/// sites no larger than `radius`.
VF_INLINE float vf_border_error(vf_point site, vf_rect box, float distance, float radius)
{
    const float lengths = distance + vf_farthest_in_box(box, site);
    return VF_BORDER_ERROR * (VF_WEIGHTED ? lengths + radius : lengths) + VF_MIN_BORDER;
}

/// Passes the sites whose bisectors with `site` may be within `distance` of a point in `box`: each
/// of those wins somewhere in the box grown by that much. It drops none whose distance could round
/// to the least, so the result does not depend on the order of the sites or on the box. A filter
/// itself allows for the error that grows with the other site's distance.
VF_INLINE vf_filter vf_border_filter(vf_weighted_site site, vf_rect box, float distance)
{
    const float margin = distance + vf_border_error(site.point, box, distance, 0);
    return vf_filter_for(site, box, vf_lesser(margin, 2 * VF_MAX_BORDER));
}

/// Whether a site's circle reaches far past that of the site nearest to it. It then tends to hide
/// those within, and to have its neighbours at its rim.
VF_INLINE bool vf_is_large(vf_weighted_site site, vf_weighted_site nearest)
{
    if (!VF_WEIGHTED) return false;
    const float reach =
        vf_square_between(site.point, nearest.point) + nearest.radius * nearest.radius;
    return site.radius * site.radius > 16 * reach;
}

/// For the filter of a large site: the branch of least rank is the likeliest to hold the nearest
/// bisector. Radii are left out, or the site's own would lead back to it.
VF_INLINE vf_floats vf_rim_ranks(vf_filter filter, vf_box_lanes branches)
{
    filter.rounding = vf_lesser(filter.rounding, vf_first(filter.anchor.radii));
    return vf_scale(vf_branch_gains(&filter, branches, vf_splat(0)), -1);
}

#endif
