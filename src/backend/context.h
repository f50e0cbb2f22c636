// What a context holds: the host's services, and where work runs.
#ifndef VF_BACKEND_CONTEXT_H
#define VF_BACKEND_CONTEXT_H

#include "base/host.h"

#include <stdatomic.h>

struct vf_context {
    vf_host host;
    vf_simd simd;
    vf_backend wanted;
    char reason[VF_MESSAGE_SIZE]; ///< Why the back end was chosen.

    struct vf_survey *survey; ///< The OpenCL devices, if any were looked for.
    struct vf_device *device; ///< NULL if the CPU was chosen.
    atomic_bool has_lost_device;
    char loss[VF_MESSAGE_SIZE]; ///< Written once, before `has_lost_device` is set.
};

static inline bool vf_context_uses_device(const vf_context *context)
{
    return context->device && !atomic_load(&context->has_lost_device);
}

#endif
