// Which sites may own part of a box.
//
// Take any site as the anchor. Another can own part of the box only if it does at least as well as
// the anchor at one of the corners. An anchor near the centre keeps the list short, and a poor one
// only makes it longer.
#ifndef VF_SHARED_FILTER_H
#define VF_SHARED_FILTER_H

#include "shared/power.h"

/// Rounding may keep a site too many, but must never drop the winner. So the test leans towards
/// keeping by this share of each term, which is 16 times the error of one rounding.
#define VF_FILTER_MARGIN 0x1p-20f

typedef struct vf_filter {
    vf_site_lanes anchor;
    vf_box_lanes box;     ///< Measured from the anchor.
    vf_floats least_gain; ///< Below 0, sites pass that only come close to the anchor.
    float rounding;       ///< The box is grown by a disc of this radius.
} vf_filter;

VF_INLINE vf_floats vf_widened(float offset, float direction)
{
    return vf_splat(offset + direction * VF_FILTER_MARGIN * fabsf(offset));
}

/// The filter for `box` grown by `margin`. Square corners take less work. But round a large
/// weighted site they would reach over many small ones.
VF_INLINE vf_filter vf_filter_for(vf_weighted_site anchor, vf_rect box, float margin)
{
    const vf_point from = anchor.point;
    const float sides = VF_WEIGHTED ? 0 : margin;
    return (vf_filter){
        vf_splat_site(anchor),
        {{vf_widened(box.min_x - from.x - sides, -1), vf_widened(box.min_y - from.y - sides, -1)},
         {vf_widened(box.max_x - from.x + sides, 1), vf_widened(box.max_y - from.y + sides, 1)}},
        vf_splat(0),
        VF_WEIGHTED ? margin : 0};
}

/// Along one axis and measured from the anchor: half of how much nearer to `corner` a site is than
/// the anchor, in squared distance. That is for a `curvature` of 1.
VF_INLINE vf_floats vf_gain(vf_floats site, vf_floats corner, vf_floats curvature)
{
    return vf_mul(site,
                  vf_sub(corner, vf_mul(site, vf_scale(curvature, 0.5f * (1 - VF_FILTER_MARGIN)))));
}

/// The axes are independent, so the best corner is the best side along each.
VF_INLINE vf_floats vf_gains_at_a_corner(const vf_filter *filter, vf_point_lanes for_min,
                                         vf_point_lanes for_max, vf_floats curvature)
{
    const vf_box_lanes box = filter->box;
    const vf_floats x =
        vf_max(vf_gain(for_min.x, box.min.x, curvature), vf_gain(for_max.x, box.max.x, curvature));
    const vf_floats y =
        vf_max(vf_gain(for_min.y, box.min.y, curvature), vf_gain(for_max.y, box.max.y, curvature));
    return vf_add(x, y);
}

VF_INLINE vf_floats vf_with_weights(const vf_filter *filter, vf_floats gains, vf_floats radii)
{
    if (!VF_WEIGHTED) return gains;
    const vf_floats gaps = vf_weight_gaps(radii, filter->anchor.radii);
    return vf_add(gains, vf_add(vf_scale(gaps, 0.5f), vf_scale(vf_abs(gaps), VF_FILTER_MARGIN)));
}

VF_INLINE vf_uints vf_sites_pass(const vf_filter *filter, vf_site_lanes sites)
{
    const vf_point_lanes offsets = vf_sub_points(sites.points, filter->anchor.points);
    vf_floats gains = vf_gains_at_a_corner(filter, offsets, offsets, vf_splat(1));
    if (VF_WEIGHTED && filter->rounding > 0) {
        // A site gains that much for each unit of its offset.
        const vf_floats lengths = vf_sqrt(vf_dots(offsets, offsets));
        gains =
            vf_add(gains, vf_mul(lengths, vf_linear(filter->rounding, VF_FILTER_MARGIN, lengths)));
    }
    return vf_at_most(filter->least_gain, vf_with_weights(filter, gains, sites.radii));
}

/// Any length L gives the bound |t| <= (|t|^2 / L + L) / 2 on an offset t, and it is tight near L.
/// That folds the gain from the rounding into the curvature.
VF_INLINE vf_floats vf_rounded_gains(const vf_filter *filter, vf_box_lanes offsets)
{
    const vf_point_lanes farthest = {vf_max(vf_abs(offsets.min.x), vf_abs(offsets.max.x)),
                                     vf_max(vf_abs(offsets.min.y), vf_abs(offsets.max.y))};
    const vf_floats rounding = vf_splat(filter->rounding * (1 + VF_FILTER_MARGIN));
    const vf_floats lengths =
        vf_max(vf_sqrt(vf_dots(farthest, farthest)), vf_scale(rounding, 1 + 0x1p-6f));
    const vf_floats curvature =
        vf_sub(vf_splat(1 - 4 * VF_FILTER_MARGIN), vf_div(rounding, lengths));
    const vf_floats stretch = vf_inverse(curvature);
    const vf_floats gains = vf_gains_at_a_corner(
        filter, vf_nearest_in_boxes(offsets, vf_mul_points(filter->box.min, stretch)),
        vf_nearest_in_boxes(offsets, vf_mul_points(filter->box.max, stretch)), curvature);
    return vf_add(gains, vf_mul(vf_scale(rounding, 0.5f), lengths));
}

/// No site in a branch gains more than one with its greatest radius would, at its point nearest to
/// some corner.
VF_INLINE vf_floats vf_branch_gains(const vf_filter *filter, vf_box_lanes branches, vf_floats radii)
{
    const vf_box_lanes offsets = {vf_sub_points(branches.min, filter->anchor.points),
                                  vf_sub_points(branches.max, filter->anchor.points)};
    const vf_floats gains =
        VF_WEIGHTED && filter->rounding > 0
            ? vf_rounded_gains(filter, offsets)
            : vf_gains_at_a_corner(filter, vf_nearest_in_boxes(offsets, filter->box.min),
                                   vf_nearest_in_boxes(offsets, filter->box.max), vf_splat(1));
    return vf_with_weights(filter, gains, radii);
}

VF_INLINE vf_uints vf_branches_pass(const vf_filter *filter, vf_box_lanes branches, vf_floats radii)
{
    return vf_at_most(filter->least_gain, vf_branch_gains(filter, branches, radii));
}

#endif
