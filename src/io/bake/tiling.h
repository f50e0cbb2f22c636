// How a preset cuts the picture into tiles, and the files that it wants of each.
#ifndef VF_IO_BAKE_TILING_H
#define VF_IO_BAKE_TILING_H

#include "io/bake/recipe.h"

enum {
    IO_MAX_TILES = 1 << 18,
    IO_MAX_FILES = 12, ///< Of one tile.
    IO_TILE_PATH_SIZE = 64,
    IO_TOP_HEIGHT_CODE = 65535,
};

typedef enum io_content {
    IO_HEIGHT_PNG,
    IO_HEIGHT_RAW, ///< 16 bits, little-endian.
    IO_BIOME_PNG,
    IO_REGION_NPY,
    IO_ONE_WEIGHT_PNG,
    IO_FOUR_WEIGHTS_PNG,
    IO_COLOUR_PNG,
} io_content;

typedef enum io_sampling {
    IO_TOP_FIRST,
    IO_SOUTH_FIRST,
    IO_BETWEEN_VERTICES, ///< Top row first, with one row and one column fewer than the tile.
    IO_SAMPLING_COUNT
} io_sampling;

/// One of the files that every tile has.
typedef struct io_tile_file {
    const char *layer; ///< Also its folder, and the start of its name.
    const char *extension;
    io_content content;
    io_sampling sampling;
    vf_cover cover; ///< Of its first weight.
} io_tile_file;

typedef struct io_tiling {
    const io_recipe *recipe;
    uint32_t step; ///< From one tile to the next: one less than the side if tiles share edges.
    uint32_t columns, rows, count;
    uint32_t godot_region; ///< The side of Terrain3D's regions.
    io_tile_file files[IO_MAX_FILES];
    uint32_t file_count;
} io_tiling;

typedef struct io_tile_path {
    char text[IO_TILE_PATH_SIZE];
} io_tile_path;

/// Settles the recipe's tile and layers, and keeps the pointer. If the preset's engine cannot take
/// the size, the error names the nearest that it can.
bool io_lay_tiles(io_recipe *recipe, io_tiling *tiling, io_error *error);

/// A tile's pixels, counted from the picture's top left corner. Tiles go row by row from there.
vf_window io_tile_window(const io_tiling *tiling, uint32_t index);

/// Inside the bake's folder.
io_tile_path io_path_of(const io_tiling *tiling, uint32_t index, const io_tile_file *file);

/// Metres from one sample to the next.
vf_point io_spacing_of(const io_recipe *recipe);

#endif
