// Candidate lists from the top down: a box's list is filtered from that of a box around it.
#ifndef VF_CPU_SIMD_NARROW_H
#define VF_CPU_SIMD_NARROW_H

#include "cpu/simd/candidates.h"

/// A box with more candidates than fit here is cheaper to split, and to gather again from the tree.
#define VF_LIST_CAPACITY 520

typedef struct vf_list_memory {
    _Alignas(32) float words[VF_CANDIDATE_WORDS * VF_LIST_CAPACITY];
} vf_list_memory;

/// A site whose power is near enough to the least, from a list that is not empty.
VF_INLINE vf_weighted_site vf_near_candidate(const vf_candidates *list, vf_point point)
{
    // A site's place rides in the low bits of its power, so one minimum finds both. Any weight that
    // the sites have in common would take up the other bits.
    const uint32_t place_bits = 1023;
    vf_uints places = vf_lane_numbers();
    vf_floats least = vf_splat(INFINITY);
    for (uint32_t i = 0; i < list->count; i += VF_LANES) {
        const vf_site_lanes sites = vf_candidate_sites(list, i);
        vf_floats powers = vf_squares(vf_splat_point(point), sites.points);
        if (VF_WEIGHTED)
            powers =
                vf_sub(powers, vf_weight_gaps(sites.radii, vf_splat(vf_candidate(list, 0).radius)));
        const vf_uints keys =
            vf_or(vf_and(vf_as_uints(powers), vf_splat_uint(~place_bits)), places);
        // Integers are quicker to compare, but would put negative powers last.
        least = VF_WEIGHTED ? vf_min(least, vf_as_floats(keys))
                            : vf_as_floats(vf_min_uints(vf_as_uints(least), keys));
        places = vf_add_uints(places, vf_splat_uint(VF_LANES));
    }
    return vf_candidate(list, vf_float_bits(vf_least_of(least)) & place_bits);
}

VF_INLINE vf_weighted_site vf_anchor_for(const vf_tree *tree, const vf_candidates *outer,
                                         vf_rect box)
{
    const vf_point centre = vf_centre(box);
    if (outer->count == VF_TOO_MANY) return vf_nearest_in_tree(tree, centre);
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
        const vf_site_lanes sites = vf_candidate_sites(&from, i);
        vf_candidates_add(&list, sites, vf_load_uints(from.id + i),
                          vf_lane_set(vf_sites_pass(filter, sites)));
    }
    vf_candidates_close(&list);
    return list;
}

/// The candidates for `box`, given those for a box around it.
VF_INLINE vf_candidates vf_narrow(const vf_tree *tree, const vf_candidates *outer, vf_rect box,
                                  vf_weighted_site anchor, vf_list_memory *memory)
{
    const vf_filter filter = vf_filter_for(anchor, box, 0);
    return vf_filtered(tree, outer, &filter, memory);
}

#endif
