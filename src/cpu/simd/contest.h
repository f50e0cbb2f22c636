// A packet of agents ranks the sites around it, one agent to a lane and in one walk. Floats decide,
// so a lane that meets a near-tie has to be searched again, alone and exactly.
#ifndef VF_CPU_SIMD_CONTEST_H
#define VF_CPU_SIMD_CONTEST_H

#include "cpu/simd/teams.h"
#include "shared/exact.h"

/// The most ranks in a contest.
#define VF_CONTEST_RANKS 32

/// A walk that opens more leaves than this is given up: the agents are far apart, or the sites are
/// too close for floats. Choosy agents pass many sites by, so their limit is wider, and on steps.
#define VF_PLAIN_LEAVES 24
#define VF_CHOOSY_STEPS(ranks) (240 + 24 * (ranks))

/// What is the same throughout a contest. Where it is constant, the compiler drops what it can.
typedef struct vf_contestants {
    vf_point_lanes points;
    vf_uints teams, skips;
    float rim; ///< The square of the reach.
    uint32_t ranks;
    bool is_choosy; ///< Whether `teams` and `skips` hold, and the index has teams.
} vf_contestants;

/// The sites so far. One square more than the ranks shows whether the last is in a near-tie.
typedef struct vf_standings {
    vf_floats squares[VF_CONTEST_RANKS + 1];
    vf_uints ids[VF_CONTEST_RANKS];
} vf_standings;

/// For each lane: a site with a larger squared distance cannot get a rank.
VF_INLINE vf_floats vf_contest_bounds(const vf_contestants *who, const vf_standings *now)
{
    return vf_scale(vf_min(now->squares[who->ranks - 1], vf_splat(who->rim)), VF_TIE_MARGIN);
}

VF_INLINE vf_uints vf_spurns(const vf_contestants *who, uint32_t teams)
{
    return vf_equal_uints(vf_and(who->teams, vf_splat_uint(teams)), vf_splat_uint(0));
}

VF_INLINE bool vf_contest_wants(const vf_contestants *who, const vf_standings *now,
                                const vf_team_tree *index, uint32_t branch)
{
    const vf_box_lanes box = vf_splat_box(vf_branch_box(&index->tree, branch));
    const vf_floats gaps = vf_squares(who->points, vf_nearest_in_boxes(box, who->points));
    const uint32_t near = vf_lane_set(vf_at_most(gaps, vf_contest_bounds(who, now)));
    return who->is_choosy ? near & ~vf_lane_set(vf_spurns(who, index->branch_teams[branch])) : near;
}

VF_INLINE void vf_standings_insert(vf_standings *now, uint32_t ranks, vf_floats squares,
                                   vf_uints id)
{
    for (uint32_t rank = 0; rank < ranks; rank++) {
        const vf_floats held = now->squares[rank];
        const vf_uints holder = now->ids[rank], is_nearer = vf_less(squares, held);
        now->squares[rank] = vf_min(squares, held);
        now->ids[rank] = vf_select_uints(is_nearer, id, holder);
        squares = vf_max(squares, held);
        id = vf_select_uints(is_nearer, holder, id);
    }
    now->squares[ranks] = vf_min(squares, now->squares[ranks]);
}

VF_INLINE void vf_contest_offer(const vf_contestants *who, vf_standings *now,
                                const vf_team_tree *index, uint32_t leaf)
{
    const vf_block *block = vf_leaf_block(&index->tree, leaf);
    const vf_point_lanes sites =
        who->is_choosy ? vf_all_points(&index->tree, block) : vf_block_points(block);
    float x[VF_LANES], y[VF_LANES];
    vf_store(x, sites.x);
    vf_store(y, sites.y);

    const size_t first_slot = (size_t)(block - index->tree.blocks) * VF_LANES;
    for (uint32_t i = 0; i < VF_LANES && block->id[i] != VF_NO_REGION; i++) {
        const vf_uints id = vf_splat_uint(block->id[i]);
        vf_floats squares = vf_squares(who->points, vf_splat_point((vf_point){x[i], y[i]}));
        if (who->is_choosy) {
            const vf_uints passed_over =
                vf_or(vf_spurns(who, 1u << index->slot_teams[first_slot + i]),
                      vf_equal_uints(id, who->skips));
            squares = vf_select(passed_over, vf_splat(INFINITY), squares);
        }
        if (who->ranks == 1 || vf_lane_set(vf_at_most(squares, vf_contest_bounds(who, now))))
            vf_standings_insert(now, who->ranks, squares, id);
    }
}

/// Empties the ranks that are beyond the reach, and returns the set of lanes that are in doubt.
VF_INLINE uint32_t vf_contest_finish(const vf_contestants *who, vf_standings *now)
{
    const vf_floats rim = vf_splat(who->rim);
    uint32_t doubts = 0;
    for (uint32_t rank = 0; rank < who->ranks; rank++) {
        const vf_floats squares = now->squares[rank];
        const vf_floats rival = vf_min(now->squares[rank + 1], rim);
        const vf_uints may_count = vf_at_most(squares, vf_scale(rim, VF_TIE_MARGIN));
        doubts |=
            vf_lane_set(vf_and(may_count, vf_at_most(rival, vf_scale(squares, VF_TIE_MARGIN))));
        now->squares[rank] = vf_select(may_count, squares, vf_splat(INFINITY));
        now->ids[rank] = vf_select_uints(may_count, now->ids[rank], vf_splat_uint(VF_NO_REGION));
    }
    return doubts;
}

/// Returns the set of lanes whose standings are not to be trusted.
VF_INLINE uint32_t vf_hold_contest(const vf_contestants *who, const vf_team_tree *index,
                                   vf_standings *now)
{
    for (uint32_t rank = 0; rank < who->ranks; rank++) now->ids[rank] = vf_splat_uint(VF_NO_REGION);
    for (uint32_t rank = 0; rank <= who->ranks; rank++) now->squares[rank] = vf_splat(INFINITY);
    if (index->tree.shape.block_count == 1) {
        vf_contest_offer(who, now, index, index->tree.shape.first_leaf);
        return vf_contest_finish(who, now);
    }

    vf_walk walk;
    vf_walk_start(&walk, &index->tree, vf_box_around((vf_box_lanes){who->points, who->points}));
    uint32_t patience = who->is_choosy ? VF_CHOOSY_STEPS(who->ranks) : VF_PLAIN_LEAVES;
    float bound = who->rim * VF_TIE_MARGIN, gap;
    for (uint32_t branch; (branch = vf_walk_next(&walk, bound, &gap)) != 0;) {
        if (who->is_choosy && patience-- == 0) return VF_ALL_LANES;
        if (!vf_contest_wants(who, now, index, branch)) continue;
        if (vf_is_leaf(&index->tree, branch)) {
            if (!who->is_choosy && patience-- == 0) return VF_ALL_LANES;
            vf_contest_offer(who, now, index, branch);
            bound = vf_greatest_of(vf_contest_bounds(who, now));
        } else {
            vf_walk_enter(&walk, &index->tree, branch);
        }
    }
    return vf_contest_finish(who, now);
}

#endif
