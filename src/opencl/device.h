// An open OpenCL device, with the kernels that are built for it and the memory that it has pinned.
#ifndef VF_OPENCL_DEVICE_H
#define VF_OPENCL_DEVICE_H

#include "base/platform.h"
#include "opencl/device_list.h"
#include "operation/device_copy.h"

#include <stdio.h>

/// The kernels that are built together. A family's bit in a vf_kernels is `1u << family`. The
/// others use the index that a lookup family builds. The last two are the first two again, with
/// VF_WEIGHTED.
typedef enum vf_family {
    VF_LOOKUP_FAMILY,
    VF_BORDER_FAMILY,
    VF_NEARBY_FAMILY,
    VF_JUMP_FLOOD_FAMILY,
    VF_TERRAIN_FAMILY,
    VF_CROWD_FAMILY,
    VF_WEIGHTED_LOOKUP_FAMILY,
    VF_WEIGHTED_BORDER_FAMILY,
    VF_FAMILY_COUNT
} vf_family;

static inline bool vf_is_weighted_family(vf_family family)
{
    return family >= VF_WEIGHTED_LOOKUP_FAMILY;
}

/// In order of family.
typedef enum vf_kernel {
    VF_PARTITION_SITES,
    VF_SORT_BUCKETS,
    VF_FIT_SUBTREES,
    VF_FILL_CELLS,
    VF_LOCATE_POINTS,
    VF_SETTLE_POINTS,
    VF_RUN_LONG_LOOP,
    VF_FILL_BORDER_CELLS,
    VF_MEASURE_BORDERS,
    VF_RANK_ONE,
    VF_RANK_FEW,
    VF_RANK_EXACTLY,
    VF_SEED_PIXELS,
    VF_FLOOD_PASS,
    VF_READ_FLOOD,
    VF_PROBE_GROUND,
    VF_GATHER_AGENTS,
    VF_FOLLOW_FLOOD,
    VF_FIT_AGENT_TREE,
    VF_MOVE_AGENTS,
    VF_WEIGHTED_COPY, ///< Add this to a kernel of the first two families.
    VF_KERNEL_COUNT = VF_WEIGHTED_COPY + VF_MEASURE_BORDERS + 1
} vf_kernel;

/// Host memory that the device reads and writes at the bus's speed: a buffer that stays mapped.
typedef struct vf_pinned {
    cl_mem buffer;
    char *memory;
    size_t size;
    struct vf_pinned *next;
} vf_pinned;

typedef struct vf_device {
    const vf_opencl *api;
    const vf_found_device *found;
    cl_context context;
    cl_command_queue
        side_queue; ///< For what must not wait behind a call: mapping, and reading a word.
    size_t max_buffer_size;
    size_t compute_units; ///< Counted as units of 8 lanes; 0 unless it is a GPU.
    bool rounds_correctly;

    cl_program programs[VF_FAMILY_COUNT];
    cl_kernel kernels[VF_KERNEL_COUNT];
    size_t group_sizes[VF_KERNEL_COUNT]; ///< Powers of two.

    vf_mutex lock; ///< Guards the kernels' arguments, and the list below.
    vf_pinned *pinned;
} vf_device;

/// The first failure of a series of steps. The steps after it do nothing, so code reads as if none
/// could fail, and asks once at the end. All zero is success.
typedef struct vf_device_status {
    vf_status status;
    char cause[VF_MESSAGE_SIZE];
} vf_device_status;

/// Notes a failure, unless there has been one already.
#define VF_NOTE_FAILURE(outcome, kind, ...)                                                        \
    ((outcome)->status != VF_OK                                                                    \
         ? (void)0                                                                                 \
         : (void)((outcome)->status = (kind),                                                      \
                  snprintf((outcome)->cause, VF_MESSAGE_SIZE, __VA_ARGS__)))

/// Notes what an OpenCL function returned, and returns whether all is well so far.
bool vf_check(vf_device_status *outcome, const char *function, cl_int error);

/// Calls an OpenCL function that returns an error code, unless an earlier step has failed.
#define VF_CALL(outcome, device, function, ...)                                                    \
    if ((outcome)->status == VF_OK)                                                                \
    vf_check(outcome, #function, (device)->api->function(__VA_ARGS__))

/// The device must be closed even if this fails.
void vf_device_open(vf_device *device, const vf_opencl *api, const vf_found_device *found,
                    vf_device_status *outcome);

/// Accepts one that is all zero, and leaves it so.
void vf_device_close(vf_device *device);

cl_command_queue vf_device_create_queue(const vf_device *device, vf_device_status *outcome);

/// Waits for all that is on a queue.
cl_int vf_device_finish(const vf_device *device, cl_command_queue queue);

/// Finishes the queue first. Accepts NULL.
void vf_device_release_queue(const vf_device *device, cl_command_queue queue);

bool vf_device_has_reached(const vf_device *device, cl_event event);

/// Waits for an event, releases it, and reads the first word of a buffer.
uint32_t vf_device_read_word(const vf_device *device, cl_event after, cl_mem buffer,
                             vf_device_status *outcome);

/// Makes a buffer hold at least `size` bytes. It loses its contents if it grows.
cl_mem vf_device_reserve(const vf_device *device, vf_device_buffer *buffer, size_t size,
                         vf_device_status *outcome);

/// Fills a buffer whose contents never change, unless that is done.
cl_mem vf_device_keep_constant(const vf_device *device, vf_device_buffer *buffer,
                               const void *contents, size_t size, vf_device_status *outcome);

void vf_device_release_buffers(const vf_device *device, vf_device_buffer *buffers, size_t count);

/// Fills in `block`, which stays in place until it is unpinned.
void vf_device_pin(vf_device *device, size_t size, vf_pinned *block, vf_device_status *outcome);

/// Frees the pinned memory that starts at `memory`, and returns its block, or NULL if there is
/// none.
vf_pinned *vf_device_unpin(vf_device *device, const void *memory);

bool vf_device_has_pinned(vf_device *device, const void *memory, size_t size);

#endif
