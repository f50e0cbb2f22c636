// The lookup cache: a grid of quadtrees, whose leaves have few candidates each.
//
// The table has an entry for each cell, and a last one for all that is outside. An entry is a place
// in the arena, in words and a multiple of eight, plus a kind:
//
//   0       ask the tree
//   1, 2    a list of that many times eight candidates: their xs, their ys, any radii, their ids
//   3       the blocks that hold a longer list, as runs, and then an empty run
//   7       four more entries, for the cell's quarters
#ifndef VF_CPU_SIMD_CACHE_H
#define VF_CPU_SIMD_CACHE_H

#include "cpu/index.h"
#include "cpu/simd/candidates.h"

enum {
    VF_ENTRY_TREE = 0,
    VF_ENTRY_EIGHT = 1,
    VF_ENTRY_SIXTEEN = 2,
    VF_ENTRY_BLOCKS = 3,
    VF_ENTRY_SPLIT = 7,
    VF_ENTRY_ALIGNMENT = 8,
};

/// A run of blocks is a word: the first times this, plus how many there are.
#define VF_RUN_FACTOR 128u

VF_INLINE uint32_t vf_entry_kind(uint32_t entry)
{
    return entry % VF_ENTRY_ALIGNMENT;
}

VF_INLINE void *vf_entry_contents(void *arena, uint32_t entry)
{
    return (float *)arena + entry - vf_entry_kind(entry);
}

VF_INLINE vf_candidates vf_entry_list(void *arena, uint32_t entry)
{
    const uint32_t capacity = vf_entry_kind(entry) * VF_LANES;
    vf_candidates list = vf_candidates_in(vf_entry_contents(arena, entry), capacity);
    list.count = capacity;
    return list;
}

/// Counts a batch of agents towards the cache's cost, and builds it once they repay that. `*cache`
/// is NULL until it is ready.
vf_status VF_TERRITORY_VARIANT(vf_cache_for_batch)(vf_snapshot *snapshot, size_t agent_count,
                                                   const vf_cache **cache);

#endif
