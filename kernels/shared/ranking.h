// The sites nearest to one asker, in order and exactly.
#ifndef VF_SHARED_RANKING_H
#define VF_SHARED_RANKING_H

#include "shared/exact.h"
#include "shared/teams.h"

typedef struct vf_ranking {
    const vf_team_tree *index;
    vf_asker asker;
    VF_GLOBAL uint32_t *ids; ///< Once all that are wanted are found, a heap with the worst first.
    uint32_t found, wanted;
    float bound; ///< A site with a larger squared distance cannot get a rank.
} vf_ranking;

VF_INLINE vf_site vf_ranking_site(const vf_ranking *ranking, uint32_t place)
{
    const uint32_t id = ranking->ids[place];
    return (vf_site){ranking->index->tree.sites[id], id};
}

/// Puts a site in the heap at `place`, or as far below it as it belongs.
VF_INLINE void vf_ranking_sink(const vf_ranking *ranking, uint32_t place, vf_site site)
{
    const vf_point point = ranking->asker.point;
    for (uint32_t child; (child = 2 * place + 1) < ranking->found; place = child) {
        if (child + 1 < ranking->found)
            child += vf_beats(point, vf_ranking_site(ranking, child),
                              vf_ranking_site(ranking, child + 1));
        if (!vf_beats(point, site, vf_ranking_site(ranking, child))) break;
        ranking->ids[place] = ranking->ids[child];
    }
    ranking->ids[place] = site.id;
}

VF_INLINE void vf_ranking_make_heap(const vf_ranking *ranking)
{
    for (uint32_t place = ranking->found / 2; place-- > 0;)
        vf_ranking_sink(ranking, place, vf_ranking_site(ranking, place));
}

VF_INLINE void vf_ranking_insert(vf_ranking *ranking, vf_site site)
{
    const vf_point point = ranking->asker.point;
    if (ranking->found < ranking->wanted) {
        ranking->ids[ranking->found++] = site.id;
        if (ranking->found < ranking->wanted) return;
        vf_ranking_make_heap(ranking);
    } else {
        if (!vf_beats(point, site, vf_ranking_site(ranking, 0))) return;
        vf_ranking_sink(ranking, 0, site);
    }
    ranking->bound = vf_square_between(point, vf_ranking_site(ranking, 0).point) * VF_TIE_MARGIN;
}

/// Puts the ids in order, nearest first.
VF_INLINE void vf_ranking_finish(vf_ranking *ranking)
{
    for (uint32_t rank = ranking->found; rank < ranking->wanted; rank++)
        ranking->ids[rank] = VF_NO_REGION;
    if (ranking->found < ranking->wanted) vf_ranking_make_heap(ranking);
    while (ranking->found > 1) {
        const vf_site last = vf_ranking_site(ranking, --ranking->found);
        ranking->ids[ranking->found] = ranking->ids[0];
        vf_ranking_sink(ranking, 0, last);
    }
}

VF_INLINE void vf_ranking_offer(vf_ranking *ranking, uint32_t leaf)
{
    const vf_tree *tree = &ranking->index->tree;
    const vf_asker *asker = &ranking->asker;
    VF_GLOBAL const vf_block *block = vf_leaf_block(tree, leaf);
    const vf_floats squares = vf_squares(vf_splat_point(asker->point), vf_all_points(tree, block));
    for (uint32_t left = VF_ALL_LANES;
         (left &= vf_lane_set(vf_at_most(squares, vf_splat(ranking->bound)))) != 0;
         left &= left - 1) {
        const uint32_t lane = vf_first_member(left);
        if (!vf_accepts(asker, ranking->index, vf_first_slot(tree, leaf) + lane)) continue;
        const vf_site site = {tree->sites[block->id[lane]], block->id[lane]};
        if (vf_is_within(asker->point, site.point, asker->reach)) vf_ranking_insert(ranking, site);
    }
}

/// Whether nothing in a branch can get a rank, although floats cannot tell. Without this, an asker
/// would have to visit every site of a far, tight cluster, or of a stack on one spot.
VF_INLINE bool vf_ranking_rules_out(const vf_ranking *ranking, uint32_t branch, float gap)
{
    if (gap * (VF_TIE_MARGIN * VF_TIE_MARGIN * VF_TIE_MARGIN) < ranking->bound) return false;
    const vf_tree *tree = &ranking->index->tree;
    const vf_rect box = vf_branch_box(tree, branch);
    const vf_point point = ranking->asker.point;

    // The sites of a stack are in order of id, so the first is the best of them.
    const bool is_stack = box.min_x == box.max_x && box.min_y == box.max_y;
    const vf_site best = {vf_nearest_in_box(box, point),
                          is_stack ? tree->blocks[vf_first_slot(tree, branch) / VF_LANES].id[0]
                                   : 0};
    if (ranking->found < ranking->wanted)
        return !vf_is_within(point, best.point, ranking->asker.reach);
    return vf_beats(point, vf_ranking_site(ranking, 0), best);
}

/// Infinite for VF_NO_REGION.
VF_INLINE float vf_square_to_site(const vf_tree *tree, vf_point point, uint32_t id)
{
    return id == VF_NO_REGION ? INFINITY : vf_square_between(point, tree->sites[id]);
}

/// Writes `wanted` ids, with VF_NO_REGION for the ranks past the last site.
VF_OUT_OF_LINE void vf_rank_nearest(const vf_team_tree *index, vf_asker asker,
                                    VF_GLOBAL uint32_t *ids, uint32_t wanted)
{
    if (wanted == 0) return;
    const vf_tree *tree = &index->tree;
    vf_ranking ranking = {index, asker, ids, 0, wanted, asker.reach * asker.reach * VF_TIE_MARGIN};
    vf_walk walk;
    vf_walk_start(&walk, tree, vf_box_at(asker.point));
    vf_walk_keep(&walk, vf_children_with(index, 0, asker.teams));
    float gap;
    for (uint32_t branch; (branch = vf_walk_next(&walk, ranking.bound, &gap)) != 0;) {
        if (vf_ranking_rules_out(&ranking, branch, gap)) continue;
        if (vf_is_leaf(tree, branch)) {
            vf_ranking_offer(&ranking, branch);
        } else {
            vf_walk_enter(&walk, tree, branch);
            vf_walk_keep(&walk, vf_children_with(index, branch, asker.teams));
        }
    }
    vf_ranking_finish(&ranking);
}

#endif
