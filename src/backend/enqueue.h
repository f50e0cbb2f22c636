// What the calls on the host's own buffers share: their checks, their runs and their requests.
#ifndef VF_BACKEND_ENQUEUE_H
#define VF_BACKEND_ENQUEUE_H

#include "backend/accelerator.h"
#include "backend/context.h"
#include "opencl/backend.h"

#include <voroflood/opencl.h>

vf_status vf_check_queue(const vf_context *context);

/// Stands for a buffer in the checks that host memory also takes, which do not read it.
float *vf_in_a_buffer(void);

static inline vf_points vf_points_to_check(vf_cl_points given)
{
    return (vf_points){vf_in_a_buffer(), given.count, given.stride};
}

static inline vf_column vf_column_to_check(vf_cl_column given)
{
    return (vf_column){given.buffer ? vf_in_a_buffer() : NULL, given.size, given.stride};
}

vf_status vf_check_float_alignment(const vf_context *context, const char *name, size_t offset,
                                   size_t stride);

// Each of these checks an array against its buffer's size, and gives a view of it.
vf_status vf_read_cl_points(const vf_context *context, const char *name, vf_cl_points given,
                            size_t limit, vf_array_view *points);
vf_status vf_read_cl_column(const vf_context *context, const char *name, vf_cl_column given,
                            size_t count, vf_array_view *column);
vf_status vf_read_cl_results(const vf_context *context, const char *name, cl_mem buffer,
                             size_t size, uint64_t count, vf_array_view *results);

/// Waits for the kernels and for the device, which is then the caller's until the second call.
vf_status vf_begin_enqueue(const vf_context *context, unsigned kernels, const vf_cl_order *order,
                           vf_run *run);
vf_status vf_end_enqueue(const vf_context *context, vf_run *run, const vf_cl_order *order);

/// The arguments of a request that waits for the device to check the caller's data.
typedef struct vf_pending {
    vf_context *context;
    vf_request *request;
    cl_event done;
    vf_snapshot *snapshot; ///< If the data are its sites.
} vf_pending;

/// Takes a request whose wait calls `work` with `*pending`.
vf_status vf_open_pending(vf_context *context, vf_status (*work)(void *), vf_request **request,
                          vf_pending **pending);

/// Puts such a request back after a failure, and makes it NULL.
void vf_cancel_pending(vf_request **request);

/// The buffer in which the device leaves the first fault, or VF_NO_FAULT.
cl_mem vf_fault_word(vf_run *run, const vf_pending *pending);

/// Reads it. If the device has failed, the message says that `task` did.
vf_status vf_await_fault(const vf_pending *pending, const char *task, uint32_t *fault);

#endif
