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

/// The sites differ.
VF_INLINE vf_bisector_lanes vf_splat_bisector(vf_point site, vf_point other)
{
    const vf_point_lanes s = vf_splat_point(site), t = vf_splat_point(other);
    return (vf_bisector_lanes){
        s, t, {vf_sub(t.x, s.x), vf_sub(t.y, s.y)}, vf_scale(vf_sqrt(vf_squares(t, s)), 2)};
}

/// It is 0 for points on the other site's side.
VF_INLINE vf_floats vf_distances_from(const vf_bisector_lanes *bisector, vf_point_lanes p)
{
    const vf_point_lanes s = bisector->site, t = bisector->other, gap = bisector->gap;
    const vf_floats along = vf_add(vf_mul(gap.x, vf_add(vf_sub(t.x, p.x), vf_sub(s.x, p.x))),
                                   vf_mul(gap.y, vf_add(vf_sub(t.y, p.y), vf_sub(s.y, p.y))));
    const vf_floats distance = vf_div(vf_max(along, vf_splat(0)), bisector->twice_the_gap);
    return vf_select(vf_less(distance, vf_splat(VF_MIN_BORDER)), vf_splat(0), distance);
}

/// No point in the box is farther from `point` than this.
VF_INLINE float vf_farthest_in_box(vf_rect box, vf_point point)
{
    return vf_greater(point.x - box.min_x, box.max_x - point.x) +
           vf_greater(point.y - box.min_y, box.max_y - point.y);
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
