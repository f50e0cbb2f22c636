// The job system of a context whose host has none.
#ifndef VF_BASE_POOL_H
#define VF_BASE_POOL_H

#include "base/host.h"

typedef struct vf_pool vf_pool;

vf_status vf_pool_create(const vf_host *host, uint32_t thread_count, vf_pool **pool);

/// Accepts NULL.
void vf_pool_destroy(const vf_host *host, vf_pool *pool);

/// A `vf_job_system`'s `run`, with the pool as its user. The caller works too, and works alone
/// while the pool is busy with another thread's call.
void vf_pool_run(void *user, vf_job *job, void *data, uint32_t count);

#endif
