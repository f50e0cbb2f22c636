// The exact k-nearest search of one agent through the team tree.
#ifndef VF_CPU_SIMD_RANKING_H
#define VF_CPU_SIMD_RANKING_H

#include "cpu/simd/teams.h"
#include "cpu/simd/view.h"

VF_INLINE void vf_rank_leaf(vf_ranking *ranking, const vf_team_tree *index, vf_view *view,
                            uint32_t leaf)
{
    const vf_tree *tree = &index->tree;
    const vf_query_agent *agent = &ranking->agent;
    const vf_block *block = vf_leaf_block(tree, leaf);
    vf_floats squares = vf_squares(vf_splat_point(agent->point), vf_all_points(tree, block));
    if (ranking->sizes) squares = vf_squares_to_rims(squares, vf_child_sizes(index, leaf));
    for (uint32_t left = VF_ALL_LANES;
         (left &= vf_lane_set(vf_at_most(squares, vf_splat(ranking->bound)))) != 0;
         left &= left - 1) {
        const uint32_t lane = vf_first_member(left);
        if (!vf_accepts(agent, index, leaf, lane)) continue;
        const vf_body body = vf_body_of(index, block->id[lane]);
        if (!view->occluder || !vf_is_hidden(view, agent->point, body.site.point))
            vf_ranking_insert(ranking, body);
    }
}

/// Leaves the walk those children of its node that may hold a site to rank, in the order of their
/// best ranks.
VF_INLINE void vf_order_children(const vf_ranking *ranking, const vf_team_tree *index,
                                 vf_walk *walk)
{
    const uint32_t node = walk->node;
    vf_floats *gaps = vf_walk_gaps(walk);
    if (ranking->sizes) *gaps = vf_rank_keys(*gaps, vf_child_sizes(index, node));
    vf_walk_keep(walk, vf_and(vf_children_with(index, node, ranking->agent.teams),
                              vf_children_to_depth(index, node, ranking->wanted)));
}

VF_INLINE bool vf_rules_out_branch(const vf_ranking *ranking, const vf_team_tree *index,
                                   uint32_t branch, float gap)
{
    const vf_rect box = vf_branch_box(&index->tree, branch);
    if (ranking->sizes)
        return vf_ranking_rules_out(ranking, box, index->sizes[branch], index->minima[branch].id);
    return vf_is_near_bound(ranking, gap) && vf_ranking_rules_out(ranking, box, 0, 0);
}

/// Writes `wanted` ids, with VF_NO_REGION for the ranks past the last site. `occluder` may be NULL.
VF_OUT_OF_LINE void vf_rank_nearest(const vf_team_tree *index, vf_query_agent agent,
                                    const vf_occluder *occluder, uint32_t *ids, uint32_t wanted)
{
    if (wanted == 0) return;
    const vf_tree *tree = &index->tree;
    vf_ranking ranking = vf_ranking_start(tree->sites, index->site_sizes, agent, ids, wanted);
    vf_view view;
    view.occluder = occluder;
    view.shadow_count = 0;
    vf_walk walk;
    vf_walk_start(&walk, tree, vf_box_at(agent.point));
    vf_order_children(&ranking, index, &walk);
    float gap;
    for (uint32_t branch; (branch = vf_walk_next(&walk, ranking.bound, &gap)) != 0;) {
        if (vf_rules_out_branch(&ranking, index, branch, gap)) continue;
        if (vf_is_in_shadow(&view, vf_branch_box(tree, branch))) continue;
        if (vf_is_leaf(tree, branch)) {
            vf_rank_leaf(&ranking, index, &view, branch);
        } else {
            vf_walk_enter(&walk, tree, branch);
            vf_order_children(&ranking, index, &walk);
        }
    }
    vf_ranking_finish(&ranking);
}

#endif
