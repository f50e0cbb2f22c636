#include "bake/workers.h"

#include "bake/tile_writer.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    REDRAW_NANOSECONDS = 200000000,
};

typedef struct thread_pool {
    const bake_folder *folder;
    const bake_world *world;
    bake_world_files whole;
    uint32_t *tiles, tile_count;
    uint64_t pixel_count;
    atomic_uint next_job;
    atomic_ullong pixels_done;
    atomic_bool has_failed;
    io_error *error; ///< Belongs to the first thread that fails.

    pthread_mutex_t lock;
    pthread_cond_t has_finished;
    uint32_t working;
} thread_pool;

static uint32_t job_count(const thread_pool *pool)
{
    return pool->whole.count + pool->tile_count;
}

// The whole world's files go first, since each takes longer than a tile.
static bool run_job(thread_pool *pool, uint32_t job, io_error *error)
{
    if (job < pool->whole.count)
        return bake_add_world_file(pool->folder, &pool->whole.files[job], pool->world, error);
    return bake_write_tile(pool->folder, pool->world->terrain, pool->tiles[job - pool->whole.count],
                           &pool->pixels_done, error);
}

static void *run_worker(void *data)
{
    thread_pool *pool = data;
    for (uint32_t i; !pool->has_failed && (i = pool->next_job++) < job_count(pool);) {
        io_error error;
        if (!run_job(pool, i, &error) && !atomic_exchange(&pool->has_failed, true))
            *pool->error = error;
    }
    pthread_mutex_lock(&pool->lock);
    pool->working--;
    pthread_cond_signal(&pool->has_finished);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void wait_for_workers(thread_pool *pool, bake_shard shard)
{
    io_progress progress = io_progress_start("baking");
    pthread_mutex_lock(&pool->lock);
    while (pool->working > 0) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + REDRAW_NANOSECONDS) / 1000000000;
        until.tv_nsec = (until.tv_nsec + REDRAW_NANOSECONDS) % 1000000000;
        pthread_cond_timedwait(&pool->has_finished, &pool->lock, &until);
        if (pool->pixel_count == 0) continue;
        const double fraction = (double)pool->pixels_done / (double)pool->pixel_count;
        if (shard.shows_progress) io_progress_show(&progress, fraction);
        if (shard.report && !shard.report(shard.user, fraction) &&
            !atomic_exchange(&pool->has_failed, true))
            io_set_error(pool->error, "the bake in %s was stopped; bake there again to go on",
                         pool->folder->path);
    }
    pthread_mutex_unlock(&pool->lock);
    io_progress_end(&progress);
}

static bool run_pool(thread_pool *pool, uint32_t thread_count, bake_shard shard)
{
    pthread_t threads[VF_MAX_THREADS];
    uint32_t started = 0;
    pthread_mutex_lock(&pool->lock);
    while (started < thread_count && started < job_count(pool) &&
           pthread_create(&threads[started], NULL, run_worker, pool) == 0)
        pool->working = ++started;
    pthread_mutex_unlock(&pool->lock);
    if (started == 0) return IO_FAIL(pool->error, "cannot start a thread");

    wait_for_workers(pool, shard);
    for (uint32_t i = 0; i < started; i++) pthread_join(threads[i], NULL);
    return !pool->has_failed;
}

bool bake_write_shard(const bake_folder *folder, const bake_world *world, bake_shard shard,
                      uint32_t thread_count, io_error *error)
{
    const bake_tiling *tiling = folder->tiling;
    thread_pool pool = {.folder = folder,
                        .world = world,
                        .tiles = calloc(tiling->count, sizeof(uint32_t)),
                        .error = error,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .has_finished = PTHREAD_COND_INITIALIZER};
    if (!pool.tiles) return IO_FAIL(error, "not enough memory to list %u tiles", tiling->count);

    const bake_world_files whole = bake_list_world_files(tiling->settings);
    for (uint64_t index = shard.first; index < whole.count; index += shard.step)
        pool.whole.files[pool.whole.count++] = whole.files[index];

    uint32_t found = 0;
    for (uint64_t index = shard.first; index < tiling->count; index += shard.step) {
        if (bake_folder_has_tile(folder, (uint32_t)index)) {
            found++;
            continue;
        }
        pool.tiles[pool.tile_count++] = (uint32_t)index;
        pool.pixel_count += bake_tile_pixel_count(tiling, (uint32_t)index);
    }
    if (found > 0 && shard.shows_progress)
        fprintf(stderr, "Resuming: %u of %u tiles are there already.\n", found,
                found + pool.tile_count);
    fflush(stderr);

    const bool ok = job_count(&pool) == 0 || run_pool(&pool, thread_count, shard);
    free(pool.tiles);
    return ok;
}
