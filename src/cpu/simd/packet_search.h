// The nearest sites of a packet's agents, exactly: a walk in float, and then its near-ties.
#ifndef VF_CPU_SIMD_PACKET_SEARCH_H
#define VF_CPU_SIMD_PACKET_SEARCH_H

#include "cpu/simd/packet_ties.h"

/// The packets that follow one that gave up would likely do so too. This many do not try.
#define VF_PACKETS_TO_SPLIT 15

/// The set of lanes that met a near-tie.
VF_INLINE uint32_t vf_packet_near_ties(const vf_query_packet *packet, const vf_nearest_lists *best)
{
    const vf_floats bound = vf_scale(vf_mul(packet->reaches, packet->reaches), VF_TIE_MARGIN);
    uint32_t uncertain = 0;
    for (uint32_t rank = 0; rank < packet->ranks; rank++) {
        const vf_floats squares = best->squares[rank];
        const vf_uints is_tied =
            vf_at_most(best->squares[rank + 1], vf_packet_widened(packet, best, squares));
        uncertain |= vf_lane_set(vf_and(vf_at_most(squares, bound), is_tied));
    }
    return uncertain;
}

/// Returns false if the agents are better searched one by one.
VF_INLINE bool vf_search_packet(const vf_query_packet *packet, const vf_team_tree *index,
                                vf_packet_hints *hints, vf_packet_ranks *out)
{
    if (hints->packets_to_split > 0) {
        hints->packets_to_split--;
        return false;
    }
    vf_nearest_lists best;
    vf_opened_leaves opened;
    const vf_point_lanes points = vf_packet_points(packet->agents);
    const vf_rect box = vf_box_around((vf_box_lanes){points, points});
    if (!vf_packet_scan(packet, index, box, hints->margin, &best, &opened) &&
        !vf_packet_walk(packet, index, box, &best, &opened)) {
        hints->packets_to_split = VF_PACKETS_TO_SPLIT;
        return false;
    }
    hints->margin = VF_MARGIN_GROWTH * vf_packet_radius(vf_packet_bounds(packet, &best));
    for (uint32_t rank = 0; rank < packet->ranks; rank++) {
        vf_store(out->squares[rank], best.squares[rank]);
        vf_store_uints(out->ids[rank], best.ids[rank]);
    }
    uint32_t ties = vf_packet_near_ties(packet, &best);
    if (!ties) return true;

    const vf_floats bounds =
        vf_min(vf_packet_bounds(packet, &best), vf_greatest_squares_within(packet->reaches));
    if (!VF_WEIGHTED && vf_settle_on_lattice(*packet, index, &opened, bounds, out)) return true;
    while (ties) ties = vf_settle_lanes(*packet, index, &opened, bounds, ties, out);
    return true;
}

#endif
