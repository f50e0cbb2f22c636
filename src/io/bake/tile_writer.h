// Computes a tile and encodes its files, a band of rows at a time.
#ifndef VF_IO_BAKE_TILE_WRITER_H
#define VF_IO_BAKE_TILE_WRITER_H

#include "io/bake/folder.h"

#include <stdatomic.h>

/// How many pixels writing a tile computes.
uint64_t io_tile_work(const io_tiling *tiling, uint32_t index);

/// Many threads may write tiles at once. Each adds to `*pixels_done` as it goes.
bool io_write_tile(const io_folder *folder, const vf_terrain *terrain, uint32_t index,
                   atomic_ullong *pixels_done, io_error *error);

#endif
