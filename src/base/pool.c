#include "base/pool.h"

#include "base/memory.h"

#include <stdatomic.h>

// A call's stages follow each other within microseconds, which is less than it takes to wake a
// thread. So a thread with nothing to do yields this many times before it sleeps.
enum {
    YIELDS_BEFORE_SLEEP = 200
};

struct vf_pool {
    atomic_bool is_busy;
    atomic_bool is_stopping;
    vf_job *job;
    void *data;
    atomic_uint unclaimed;
    atomic_uint unfinished;

    vf_mutex lock;
    vf_condition work_arrived;
    vf_condition work_finished;

    long process; ///< In any other, a worker that is gone may hold the lock.
    size_t size;
    uint32_t thread_count;
    vf_thread threads[];
};

static bool has_work(vf_pool *pool)
{
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->is_stopping);
}

static bool has_finished(vf_pool *pool)
{
    return atomic_load(&pool->unfinished) == 0;
}

static void wait_until(vf_pool *pool, bool (*holds)(vf_pool *), vf_condition *condition)
{
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (holds(pool)) return;
        vf_thread_yield();
    }
    vf_mutex_lock(&pool->lock);
    while (!holds(pool)) vf_condition_wait(condition, &pool->lock);
    vf_mutex_unlock(&pool->lock);
}

static void announce(vf_pool *pool, vf_condition *condition)
{
    vf_mutex_lock(&pool->lock);
    vf_condition_wake_all(condition);
    vf_mutex_unlock(&pool->lock);
}

static void run_unclaimed_jobs(vf_pool *pool)
{
    for (unsigned left; (left = atomic_load(&pool->unclaimed)) > 0;) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
        pool->job(pool->data, left - 1);
        if (atomic_fetch_sub(&pool->unfinished, 1) == 1) announce(pool, &pool->work_finished);
    }
}

static void serve(void *data)
{
    vf_pool *pool = data;
    while (!atomic_load(&pool->is_stopping)) {
        wait_until(pool, has_work, &pool->work_arrived);
        run_unclaimed_jobs(pool);
    }
}

void vf_pool_run(void *user, vf_job *job, void *data, uint32_t count)
{
    vf_pool *pool = user;
    if (pool->process != vf_process_id() || atomic_exchange(&pool->is_busy, true)) {
        for (uint32_t i = 0; i < count; i++) job(data, i);
        return;
    }
    pool->job = job;
    pool->data = data;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    announce(pool, &pool->work_arrived);

    run_unclaimed_jobs(pool);
    wait_until(pool, has_finished, &pool->work_finished);
    atomic_store(&pool->is_busy, false);
}

vf_status vf_pool_create(const vf_host *host, uint32_t thread_count, vf_pool **pool)
{
    const size_t size = sizeof(vf_pool) + thread_count * sizeof(vf_thread);
    vf_pool *made = vf_allocate(host, size);
    if (!made) return VF_ERROR_MEMORY;
    made->process = vf_process_id();
    made->size = size;
    vf_mutex_init(&made->lock);
    vf_condition_init(&made->work_arrived);
    vf_condition_init(&made->work_finished);

    for (; made->thread_count < thread_count; made->thread_count++) {
        vf_thread *thread = &made->threads[made->thread_count];
        *thread = (vf_thread){.main = serve, .data = made};
        if (!vf_thread_start(thread)) {
            vf_pool_destroy(host, made);
            return VF_FAIL(host, VF_ERROR_MEMORY, "the system would not start %u threads",
                           thread_count);
        }
    }
    *pool = made;
    return VF_OK;
}

void vf_pool_destroy(const vf_host *host, vf_pool *pool)
{
    if (!pool) return;

    atomic_store(&pool->is_stopping, true);
    announce(pool, &pool->work_arrived);
    for (uint32_t i = 0; i < pool->thread_count; i++) vf_thread_join(&pool->threads[i]);
    vf_condition_destroy(&pool->work_finished);
    vf_condition_destroy(&pool->work_arrived);
    vf_mutex_destroy(&pool->lock);
    vf_release(host, pool, pool->size);
}
