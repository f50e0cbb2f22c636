// Ranks a packet's sites again after a near-tie, exactly, from the leaves that its walk opened. So
// a formation needs no second search.
#ifndef VF_CPU_SIMD_PACKET_TIES_H
#define VF_CPU_SIMD_PACKET_TIES_H

#include "cpu/simd/near_ties.h"
#include "cpu/simd/packet_walk.h"

/// By rank and lane. A list may end in sites that are out of reach.
typedef struct vf_packet_ranks {
    _Alignas(32) float squares[VF_PACKET_RANKS][VF_LANES];
    uint32_t ids[VF_PACKET_RANKS][VF_LANES];
} vf_packet_ranks;

/// A site in each lane. On a lattice its exact square is a whole number of steps, and those of a
/// near-tie differ by so few that their low 31 bits put them in order.
typedef struct vf_lattice_sites {
    vf_floats rims, squares; ///< The first are squares too, and count only with sizes.
    vf_uints low_bits;       ///< Doubled, which leaves a bit for the ids to decide.
    vf_uints ids;
} vf_lattice_sites;

VF_INLINE vf_lattice_sites vf_select_sites(vf_uints mask, vf_lattice_sites yes, vf_lattice_sites no,
                                           bool is_sized)
{
    return (vf_lattice_sites){is_sized ? vf_select(mask, yes.rims, no.rims) : no.rims,
                              vf_select(mask, yes.squares, no.squares),
                              vf_select_uints(mask, yes.low_bits, no.low_bits),
                              vf_select_uints(mask, yes.ids, no.ids)};
}

VF_INLINE vf_uints vf_rank_before(vf_lattice_sites a, vf_lattice_sites b, bool is_sized)
{
    const vf_uints order =
        vf_sub_uints(vf_sub_uints(a.low_bits, b.low_bits), vf_ones_where_below(a.ids, b.ids));
    const vf_uints win_near_ties = vf_sub_uints(vf_splat_uint(0), vf_shift_right(order, 31));
    const vf_uints are_nearer =
        vf_or(vf_less(vf_scale(a.squares, VF_TIE_MARGIN), b.squares),
              vf_and(vf_at_most(vf_scale(a.squares, 1 / VF_TIE_MARGIN), b.squares), win_near_ties));
    if (!is_sized) return are_nearer;
    return vf_or(vf_less(a.rims, b.rims), vf_and(vf_at_most(a.rims, b.rims), are_nearer));
}

/// The lanes that are not in the mask get a site that ranks last.
VF_INLINE vf_lattice_sites vf_measure_on_lattice(vf_point_lanes from, vf_site site, vf_floats keys,
                                                 vf_uints mask, float scale)
{
    const vf_point_lanes offsets = vf_sub_points(from, vf_splat_point(site.point));
    const vf_uints x = vf_to_ints(vf_scale(vf_keep(mask, offsets.x), scale));
    const vf_uints y = vf_to_ints(vf_scale(vf_keep(mask, offsets.y), scale));
    const vf_uints low_bits =
        vf_shift_left(vf_add_uints(vf_mul_uints(x, x), vf_mul_uints(y, y)), 1);
    return (vf_lattice_sites){vf_infinite_where(vf_not(mask), vf_max(keys, vf_splat(0))),
                              vf_infinite_where(vf_not(mask), vf_dots(offsets, offsets)), low_bits,
                              vf_splat_uint(site.id)};
}

/// A scale at which sites within the bounds are under 2^24 steps away, so that floats hold the
/// offsets.
VF_INLINE float vf_packet_scale(const vf_query_packet *packet, const vf_team_tree *index,
                                const vf_opened_leaves *opened, vf_floats bounds)
{
    float size = 0;
    for (uint32_t j = 0; packet->is_sized && j < opened->count; j++)
        size = vf_greater(size, index->sizes[opened->leaves[j]]);
    return vf_lattice_scale((vf_packet_radius(bounds) + size) * VF_TIE_MARGIN);
}

/// Only the new site is compared, so that no rank waits for the one before it.
VF_INLINE void vf_lattice_list_insert(vf_lattice_sites *best, uint32_t ranks, vf_lattice_sites site,
                                      bool is_sized)
{
    vf_lattice_sites moving = site;
    for (uint32_t rank = 0; rank < ranks; rank++) {
        const vf_lattice_sites held = best[rank];
        const vf_uints swaps = vf_rank_before(site, held, is_sized);
        best[rank] = vf_select_sites(swaps, moving, held, is_sized);
        moving = vf_select_sites(swaps, held, moving, is_sized);
    }
}

/// The set of a leaf's sites that are within `bound` of the box around the agents.
VF_INLINE uint32_t vf_slots_near(const vf_query_packet *packet, const vf_team_tree *index,
                                 uint32_t leaf, vf_point_lanes sites, vf_rect box, float bound)
{
    vf_floats gaps = vf_squares(sites, vf_nearest_in_boxes(vf_splat_box(box), sites));
    if (packet->is_sized) gaps = vf_rank_keys(gaps, vf_child_sizes(index, leaf));
    return vf_lane_set(vf_at_most(gaps, vf_splat(bound)));
}

/// Settles all lanes at once. Returns false, and writes nothing, if a point is off the lattice.
VF_INLINE bool vf_settle_on_lattice(vf_query_packet packet, const vf_team_tree *index,
                                    const vf_opened_leaves *opened, vf_floats bounds,
                                    vf_packet_ranks *out)
{
    const vf_point_lanes from = vf_packet_points(packet.agents);
    const float scale = vf_packet_scale(&packet, index, opened, bounds),
                widest = vf_greatest_of(bounds);
    if (!vf_lie_on_lattice(from, scale)) return false;

    const vf_rect box = vf_box_around((vf_box_lanes){from, from});
    vf_lattice_sites best[VF_PACKET_RANKS];
    for (uint32_t rank = 0; rank < packet.ranks; rank++)
        best[rank] = (vf_lattice_sites){vf_splat(INFINITY), vf_splat(INFINITY), vf_splat_uint(0),
                                        vf_splat_uint(VF_NO_REGION)};
    for (uint32_t j = 0; j < opened->count; j++) {
        const uint32_t leaf = opened->leaves[j];
        vf_block spare;
        const vf_block *block = vf_packet_block(&packet, index, leaf, &spare);
        if (!vf_lie_on_lattice(vf_block_points(block), scale)) return false;
        for (uint32_t left =
                 vf_slots_near(&packet, index, leaf, vf_block_points(block), box, widest);
             left; left &= left - 1) {
            const uint32_t i = vf_first_member(left);
            const vf_floats keys = vf_packet_squares(&packet, index, leaf, block, i);
            const vf_uints are_in = vf_at_most(keys, bounds);
            if (packet.ranks > 1 && !vf_lane_set(are_in)) continue;
            vf_lattice_list_insert(
                best, packet.ranks,
                vf_measure_on_lattice(from, vf_slot_site(block, i), keys, are_in, scale),
                packet.is_sized);
        }
    }
    for (uint32_t rank = 0; rank < packet.ranks; rank++) {
        vf_store(out->squares[rank], packet.is_sized ? best[rank].rims : best[rank].squares);
        vf_store_uints(out->ids[rank], best[rank].ids);
    }
    return true;
}

/// The places that the lists of a packet's agents share. Room for every rank of every lane would
/// take too much of a job's stack.
#define VF_EXACT_PLACES (VF_LANES * 17)

_Static_assert(VF_EXACT_PLACES > VF_PACKET_RANKS, "one list must fit");

/// One agent's ranks while they are put in order, and one place more.
typedef struct vf_exact_list {
    vf_measured_site *sites;
    float *rims; ///< The squared distances to the sites' rims, or 0 without sizes.
    uint32_t count;
} vf_exact_list;

VF_INLINE void vf_exact_list_insert(vf_exact_list *list, uint32_t ranks, vf_point from,
                                    vf_weighted_site site, float rim)
{
    const vf_measured_site moving = vf_measure_site(from, site);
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

/// Settles as many of a set of lanes as have room, one by one. Returns the set of the others.
VF_OUT_OF_LINE uint32_t vf_settle_lanes(vf_query_packet packet, const vf_team_tree *index,
                                        const vf_opened_leaves *opened, vf_floats bounds,
                                        uint32_t lanes, vf_packet_ranks *out)
{
    vf_measured_site site_places[VF_EXACT_PLACES];
    float rim_places[VF_EXACT_PLACES];
    vf_exact_list lists[VF_LANES];
    uint32_t others = lanes;
    for (uint32_t first = 0; others && first + packet.ranks < VF_EXACT_PLACES;
         others &= others - 1) {
        lists[vf_first_member(others)] =
            (vf_exact_list){site_places + first, rim_places + first, 0};
        first += packet.ranks + 1;
    }
    lanes &= ~others;

    for (uint32_t j = 0; j < opened->count; j++) {
        vf_block spare;
        const vf_block *block = vf_packet_block(&packet, index, opened->leaves[j], &spare);
        for (uint32_t i = 0; i < VF_LANES; i++) {
            const vf_floats keys = vf_packet_squares(&packet, index, opened->leaves[j], block, i);
            const vf_weighted_site site = {
                {block->x[i], block->y[i]},
                block->id[i],
                vf_radius_at(index->tree.radii, vf_child(opened->leaves[j], i))};
            float rims[VF_LANES];
            vf_store(rims, packet.is_sized ? vf_max(keys, vf_splat(0)) : vf_splat(0));
            for (uint32_t left = lanes & vf_lane_set(vf_at_most(keys, bounds)); left;
                 left &= left - 1) {
                const uint32_t lane = vf_first_member(left);
                vf_exact_list_insert(&lists[lane], packet.ranks,
                                     vf_packet_point(packet.agents, lane), site, rims[lane]);
            }
        }
    }
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t lane = vf_first_member(lanes);
        const vf_exact_list *list = &lists[lane];
        for (uint32_t rank = 0; rank < packet.ranks; rank++) {
            const vf_weighted_site site =
                rank < list->count ? list->sites[rank].site : vf_unweighted(vf_no_site());
            out->ids[rank][lane] = site.id;
            out->squares[rank][lane] =
                packet.is_sized && rank < list->count
                    ? list->rims[rank]
                    : vf_square_between(vf_packet_point(packet.agents, lane), site.point);
        }
    }
    return others;
}

#endif
