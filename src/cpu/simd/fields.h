// The distances from points to their sites, and to the borders of their regions.
#ifndef VF_CPU_SIMD_FIELDS_H
#define VF_CPU_SIMD_FIELDS_H

#include "cpu/simd/traversal.h"
#include "shared/border.h"

#include <float.h>

#define VF_UNMEASURED (-1.0f)

/// A region that meets more bisectors than this is a thin slant across its points' box.
#define VF_MOST_SHARED_BISECTORS 128

/// Points whose regions are known, in a multiple of eight.
typedef struct vf_located {
    const float *x, *y;
    const uint32_t *regions;
    uint32_t count;
} vf_located;

VF_INLINE vf_point_lanes vf_located_points(const vf_located *batch, uint32_t i)
{
    return (vf_point_lanes){vf_load(batch->x + i), vf_load(batch->y + i)};
}

VF_INLINE vf_located vf_located_part(const vf_located *batch, uint32_t begin, uint32_t end)
{
    return (vf_located){batch->x + begin, batch->y + begin, batch->regions + begin, end - begin};
}

VF_INLINE vf_uints vf_located_in(const vf_located *batch, uint32_t i, uint32_t region)
{
    return vf_equal_uints(vf_load_uints(batch->regions + i), vf_splat_uint(region));
}

VF_INLINE vf_floats vf_distances_to_sites(const vf_tree *tree, vf_point_lanes points,
                                          vf_uints regions)
{
    const vf_floats found = vf_sqrt(vf_squares(points, vf_sites_by_id(tree, regions)));
    return vf_select(vf_equal_uints(regions, vf_splat_uint(VF_NO_REGION)), vf_splat(INFINITY),
                     found);
}

VF_INLINE void vf_measure_distances(const vf_tree *tree, const vf_located *batch, float *distances)
{
    for (uint32_t i = 0; i < batch->count; i += VF_LANES)
        vf_store(distances + i, vf_distances_to_sites(tree, vf_located_points(batch, i),
                                                      vf_load_uints(batch->regions + i)));
}

/// Lowers each lane's border distance to that from the bisector of its two sites, if they differ.
VF_INLINE vf_floats vf_meet_bisectors(vf_floats borders, vf_point_lanes points, vf_site_lanes sites,
                                      vf_site_lanes others)
{
    vf_bisector_lanes lines = vf_bisectors_between(sites, others);
    const vf_uints differ = vf_less(vf_splat(0), lines.twice_the_gap);
    lines.twice_the_gap = vf_max(lines.twice_the_gap, vf_splat(FLT_MIN));
    return vf_select(differ, vf_min(borders, vf_distances_from(&lines, points)), borders);
}

/// The signed distance from a bisector is linear. These are its value at a box's centre, and half
/// its slope.
typedef struct vf_border_planes {
    vf_floats at_centre;
    vf_point_lanes slopes;
} vf_border_planes;

/// A lane that has no bisector is as far away as a blank.
VF_INLINE vf_border_planes vf_planes_of(const vf_bisector_lanes *lines, vf_point centre)
{
    const vf_uints exist =
        vf_and(vf_less(vf_splat(0), lines->twice_the_gap), vf_are_real(lines->other));
    const vf_floats scale = vf_inverse(vf_select(exist, lines->twice_the_gap, vf_splat(1)));
    const vf_floats distances = vf_mul(vf_excess(lines, vf_splat_point(centre)), scale);
    return (vf_border_planes){vf_select(exist, distances, vf_splat(VF_BLANK)),
                              vf_mul_points(lines->gap, vf_keep(exist, scale))};
}

/// One bisector, for others to be compared with over a box.
typedef struct vf_nearest_border {
    float limit; ///< Its distance from the centre, and the most that rounding can add.
    vf_point slope, corner;
} vf_nearest_border;

/// Neither this bisector's other site nor those that it is compared with are larger than `radius`.
VF_INLINE float vf_border_limit(vf_point site, vf_rect box, float at_centre, float radius)
{
    const float distance = vf_lesser(at_centre, 2 * VF_MAX_BORDER);
    return distance + 4 * vf_border_error(site, box, fabsf(distance), radius);
}

/// The set of the bisectors that may be nearer than that one somewhere in its box. A corner would
/// show it.
VF_INLINE uint32_t vf_may_be_nearer(vf_border_planes planes, const vf_nearest_border *nearest)
{
    const vf_point_lanes turns = vf_sub_points(planes.slopes, vf_splat_point(nearest->slope));
    const vf_floats gain = vf_add(vf_scale(vf_abs(turns.x), 2 * nearest->corner.x),
                                  vf_scale(vf_abs(turns.y), 2 * nearest->corner.y));
    return vf_lane_set(vf_at_most(vf_sub(planes.at_centre, gain), vf_splat(nearest->limit)));
}

/// The same for eight more sites, which may first replace the nearest bisector so far.
VF_INLINE uint32_t vf_cull_sites(vf_weighted_site site, vf_site_lanes others, vf_rect box,
                                 float radius, vf_nearest_border *nearest)
{
    const vf_bisector_lanes lines = vf_bisectors_between(vf_splat_site(site), others);
    const vf_border_planes planes = vf_planes_of(&lines, vf_centre(box));
    const vf_floats least = vf_least(planes.at_centre);
    const float limit = vf_border_limit(site.point, box, vf_first(least), radius);
    if (limit < nearest->limit) {
        const vf_uints lane =
            vf_splat_uint(vf_first_member(vf_lane_set(vf_at_most(planes.at_centre, least))));
        nearest->limit = limit;
        nearest->slope =
            (vf_point){vf_first(vf_as_floats(vf_pick(vf_as_uints(planes.slopes.x), lane))),
                       vf_first(vf_as_floats(vf_pick(vf_as_uints(planes.slopes.y), lane)))};
    }
    return vf_may_be_nearer(planes, nearest);
}

/// The nearest other site to a site, or a blank.
VF_INLINE vf_weighted_site vf_nearest_other(const vf_tree *tree, vf_point site)
{
    vf_weighted_site nearest = vf_unweighted(vf_no_site());
    vf_walk walk;
    vf_walk_start(&walk, tree, vf_box_at(site));
    float reach = VF_HORIZON, gap;
    for (uint32_t branch; (branch = vf_walk_next(&walk, reach, &gap)) != 0;) {
        if (!vf_is_leaf(tree, branch)) {
            vf_walk_enter(&walk, tree, branch);
            continue;
        }
        const vf_block *block = vf_leaf_block(tree, branch);
        const vf_floats all = vf_squares(vf_block_points(block), vf_splat_point(site));
        const vf_floats squares = vf_select(vf_less(vf_splat(0), all), all, vf_splat(INFINITY));
        const vf_floats least = vf_least(squares);
        if (vf_first(least) >= reach) continue;
        reach = vf_first(least);
        const uint32_t lane = vf_first_member(vf_lane_set(vf_at_most(squares, least)));
        nearest = vf_leaf_site(tree, branch, lane);
    }
    return nearest;
}

/// Lowers the border distances of the points in `site`'s region to their distances from its
/// bisector with `other`, and returns the greatest of them.
VF_INLINE float vf_meet_bisector(const vf_located *batch, vf_weighted_site site,
                                 vf_weighted_site other, float *borders)
{
    const vf_bisector_lanes bisector = vf_splat_bisector(site, other);
    vf_floats greatest = vf_splat(0);
    for (uint32_t i = 0; i < batch->count; i += VF_LANES) {
        const vf_floats counted = vf_distances_from(&bisector, vf_located_points(batch, i));
        const vf_uints is_own = vf_located_in(batch, i, site.id);
        const vf_floats known = vf_load(borders + i), lowered = vf_min(known, counted);
        vf_store(borders + i, vf_select(is_own, lowered, known));
        greatest = vf_select(is_own, vf_max(greatest, lowered), greatest);
    }
    return vf_greatest_of(greatest);
}

/// Makes the border distances in a region infinite, and returns the box around its points.
VF_INLINE vf_rect vf_open_region(const vf_located *batch, uint32_t region, float *borders)
{
    vf_box_lanes boxes = vf_no_boxes();
    for (uint32_t i = 0; i < batch->count; i += VF_LANES) {
        const vf_uints is_own = vf_located_in(batch, i, region);
        const vf_box_lanes with = vf_boxes_with(boxes, vf_located_points(batch, i));
        boxes.min = vf_select_points(is_own, with.min, boxes.min);
        boxes.max = vf_select_points(is_own, with.max, boxes.max);
        vf_store(borders + i, vf_select(is_own, vf_splat(INFINITY), vf_load(borders + i)));
    }
    return vf_box_around(boxes);
}

VF_INLINE void vf_walk_to_rim(vf_walk *walk, const vf_tree *tree, const vf_filter *filter)
{
    *vf_walk_gaps(walk) =
        vf_rim_ranks(*filter, vf_child_boxes(tree, walk->node), vf_child_radii(tree, walk->node));
}

/// Measures the points of one region. Returns false if the box around them is such a poor fit that
/// they are better measured eight at a time.
VF_OUT_OF_LINE bool vf_measure_region(const vf_tree *tree, const vf_located *batch, uint32_t region,
                                      float *borders)
{
    const vf_rect box = vf_open_region(batch, region, borders);
    if (region == VF_NO_REGION) return true;

    const vf_weighted_site site = vf_site_by_id(tree, region);
    const vf_weighted_site nearest = vf_nearest_other(tree, site.point);
    if (vf_is_blank(nearest.point)) return true;

    // Boxes overlap, so the walk may start in a branch whose sites are all far away. Without a
    // bound from a near site, it would meet most of them.
    vf_filter filter = vf_border_filter(site, box, vf_meet_bisector(batch, site, nearest, borders));

    vf_walk walk;
    vf_walk_start(&walk, tree, vf_box_at(site.point));
    const bool is_large = vf_is_large(site, nearest.point);
    if (is_large) vf_walk_to_rim(&walk, tree, &filter);
    // The sites that a large one hides have nearly the same bisectors with it, and all pass the
    // filter.
    vf_nearest_border border = {INFINITY, .corner = vf_farthest_offset(box, vf_centre(box))};
    const float radius = is_large ? vf_greatest_of(vf_child_radii(tree, 0)) : 0;

    uint32_t bisectors = 0;
    float gap;
    for (uint32_t branch; (branch = vf_walk_next(&walk, VF_HORIZON, &gap)) != 0;) {
        const vf_uints siblings = vf_branches_pass(&filter, vf_child_boxes(tree, walk.node),
                                                   vf_child_radii(tree, walk.node));
        vf_walk_keep(&walk, siblings);
        if (!(vf_lane_set(siblings) >> vf_lane_in_parent(branch) & 1)) continue;
        if (!vf_is_leaf(tree, branch)) {
            vf_walk_enter(&walk, tree, branch);
            if (is_large) vf_walk_to_rim(&walk, tree, &filter);
            continue;
        }

        const vf_site_lanes others = vf_leaf_sites(tree, branch);
        uint32_t left =
            vf_lane_set(vf_less(vf_splat(0), vf_squares(others.points, filter.anchor.points)));
        if (is_large) left &= vf_cull_sites(site, others, box, radius, &border);
        for (; (left &= vf_lane_set(vf_sites_pass(&filter, others))) != 0; left &= left - 1) {
            if (++bisectors > VF_MOST_SHARED_BISECTORS && batch->count > VF_LANES) return false;
            const vf_weighted_site other = vf_leaf_site(tree, branch, vf_first_member(left));
            filter = vf_border_filter(site, box, vf_meet_bisector(batch, site, other, borders));
        }
    }
    return true;
}

VF_INLINE float vf_border_in_tree(const vf_tree *tree, uint32_t region, vf_point point)
{
    float x[VF_LANES], y[VF_LANES], borders[VF_LANES] = {0};
    uint32_t regions[VF_LANES];
    vf_store(x, vf_splat(point.x));
    vf_store(y, vf_splat(point.y));
    vf_store_uints(regions, vf_splat_uint(region));
    vf_measure_region(tree, &(vf_located){x, y, regions, VF_LANES}, region, borders);
    return borders[0];
}

/// Measures the points of a region that has some among the eight from `begin`, and none before.
VF_INLINE void vf_measure_region_from(const vf_tree *tree, const vf_located *batch, uint32_t begin,
                                      uint32_t region, float *borders)
{
    uint32_t end = batch->count;
    while (!vf_lane_set(vf_located_in(batch, end - VF_LANES, region))) end -= VF_LANES;
    const vf_located all = vf_located_part(batch, begin, end);
    if (vf_measure_region(tree, &all, region, borders + begin)) return;

    for (uint32_t i = begin; i < end; i += VF_LANES) {
        const vf_located eight = vf_located_part(batch, i, i + VF_LANES);
        if (vf_lane_set(vf_located_in(batch, i, region)))
            vf_measure_region(tree, &eight, region, borders + i);
    }
}

/// Points of one region share a walk through the tree, so a batch should be close together.
VF_INLINE void vf_measure_borders(const vf_tree *tree, const vf_located *batch, float *borders)
{
    for (uint32_t i = 0; i < batch->count; i += VF_LANES)
        vf_store(borders + i, vf_splat(VF_UNMEASURED));
    for (uint32_t i = 0; i < batch->count; i++)
        if (borders[i] == VF_UNMEASURED)
            vf_measure_region_from(tree, batch, i - i % VF_LANES, batch->regions[i], borders);
}

#endif
