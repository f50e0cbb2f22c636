// Lists of the sites that may own part of a box.
#ifndef VF_CPU_SIMD_CANDIDATES_H
#define VF_CPU_SIMD_CANDIDATES_H

#include "cpu/simd/search.h"
#include "shared/filter.h"

/// An empty list in `3 * capacity` words of memory. It can hold `capacity - VF_LANES` sites.
VF_INLINE vf_candidates vf_candidates_in(float *memory, uint32_t capacity)
{
    return (vf_candidates){memory, memory + capacity, (uint32_t *)(memory + 2 * capacity), 0};
}

VF_INLINE vf_site vf_candidate(const vf_candidates *list, uint32_t i)
{
    return (vf_site){{list->x[i], list->y[i]}, list->id[i]};
}

/// The eight sites from place `i`.
VF_INLINE vf_point_lanes vf_candidate_points(const vf_candidates *list, uint32_t i)
{
    return (vf_point_lanes){vf_load(list->x + i), vf_load(list->y + i)};
}

VF_INLINE void vf_candidates_add(vf_candidates *list, vf_point_lanes sites, vf_uints ids,
                                 uint32_t set)
{
    vf_store_set(list->x + list->count, sites.x, set);
    vf_store_set(list->y + list->count, sites.y, set);
    vf_store_uint_set(list->id + list->count, ids, set);
    list->count += vf_set_size(set);
}

VF_INLINE void vf_candidates_close(const vf_candidates *list)
{
    vf_store(list->x + list->count, vf_splat(VF_BLANK));
    vf_store(list->y + list->count, vf_splat(VF_BLANK));
    vf_store_uints(list->id + list->count, vf_splat_uint(VF_NO_REGION));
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
    for (uint32_t left = vf_lane_set(vf_are_real(filter.anchor)) ? 1 : 0; left > 0;) {
        const uint32_t node = waiting[--left];
        uint32_t children = vf_lane_set(vf_branches_pass(&filter, vf_child_boxes(tree, node)));
        for (; children; children &= children - 1) {
            const uint32_t child = vf_child(node, vf_first_member(children));
            if (!vf_is_leaf(tree, child)) {
                waiting[left++] = child;
                continue;
            }
            const vf_block *block = vf_leaf_block(tree, child);
            const vf_point_lanes sites = vf_block_points(block);
            const uint32_t kept = vf_lane_set(vf_sites_pass(&filter, sites));
            vf_candidates_add(&list, sites, vf_load_uints(block->id), kept);
            if (list.count > capacity - VF_LANES) return (vf_candidates){.count = VF_TOO_MANY};
        }
    }
    vf_candidates_close(&list);
    return list;
}

#endif
