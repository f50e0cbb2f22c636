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
    struct vf_pool *pool;         ///< What runs the jobs if the program has no job system.
    struct vf_recorder *recorder; ///< NULL if nothing is recorded.

    vf_mutex scratch_lock;
    struct vf_scratch *idle_scratch;
} vf_host;

#endif
