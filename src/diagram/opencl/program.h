// The kernels in kernels/, and the buffers that they work in.
#ifndef VF_DIAGRAM_OPENCL_PROGRAM_H
#define VF_DIAGRAM_OPENCL_PROGRAM_H

#include "diagram/opencl/opencl.h"
#include "shared/launch.h"

typedef enum vf_kernel {
    VF_PACK_POINTS,
    VF_ADMIT_SITES,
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
    VF_FAULT,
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

/// The work buffers of a chunk's results. A distance that is not wanted has none.
vf_cl_fields vf_result_buffers(vf_run *run, const vf_targets *out, size_t count);

/// How many bytes of results `out` wants for an agent or a pixel.
size_t vf_result_size(const vf_targets *out);

/// Sends the results that `out` wants to `offset` elements into its arrays or buffers.
void vf_send_results(vf_run *run, vf_cl_fields results, const vf_targets *out, size_t offset,
                     vf_rows rows);

/// Queues a copy of `count` of the caller's points, from `first`, into a packed buffer.
void vf_queue_packing(vf_run *run, vf_device_points points, size_t first, uint32_t count,
                      cl_mem packed);

/// Queues the tree's build from the sites in `index->sites`.
void vf_queue_tree(vf_run *run, vf_device_index *index, uint32_t site_count);

/// Queues the build of what the index lacks up to a stage. Fails the run if the sites are lost.
const vf_device_index *vf_device_index_require(vf_run *run, vf_snapshot *snapshot,
                                               vf_index_stage stage);

#endif
