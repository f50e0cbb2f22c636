// Packet traversal: eight agents find their nearest sites in one walk, one agent to a lane. Floats
// decide, so a lane that meets a near-tie has to be searched again, alone and exactly.
#ifndef VF_CPU_SIMD_PACKET_SEARCH_H
#define VF_CPU_SIMD_PACKET_SEARCH_H

#include "cpu/simd/teams.h"
#include "shared/exact.h"

/// The most ranks that a packet finds.
#define VF_PACKET_RANKS 32

/// A walk that opens more leaves than this is given up: the agents are far apart, or the sites are
/// too close for floats. Agents with a filter pass many sites by, so their limit is wider, and on
/// steps.
#define VF_MAX_PLAIN_LEAVES 24
#define VF_MAX_FILTERED_STEPS(ranks) (240 + 24 * (ranks))

/// What is the same throughout a search. Where it is constant, the compiler drops what it can.
typedef struct vf_query_packet {
    vf_point_lanes points;
    vf_uints teams, skips;
    float rim; ///< The square of the reach.
    uint32_t ranks;
    bool has_filter; ///< Whether `teams` and `skips` hold, and the index has teams.
} vf_query_packet;

/// The sites so far. One square more than the ranks shows whether the last is in a near-tie.
typedef struct vf_nearest_lists {
    vf_floats squares[VF_PACKET_RANKS + 1];
    vf_uints ids[VF_PACKET_RANKS];
} vf_nearest_lists;

/// For each lane: a site with a larger squared distance cannot get a rank.
VF_INLINE vf_floats vf_packet_bounds(const vf_query_packet *packet, const vf_nearest_lists *best)
{
    return vf_scale(vf_min(best->squares[packet->ranks - 1], vf_splat(packet->rim)), VF_TIE_MARGIN);
}

VF_INLINE vf_uints vf_rejects_teams(const vf_query_packet *packet, uint32_t teams)
{
    return vf_equal_uints(vf_and(packet->teams, vf_splat_uint(teams)), vf_splat_uint(0));
}

VF_INLINE bool vf_packet_wants(const vf_query_packet *packet, const vf_nearest_lists *best,
                               const vf_team_tree *index, uint32_t branch)
{
    const vf_box_lanes box = vf_splat_box(vf_branch_box(&index->tree, branch));
    const vf_floats gaps = vf_squares(packet->points, vf_nearest_in_boxes(box, packet->points));
    const uint32_t near = vf_lane_set(vf_at_most(gaps, vf_packet_bounds(packet, best)));
    return packet->has_filter
               ? near & ~vf_lane_set(vf_rejects_teams(packet, index->branch_teams[branch]))
               : near;
}

VF_INLINE void vf_nearest_lists_insert(vf_nearest_lists *best, uint32_t ranks, vf_floats squares,
                                       vf_uints id)
{
    for (uint32_t rank = 0; rank < ranks; rank++) {
        const vf_floats held = best->squares[rank];
        const vf_uints holder = best->ids[rank], is_nearer = vf_less(squares, held);
        best->squares[rank] = vf_min(squares, held);
        best->ids[rank] = vf_select_uints(is_nearer, id, holder);
        squares = vf_max(squares, held);
        id = vf_select_uints(is_nearer, holder, id);
    }
    best->squares[ranks] = vf_min(squares, best->squares[ranks]);
}

VF_INLINE void vf_packet_offer(const vf_query_packet *packet, vf_nearest_lists *best,
                               const vf_team_tree *index, uint32_t leaf)
{
    const vf_block *block = vf_leaf_block(&index->tree, leaf);
    const vf_point_lanes sites =
        packet->has_filter ? vf_all_points(&index->tree, block) : vf_block_points(block);
    float x[VF_LANES], y[VF_LANES];
    vf_store(x, sites.x);
    vf_store(y, sites.y);

    const size_t first_slot = (size_t)(block - index->tree.blocks) * VF_LANES;
    for (uint32_t i = 0; i < VF_LANES && block->id[i] != VF_NO_REGION; i++) {
        const vf_uints id = vf_splat_uint(block->id[i]);
        vf_floats squares = vf_squares(packet->points, vf_splat_point((vf_point){x[i], y[i]}));
        if (packet->has_filter) {
            const vf_uints passed_over =
                vf_or(vf_rejects_teams(packet, 1u << index->slot_teams[first_slot + i]),
                      vf_equal_uints(id, packet->skips));
            squares = vf_select(passed_over, vf_splat(INFINITY), squares);
        }
        if (packet->ranks == 1 || vf_lane_set(vf_at_most(squares, vf_packet_bounds(packet, best))))
            vf_nearest_lists_insert(best, packet->ranks, squares, id);
    }
}

/// The set of lanes that met a near-tie.
VF_INLINE uint32_t vf_packet_near_ties(const vf_query_packet *packet, const vf_nearest_lists *best)
{
    const vf_floats bound = vf_splat(packet->rim * VF_TIE_MARGIN);
    uint32_t uncertain = 0;
    for (uint32_t rank = 0; rank < packet->ranks; rank++) {
        const vf_floats squares = best->squares[rank];
        const vf_uints is_tied =
            vf_at_most(best->squares[rank + 1], vf_scale(squares, VF_TIE_MARGIN));
        uncertain |= vf_lane_set(vf_and(vf_at_most(squares, bound), is_tied));
    }
    return uncertain;
}

/// Returns the set of lanes whose lists are not to be trusted. A list may end in sites that are
/// out of reach.
VF_INLINE uint32_t vf_search_packet(const vf_query_packet *packet, const vf_team_tree *index,
                                    vf_nearest_lists *best)
{
    for (uint32_t rank = 0; rank < packet->ranks; rank++)
        best->ids[rank] = vf_splat_uint(VF_NO_REGION);
    for (uint32_t rank = 0; rank <= packet->ranks; rank++) best->squares[rank] = vf_splat(INFINITY);
    if (index->tree.shape.block_count == 1) {
        vf_packet_offer(packet, best, index, index->tree.shape.first_leaf);
        return vf_packet_near_ties(packet, best);
    }

    vf_walk walk;
    vf_walk_start(&walk, &index->tree,
                  vf_box_around((vf_box_lanes){packet->points, packet->points}));
    uint32_t steps_left =
        packet->has_filter ? VF_MAX_FILTERED_STEPS(packet->ranks) : VF_MAX_PLAIN_LEAVES;
    float bound = packet->rim * VF_TIE_MARGIN, gap;
    for (uint32_t branch; (branch = vf_walk_next(&walk, bound, &gap)) != 0;) {
        if (packet->has_filter && steps_left-- == 0) return VF_ALL_LANES;
        if (!vf_packet_wants(packet, best, index, branch)) continue;
        if (vf_is_leaf(&index->tree, branch)) {
            if (!packet->has_filter && steps_left-- == 0) return VF_ALL_LANES;
            vf_packet_offer(packet, best, index, branch);
            bound = vf_greatest_of(vf_packet_bounds(packet, best));
        } else {
            vf_walk_enter(&walk, &index->tree, branch);
        }
    }
    return vf_packet_near_ties(packet, best);
}

#endif
