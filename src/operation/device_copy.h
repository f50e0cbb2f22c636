// What a device keeps between calls: a diagram's index, a terrain's ground, a map's walls or a
// flood's aims.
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
    vf_device_buffer buffers[9];        ///< Numbered by the file in opencl/ that fills them.
    struct vf_device_copy *next_filled; ///< By the run in progress.
} vf_device_copy;

#endif
