// The CPU's index of a diagram's sites: a tree that can answer anything, and a cache over it.
#ifndef VF_CPU_INDEX_H
#define VF_CPU_INDEX_H

#include "base/hilbert_sort.h"
#include "cpu/routines.h"

typedef enum vf_cache_state {
    VF_CACHE_EMPTY,
    VF_CACHE_BUILDING, ///< By one lookup. Others go on with the tree.
    VF_CACHE_READY,
} vf_cache_state;

/// Candidate lists for the cells of a grid. cache.h has the format.
typedef struct vf_cache {
    _Atomic vf_cache_state state;
    atomic_size_t agents_seen; ///< Since the sites were set.
    vf_grid grid;
    vf_buffer table, arena;
} vf_cache;

/// The sites that have left their boxes since the index was built. They have blocks of their own,
/// after the others, which each update sorts again.
typedef struct vf_overflow {
    uint32_t first_slot, capacity;
    vf_buffer members; ///< A bit by id.
} vf_overflow;

typedef struct vf_cpu_index {
    const vf_routines *routines;
    _Atomic vf_index_stage stage;
    vf_mutex late_build;
    vf_tree_shape shape;
    vf_buffer blocks, nodes, radii;
    atomic_bool has_repeats;
    vf_buffer slots; ///< See vf_cpu_index_slots.
    bool has_slots;
    vf_overflow overflow;
    atomic_size_t agents_searched; ///< Through the tree, since the sites were set.
    vf_buffer team_nodes, block_teams, contents, sizes, minima;
    vf_cache cache;
} vf_cpu_index;

/// Logs the failure and returns NULL if there is no memory.
vf_cpu_index *vf_cpu_index_create(const vf_host *host, vf_simd simd);

/// Accepts NULL.
void vf_cpu_index_destroy(const vf_host *host, vf_cpu_index *index);

/// Marks the index as out of date beyond a stage, and keeps its memory.
void vf_cpu_index_keep_only(vf_cpu_index *index, vf_index_stage stage);

/// Takes the memory to index `site_count` sites, and leaves the index that there is usable.
vf_status vf_cpu_index_reserve(vf_snapshot *snapshot, uint32_t site_count, bool has_radii,
                               vf_scratch **scratch);

/// Indexes the diagram's sites. `threads` may be NULL.
void vf_cpu_index_build(vf_snapshot *snapshot, const vf_host *threads, const vf_scratch *scratch);

/// Makes sorted sites the last of the index, from a slot that starts a block.
void vf_cpu_index_fill(vf_snapshot *snapshot, const vf_host *threads, uint32_t first_slot,
                       const vf_ranked *order, size_t count);

/// The slot of each id, or VF_NO_REGION. It is worked out for the first that asks after a build,
/// and kept up to date from then on. Only one thread at a time may ask.
uint32_t *vf_cpu_index_slots(const vf_snapshot *snapshot);

/// Brings a tree up to date with the sites that the snapshot marks as changed. Returns false if it
/// is better built again, which it then has to be.
bool vf_cpu_index_update(vf_snapshot *snapshot, const vf_scratch *scratch);

/// Builds what is missing up to a stage: the teams, or the tree too if the sites were set while a
/// device did the work. Any thread may call this.
vf_status vf_cpu_index_require(vf_snapshot *snapshot, vf_index_stage stage);

vf_tree vf_cpu_tree(const vf_snapshot *snapshot);
vf_team_tree vf_cpu_team_tree(const vf_snapshot *snapshot);

#endif
