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
    vf_channel *channel;
    bool is_detached;  ///< It returns without waiting, and its results stay on the device.
    cl_event prepared; ///< What all chunks need is ready.
    size_t chunk_count;
    vf_scratch *staging;
    unsigned *progress, progress_made;
    vf_status status;
    char cause[VF_MESSAGE_SIZE];
} vf_run;

/// Waits for the device. Returns false, and begins nothing, if the context runs on the CPU.
bool vf_run_begin(vf_context *context, vf_run *run);

/// Returns true if `run->status` is the call's result, and false if the CPU is to do the work.
bool vf_run_end(vf_run *run);

/// Makes a run wait for the host's events, and not for the device when it ends. It then has no
/// fallback. Call this first.
void vf_run_detach(vf_run *run, cl_uint after_count, const cl_event *after);

/// Fails a run with VF_ERROR_DEVICE, unless it has failed already.
void vf_run_fail(vf_run *run, const char *cause);

/// Gives an event for the steps so far, or NULL if the run has failed.
cl_event vf_run_mark(vf_run *run);

/// Starts the next of a call's chunks, which overlaps the one before it. A chunk may read what the
/// steps before the first made, and has work buffers of its own.
void vf_run_next_chunk(vf_run *run);

/// The most items in a chunk that moves this many bytes an item to the device and back.
size_t vf_run_chunk_limit(const vf_run *run, size_t bytes_moved);

/// Sets `*progress` at the run's end, if every step has succeeded by then. A run asks at most once.
void vf_run_vouch(vf_run *run, unsigned *progress, unsigned made);

/// Host memory in which to prepare uploads, which lasts until the run ends. A run asks at most
/// once, and gets NULL if it has failed.
void *vf_run_staging(vf_run *run, size_t count, size_t element_size);

/// Makes room in a buffer, which loses its contents if it grows.
cl_mem vf_run_reserve(vf_run *run, vf_device_buffer *buffer, size_t size);

/// The same for one of the device's work buffers, whose contents belong to this run.
cl_mem vf_run_work_buffer(vf_run *run, unsigned slot, size_t size);

/// `from` is copied at once.
void vf_run_upload(vf_run *run, cl_mem to, const void *from, size_t size);
void vf_run_fill(vf_run *run, cl_mem buffer, uint32_t word, size_t size);

/// The rows are in `to` by the run's end.
void vf_run_download(vf_run *run, void *to, cl_mem from, vf_rows rows);

/// Starts to read one word straight into `to`, and returns the event of its arrival, or NULL.
cl_event vf_run_read_word(vf_run *run, uint32_t *to, cl_mem from);

/// Waits for such a word that is no longer wanted, so that its place may be used again.
void vf_run_abandon(const vf_run *run, cl_event arrival);

/// Copies rows to `offset` elements into another buffer.
void vf_run_copy(vf_run *run, cl_mem to, size_t offset, cl_mem from, vf_rows rows);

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

// For the files of this folder.

void vf_run_check(vf_run *run, const char *function, cl_int error);

#define VF_STEP(run, function, ...)                                                                \
    if ((run)->status == VF_OK)                                                                    \
    vf_run_check(run, #function, (run)->device->api->function(__VA_ARGS__))

/// Leaves the shelf to the device, and takes the other once the device is done with that.
void vf_run_turn_shelves(vf_run *run);

/// Empties a shelf that the device is done with, and delivers its results if the run is sound.
void vf_run_clear_shelf(vf_run *run, vf_shelf *shelf);

#endif
