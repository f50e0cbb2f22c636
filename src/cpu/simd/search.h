// The site that owns a point, among a list of candidates or in the whole tree. Floats decide, and
// only near-ties go on to exact arithmetic.
#ifndef VF_CPU_SIMD_SEARCH_H
#define VF_CPU_SIMD_SEARCH_H

#include "cpu/simd/near_ties.h"
#include "cpu/simd/traversal.h"

/// As a list's count: there were too many candidates to keep, so ask the tree.
#define VF_TOO_MANY 0xffffffffu

/// The sites that may own some of a box. Blanks fill the list up to a multiple of eight.
typedef struct vf_candidates {
    float *x, *y;
    uint32_t *id;
    uint32_t count;
} vf_candidates;

/// If the sites are weighted, these follow the ys as those do the xs.
VF_INLINE float *vf_candidate_radii(const vf_candidates *list)
{
    return list->y + (list->y - list->x);
}

VF_INLINE vf_weighted_site vf_candidate(const vf_candidates *list, uint32_t i)
{
    return (vf_weighted_site){
        {list->x[i], list->y[i]}, list->id[i], vf_radius_at(vf_candidate_radii(list), i)};
}

/// The eight sites from place `i`.
VF_INLINE vf_site_lanes vf_candidate_sites(const vf_candidates *list, uint32_t i)
{
    return (vf_site_lanes){{vf_load(list->x + i), vf_load(list->y + i)},
                           vf_radii_at(vf_candidate_radii(list), i)};
}

/// A search for the site that owns one point.
typedef struct vf_search {
    vf_point point;
    vf_measured_site best;
    float reach; ///< A site with a greater power in float cannot win.
} vf_search;

VF_INLINE vf_search vf_search_from(vf_point point, vf_weighted_site guess)
{
    if (guess.id == VF_NO_REGION) return (vf_search){point, {VF_HORIZON, guess}, VF_HORIZON};
    return (vf_search){point, vf_measure_site(point, guess),
                       vf_tie_bound(vf_power(point, guess), guess.radius)};
}

/// Lowers the reach for eight more sites, and returns the set of those that may win.
VF_INLINE uint32_t vf_search_sift(vf_search *search, vf_site_lanes sites)
{
    const vf_floats powers = vf_powers(vf_splat_point(search->point), sites);
    if (!vf_lane_set(vf_at_most(powers, vf_splat(search->reach)))) return 0;

    const float bound = vf_least_of(vf_tie_bounds(powers, sites.radii));
    search->reach = vf_lesser(search->reach, bound);
    const uint32_t left = vf_lane_set(vf_at_most(powers, vf_splat(search->reach)));
    if (!(left & (left - 1))) return left;

    // These are under 2^-19 of their terms, so as floats they are off by under 2^-43 of them.
    const float terms =
        VF_WEIGHTED ? 2 * fabsf(bound) + 4 * vf_greatest_of(vf_mul(sites.radii, sites.radii))
                    : bound;
    const vf_floats excesses = vf_powers_past(bound, search->point, sites);
    return left & vf_lane_set(
                      vf_at_most(vf_sub(excesses, vf_least(excesses)), vf_splat(terms * 0x1p-42f)));
}

VF_INLINE void vf_search_offer(vf_search *search, vf_weighted_site site)
{
    const vf_measured_site measured = vf_measure_site(search->point, site);
    if (vf_is_nearer(search->point, measured, search->best)) search->best = measured;
}

/// Whether the best site so far beats everything in a branch, where doubles cannot tell. Without
/// this, a very far point would have to visit every site of a tight cluster.
VF_INLINE bool vf_search_rules_out(const vf_search *search, const vf_tree *tree, uint32_t branch)
{
    const vf_weighted_site rival = vf_best_in_box(vf_branch_box(tree, branch),
                                                  vf_radius_at(tree->radii, branch), search->point);
    return vf_power_order(search->point, search->best.site, rival) < 0;
}

/// The set of the gaps, which are powers less `base`, that the best site does not clearly beat.
VF_INLINE uint32_t vf_search_wants(const vf_search *search, vf_floats gaps, double base)
{
    return vf_lane_set(
        vf_at_most(gaps, vf_splat((float)(vf_double_tie_bound(search->best) - base))));
}

VF_INLINE void vf_search_leaf(vf_search *search, const vf_tree *tree, uint32_t leaf)
{
    for (uint32_t left = vf_search_sift(search, vf_leaf_sites(tree, leaf)); left; left &= left - 1)
        vf_search_offer(search, vf_leaf_site(tree, leaf, vf_first_member(left)));
}

VF_INLINE vf_floats vf_gaps_past(double base, vf_point point, const vf_tree *tree, uint32_t node)
{
    const vf_point_lanes nearest =
        vf_nearest_in_boxes(vf_child_boxes(tree, node), vf_splat_point(point));
    return vf_powers_past(base, point, (vf_site_lanes){nearest, vf_child_radii(tree, node)});
}

/// A point's way down the tree. For each node on it there is about that node's power, and how much
/// more its children's are. A child that was taken is infinitely far.
typedef struct vf_descent {
    vf_floats gaps[VF_MAX_DEPTH];
    double bases[VF_MAX_DEPTH + 1];
    vf_point point;
    uint32_t branch; ///< The last on the way.
} vf_descent;

VF_INLINE void vf_descent_enter(vf_descent *way, const vf_tree *tree, uint32_t depth)
{
    way->gaps[depth] = vf_gaps_past(way->bases[depth], way->point, tree, way->branch);
}

VF_INLINE uint32_t vf_descent_take(vf_descent *way, uint32_t depth)
{
    float gap;
    const uint32_t child = vf_child(way->branch, vf_take_least(&way->gaps[depth], &gap));
    way->bases[depth + 1] = way->bases[depth] + gap;
    return child;
}

/// Takes points to their nearest leaves, and returns the depth of those. A step has to wait for the
/// one before it, so the points take turns.
VF_INLINE uint32_t vf_descend_greedily(const vf_tree *tree, vf_descent *ways, uint32_t count)
{
    uint32_t depth = 0;
    do {
        for (uint32_t i = 0; i < count; i++) vf_descent_enter(&ways[i], tree, depth);
        for (uint32_t i = 0; i < count; i++) ways[i].branch = vf_descent_take(&ways[i], depth);
        depth++;
    } while (!vf_is_leaf(tree, ways[0].branch));
    return depth;
}

VF_INLINE void vf_descent_start(vf_descent *way, vf_point point)
{
    way->point = point;
    way->branch = 0;
    way->bases[0] = 0;
}

/// Goes on from a descent's leaf as a depth-first search, nearest child first. A good guess makes
/// that shorter.
VF_OUT_OF_LINE vf_weighted_site vf_backtrack(const vf_tree *tree, vf_descent *way,
                                             uint32_t leaf_depth, vf_weighted_site guess)
{
    vf_search search = vf_search_from(way->point, guess);
    vf_search_leaf(&search, tree, way->branch);
    way->branch = vf_parent(way->branch);
    for (uint32_t depth = leaf_depth - 1;;) {
        uint32_t left = vf_search_wants(&search, way->gaps[depth], way->bases[depth]);
        // To look at a leaf costs less than to put it in order, so only a node's first is chosen.
        for (; depth == leaf_depth - 1 && left; left &= left - 1)
            vf_search_leaf(&search, tree, vf_child(way->branch, vf_first_member(left)));
        if (!left) {
            if (depth-- == 0) return search.best.site;
            way->branch = vf_parent(way->branch);
            continue;
        }
        const uint32_t child = vf_descent_take(way, depth);
        const vf_measured_site rival = {way->bases[depth + 1],
                                        {.radius = vf_radius_at(tree->radii, child)}};
        if (vf_double_tie_bound(rival) >= search.best.power &&
            vf_search_rules_out(&search, tree, child))
            continue;
        way->branch = child;
        vf_descent_enter(way, tree, ++depth);
        if (depth == leaf_depth - 1 &&
            vf_search_wants(&search, way->gaps[depth], way->bases[depth]))
            vf_search_leaf(&search, tree, vf_descent_take(way, depth));
    }
}

VF_OUT_OF_LINE vf_weighted_site vf_nearest_in_tree(const vf_tree *tree, vf_point point)
{
    vf_descent way;
    vf_descent_start(&way, point);
    return vf_backtrack(tree, &way, vf_descend_greedily(tree, &way, 1),
                        vf_unweighted(vf_no_site()));
}

/// The region of a point in the box that `list` was made for.
VF_OUT_OF_LINE uint32_t vf_region_at(const vf_tree *tree, const vf_candidates *list, vf_point point)
{
    if (list->count == VF_TOO_MANY) return vf_nearest_in_tree(tree, point).id;

    vf_search search = vf_search_from(point, vf_unweighted(vf_no_site()));
    for (uint32_t i = 0; i < list->count; i += VF_LANES)
        for (uint32_t left = vf_search_sift(&search, vf_candidate_sites(list, i)); left;
             left &= left - 1)
            vf_search_offer(&search, vf_candidate(list, i + vf_first_member(left)));
    return search.best.site.id;
}

/// Replaces the regions of the lanes in `set` with their exact answers.
VF_INLINE vf_uints vf_settle(const vf_tree *tree, const vf_candidates *list, vf_point_lanes points,
                             vf_uints regions, uint32_t set)
{
    float x[VF_LANES], y[VF_LANES];
    uint32_t region[VF_LANES];
    vf_store(x, points.x);
    vf_store(y, points.y);
    vf_store_uints(region, regions);
    for (; set; set &= set - 1) {
        const uint32_t lane = vf_first_member(set);
        region[lane] = vf_region_at(tree, list, (vf_point){x[lane], y[lane]});
    }
    return vf_load_uints(region);
}

VF_INLINE vf_uints vf_regions_from_tree(const vf_tree *tree, vf_point_lanes points)
{
    const vf_candidates none = {.count = VF_TOO_MANY};
    return vf_settle(tree, &none, points, vf_splat_uint(0), VF_ALL_LANES);
}

#endif
