// The nearest site to a point, among a list of candidates or in the whole tree. Floats decide, and
// only near-ties go on to exact arithmetic.
#ifndef VF_CPU_SIMD_SEARCH_H
#define VF_CPU_SIMD_SEARCH_H

#include "cpu/simd/traversal.h"
#include "shared/exact.h"

/// As a list's count: there were too many candidates to keep, so ask the tree.
#define VF_TOO_MANY 0xffffffffu

/// The sites that may own some of a box. Blanks fill the list up to a multiple of eight.
typedef struct vf_candidates {
    float *x, *y;
    uint32_t *id;
    uint32_t count;
} vf_candidates;

/// A search for the site nearest to one point.
typedef struct vf_search {
    vf_point point;
    vf_site best;
    float best_square;
    float reach; ///< A site with a larger squared distance cannot win.
} vf_search;

VF_INLINE vf_search vf_search_from(vf_point point)
{
    return (vf_search){point, vf_no_site(), INFINITY, VF_HORIZON};
}

/// The set of the sites that may be as near to a point as `best`. This is the estimate of
/// vf_compare_distances, which tells close sites apart even from afar.
VF_INLINE uint32_t vf_as_near_as(vf_point best, vf_point_lanes sites, vf_point point)
{
    const vf_point_lanes p = vf_splat_point(point), b = vf_splat_point(best);
    const vf_point_lanes gap = {vf_sub(b.x, sites.x), vf_sub(b.y, sites.y)};
    const vf_point_lanes from_site = {vf_sub(p.x, sites.x), vf_sub(p.y, sites.y)};
    const vf_point_lanes from_best = {vf_sub(p.x, b.x), vf_sub(p.y, b.y)};
    const vf_floats excess = vf_add(vf_mul(gap.x, vf_add(from_site.x, from_best.x)),
                                    vf_mul(gap.y, vf_add(from_site.y, from_best.y)));
    const vf_floats magnitude =
        vf_add(vf_mul(vf_abs(gap.x), vf_add(vf_abs(from_site.x), vf_abs(from_best.x))),
               vf_mul(vf_abs(gap.y), vf_add(vf_abs(from_site.y), vf_abs(from_best.y))));
    return vf_lane_set(vf_at_most(vf_scale(excess, 0x1p21f), magnitude));
}

/// Compares eight sites with the best so far.
VF_INLINE void vf_search_offer(vf_search *search, const float *x, const float *y,
                               const uint32_t *id)
{
    const vf_point_lanes sites = {vf_load(x), vf_load(y)};
    const vf_floats squares = vf_squares(vf_splat_point(search->point), sites);
    const vf_floats reach =
        vf_min(vf_splat(search->reach), vf_scale(vf_least(squares), VF_TIE_MARGIN));
    search->reach = vf_first(reach);

    float square[VF_LANES];
    vf_store(square, squares);
    for (uint32_t left = vf_lane_set(vf_at_most(squares, reach)); left;) {
        // Sites are in order along a curve, so the middle one of many rules out about half.
        uint32_t later = left;
        for (uint32_t skipped = vf_set_size(left) / 2; skipped > 0; skipped--) later &= later - 1;
        const uint32_t lane = vf_first_member(later);
        const vf_site site = {{x[lane], y[lane]}, id[lane]};
        if (search->best_square > search->reach || vf_beats(search->point, site, search->best)) {
            search->best = site;
            search->best_square = square[lane];
        }
        left &= ~(1u << lane);
        if (left) left &= vf_as_near_as(search->best.point, sites, search->point);
    }
}

/// Whether the best site so far beats everything in a branch, although floats cannot tell. Without
/// this, a far point would have to visit every site of a tight cluster.
VF_INLINE bool vf_search_rules_out(const vf_search *search, const vf_tree *tree, uint32_t branch,
                                   float gap)
{
    if (gap * VF_TIE_MARGIN < search->best_square) return false;
    const vf_point nearest = vf_nearest_in_box(vf_branch_box(tree, branch), search->point);
    return vf_compare_distances(search->point, search->best.point, nearest) < 0;
}

VF_OUT_OF_LINE vf_site vf_nearest_in_tree(const vf_tree *tree, vf_point point)
{
    vf_search search = vf_search_from(point);
    vf_walk walk;
    vf_walk_start(&walk, tree, vf_box_at(point));
    float gap;
    for (uint32_t branch; (branch = vf_walk_next(&walk, search.reach, &gap)) != 0;) {
        if (vf_search_rules_out(&search, tree, branch, gap)) continue;
        if (vf_is_leaf(tree, branch)) {
            const vf_block *block = vf_leaf_block(tree, branch);
            vf_search_offer(&search, block->x, block->y, block->id);
        } else {
            vf_walk_enter(&walk, tree, branch);
        }
    }
    return search.best;
}

/// The region of a point in the box that `list` was made for.
VF_OUT_OF_LINE uint32_t vf_region_at(const vf_tree *tree, const vf_candidates *list, vf_point point)
{
    if (list->count == VF_TOO_MANY) return vf_nearest_in_tree(tree, point).id;

    vf_search search = vf_search_from(point);
    for (uint32_t i = 0; i < list->count; i += VF_LANES)
        vf_search_offer(&search, list->x + i, list->y + i, list->id + i);
    return search.best.id;
}

/// The short cut for what most agents meet: eight candidates, and no near-tie for the nearest.
VF_INLINE bool vf_has_clear_winner(const float *x, const float *y, const uint32_t *id,
                                   vf_point point, uint32_t *winner)
{
    const vf_floats squares =
        vf_squares(vf_splat_point(point), (vf_point_lanes){vf_load(x), vf_load(y)});
    const uint32_t front =
        vf_lane_set(vf_at_most(squares, vf_scale(vf_least(squares), VF_TIE_MARGIN)));
    *winner = id[vf_first_member(front)];
    return (front & (front - 1)) == 0;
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
