// One call's turn on the device, and the fallback if it fails.
//
// Steps are queued and run in order. After one fails the rest do nothing, so the code that uses a
// run reads as if none could, and asks once at the end.
#ifndef VF_BACKEND_OPENCL_RUN_H
#define VF_BACKEND_OPENCL_RUN_H

#include "backend/context.h"
#include "backend/opencl/device.h"
#include "base/memory.h"
#include "base/numbers.h"

typedef struct vf_run {
    vf_context *context;
    vf_device *device;
    vf_scratch *staging;
    unsigned *progress, progress_made;
    vf_status status;
    char cause[VF_MESSAGE_SIZE];
} vf_run;

/// Waits for the device. Returns false, and begins nothing, if the context runs on the CPU.
bool vf_run_begin(vf_context *context, vf_run *run);

/// Returns true if `run->status` is the call's result, and false if the CPU is to do the work.
bool vf_run_end(vf_run *run);

/// Sets `*progress` at the run's end, if every step has succeeded by then. A run asks at most once.
void vf_run_vouch(vf_run *run, unsigned *progress, unsigned made);

/// Host memory to upload from, which lasts until the run ends. A run asks at most once, and gets
/// NULL if it has failed.
void *vf_run_staging(vf_run *run, size_t count, size_t element_size);

/// Makes room in a buffer, which loses its contents if it grows.
cl_mem vf_run_reserve(vf_run *run, vf_device_buffer *buffer, size_t size);

/// The same for one of the device's work buffers, whose contents belong to this run.
cl_mem vf_run_work_buffer(vf_run *run, unsigned slot, size_t size);

/// `from` must stay as it is until the next download or the run's end.
void vf_run_upload(vf_run *run, cl_mem to, const void *from, size_t size);
void vf_run_fill(vf_run *run, cl_mem buffer, uint32_t word, size_t size);

/// Rows of 32-bit elements.
typedef struct vf_rows {
    size_t width, count;
    size_t device_pitch, host_pitch; ///< Elements from one row to the next.
} vf_rows;

/// Waits for the steps before it.
void vf_run_download(vf_run *run, void *to, cl_mem from, vf_rows rows);

typedef struct vf_argument {
    size_t size;
    const void *value;
} vf_argument;

/// The work items of a launch. They are rounded up to whole groups, so kernels check their bounds.
typedef struct vf_items {
    size_t count, group_size;
} vf_items;

void vf_run_launch(vf_run *run, unsigned kernel, vf_items items, const vf_argument *arguments,
                   size_t argument_count);

// clang-format off
#define VF_ARG(variable) {sizeof(variable), &(variable)}
#define VF_BUFFER(variable) {sizeof(cl_mem), &(variable)}
// clang-format on

#define VF_LAUNCH(run, kernel, items, ...)                                                         \
    do {                                                                                           \
        const vf_argument arguments[] = {__VA_ARGS__};                                             \
        vf_run_launch(run, kernel, items, arguments, VF_COUNT_OF(arguments));                      \
    } while (0)

#endif
