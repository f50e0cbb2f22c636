// What a context holds: the host's services, and where work runs.
#ifndef VF_BACKEND_CONTEXT_H
#define VF_BACKEND_CONTEXT_H

#include "backend/request.h"
#include "base/host.h"

#include <stdatomic.h>

struct vf_context {
    vf_host host;
    vf_dispatcher dispatcher;
    vf_simd simd;
    vf_backend wanted;
    uint32_t gpu_latency;         ///< In microseconds.
    char reason[VF_MESSAGE_SIZE]; ///< Why the back end was chosen.

    struct vf_device_survey *survey; ///< The OpenCL devices, if any were looked for.
    struct vf_device *device;        ///< NULL if the CPU was chosen.
    atomic_bool has_lost_device;
    char loss[VF_MESSAGE_SIZE]; ///< Written once, before `has_lost_device` is set.
};

static inline bool vf_context_uses_device(const vf_context *context)
{
    return context->device && !atomic_load(&context->has_lost_device);
}

/// What a call is expected to cost.
typedef struct vf_workload {
    double cpu_nanoseconds; ///< On one thread.
    double bytes_moved;     ///< To a device and back.
} vf_workload;

/// Whether a call should go to the device, if there is one. A GPU's own work is taken to be free,
/// and its bus to move 5 GB/s once the copies through pinned memory are counted.
static inline bool vf_suits_device(const vf_context *context, vf_workload work)
{
    return context->wanted != VF_BACKEND_AUTO ||
           work.cpu_nanoseconds / context->host.threads >
               1e3 * context->gpu_latency + work.bytes_moved / 5;
}

#endif
