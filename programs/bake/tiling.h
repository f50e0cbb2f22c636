// How a preset cuts the picture into tiles, and the files that it wants of each.
#ifndef PROGRAMS_BAKE_TILING_H
#define PROGRAMS_BAKE_TILING_H

#include "bake/settings.h"
#include "io/geometry.h"

enum {
    BAKE_MAX_TILES = 1 << 18,
    BAKE_MAX_FILES = BAKE_LAYER_COUNT + VF_COVER_COUNT, ///< Of one tile.
    BAKE_TILE_PATH_SIZE = 64,
    BAKE_TOP_HEIGHT_CODE = 65535,
};

typedef enum bake_content {
    BAKE_HEIGHT_PNG,
    BAKE_HEIGHT_RAW, ///< 16 bits, little-endian.
    BAKE_BIOME_PNG,
    BAKE_REGION_NPY,
    BAKE_ONE_WEIGHT_PNG,
    BAKE_FOUR_WEIGHTS_PNG,
    BAKE_COLOUR_PNG,
    BAKE_SLOPE_PNG,
    BAKE_OPENGL_NORMALS_PNG,  ///< Green is north.
    BAKE_DIRECTX_NORMALS_PNG, ///< Green is south.
    BAKE_FLOW_PNG,
    BAKE_DEPTH_PNG,
    BAKE_CONTROL_RAW, ///< Terrain3D's 32 bits, little-endian.
} bake_content;

typedef enum bake_sampling {
    BAKE_TOP_FIRST,
    BAKE_SOUTH_FIRST,
    /// Top row first, with one row and one column fewer than the tile. Unity's shaders put the
    /// first and last on the tile's edges.
    BAKE_UNITY_SPLATS,
    BAKE_SAMPLING_COUNT
} bake_sampling;

/// One of the files that every tile has.
typedef struct bake_tile_file {
    const char *layer; ///< Also its folder, and the start of its name.
    const char *extension;
    bake_content content;
    bake_sampling sampling;
    vf_cover cover; ///< The ground cover whose weight is in its first channel.
} bake_tile_file;

typedef struct bake_tiling {
    const bake_settings *settings;
    uint32_t step; ///< From one tile to the next: one less than the side if tiles share edges.
    uint32_t columns, rows, count;
    uint32_t godot_region; ///< The side of Terrain3D's regions.
    bake_tile_file files[BAKE_MAX_FILES];
    uint32_t file_count;
} bake_tiling;

typedef struct bake_tile_path {
    char text[BAKE_TILE_PATH_SIZE];
} bake_tile_path;

/// Fills in the default tile size and layers, and keeps the pointer to the settings. If the
/// preset's engine cannot take the size, the error names the nearest that it can.
bool bake_plan_tiles(bake_settings *settings, bake_tiling *tiling, io_error *error);

/// A bit for each bake_layer.
uint32_t bake_default_layers(bake_preset preset);

/// A tile's pixels, counted from the picture's top left corner. Tiles go row by row from there.
vf_window bake_tile_window(const bake_tiling *tiling, uint32_t index);

/// The path of a tile's file, relative to the bake's folder.
bake_tile_path bake_path_of(const bake_tiling *tiling, uint32_t index, const bake_tile_file *file);

/// Checks that the preset's engine keeps the world's lengths and heights, once those are settled.
bool bake_check_scale(const bake_tiling *tiling, io_error *error);

/// Metres from one sample to the next.
io_point bake_spacing_of(const bake_settings *settings);

/// Terrain3D has one spacing for both axes, which is that of the longer.
double bake_godot_spacing(const bake_settings *settings);

#endif
