// The nearest site to a point, among a list of candidates or in the whole tree. Floats decide, and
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

/// A search for the site nearest to one point.
typedef struct vf_search {
    vf_point point;
    vf_measured_site best;
    float reach; ///< A site with a larger squared distance in float cannot win.
} vf_search;

VF_INLINE vf_search vf_search_from(vf_point point, vf_site guess)
{
    if (guess.id == VF_NO_REGION) return (vf_search){point, {VF_HORIZON, guess}, VF_HORIZON};
    return (vf_search){point, vf_measure_site(point, guess),
                       vf_square_between(point, guess.point) * VF_TIE_MARGIN};
}

/// Compares eight sites with the best so far.
VF_INLINE void vf_search_offer(vf_search *search, const float *x, const float *y,
                               const uint32_t *id)
{
    const vf_point_lanes sites = {vf_load(x), vf_load(y)};
    const vf_floats squares = vf_squares(vf_splat_point(search->point), sites);
    if (!vf_lane_set(vf_at_most(squares, vf_splat(search->reach)))) return;

    const float least = vf_least_of(squares);
    search->reach = vf_lesser(search->reach, least * VF_TIE_MARGIN);
    uint32_t left = vf_lane_set(vf_at_most(squares, vf_splat(search->reach)));
    if (left & (left - 1)) {
        // These are under 2^-19 of the least, so as floats they are off by under 2^-43 of it.
        const vf_floats excesses = vf_squares_past(least, search->point, sites);
        left &= vf_lane_set(
            vf_at_most(vf_sub(excesses, vf_least(excesses)), vf_splat(least * 0x1p-42f)));
    }
    for (; left; left &= left - 1) {
        const uint32_t lane = vf_first_member(left);
        const vf_measured_site site =
            vf_measure_site(search->point, (vf_site){{x[lane], y[lane]}, id[lane]});
        if (vf_is_nearer(search->point, site, search->best)) search->best = site;
    }
}

/// Whether the best site so far beats everything in a branch, where doubles cannot tell. Without
/// this, a very far point would have to visit every site of a tight cluster.
VF_INLINE bool vf_search_rules_out(const vf_search *search, vf_rect box)
{
    return vf_compare_distances(search->point, search->best.site.point,
                                vf_nearest_in_box(box, search->point)) < 0;
}

/// The set of the gaps, which are squared distances less `base`, that the best site does not
/// clearly beat.
VF_INLINE uint32_t vf_search_wants(const vf_search *search, vf_floats gaps, double base)
{
    return vf_lane_set(
        vf_at_most(gaps, vf_splat((float)(search->best.square * VF_DOUBLE_TIE_MARGIN - base))));
}

VF_INLINE void vf_search_leaf(vf_search *search, const vf_tree *tree, uint32_t leaf)
{
    const vf_block *block = vf_leaf_block(tree, leaf);
    vf_search_offer(search, block->x, block->y, block->id);
}

VF_INLINE vf_floats vf_gaps_past(double base, vf_point point, const vf_tree *tree, uint32_t node)
{
    return vf_squares_past(base, point,
                           vf_nearest_in_boxes(vf_child_boxes(tree, node), vf_splat_point(point)));
}

/// To look at a leaf costs less than to put it in order, so only the first is chosen.
VF_INLINE void vf_search_leaves(vf_search *search, const vf_tree *tree, uint32_t node, double base)
{
    vf_floats gaps = vf_gaps_past(base, search->point, tree, node);
    if (!vf_search_wants(search, gaps, base)) return;
    float gap;
    vf_search_leaf(search, tree, vf_child(node, vf_take_least(&gaps, &gap)));
    for (uint32_t left = vf_search_wants(search, gaps, base); left; left &= left - 1)
        vf_search_leaf(search, tree, vf_child(node, vf_first_member(left)));
}

/// A depth-first search that takes each node's children nearest first. A good guess makes it
/// shorter.
VF_OUT_OF_LINE vf_site vf_nearest_given(const vf_tree *tree, vf_point point, vf_site guess)
{
    vf_search search = vf_search_from(point, guess);
    if (tree->shape.first_leaf == 1) {
        vf_search_leaves(&search, tree, 0, 0);
        return search.best.site;
    }
    // For each node on the way down: about its squared distance, and how much more its children's
    // are.
    double bases[VF_MAX_DEPTH];
    vf_floats gaps[VF_MAX_DEPTH];
    bases[0] = 0;
    gaps[0] = vf_gaps_past(0, point, tree, 0);
    for (uint32_t node = 0, depth = 0;;) {
        if (!vf_search_wants(&search, gaps[depth], bases[depth])) {
            if (depth-- == 0) return search.best.site;
            node = vf_parent(node);
            continue;
        }
        float gap;
        const uint32_t child = vf_child(node, vf_take_least(&gaps[depth], &gap));
        const double base = bases[depth] + gap;
        if (base * VF_DOUBLE_TIE_MARGIN >= search.best.square &&
            vf_search_rules_out(&search, vf_branch_box(tree, child)))
            continue;
        if (vf_is_leaf(tree, vf_child(child, 0))) {
            vf_search_leaves(&search, tree, child, base);
        } else {
            node = child;
            bases[++depth] = base;
            gaps[depth] = vf_gaps_past(base, point, tree, node);
        }
    }
}

VF_INLINE vf_site vf_nearest_in_tree(const vf_tree *tree, vf_point point)
{
    return vf_nearest_given(tree, point, vf_no_site());
}

/// The region of a point in the box that `list` was made for.
VF_OUT_OF_LINE uint32_t vf_region_at(const vf_tree *tree, const vf_candidates *list, vf_point point)
{
    if (list->count == VF_TOO_MANY) return vf_nearest_in_tree(tree, point).id;

    vf_search search = vf_search_from(point, vf_no_site());
    for (uint32_t i = 0; i < list->count; i += VF_LANES)
        vf_search_offer(&search, list->x + i, list->y + i, list->id + i);
    return search.best.site.id;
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
