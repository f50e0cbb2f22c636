// What a device keeps between calls: a diagram's index, or a terrain's ground.
#ifndef VF_OPERATION_DEVICE_COPY_H
#define VF_OPERATION_DEVICE_COPY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/// Device memory that only ever grows. All zero is an empty one.
typedef struct vf_device_buffer {
    void *memory; ///< A cl_mem.
    size_t size;
} vf_device_buffer;

/// All zero is an empty one. The first operation that needs it fills it.
typedef struct vf_device_copy {
    atomic_bool is_current;
    vf_device_buffer buffers[7]; ///< Numbered by opencl/index.c or opencl/terrain.c.
} vf_device_copy;

#endif
