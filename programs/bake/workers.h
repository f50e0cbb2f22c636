// The thread pool of a bake. Each thread takes the next tile, and computes, encodes and writes it.
#ifndef PROGRAMS_BAKE_WORKERS_H
#define PROGRAMS_BAKE_WORKERS_H

#include "bake/folder.h"

/// Every `step`th tile from `first` on.
typedef struct bake_shard {
    uint64_t first, step;
    bool shows_progress; ///< On standard error.
    /// Unless it is NULL, hears the share that is done a few times a second. If it returns false,
    /// the bake fails once the tiles in hand are written.
    bool (*report)(void *user, double fraction);
    void *user;
} bake_shard;

/// Bakes the shard's tiles and its share of the whole world's files, if they are not in the folder
/// yet.
bool bake_write_shard(const bake_folder *folder, const bake_world *world, bake_shard shard,
                      uint32_t thread_count, io_error *error);

#endif
