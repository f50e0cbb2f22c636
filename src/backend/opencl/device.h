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

typedef struct vf_device {
    const vf_opencl *api;
    const char *name;
    size_t max_buffer_size;
    cl_context context;
    cl_command_queue queue;
    cl_program program;

    /// Held for a whole call, since a kernel's arguments and the work buffers are shared.
    vf_mutex lock;
    cl_kernel kernels[VF_MAX_KERNELS];
    vf_device_buffer work_buffers[VF_MAX_WORK_BUFFERS];
} vf_device;

/// Builds `program` for a device. VF_ERROR_DEVICE is not logged, but becomes the device's verdict.
vf_status vf_device_open(vf_host *host, const vf_opencl *api, vf_found_device *found,
                         vf_program program, vf_device **device);

/// Accepts NULL.
void vf_device_close(const vf_host *host, vf_device *device);

void vf_device_release_buffer(const vf_device *device, vf_device_buffer *buffer);

#endif
