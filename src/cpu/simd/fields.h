// The distances from points to their sites, and to the borders of their regions.
#ifndef VF_CPU_SIMD_FIELDS_H
#define VF_CPU_SIMD_FIELDS_H

#include "base/numbers.h"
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

/// A search for the sites that may lower the border distances of a region's points: those that pass
/// any of its filters.
typedef struct vf_border_search {
    vf_weighted_site site;
    vf_rect box;
    bool is_large;
    vf_weighted_site nearest; ///< The last site to lower the greatest distance, which is this.
    float greatest;
    /// 0 if one filter serves the whole box, and follows the greatest distance.
    uint32_t corner_count;
    vf_filter filters[1 + 3 * VF_WEIGHTED];
} vf_border_search;

VF_INLINE uint32_t vf_filter_count(const vf_border_search *search)
{
    return VF_WEIGHTED && search->corner_count ? search->corner_count : 1;
}

VF_INLINE void vf_border_search_meet(vf_border_search *search, const vf_located *batch,
                                     vf_weighted_site other, float *borders)
{
    const float greatest = vf_meet_bisector(batch, search->site, other, borders);
    if (VF_WEIGHTED && search->corner_count) return;
    if (VF_WEIGHTED && greatest < search->greatest) {
        search->nearest = other;
        search->greatest = greatest;
    }
    search->filters[0] = vf_border_filter(search->site, search->box, greatest);
}

VF_INLINE vf_uints vf_border_search_children(const vf_border_search *search, const vf_tree *tree,
                                             uint32_t node)
{
    vf_uints pass = vf_splat_uint(0);
    for (uint32_t i = 0; i < vf_filter_count(search); i++)
        pass = vf_or(pass, vf_branches_pass(&search->filters[i], vf_child_boxes(tree, node),
                                            vf_child_radii(tree, node)));
    return pass;
}

VF_INLINE uint32_t vf_border_search_sites(const vf_border_search *search, vf_site_lanes sites)
{
    uint32_t set = 0;
    for (uint32_t i = 0; i < vf_filter_count(search); i++)
        set |= vf_lane_set(vf_sites_pass(&search->filters[i], sites));
    return set;
}

/// Leaves a walk the children of its node that may matter, best first. With filters that are final,
/// the order does not.
VF_INLINE void vf_border_search_order(const vf_border_search *search, const vf_tree *tree,
                                      vf_walk *walk)
{
    if (!VF_WEIGHTED || !search->is_large) return;
    if (!search->corner_count)
        *vf_walk_gaps(walk) = vf_rim_ranks(search->filters[0], vf_child_boxes(tree, walk->node));
    vf_walk_keep(walk, vf_border_search_children(search, tree, walk->node));
}

/// Returns false if the box around the points is such a poor fit that they are better measured
/// eight at a time.
VF_INLINE bool vf_border_search_run(vf_border_search *search, const vf_tree *tree,
                                    const vf_located *batch, float *borders)
{
    // Boxes overlap, so the walk may start in a branch whose sites are all far away. Without a
    // bound from a near site, it would meet most of them.
    vf_border_search_meet(search, batch, search->nearest, borders);

    const vf_point site = search->site.point;
    vf_walk walk;
    vf_walk_start(&walk, tree, vf_box_at(site));
    vf_border_search_order(search, tree, &walk);
    uint32_t bisectors = 0;
    float gap;
    for (uint32_t branch; (branch = vf_walk_next(&walk, VF_HORIZON, &gap)) != 0;) {
        if (vf_filter_count(search) == 1) {
            const vf_uints siblings = vf_border_search_children(search, tree, walk.node);
            vf_walk_keep(&walk, siblings);
            if (!(vf_lane_set(siblings) >> vf_lane_in_parent(branch) & 1)) continue;
        }
        if (!vf_is_leaf(tree, branch)) {
            vf_walk_enter(&walk, tree, branch);
            vf_border_search_order(search, tree, &walk);
            continue;
        }

        const vf_site_lanes others = vf_leaf_sites(tree, branch);
        uint32_t left =
            vf_lane_set(vf_less(vf_splat(0), vf_squares(others.points, vf_splat_point(site))));
        for (; (left &= vf_border_search_sites(search, others)) != 0; left &= left - 1) {
            if (++bisectors > VF_MOST_SHARED_BISECTORS && batch->count > VF_LANES) return false;
            vf_border_search_meet(search, batch, vf_leaf_site(tree, branch, vf_first_member(left)),
                                  borders);
        }
    }
    return true;
}

/// A point as a batch of its own.
typedef struct vf_lone_point {
    float x[VF_LANES], y[VF_LANES], borders[VF_LANES];
    uint32_t regions[VF_LANES];
} vf_lone_point;

VF_INLINE vf_located vf_locate_alone(vf_lone_point *lone, vf_point point, uint32_t region)
{
    vf_store(lone->x, vf_splat(point.x));
    vf_store(lone->y, vf_splat(point.y));
    vf_store(lone->borders, vf_splat(INFINITY));
    vf_store_uints(lone->regions, vf_splat_uint(region));
    return (vf_located){lone->x, lone->y, lone->regions, VF_LANES};
}

/// The sites that a large one hides have nearly the same bisectors with it, so one bound for the
/// whole box would pass very many. But signed distances are linear: a bisector can be nearer than
/// the centre's only if it is so at a corner.
VF_INLINE void vf_filter_by_corners(vf_border_search *search, const vf_tree *tree)
{
    const vf_rect box = search->box;
    vf_lone_point lone;
    const vf_located centre = vf_locate_alone(&lone, vf_centre(box), search->site.id);
    search->box = vf_box_at(vf_centre(box));
    vf_border_search_run(search, tree, &centre, lone.borders);

    const vf_bisector_lanes bisector = vf_splat_bisector(search->site, search->nearest);
    for (uint32_t i = 0; i < VF_COUNT_OF(search->filters); i++) {
        const vf_point corner = {i % 2 ? box.max_x : box.min_x, i / 2 ? box.max_y : box.min_y};
        const float distance = vf_first(vf_distances_from(&bisector, vf_splat_point(corner)));
        const float error =
            vf_border_error(search->site.point, box, distance, search->nearest.radius);
        search->filters[search->corner_count++] =
            vf_border_filter(search->site, vf_box_at(corner), distance + 4 * error);
    }
}

/// Measures the points of one region, or else returns false, as vf_border_search_run does.
VF_OUT_OF_LINE bool vf_measure_region(const vf_tree *tree, const vf_located *batch, uint32_t region,
                                      float *borders)
{
    const vf_rect box = vf_open_region(batch, region, borders);
    if (region == VF_NO_REGION) return true;

    vf_border_search search;
    search.site = vf_site_by_id(tree, region);
    search.nearest = vf_nearest_other(tree, search.site.point);
    if (vf_is_blank(search.nearest.point)) return true;

    search.box = box;
    search.is_large = vf_is_large(search.site, search.nearest);
    search.greatest = INFINITY;
    search.corner_count = 0;
    if (search.is_large && (box.min_x < box.max_x || box.min_y < box.max_y))
        vf_filter_by_corners(&search, tree);
    return vf_border_search_run(&search, tree, batch, borders);
}

VF_INLINE float vf_border_in_tree(const vf_tree *tree, uint32_t region, vf_point point)
{
    vf_lone_point lone;
    const vf_located batch = vf_locate_alone(&lone, point, region);
    vf_measure_region(tree, &batch, region, lone.borders);
    return lone.borders[0];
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
