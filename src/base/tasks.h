// Loops whose steps are shared between the host's threads.
#ifndef VF_BASE_TASKS_H
#define VF_BASE_TASKS_H

#include "base/host.h"

/// The steps from `begin` up to `end`, and who takes them. No two threads are the same worker at
/// once, so a worker can own scratch memory.
typedef struct vf_range {
    size_t begin, end;
    uint32_t worker;
} vf_range;

typedef void vf_task(void *data, vf_range range);

/// The threads that may share a loop while its caller holds a lock, which may be NULL. While the
/// host's own job system waits, it may start another call on the same thread, which would wait for
/// that lock for ever.
static inline const vf_host *vf_threads_under_lock(const vf_host *host)
{
    return host->pool ? host : NULL;
}

/// The most workers that `vf_parallel_for` gives such a loop.
uint32_t vf_worker_count(const vf_host *host, size_t count, size_t grain);

/// Runs `task` on the steps below `count`, in ranges of `grain` that start at its multiples. A
/// single range runs on the calling thread, as they all do if `host` is NULL.
void vf_parallel_for(const vf_host *host, size_t count, size_t grain, vf_task *task, void *data);

#endif
