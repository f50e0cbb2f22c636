// Which sites may own part of a box.
//
// Take any site as the anchor. Another can own part of the box only if it is at least as near as
// the anchor to one of the corners. An anchor near the centre keeps the list short, and a poor one
// only makes it longer.
#ifndef VF_SHARED_FILTER_H
#define VF_SHARED_FILTER_H

#include "shared/lanes.h"

/// Rounding may keep a site too many, but must never drop the winner. So the test leans towards
/// keeping by this share of each term, which is 16 times the error of one rounding.
#define VF_FILTER_MARGIN 0x1p-20f

typedef struct vf_filter {
    vf_point_lanes anchor;
    vf_box_lanes box;     ///< Measured from the anchor.
    vf_floats least_gain; ///< Below 0, sites pass that only come close to the anchor.
} vf_filter;

VF_INLINE vf_floats vf_widened(float offset, float direction)
{
    return vf_splat(offset + direction * VF_FILTER_MARGIN * fabsf(offset));
}

/// The filter for `box` grown by `margin`.
VF_INLINE vf_filter vf_filter_for(vf_point anchor, vf_rect box, float margin)
{
    return (vf_filter){vf_splat_point(anchor),
                       {{vf_widened(box.min_x - anchor.x - margin, -1),
                         vf_widened(box.min_y - anchor.y - margin, -1)},
                        {vf_widened(box.max_x - anchor.x + margin, 1),
                         vf_widened(box.max_y - anchor.y + margin, 1)}},
                       vf_splat(0)};
}

/// Along one axis and measured from the anchor: half of how much nearer to `corner` a site is than
/// the anchor, in squared distance.
VF_INLINE vf_floats vf_gain(vf_floats site, vf_floats corner)
{
    return vf_mul(site, vf_sub(corner, vf_scale(site, 0.5f * (1 - VF_FILTER_MARGIN))));
}

VF_INLINE vf_point_lanes vf_from_anchor(const vf_filter *filter, vf_point_lanes points)
{
    return (vf_point_lanes){vf_sub(points.x, filter->anchor.x), vf_sub(points.y, filter->anchor.y)};
}

/// The axes are independent, so the best corner is the best side along each.
VF_INLINE vf_uints vf_gains_at_a_corner(const vf_filter *filter, vf_point_lanes for_min,
                                        vf_point_lanes for_max)
{
    const vf_box_lanes box = filter->box;
    const vf_floats x = vf_max(vf_gain(for_min.x, box.min.x), vf_gain(for_max.x, box.max.x));
    const vf_floats y = vf_max(vf_gain(for_min.y, box.min.y), vf_gain(for_max.y, box.max.y));
    return vf_at_most(filter->least_gain, vf_add(x, y));
}

VF_INLINE vf_uints vf_sites_pass(const vf_filter *filter, vf_point_lanes sites)
{
    const vf_point_lanes offsets = vf_from_anchor(filter, sites);
    return vf_gains_at_a_corner(filter, offsets, offsets);
}

/// A branch passes if a site would at its point nearest to some corner.
VF_INLINE vf_uints vf_branches_pass(const vf_filter *filter, vf_box_lanes branches)
{
    const vf_box_lanes offsets = {vf_from_anchor(filter, branches.min),
                                  vf_from_anchor(filter, branches.max)};
    return vf_gains_at_a_corner(filter, vf_nearest_in_boxes(offsets, filter->box.min),
                                vf_nearest_in_boxes(offsets, filter->box.max));
}

#endif
