// One call's work on a device: its launches and its transfers, which are queued and run in order.
#ifndef VF_OPENCL_RUN_H
#define VF_OPENCL_RUN_H

#include "base/numbers.h"
#include "opencl/staging.h"
#include "operation/crowd.h"
#include "shared/grids.h"
#include "shared/launch.h"

/// The buffers that belong to whichever call is running.
typedef enum vf_work_buffer {
    VF_SITE_POINTS,
    VF_SITE_TEAMS,
    VF_SITE_RADII,
    VF_PING, ///< With VF_PONG, the two sides of a sort or a jump flood.
    VF_PONG,
    VF_OFFSETS,
    VF_FAULTS,
    VF_CELLS,
    VF_LISTS,
    VF_NEIGHBOURS,
    VF_XS,
    VF_YS,
    VF_COUNTS,
    VF_AGENTS,
    VF_AGENT_TEAMS,
    VF_SKIPS,
    VF_REACHES,
    VF_MARKS,
    VF_REGIONS,
    VF_DISTANCES,
    VF_BORDERS,
    VF_OWNERS,
    VF_HEIGHTS,
    VF_WEIGHTS,
    VF_FLOWS,
    VF_WATER_DEPTHS,
    VF_SORTED,
    VF_BLOCKS,
    VF_BOXES,
    VF_AIMS,
    VF_MOTIONS,
    VF_CROWD_COLUMNS, ///< The first of one for each vf_crowd_column.
    VF_WORK_BUFFER_COUNT = VF_CROWD_COLUMNS + VF_CROWD_COLUMN_COUNT
} vf_work_buffer;

/// A queue, and the buffers that the work on it uses.
typedef struct vf_channel {
    cl_command_queue queue;
    vf_device_buffer buffers[VF_WORK_BUFFER_COUNT];
} vf_channel;

/// The grid that the first channel's buffers still hold.
typedef struct vf_kept_grid {
    const struct vf_snapshot *snapshot; ///< NULL if there is none.
    vf_grid layout;
    bool has_neighbours;
} vf_kept_grid;

/// The queues and buffers that calls use, one call at a time. A call's chunks take the two channels
/// in turn, so that one's upload overlaps the other's kernels and download.
typedef struct vf_stream {
    vf_device *device;
    vf_channel channels[2];
    vf_staging staging;
    /// The most sites that a group sorts at once. A self-test lowers it, so that a few sites take
    /// the paths that many do.
    uint32_t tile_size;
    vf_kept_grid grid;
} vf_stream;

/// The first channel takes `host_queue`, unless that is NULL. The stream must be closed even if
/// this fails.
void vf_stream_open(vf_stream *stream, vf_device *device, cl_command_queue host_queue,
                    size_t staging_size, vf_device_status *outcome);

/// Accepts one that is all zero, and leaves it so.
void vf_stream_close(vf_stream *stream);

typedef struct vf_run {
    vf_stream *stream;
    vf_device *device;
    vf_channel *channel;
    const vf_host *threads; ///< Those that may copy, or NULL.
    bool is_detached;       ///< It returns without waiting, and its results stay on the device.
    size_t chunk_count;
    cl_event prepared;      ///< What all chunks need is ready.
    vf_device_copy *filled; ///< The first of a list.
    vf_device_status outcome;
} vf_run;

vf_run vf_run_begin(vf_stream *stream, const vf_host *threads);

/// Waits for the device unless the run is detached, and returns the outcome's status.
vf_status vf_run_end(vf_run *run);

/// Makes a copy current if the run succeeds.
void vf_run_note_filled(vf_run *run, vf_device_copy *copy);

#define VF_STEP(run, ...) VF_CALL(&(run)->outcome, (run)->device, __VA_ARGS__)

/// Makes a run wait for the host's events, and not for the device when it ends. Call this first.
void vf_run_detach(vf_run *run, cl_uint after_count, const cl_event *after);

/// Gives an event for the steps so far, or NULL if the run has failed.
cl_event vf_run_mark(vf_run *run);

/// Starts the next of a call's chunks, which overlaps the one before it. A chunk may read what the
/// steps before the first made, and has work buffers of its own.
void vf_run_next_chunk(vf_run *run);

/// The most items in a launch, if each is as much work as `searches` searches of a small tree.
size_t vf_launch_limit(const vf_run *run, double searches);

/// The most items in a chunk, which is one launch, if each also moves `bytes` over the bus.
size_t vf_chunk_limit(const vf_run *run, double searches, size_t bytes);

cl_mem vf_run_reserve(vf_run *run, vf_device_buffer *buffer, size_t size);
cl_mem vf_run_work_buffer(vf_run *run, vf_work_buffer slot, size_t size);
void vf_run_fill(vf_run *run, cl_mem buffer, uint32_t word, size_t size);

/// Copies `size` bytes, which may change once this returns, into a buffer that it reserves.
cl_mem vf_run_upload(vf_run *run, vf_device_buffer *to, const void *from, size_t size);

/// An array of the caller's, in its memory or in its buffer. It is left out if both are NULL.
typedef struct vf_array_view {
    const void *memory;
    cl_mem buffer;
    size_t offset;       ///< Into the buffer, in bytes. Results have none.
    size_t size, stride; ///< Of an element, in bytes. Results are packed.
} vf_array_view;

static inline bool vf_is_given(vf_array_view array)
{
    return array.memory || array.buffer;
}

/// The bytes that an element of an array takes on the bus.
size_t vf_bytes_moved(const vf_run *run, vf_array_view array);

/// A kernel's COLUMN_PARAMETERS.
typedef struct vf_device_column {
    cl_mem buffer;
    vf_span span;
} vf_device_column;

/// The elements from `first` on of an array that is in a buffer, or is left out.
static inline vf_device_column vf_column_in_buffer(vf_array_view array, size_t first)
{
    return (vf_device_column){array.buffer,
                              {array.offset + (uint64_t)first * array.stride,
                               (uint32_t)array.stride, (uint32_t)array.size}};
}

/// Puts `count` elements, from `first` on, where a kernel can read them.
vf_device_column vf_run_input(vf_run *run, vf_work_buffer slot, vf_array_view from, size_t first,
                              size_t count);

/// Where a kernel writes `count` elements: the caller's buffer, a work buffer, or NULL.
cl_mem vf_run_output(vf_run *run, vf_work_buffer slot, vf_array_view to, size_t count);

/// Where a work buffer's elements belong in an array.
typedef struct vf_placement {
    size_t first, width, height, pitch;
} vf_placement;

/// Sends such results to the caller's memory, if that is where they go, by the run's end.
void vf_run_deliver(vf_run *run, vf_array_view to, cl_mem from, vf_placement place);

typedef struct vf_argument {
    size_t size;
    const void *value;
} vf_argument;

/// The work items are rounded up, so kernels check their bounds. A power of two of whole groups is
/// launched as it is.
void vf_run_launch(vf_run *run, vf_kernel kernel, size_t items, const vf_argument *arguments,
                   size_t argument_count);

// clang-format off
#define VF_ARG(variable) {sizeof(variable), &(variable)}
#define VF_BUFFER(variable) {sizeof(cl_mem), &(variable)}
// clang-format on
#define VF_COLUMN_ARGS(column) VF_BUFFER((column).buffer), VF_ARG((column).span)

#define VF_LAUNCH(run, kernel, items, ...)                                                         \
    do {                                                                                           \
        const vf_argument arguments[] = {__VA_ARGS__};                                             \
        vf_run_launch(run, kernel, items, arguments, VF_COUNT_OF(arguments));                      \
    } while (0)

#define VF_LAUNCH_GROUPS(run, kernel, groups, ...)                                                 \
    VF_LAUNCH(run, kernel, (run)->device->group_sizes[kernel] * (groups), __VA_ARGS__)

#endif
