// The threads of a bake. Each takes a tile, and computes, encodes and writes it.
#ifndef PROGRAMS_BAKE_WORKERS_H
#define PROGRAMS_BAKE_WORKERS_H

#include "bake/folder.h"

/// Every `step`th tile from `first` on.
typedef struct bake_shard {
    uint64_t first, step;
    bool shows_progress;
} bake_shard;

/// Bakes those of the share's tiles that the folder lacks.
bool bake_shard_tiles(const bake_folder *folder, const vf_terrain *terrain, bake_shard share,
                      uint32_t thread_count, io_error *error);

#endif
