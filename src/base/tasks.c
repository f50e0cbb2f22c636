#include "base/tasks.h"

#include "base/numbers.h"

#include <stdatomic.h>

typedef struct shared_loop {
    size_t count, grain;
    vf_task *task;
    void *data;
    atomic_size_t next;
} shared_loop;

static void take_shares(void *data, uint32_t worker)
{
    shared_loop *loop = data;
    for (size_t begin; (begin = atomic_fetch_add(&loop->next, loop->grain)) < loop->count;) {
        const size_t end = vf_smaller(begin + loop->grain, loop->count);
        loop->task(loop->data, (vf_range){begin, end, worker});
    }
}

uint32_t vf_worker_count(const vf_host *host, size_t count, size_t grain)
{
    return host && count > grain ? (uint32_t)vf_smaller(host->threads, vf_groups(count, grain)) : 1;
}

void vf_parallel_for(const vf_host *host, size_t count, size_t grain, vf_task *task, void *data)
{
    shared_loop loop = {.count = count, .grain = grain, .task = task, .data = data};
    const uint32_t workers = vf_worker_count(host, count, grain);
    if (workers > 1)
        host->jobs.run(host->jobs.user, take_shares, &loop, workers);
    else
        take_shares(&loop, 0);
}
