// The nearest sites of a packet's agents, exactly. The lanes in which its walk met a near-tie are
// put in order from the leaves that it opened, so a formation needs no second search.
#ifndef VF_CPU_SIMD_PACKET_SEARCH_H
#define VF_CPU_SIMD_PACKET_SEARCH_H

#include "cpu/simd/near_ties.h"
#include "cpu/simd/packet_walk.h"

#include <string.h>

/// The packets that follow one that gave up would likely do so too. This many do not try.
#define VF_PACKETS_TO_PASS 15

/// By rank and lane. A list may end in sites that are out of reach.
typedef struct vf_packet_ranks {
    _Alignas(32) float squares[VF_PACKET_RANKS][VF_LANES];
    uint32_t ids[VF_PACKET_RANKS][VF_LANES];
} vf_packet_ranks;

/// The set of lanes that met a near-tie.
VF_INLINE uint32_t vf_packet_near_ties(const vf_query_packet *packet, const vf_nearest_lists *best)
{
    const vf_floats bound = vf_scale(vf_mul(packet->reaches, packet->reaches), VF_TIE_MARGIN);
    uint32_t uncertain = 0;
    for (uint32_t rank = 0; rank < packet->ranks; rank++) {
        const vf_floats squares = best->squares[rank];
        const vf_uints is_tied =
            vf_at_most(best->squares[rank + 1], vf_scale(squares, VF_TIE_MARGIN));
        uncertain |= vf_lane_set(vf_and(vf_at_most(squares, bound), is_tied));
    }
    return uncertain;
}

/// One agent's ranks while they are put in order.
typedef struct vf_exact_list {
    vf_measured_site sites[VF_PACKET_RANKS + 1];
    float rims[VF_PACKET_RANKS + 1]; ///< The distances to them, if they have sizes.
    uint32_t count;
} vf_exact_list;

VF_INLINE void vf_exact_list_insert(vf_exact_list *list, uint32_t ranks, vf_point from,
                                    vf_site site, bool is_on_lattice)
{
    const vf_measured_site moving = vf_measure_site(from, site);
    uint32_t place = list->count;
    for (; place > 0; place--) {
        const vf_measured_site held = list->sites[place - 1];
        if (!(is_on_lattice ? vf_is_exactly_nearer(moving, held)
                            : vf_is_nearer(from, moving, held)))
            break;
        list->sites[place] = held;
    }
    list->sites[place] = moving;
    list->count += list->count < ranks;
}

/// Some of the opened leaves' sites, and for each agent the set of those that are within its bound.
/// A set has a byte for each leaf.
typedef struct vf_finalists {
    vf_block blocks[sizeof(uint64_t)];
    uint64_t sets[VF_LANES];
} vf_finalists;

VF_INLINE void vf_find_finalists(const vf_query_packet *packet, const vf_team_tree *index,
                                 const uint32_t *leaves, size_t count, vf_floats bounds,
                                 vf_finalists *found)
{
    memset(found->sets, 0, sizeof found->sets);
    for (size_t j = 0; j < count; j++) {
        vf_block *block = &found->blocks[j];
        *block = *vf_packet_block(packet, index, leaves[j], block);
        vf_uints sets = vf_splat_uint(0);
        for (uint32_t i = VF_LANES; i-- > 0;) {
            const vf_uints are_in =
                vf_at_most(vf_packet_squares(packet, index, leaves[j], block, i), bounds);
            sets = vf_sub_uints(vf_add_uints(sets, sets), are_in); // A mask is -1.
        }
        uint32_t bytes[VF_LANES];
        vf_store_uints(bytes, sets);
        for (uint32_t lane = 0; lane < VF_LANES; lane++)
            found->sets[lane] |= (uint64_t)bytes[lane] << VF_LANES * j;
    }
}

VF_INLINE uint32_t vf_first_finalist(uint64_t set)
{
    const uint32_t skipped = (uint32_t)set ? 0 : 32;
    return skipped + vf_first_member((uint32_t)(set >> skipped));
}

/// As vf_exact_list_insert, for sites that have sizes.
VF_INLINE void vf_sized_list_insert(vf_exact_list *list, uint32_t ranks, vf_point from,
                                    vf_body body)
{
    const vf_measured_site moving = vf_measure_site(from, body.site);
    const float rim = vf_distance_to_rim(from, body);
    uint32_t place = list->count;
    for (; place > 0; place--) {
        const float held = list->rims[place - 1];
        if (rim != held ? rim > held : !vf_is_nearer(from, moving, list->sites[place - 1])) break;
        list->sites[place] = list->sites[place - 1];
        list->rims[place] = held;
    }
    list->sites[place] = moving;
    list->rims[place] = rim;
    list->count += list->count < ranks;
}

/// Ranks the sites of some of the lanes again, exactly.
VF_OUT_OF_LINE void vf_settle_packet(const vf_query_packet *packet, const vf_team_tree *index,
                                     const vf_opened_leaves *opened, vf_floats bounds,
                                     uint32_t lanes, vf_packet_ranks *out)
{
    bounds = vf_min(bounds, vf_greatest_squares_within(packet->reaches));
    const float scale = vf_lattice_scale(sqrtf(vf_greatest_of(bounds)) * VF_TIE_MARGIN);
    bool is_on_lattice = vf_lie_on_lattice(vf_packet_points(packet->agents), scale);
    vf_exact_list lists[VF_LANES];
    for (uint32_t lane = 0; lane < VF_LANES; lane++) lists[lane].count = 0;

    vf_finalists found;
    for (size_t first = 0, count; first < opened->count; first += count) {
        count = vf_smaller(VF_COUNT_OF(found.blocks), opened->count - first);
        vf_find_finalists(packet, index, opened->leaves + first, count, bounds, &found);
        for (size_t j = 0; j < count; j++)
            is_on_lattice &= vf_lie_on_lattice(vf_block_points(&found.blocks[j]), scale);
        for (uint32_t left = lanes; left; left &= left - 1) {
            const uint32_t lane = vf_first_member(left);
            const vf_point from = vf_packet_point(packet->agents, lane);
            for (uint64_t set = found.sets[lane]; set; set &= set - 1) {
                const vf_site site = vf_slot_site(found.blocks, vf_first_finalist(set));
                if (packet->is_sized)
                    vf_sized_list_insert(&lists[lane], packet->ranks, from,
                                         vf_body_of(index, site.id));
                else
                    vf_exact_list_insert(&lists[lane], packet->ranks, from, site, is_on_lattice);
            }
        }
    }
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t lane = vf_first_member(lanes);
        for (uint32_t rank = 0; rank < packet->ranks; rank++) {
            const vf_site site =
                rank < lists[lane].count ? lists[lane].sites[rank].site : vf_no_site();
            out->ids[rank][lane] = site.id;
            out->squares[rank][lane] =
                packet->is_sized && rank < lists[lane].count
                    ? lists[lane].rims[rank] * lists[lane].rims[rank]
                    : vf_square_between(vf_packet_point(packet->agents, lane), site.point);
        }
    }
}

/// Returns false if the agents are better searched one by one.
VF_INLINE bool vf_search_packet(const vf_query_packet *packet, const vf_team_tree *index,
                                vf_packet_hints *hints, vf_packet_ranks *out)
{
    if (hints->passes > 0) {
        hints->passes--;
        return false;
    }
    vf_nearest_lists best;
    vf_opened_leaves opened;
    const vf_point_lanes points = vf_packet_points(packet->agents);
    const vf_rect box = vf_box_around((vf_box_lanes){points, points});
    if (!vf_packet_scan(packet, index, box, hints->margin, &best, &opened) &&
        !vf_packet_walk(packet, index, box, &best, &opened)) {
        hints->passes = VF_PACKETS_TO_PASS;
        return false;
    }
    hints->margin = VF_MARGIN_GROWTH * sqrtf(vf_greatest_of(vf_packet_bounds(packet, &best)));
    for (uint32_t rank = 0; rank < packet->ranks; rank++) {
        vf_store(out->squares[rank], best.squares[rank]);
        vf_store_uints(out->ids[rank], best.ids[rank]);
    }
    const uint32_t ties = vf_packet_near_ties(packet, &best);
    const vf_query_packet copy =
        *packet; // So that the compiler still knows what is constant in the walk.
    if (ties) vf_settle_packet(&copy, index, &opened, vf_packet_bounds(packet, &best), ties, out);
    return true;
}

#endif
