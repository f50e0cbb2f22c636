// The threads of a bake. Each takes a tile, and computes, encodes and writes it.
#ifndef VF_CLI_BAKE_CREW_H
#define VF_CLI_BAKE_CREW_H

#include "io/bake/folder.h"

/// Every `step`th tile from `first` on.
typedef struct cli_share {
    uint64_t first, step;
    bool shows_progress;
} cli_share;

/// Bakes those of the share's tiles that the folder lacks.
bool cli_bake_share(const io_folder *folder, const vf_terrain *terrain, cli_share share,
                    uint32_t thread_count, io_error *error);

#endif
