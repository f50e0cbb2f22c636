#include "bake/workers.h"

#include "bake/tile_writer.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    REDRAW_NANOSECONDS = 200000000,
};

typedef struct crew {
    const bake_folder *folder;
    const vf_terrain *terrain;
    uint32_t *tiles, tile_count;
    uint64_t pixel_count;
    atomic_uint next_tile;
    atomic_ullong pixels_done;
    atomic_bool has_failed;
    io_error *error; ///< Belongs to the first thread that fails.

    pthread_mutex_t lock;
    pthread_cond_t has_left;
    uint32_t working;
} crew;

static void *work(void *data)
{
    crew *team = data;
    for (uint32_t i; !team->has_failed && (i = team->next_tile++) < team->tile_count;) {
        io_error error;
        if (!bake_write_tile(team->folder, team->terrain, team->tiles[i], &team->pixels_done,
                             &error) &&
            !atomic_exchange(&team->has_failed, true))
            *team->error = error;
    }
    pthread_mutex_lock(&team->lock);
    team->working--;
    pthread_cond_signal(&team->has_left);
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

static void watch(crew *team, bool shows_progress)
{
    io_progress progress = io_progress_start("baking");
    pthread_mutex_lock(&team->lock);
    while (team->working > 0) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + REDRAW_NANOSECONDS) / 1000000000;
        until.tv_nsec = (until.tv_nsec + REDRAW_NANOSECONDS) % 1000000000;
        pthread_cond_timedwait(&team->has_left, &team->lock, &until);
        if (shows_progress)
            io_progress_show(&progress, (double)team->pixels_done / (double)team->pixel_count);
    }
    pthread_mutex_unlock(&team->lock);
    io_progress_end(&progress);
}

static bool run_crew(crew *team, uint32_t thread_count, bool shows_progress)
{
    pthread_t threads[VF_MAX_THREADS];
    uint32_t started = 0;
    pthread_mutex_lock(&team->lock);
    while (started < thread_count && started < team->tile_count &&
           pthread_create(&threads[started], NULL, work, team) == 0)
        team->working = ++started;
    pthread_mutex_unlock(&team->lock);
    if (started == 0) return IO_FAIL(team->error, "cannot start a thread");

    watch(team, shows_progress);
    for (uint32_t i = 0; i < started; i++) pthread_join(threads[i], NULL);
    return !team->has_failed;
}

bool bake_shard_tiles(const bake_folder *folder, const vf_terrain *terrain, bake_shard share,
                      uint32_t thread_count, io_error *error)
{
    const bake_tiling *tiling = folder->tiling;
    crew team = {.folder = folder,
                 .terrain = terrain,
                 .tiles = calloc(tiling->count, sizeof(uint32_t)),
                 .error = error,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .has_left = PTHREAD_COND_INITIALIZER};
    if (!team.tiles) return IO_FAIL(error, "not enough memory to list %u tiles", tiling->count);

    uint32_t found = 0;
    for (uint64_t index = share.first; index < tiling->count; index += share.step) {
        if (bake_folder_has_tile(folder, (uint32_t)index)) {
            found++;
            continue;
        }
        team.tiles[team.tile_count++] = (uint32_t)index;
        team.pixel_count += bake_tile_work(tiling, (uint32_t)index);
    }
    if (found > 0 && share.shows_progress)
        fprintf(stderr, "Resuming: %u of %u tiles are there already.\n", found,
                found + team.tile_count);

    const bool ok = team.tile_count == 0 || run_crew(&team, thread_count, share.shows_progress);
    free(team.tiles);
    return ok;
}
