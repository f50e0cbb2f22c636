// Computes a tile and encodes its files, a band of rows at a time.
#ifndef PROGRAMS_BAKE_TILE_WRITER_H
#define PROGRAMS_BAKE_TILE_WRITER_H

#include "bake/folder.h"

#include <stdatomic.h>

/// How many pixels writing a tile computes.
uint64_t bake_tile_pixel_count(const bake_tiling *tiling, uint32_t index);

/// Many threads may write tiles at once. Each adds to `*pixels_done` as it goes.
bool bake_write_tile(const bake_folder *folder, const vf_terrain *terrain, uint32_t index,
                     atomic_ullong *pixels_done, io_error *error);

#endif
