// How the library's layers become the pixels of a tile's files.
#ifndef PROGRAMS_BAKE_ENCODING_H
#define PROGRAMS_BAKE_ENCODING_H

#include "bake/tiling.h"
#include "io/png.h"

enum {
    BAKE_MAX_PIXEL_SIZE = 4
};

typedef enum bake_container {
    BAKE_PNG,
    BAKE_NPY,
    BAKE_RAW,
} bake_container;

typedef struct bake_encoding {
    bake_container container;
    io_png_format format; ///< Of a PNG.
    size_t pixel_size;    ///< Of any other file.
} bake_encoding;

bake_encoding bake_encoding_of(bake_content content);

/// Allocates the layer that a content is made from, unless the band has it.
bool bake_reserve_source(bake_content content, size_t pixel_count, vf_terrain_layers *band);

void bake_free_sources(vf_terrain_layers *band);

/// Returns `count` of the band's pixels from `first` on, as the file stores them. They are in the
/// band or in `scratch`.
const void *bake_encode_row(const vf_terrain_options *world, const bake_tile_file *file,
                            const vf_terrain_layers *band, size_t first, size_t count,
                            void *scratch);

#endif
