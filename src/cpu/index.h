// The CPU's index of a diagram's sites: a tree that can answer anything, and a cache over it.
#ifndef VF_CPU_INDEX_H
#define VF_CPU_INDEX_H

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

typedef struct vf_cpu_index {
    const vf_routines *routines;
    _Atomic vf_index_stage stage;
    vf_mutex late_build;
    vf_buffer blocks, nodes;
    vf_buffer team_nodes, slot_teams, branch_teams;
    vf_cache cache;
} vf_cpu_index;

/// Logs the failure and returns NULL if there is no memory.
vf_cpu_index *vf_cpu_index_create(const vf_host *host, vf_simd simd);

/// Accepts NULL.
void vf_cpu_index_destroy(const vf_host *host, vf_cpu_index *index);

/// Marks the index as out of date beyond a stage, and keeps its memory.
void vf_cpu_index_keep_only(vf_cpu_index *index, vf_index_stage stage);

/// Takes the memory to index `site_count` sites, and leaves the index that there is usable.
vf_status vf_cpu_index_reserve(vf_snapshot *snapshot, uint32_t site_count, vf_scratch **scratch);

/// Indexes the diagram's sites, and returns the scratch to the pool. `threads` may be NULL.
void vf_cpu_index_build(vf_snapshot *snapshot, const vf_host *threads, vf_scratch *scratch);

/// Builds what is missing up to a stage: the teams, or the tree too if the sites were set while a
/// device did the work. Any thread may call this.
vf_status vf_cpu_index_require(vf_snapshot *snapshot, vf_index_stage stage);

vf_tree vf_cpu_tree(const vf_snapshot *snapshot);
vf_team_tree vf_cpu_team_tree(const vf_snapshot *snapshot);

#endif
