// Lists of the sites that may own part of a box.
#ifndef VF_CPU_SIMD_CANDIDATES_H
#define VF_CPU_SIMD_CANDIDATES_H

#include "cpu/simd/search.h"
#include "shared/filter.h"

/// The memory that a list takes for each site.
#define VF_CANDIDATE_WORDS (3 + VF_WEIGHTED)

/// An empty list in memory for `capacity` sites. It can hold `capacity - VF_LANES`.
VF_INLINE vf_candidates vf_candidates_in(float *memory, size_t capacity)
{
    return (vf_candidates){memory, memory + capacity,
                           (uint32_t *)(memory + (VF_CANDIDATE_WORDS - 1) * capacity), 0};
}

/// Writes the eight sites from place `i`.
VF_INLINE void vf_candidates_put(const vf_candidates *list, uint32_t i, vf_site_lanes sites,
                                 vf_uints ids)
{
    vf_store(list->x + i, sites.points.x);
    vf_store(list->y + i, sites.points.y);
    vf_store_uints(list->id + i, ids);
    if (VF_WEIGHTED) vf_store(vf_candidate_radii(list) + i, sites.radii);
}

VF_INLINE void vf_candidates_add(vf_candidates *list, vf_site_lanes sites, vf_uints ids,
                                 uint32_t set)
{
    vf_store_set(list->x + list->count, sites.points.x, set);
    vf_store_set(list->y + list->count, sites.points.y, set);
    vf_store_uint_set(list->id + list->count, ids, set);
    if (VF_WEIGHTED) vf_store_set(vf_candidate_radii(list) + list->count, sites.radii, set);
    list->count += vf_set_size(set);
}

VF_INLINE void vf_candidates_close(const vf_candidates *list)
{
    vf_candidates_put(list, list->count, vf_splat_site(vf_unweighted(vf_no_site())),
                      vf_splat_uint(VF_NO_REGION));
}

/// No site of the list is larger.
VF_INLINE float vf_greatest_radius(const vf_tree *tree, const vf_candidates *list)
{
    if (!VF_WEIGHTED) return 0;
    if (list->count == VF_TOO_MANY) return vf_greatest_of(vf_child_radii(tree, 0));
    vf_floats greatest = vf_splat(0);
    for (uint32_t i = 0; i < list->count; i += VF_LANES)
        greatest = vf_max(greatest, vf_radii_at(vf_candidate_radii(list), i));
    return vf_greatest_of(greatest);
}

/// Lists the sites of the whole tree that pass a filter, in memory for `capacity` sites. The anchor
/// is a blank only if there are no sites.
VF_OUT_OF_LINE vf_candidates vf_gather(const vf_tree *tree, const vf_filter *wanted, float *memory,
                                       uint32_t capacity)
{
    vf_candidates list = vf_candidates_in(memory, capacity);
    const vf_filter filter = *wanted;

    uint32_t waiting[VF_LANES * VF_MAX_DEPTH];
    waiting[0] = 0;
    for (uint32_t left = vf_lane_set(vf_are_real(filter.anchor.points)) ? 1 : 0; left > 0;) {
        const uint32_t node = waiting[--left];
        uint32_t children = vf_lane_set(
            vf_branches_pass(&filter, vf_child_boxes(tree, node), vf_child_radii(tree, node)));
        for (; children; children &= children - 1) {
            const uint32_t child = vf_child(node, vf_first_member(children));
            if (!vf_is_leaf(tree, child)) {
                waiting[left++] = child;
                continue;
            }
            const vf_block *block = vf_leaf_block(tree, child);
            const vf_site_lanes sites = vf_leaf_sites(tree, child);
            const uint32_t kept = vf_lane_set(vf_sites_pass(&filter, sites));
            vf_candidates_add(&list, sites, vf_load_uints(block->id), kept);
            if (list.count > capacity - VF_LANES) return (vf_candidates){.count = VF_TOO_MANY};
        }
    }
    vf_candidates_close(&list);
    return list;
}

#endif
