// An OpenCL device with a program built for it.
#ifndef VF_BACKEND_OPENCL_DEVICE_H
#define VF_BACKEND_OPENCL_DEVICE_H

#include "backend/opencl/survey.h"
#include "base/host.h"

#define VF_MAX_KERNELS 32
#define VF_MAX_WORK_BUFFERS 16

/// Source code, and the kernels in it. A launch names a kernel by its place in this list.
typedef struct vf_program {
    const char *source;
    const char *const *kernels;
    size_t kernel_count;
} vf_program;

/// Device memory that only ever grows. All zero is an empty one.
typedef struct vf_device_buffer {
    cl_mem memory;
    size_t size;
} vf_device_buffer;

/// A queue, and the buffers that the work on it uses. A call's chunks take two in turn, so that
/// one's transfers overlap the other's kernels.
typedef struct vf_channel {
    cl_command_queue queue;
    vf_device_buffer work_buffers[VF_MAX_WORK_BUFFERS];
} vf_channel;

/// Rows of 32-bit elements.
typedef struct vf_rows {
    size_t width, count;
    size_t from_pitch, to_pitch; ///< Elements from one row to the next.
} vf_rows;

/// Results on their way through a shelf to the caller's memory.
typedef struct vf_delivery {
    const uint32_t *from;
    uint32_t *to;
    vf_rows rows;
} vf_delivery;

/// Pinned host memory, which a device reads and writes while it computes. One shelf is filled while
/// the device works through the other.
typedef struct vf_shelf {
    vf_device_buffer buffer;
    char *memory;
    size_t used;
    cl_event last_use;
    vf_delivery deliveries[8];
    size_t delivery_count;
} vf_shelf;

typedef struct vf_device {
    const vf_opencl *api;
    const char *name;
    size_t max_buffer_size;
    cl_context context;
    cl_program program;

    /// Held for a whole call, since a kernel's arguments and the work buffers are shared.
    vf_mutex lock;
    cl_kernel kernels[VF_MAX_KERNELS];
    vf_channel channels[2]; ///< The first has the host's queue, if it brought one.
    vf_shelf shelves[2];
    unsigned shelf; ///< The one that is being filled.
} vf_device;

/// Builds `program` for a device. VF_ERROR_DEVICE is not logged, but becomes the device's verdict.
vf_status vf_device_open(vf_host *host, const vf_opencl *api, vf_found_device *found,
                         vf_program program, vf_device **device);

/// Accepts NULL.
void vf_device_close(const vf_host *host, vf_device *device);

void vf_device_release_buffer(const vf_device *device, vf_device_buffer *buffer);
void vf_device_release_shelf(const vf_device *device, vf_shelf *shelf);

#endif
