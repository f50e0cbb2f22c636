#include "base/host_setup.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"

static void *allocate_from_system(void *user, size_t size, size_t alignment)
{
    (void)user;
    return vf_system_allocate(size, alignment);
}

static void release_to_system(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
    vf_system_release(memory);
}

vf_status vf_host_prepare(const vf_context_options *options, vf_host *host)
{
    *host = (vf_host){.allocator = options->allocator,
                      .log = options->log,
                      .jobs = options->jobs,
                      .threads = options->threads};

    if (!host->allocator.allocate != !host->allocator.release)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "an allocator needs both allocate and release");
    if (host->threads > VF_MAX_THREADS)
        return VF_FAIL(host, VF_ERROR_LIMIT, "%u threads are more than the limit of %u",
                       host->threads, VF_MAX_THREADS);

    if (!host->allocator.allocate)
        host->allocator = (vf_allocator){allocate_from_system, release_to_system, NULL};
    if (host->threads == 0) host->threads = (uint32_t)vf_smaller(vf_core_count(), VF_MAX_THREADS);
    return VF_OK;
}

vf_status vf_host_start(vf_host *host)
{
    vf_mutex_init(&host->scratch_lock);
    if (host->jobs.run || host->threads == 1) return VF_OK;

    VF_TRY(vf_pool_create(host, host->threads - 1, &host->pool));
    host->jobs = (vf_job_system){.run = vf_pool_run, .user = host->pool};
    return VF_OK;
}

void vf_host_stop(vf_host *host)
{
    vf_pool_destroy(host, host->pool);
    vf_scratch_release_all(host);
    vf_mutex_destroy(&host->scratch_lock);
}
