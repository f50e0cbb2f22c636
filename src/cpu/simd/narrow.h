// Candidate lists from the top down: a box's list is filtered from that of a box around it.
#ifndef VF_CPU_SIMD_NARROW_H
#define VF_CPU_SIMD_NARROW_H

#include "cpu/simd/candidates.h"

/// A box with more candidates than fit here is cheaper to split, and to gather again from the tree.
#define VF_LIST_CAPACITY 520

typedef struct vf_list_memory {
    _Alignas(32) float words[3 * VF_LIST_CAPACITY];
} vf_list_memory;

/// A site near enough to the nearest, from a list that is not empty.
VF_INLINE vf_point vf_near_candidate(const vf_candidates *list, vf_point point)
{
    // A site's place rides in the low bits of its squared distance, so one minimum finds both.
    const uint32_t place_bits = 1023;
    vf_uints places = vf_lane_numbers(), least = vf_as_uints(vf_splat(INFINITY));
    for (uint32_t i = 0; i < list->count; i += VF_LANES) {
        const vf_point_lanes sites = vf_candidate_points(list, i);
        const vf_uints squares = vf_as_uints(vf_squares(vf_splat_point(point), sites));
        least = vf_min_uints(least, vf_or(vf_and(squares, vf_splat_uint(~place_bits)), places));
        places = vf_add_uints(places, vf_splat_uint(VF_LANES));
    }
    const uint32_t place = vf_float_bits(vf_least_of(vf_as_floats(least))) & place_bits;
    return (vf_point){list->x[place], list->y[place]};
}

VF_INLINE vf_point vf_anchor_for(const vf_tree *tree, const vf_candidates *outer, vf_rect box)
{
    const vf_point centre = vf_centre(box);
    if (outer->count == VF_TOO_MANY) return vf_nearest_in_tree(tree, centre).point;
    return vf_near_candidate(outer, centre);
}

/// The sites of a list that pass a filter.
VF_INLINE vf_candidates vf_filtered(const vf_tree *tree, const vf_candidates *outer,
                                    const vf_filter *filter, vf_list_memory *memory)
{
    if (outer->count == VF_TOO_MANY)
        return vf_gather(tree, filter, memory->words, VF_LIST_CAPACITY);

    const vf_candidates from = *outer;
    vf_candidates list = vf_candidates_in(memory->words, VF_LIST_CAPACITY);
    for (uint32_t i = 0; i < from.count; i += VF_LANES) {
        const vf_point_lanes sites = vf_candidate_points(&from, i);
        vf_candidates_add(&list, sites, vf_load_uints(from.id + i),
                          vf_lane_set(vf_sites_pass(filter, sites)));
    }
    vf_candidates_close(&list);
    return list;
}

/// The candidates for `box`, given those for a box around it.
VF_INLINE vf_candidates vf_narrow(const vf_tree *tree, const vf_candidates *outer, vf_rect box,
                                  vf_point anchor, vf_list_memory *memory)
{
    const vf_filter filter = vf_filter_for(anchor, box, 0);
    return vf_filtered(tree, outer, &filter, memory);
}

#endif
