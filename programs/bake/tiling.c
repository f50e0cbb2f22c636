#include "bake/tiling.h"

#include <stdio.h>

enum {
    LEAST_TILE = 16,
    USUAL_TILE = 1024,
    MOST_UNREAL_COMPONENTS = 32, ///< Along a side.
    MOST_PARTITIONED_COMPONENTS = 256,
    GODOT_REGIONS = 32, ///< Along a side.
    LEAST_GODOT_REGION = 256,
    MOST_GODOT_SIDE = 16384, ///< Terrain3D's importer places nothing beyond 8192 from the middle.
};

// Tile sides, largest first.
static const uint32_t unity_sides[] = {4097, 2049, 1025, 513, 257, 129, 65, 33, 0};
static const uint32_t unreal_sides[] = {8129, 4033, 2017, 1009, 505, 253, 127, 0};

static uint32_t gap(uint32_t a, uint32_t b)
{
    return a > b ? a - b : b - a;
}

// A landscape is components of one or two sections, each of 7, 15, 31, 63, 127 or 255 quads.
static bool is_landscape(uint32_t width, uint32_t height, uint32_t most_components)
{
    const uint32_t longer = width > height ? width : height;
    for (uint32_t section = 7; section <= 255; section = 2 * section + 1)
        for (uint32_t quads = section; quads <= 2 * section; quads += section)
            if (longer > 1 && (width - 1) % quads == 0 && (height - 1) % quads == 0 &&
                (longer - 1) / quads <= most_components)
                return true;
    return false;
}

static bool suits_unreal(uint32_t side)
{
    return is_landscape(side, side, MOST_UNREAL_COMPONENTS);
}

static uint32_t nearest_side(const uint32_t *sides, uint32_t wanted)
{
    uint32_t nearest = *sides;
    for (; *sides; sides++)
        if (gap(*sides, wanted) < gap(nearest, wanted)) nearest = *sides;
    return nearest;
}

// The size nearest to `size` that tiles with shared edges fill.
static uint32_t fitted(uint32_t size, uint32_t tile)
{
    const uint32_t count = (size - 1 + tile / 2) / (tile - 1);
    return (count > 0 ? count : 1) * (tile - 1) + 1;
}

static uint32_t misfit(const bake_recipe *recipe, uint32_t tile)
{
    return gap(fitted(recipe->width, tile), recipe->width) +
           gap(fitted(recipe->height, tile), recipe->height);
}

// The largest tile that fits, or else the one that misses least without being needlessly small.
static uint32_t choose_tile(const bake_recipe *recipe, const uint32_t *sides)
{
    const uint32_t shorter = recipe->width < recipe->height ? recipe->width : recipe->height;
    uint32_t best = *sides;
    for (; *sides; sides++) {
        if (misfit(recipe, *sides) == 0) return *sides;
        const bool is_roomy = *sides > 1000 || fitted(shorter, *sides) == *sides;
        if (is_roomy && misfit(recipe, *sides) < misfit(recipe, best)) best = *sides;
    }
    return best;
}

// World Partition joins tiles of any side into one landscape, side by side, where World Composition
// makes a landscape of each and has them share edges.
static bool has_tiles_side_by_side(const bake_recipe *recipe)
{
    const uint32_t tile = recipe->tile;
    return recipe->preset == BAKE_UNREAL && tile >= LEAST_TILE && recipe->width % tile == 0 &&
           recipe->height % tile == 0 && misfit(recipe, tile) > 0 &&
           (is_landscape(recipe->width, recipe->height, MOST_PARTITIONED_COMPONENTS) ||
            suits_unreal(tile));
}

static bool lay_shared_edges(bake_recipe *recipe, bake_tiling *tiling, io_error *error)
{
    const bool is_unity = recipe->preset == BAKE_UNITY;
    const uint32_t *sides = is_unity ? unity_sides : unreal_sides;
    const char *engine = is_unity ? "Unity" : "Unreal";
    if (recipe->tile == 0 && !is_unity && recipe->width == recipe->height &&
        recipe->width <= *sides && suits_unreal(recipe->width))
        recipe->tile = recipe->width;
    const uint32_t tile = recipe->tile != 0 ? recipe->tile : choose_tile(recipe, sides);
    if (is_unity ? nearest_side(sides, tile) != tile : !suits_unreal(tile))
        return IO_FAIL(error, "%s cannot take a tile of %u; the nearest is --tile %u", engine, tile,
                       nearest_side(sides, tile));

    if (misfit(recipe, tile) > 0)
        return IO_FAIL(error,
                       "%s cannot take the size %ux%u; the nearest is --size %ux%u, in tiles of %u",
                       engine, recipe->width, recipe->height, fitted(recipe->width, tile),
                       fitted(recipe->height, tile), tile);
    recipe->tile = tile;
    tiling->step = tile - 1;
    return true;
}

static uint32_t within_godot(uint32_t side)
{
    return side < 2 ? 2 : side > MOST_GODOT_SIDE ? MOST_GODOT_SIDE : side;
}

static bool lay_godot(bake_recipe *recipe, bake_tiling *tiling, io_error *error)
{
    const uint32_t width = within_godot(recipe->width), height = within_godot(recipe->height);
    if (width != recipe->width || height != recipe->height)
        return IO_FAIL(error, "Terrain3D cannot take the size %ux%u; the nearest is --size %ux%u",
                       recipe->width, recipe->height, width, height);

    uint32_t region = LEAST_GODOT_REGION;
    while (region * GODOT_REGIONS < width || region * GODOT_REGIONS < height) region *= 2;
    if (recipe->tile == 0) recipe->tile = 4 * USUAL_TILE; // Each is imported by hand.
    if (recipe->tile % region != 0)
        return IO_FAIL(error,
                       "Terrain3D cannot take a tile of %u, which is no multiple of its regions' "
                       "%u; the nearest is --tile %u",
                       recipe->tile, region, fitted(recipe->tile + 1, region + 1) - 1);
    tiling->godot_region = region;
    tiling->step = recipe->tile;
    return true;
}

static bool lay_side_by_side(bake_recipe *recipe, bake_tiling *tiling, io_error *error)
{
    if (recipe->tile == 0) recipe->tile = USUAL_TILE;
    tiling->step = recipe->tile;
    return recipe->tile >= LEAST_TILE || IO_FAIL(error, "the tile is %u, but must be from %d to %u",
                                                 recipe->tile, LEAST_TILE, VF_MAX_RASTER_SIDE);
}

static void add_file(bake_tiling *tiling, bake_layer layer, bake_tile_file file)
{
    if (tiling->recipe->layers >> layer & 1) tiling->files[tiling->file_count++] = file;
}

static void list_files(bake_recipe *recipe, bake_tiling *tiling)
{
    static const bake_tile_file heights[] = {
        [BAKE_PLAIN] = {"height", "png", BAKE_HEIGHT_PNG, BAKE_TOP_FIRST, 0},
        [BAKE_UNITY] = {"height", "raw", BAKE_HEIGHT_RAW, BAKE_SOUTH_FIRST, 0},
        [BAKE_UNREAL] = {"height", "png", BAKE_HEIGHT_PNG, BAKE_TOP_FIRST, 0},
        [BAKE_GODOT] = {"height", "r16", BAKE_HEIGHT_RAW, BAKE_TOP_FIRST, 0},
    };
    static const uint32_t usual_layers[] = {
        [BAKE_PLAIN] = 1u << BAKE_BIOME | 1u << BAKE_REGION | 1u << BAKE_WEIGHTS,
        [BAKE_UNITY] = 1u << BAKE_WEIGHTS,
        [BAKE_UNREAL] = 1u << BAKE_WEIGHTS,
        [BAKE_GODOT] = 1u << BAKE_COLOUR,
    };
    const bake_preset preset = recipe->preset;
    if (recipe->layers == 0) recipe->layers = 1u << BAKE_HEIGHT | usual_layers[preset];

    add_file(tiling, BAKE_HEIGHT, heights[preset]);
    add_file(tiling, BAKE_BIOME,
             (bake_tile_file){"biome", "png", BAKE_BIOME_PNG, BAKE_TOP_FIRST, 0});
    add_file(tiling, BAKE_REGION,
             (bake_tile_file){"region", "npy", BAKE_REGION_NPY, BAKE_TOP_FIRST, 0});
    add_file(tiling, BAKE_COLOUR,
             (bake_tile_file){"colour", "png", BAKE_COLOUR_PNG, BAKE_TOP_FIRST, 0});
    const bake_sampling splats = preset == BAKE_UNITY ? BAKE_BETWEEN_VERTICES : BAKE_TOP_FIRST;
    for (vf_cover cover = 0; cover < VF_COVER_COUNT; cover++) {
        if (preset == BAKE_UNREAL)
            add_file(
                tiling, BAKE_WEIGHTS,
                (bake_tile_file){vf_cover_name(cover), "png", BAKE_ONE_WEIGHT_PNG, splats, cover});
        else if (cover % 4 == 0)
            add_file(tiling, BAKE_WEIGHTS,
                     (bake_tile_file){cover ? "weights1" : "weights0", "png", BAKE_FOUR_WEIGHTS_PNG,
                                      splats, cover});
    }
}

bool bake_lay_tiles(bake_recipe *recipe, bake_tiling *tiling, io_error *error)
{
    *tiling = (bake_tiling){.recipe = recipe};
    const uint32_t width = recipe->width, height = recipe->height;
    if (width == 0 || height == 0 || width > VF_MAX_RASTER_SIDE || height > VF_MAX_RASTER_SIDE ||
        recipe->tile > VF_MAX_RASTER_SIDE)
        return IO_FAIL(error, "the size is %ux%u and the tile %u, but a side must be from 1 to %u",
                       width, height, recipe->tile, VF_MAX_RASTER_SIDE);
    const bool is_laid = recipe->preset == BAKE_PLAIN || has_tiles_side_by_side(recipe)
                             ? lay_side_by_side(recipe, tiling, error)
                         : recipe->preset == BAKE_GODOT ? lay_godot(recipe, tiling, error)
                                                        : lay_shared_edges(recipe, tiling, error);
    if (!is_laid) return false;

    const uint32_t shared = recipe->tile - tiling->step;
    tiling->columns = (width - shared - 1) / tiling->step + 1;
    tiling->rows = (height - shared - 1) / tiling->step + 1;
    if ((uint64_t)tiling->columns * tiling->rows > BAKE_MAX_TILES)
        return IO_FAIL(error, "%u by %u tiles are more than the limit of %d; give a larger --tile",
                       tiling->columns, tiling->rows, BAKE_MAX_TILES);
    tiling->count = tiling->columns * tiling->rows;
    list_files(recipe, tiling);
    return true;
}

vf_window bake_tile_window(const bake_tiling *tiling, uint32_t index)
{
    const bake_recipe *recipe = tiling->recipe;
    const uint32_t x = index % tiling->columns * tiling->step,
                   y = index / tiling->columns * tiling->step;
    const uint32_t side = recipe->tile, width = recipe->width - x, height = recipe->height - y;
    return (vf_window){x, y, width < side ? width : side, height < side ? height : side};
}

bake_tile_path bake_path_of(const bake_tiling *tiling, uint32_t index, const bake_tile_file *file)
{
    const uint32_t column = index % tiling->columns, row = index / tiling->columns;
    const bool is_unity = tiling->recipe->preset == BAKE_UNITY; // It counts rows from the south.
    bake_tile_path path;
    snprintf(path.text, sizeof path.text, is_unity ? "%s/%s_%u_%u.%s" : "%s/%s_x%u_y%u.%s",
             file->layer, file->layer, column, is_unity ? tiling->rows - 1 - row : row,
             file->extension);
    return path;
}

vf_point bake_spacing_of(const bake_recipe *recipe)
{
    const uint32_t ends = recipe->preset != BAKE_PLAIN;
    return (vf_point){recipe->world.extent.x / (float)(recipe->width - ends),
                      recipe->world.extent.y / (float)(recipe->height - ends)};
}
