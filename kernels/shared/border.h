// The distance from a point to the border of its region: the least to any of its site's bisectors.
#ifndef VF_SHARED_BORDER_H
#define VF_SHARED_BORDER_H

#include "shared/filter.h"

/// A smaller border distance counts as 0, so that none depends on a denormal.
#define VF_MIN_BORDER 0x1p-62f

/// A border distance is off by less than this share of itself and of the distance to the site.
#define VF_BORDER_ERROR 0x1p-18f

typedef struct vf_bisector_lanes {
    vf_point_lanes site, other, gap;
    vf_floats twice_the_gap;
} vf_bisector_lanes;

VF_INLINE vf_bisector_lanes vf_bisectors_between(vf_point_lanes s, vf_point_lanes t)
{
    return (vf_bisector_lanes){s, t, vf_sub_points(t, s), vf_scale(vf_sqrt(vf_squares(t, s)), 2)};
}

VF_INLINE vf_bisector_lanes vf_splat_bisector(vf_point site, vf_point other)
{
    return vf_bisectors_between(vf_splat_point(site), vf_splat_point(other));
}

/// By how much the squared distances to the other site exceed those to the site.
VF_INLINE vf_floats vf_excess(const vf_bisector_lanes *bisector, vf_point_lanes p)
{
    return vf_dots(bisector->gap, vf_add_points(vf_sub_points(bisector->other, p),
                                                vf_sub_points(bisector->site, p)));
}

/// It is 0 for points on the other site's side. The sites differ.
VF_INLINE vf_floats vf_distances_from(const vf_bisector_lanes *bisector, vf_point_lanes p)
{
    const vf_floats distance =
        vf_div(vf_max(vf_excess(bisector, p), vf_splat(0)), bisector->twice_the_gap);
    return vf_keep(vf_at_most(vf_splat(VF_MIN_BORDER), distance), distance);
}

/// No point in the box is farther from `point` than this.
VF_INLINE float vf_farthest_in_box(vf_rect box, vf_point point)
{
    const vf_point offset = vf_farthest_offset(box, point);
    return offset.x + offset.y;
}

/// The most by which a border distance of about `distance` is off, for points in `box`.
VF_INLINE float vf_border_error(vf_point site, vf_rect box, float distance)
{
    return VF_BORDER_ERROR * (distance + vf_farthest_in_box(box, site)) + VF_MIN_BORDER;
}

/// Passes the sites whose bisectors with `site` may be within `distance` of a point in `box`: each
/// of those wins somewhere in the box grown by that much. It drops none whose distance could round
/// to the least, so the result does not depend on the order of the sites or on the box.
VF_INLINE vf_filter vf_border_filter(vf_point site, vf_rect box, float distance)
{
    const float margin = distance + vf_border_error(site, box, distance);
    return vf_filter_for(site, box, vf_lesser(margin, 8 * VF_MAX_COORDINATE));
}

#endif
