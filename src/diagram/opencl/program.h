// The kernels in kernels/, and the buffers that they work in.
#ifndef VF_DIAGRAM_OPENCL_PROGRAM_H
#define VF_DIAGRAM_OPENCL_PROGRAM_H

#include "diagram/opencl/opencl.h"
#include "shared/launch.h"

typedef enum vf_kernel {
    VF_SORT_GROUPS,
    VF_MERGE_RUNS,
    VF_FILL_SLOTS,
    VF_FIT_LEVEL,
    VF_FIT_TEAM_LEVEL,
    VF_PLANT_SITES,
    VF_FLOOD_PASS,
    VF_SAMPLE_FLOOD,
    VF_GATHER_TILES,
    VF_SCAN_TILES,
    VF_MEASURE_PIXELS,
    VF_LOCATE_AGENTS,
    VF_MEASURE_AGENTS,
    VF_RANK_NEAREST,
    VF_KERNEL_COUNT
} vf_kernel;

typedef enum vf_work_buffer {
    VF_PING, ///< With VF_PONG, the two sides of a sort or a flood.
    VF_PONG,
    VF_TILE_LINES,
    VF_TILE_LISTS,
    VF_TILE_COUNTS,
    VF_XS,
    VF_YS,
    VF_AGENTS,
    VF_REGIONS,
    VF_DISTANCES,
    VF_BORDERS,
} vf_work_buffer;

/// A kernel's TREE_PARAMETERS.
#define VF_TREE_ARGS(index)                                                                        \
    VF_BUFFER((index)->sites.memory), VF_BUFFER((index)->blocks.memory),                           \
        VF_BUFFER((index)->nodes.memory), VF_ARG((index)->shape)

/// A kernel's TEAM_TREE_PARAMETERS.
#define VF_TEAM_TREE_ARGS(index)                                                                   \
    VF_BUFFER((index)->sites.memory), VF_BUFFER((index)->blocks.memory),                           \
        VF_BUFFER((index)->team_nodes.memory), VF_ARG((index)->shape),                             \
        VF_BUFFER((index)->slot_teams.memory), VF_BUFFER((index)->branch_teams.memory)

static inline vf_items vf_items_for(size_t count)
{
    return (vf_items){count, VF_GROUP_SIZE};
}

/// The most agents or pixels in one launch, at `size` bytes each in its largest buffer. Windows
/// resets a GPU that is busy for two seconds, so that bounds it too.
static inline size_t vf_launch_limit(const vf_run *run, size_t size)
{
    return vf_smaller(run->device->max_buffer_size / size, (size_t)1 << 24);
}

/// A buffer for `count` values of a field, or NULL if the caller has no array for it.
static inline cl_mem vf_field_buffer(vf_run *run, vf_work_buffer slot, const float *wanted,
                                     size_t count)
{
    return wanted ? vf_run_work_buffer(run, slot, count * sizeof(float)) : NULL;
}

/// Copies the fields that `out` wants from their work buffers, to `offset` elements into its
/// arrays.
void vf_download_fields(vf_run *run, cl_mem regions, const vf_fields *out, size_t offset,
                        vf_rows rows);

/// Queues the build of what the index lacks up to a stage.
const vf_device_index *vf_device_index_require(vf_run *run, vf_snapshot *snapshot,
                                               vf_index_stage stage);

#endif
