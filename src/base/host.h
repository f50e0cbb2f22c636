// The services of the program that hosts the library: its memory, its log and its threads.
#ifndef VF_BASE_HOST_H
#define VF_BASE_HOST_H

#include "base/platform.h"
#include "base/status.h"

typedef struct vf_host {
    vf_allocator allocator;
    vf_log log;
    vf_job_system jobs;
    uint32_t threads;
    struct vf_pool *pool; ///< What runs the jobs if the program has no job system.

    vf_mutex scratch_lock;
    struct vf_scratch *idle_scratch;
} vf_host;

/// Checks the options' services, and fills in those that are left out. The result can allocate and
/// log, and can do the rest once it is started in its final place.
vf_status vf_host_prepare(const vf_context_options *options, vf_host *host);

/// The host must be stopped even if this fails.
vf_status vf_host_start(vf_host *host);
void vf_host_stop(vf_host *host);

#endif
