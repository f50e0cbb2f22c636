// What a context holds: the host's services, and where work runs.
#ifndef VF_BACKEND_CONTEXT_H
#define VF_BACKEND_CONTEXT_H

#include "backend/request.h"

struct vf_context {
    vf_host host;
    vf_request_queue requests;
    vf_simd simd;
    uint32_t gpu_latency;               ///< In microseconds, or 0 if it is measured.
    struct vf_accelerator *accelerator; ///< NULL if OpenCL is never to be loaded.
    const char *cpu_reason;             ///< Why that is so.
};

#endif
