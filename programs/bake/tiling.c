#include "bake/tiling.h"

#include <math.h>
#include <stdio.h>

enum {
    MIN_TILE = 16,
    DEFAULT_TILE = 1024,
    MAX_UNREAL_COMPONENTS = 32, ///< Along a side.
    MAX_PARTITIONED_COMPONENTS = 256,
    GODOT_REGIONS = 32, ///< Along a side.
    MIN_GODOT_REGION = 256,
    MAX_GODOT_SIDE = 16384,   ///< Terrain3D's importer places nothing beyond 8192 from the middle.
    MAX_UNITY_WIDTH = 100000, ///< Of one terrain, in metres.
    MAX_UNITY_HEIGHT = 10000,
};

#define MIN_GODOT_SPACING 0.25
#define MAX_GODOT_SPACING 100.0

// Tile sides, largest first.
static const uint32_t unity_sides[] = {4097, 2049, 1025, 513, 257, 129, 65, 33, 0};
static const uint32_t unreal_sides[] = {8129, 4033, 2017, 1009, 505, 253, 127, 0};

static uint32_t gap(uint32_t a, uint32_t b)
{
    return a > b ? a - b : b - a;
}

// A landscape is components of one or two sections, each of 7, 15, 31, 63, 127 or 255 quads.
static bool is_landscape(uint32_t width, uint32_t height, uint32_t max_components)
{
    const uint32_t longer = width > height ? width : height;
    for (uint32_t section = 7; section <= 255; section = 2 * section + 1)
        for (uint32_t quads = section; quads <= 2 * section; quads += section)
            if (longer > 1 && (width - 1) % quads == 0 && (height - 1) % quads == 0 &&
                (longer - 1) / quads <= max_components)
                return true;
    return false;
}

static bool suits_unreal(uint32_t side)
{
    return is_landscape(side, side, MAX_UNREAL_COMPONENTS);
}

static uint32_t nearest_side(const uint32_t *sides, uint32_t wanted)
{
    uint32_t nearest = *sides;
    for (; *sides; sides++)
        if (gap(*sides, wanted) < gap(nearest, wanted)) nearest = *sides;
    return nearest;
}

// The size nearest to `size` that tiles with shared edges fill.
static uint32_t fitted_size(uint32_t size, uint32_t tile)
{
    const uint32_t count = (size - 1 + tile / 2) / (tile - 1);
    return (count > 0 ? count : 1) * (tile - 1) + 1;
}

static uint32_t size_mismatch(const bake_settings *settings, uint32_t tile)
{
    return gap(fitted_size(settings->width, tile), settings->width) +
           gap(fitted_size(settings->height, tile), settings->height);
}

// The largest tile that fits, or else the one that misses least without being needlessly small.
static uint32_t choose_tile(const bake_settings *settings, const uint32_t *sides)
{
    const uint32_t shorter =
        settings->width < settings->height ? settings->width : settings->height;
    uint32_t best = *sides;
    for (; *sides; sides++) {
        if (size_mismatch(settings, *sides) == 0) return *sides;
        const bool is_large_enough = *sides > 1000 || fitted_size(shorter, *sides) == *sides;
        if (is_large_enough && size_mismatch(settings, *sides) < size_mismatch(settings, best))
            best = *sides;
    }
    return best;
}

// World Partition joins tiles of any side into one landscape, side by side, where World Composition
// makes a landscape of each and has them share edges.
static bool has_tiles_side_by_side(const bake_settings *settings)
{
    const uint32_t tile = settings->tile;
    return settings->preset == BAKE_UNREAL && tile >= MIN_TILE && settings->width % tile == 0 &&
           settings->height % tile == 0 && size_mismatch(settings, tile) > 0 &&
           (is_landscape(settings->width, settings->height, MAX_PARTITIONED_COMPONENTS) ||
            suits_unreal(tile));
}

// Each version of Unreal joins tiles in its own way, and all of them take a landscape in one file.
static bool is_one_landscape(const bake_settings *settings, uint32_t longer)
{
    return settings->preset == BAKE_UNREAL && longer <= *unreal_sides &&
           (settings->tile == 0 || settings->tile == longer) &&
           (is_landscape(settings->width, settings->height, MAX_UNREAL_COMPONENTS) ||
            size_mismatch(settings, choose_tile(settings, unreal_sides)) == 0);
}

static bool plan_shared_edges(bake_settings *settings, bake_tiling *tiling, io_error *error)
{
    const bool is_unity = settings->preset == BAKE_UNITY;
    const uint32_t *sides = is_unity ? unity_sides : unreal_sides;
    const char *engine = is_unity ? "Unity" : "Unreal";
    const uint32_t tile = settings->tile != 0 ? settings->tile : choose_tile(settings, sides);
    if (is_unity ? nearest_side(sides, tile) != tile : !suits_unreal(tile))
        return IO_FAIL(error, "%s cannot take a tile of %u; the nearest is --tile %u", engine, tile,
                       nearest_side(sides, tile));

    if (size_mismatch(settings, tile) > 0)
        return IO_FAIL(error, "%s cannot take the size %ux%u; the nearest is --size %ux%u", engine,
                       settings->width, settings->height, fitted_size(settings->width, tile),
                       fitted_size(settings->height, tile));
    settings->tile = tile;
    tiling->step = tile - 1;
    return true;
}

static uint32_t within_godot(uint32_t side)
{
    return side < 2 ? 2 : side > MAX_GODOT_SIDE ? MAX_GODOT_SIDE : side;
}

static bool plan_godot(bake_settings *settings, bake_tiling *tiling, io_error *error)
{
    const uint32_t width = within_godot(settings->width), height = within_godot(settings->height);
    if (width != settings->width || height != settings->height)
        return IO_FAIL(error, "Terrain3D cannot take the size %ux%u; the nearest is --size %ux%u",
                       settings->width, settings->height, width, height);

    uint32_t region = MIN_GODOT_REGION;
    while (region * GODOT_REGIONS < width || region * GODOT_REGIONS < height) region *= 2;
    if (settings->tile == 0) settings->tile = 4 * DEFAULT_TILE;
    if (settings->tile % region != 0)
        return IO_FAIL(error,
                       "Terrain3D cannot take a tile of %u, which is no multiple of its regions' "
                       "%u; the nearest is --tile %u",
                       settings->tile, region, fitted_size(settings->tile + 1, region + 1) - 1);
    tiling->godot_region = region;
    tiling->step = settings->tile;
    return true;
}

static bool plan_side_by_side(bake_settings *settings, bake_tiling *tiling, io_error *error)
{
    if (settings->tile == 0) settings->tile = DEFAULT_TILE;
    tiling->step = settings->tile;
    return settings->tile >= MIN_TILE || settings->preset != BAKE_PLAIN ||
           IO_FAIL(error, "the tile is %u, but must be from %d to %u", settings->tile, MIN_TILE,
                   VF_MAX_RASTER_SIDE);
}

static void add_file(bake_tiling *tiling, bake_layer layer, bake_tile_file file)
{
    if (tiling->settings->layers >> layer & 1) tiling->files[tiling->file_count++] = file;
}

static void add_picture(bake_tiling *tiling, bake_layer layer, const char *name,
                        const char *extension, bake_content content)
{
    add_file(tiling, layer, (bake_tile_file){name, extension, content, BAKE_TOP_FIRST, 0});
}

uint32_t bake_default_layers(bake_preset preset)
{
    static const uint32_t others[] = {
        [BAKE_PLAIN] = 1u << BAKE_BIOME | 1u << BAKE_REGION | 1u << BAKE_WEIGHTS,
        [BAKE_UNITY] = 1u << BAKE_WEIGHTS,
        [BAKE_UNREAL] = 1u << BAKE_WEIGHTS,
        [BAKE_GODOT] = 1u << BAKE_COLOUR | 1u << BAKE_CONTROL,
    };
    return 1u << BAKE_HEIGHT | others[preset];
}

static void list_files(bake_settings *settings, bake_tiling *tiling)
{
    static const bake_tile_file heights[] = {
        [BAKE_PLAIN] = {"height", "png", BAKE_HEIGHT_PNG, BAKE_TOP_FIRST, 0},
        [BAKE_UNITY] = {"height", "raw", BAKE_HEIGHT_RAW, BAKE_SOUTH_FIRST, 0},
        [BAKE_UNREAL] = {"height", "png", BAKE_HEIGHT_PNG, BAKE_TOP_FIRST, 0},
        [BAKE_GODOT] = {"height", "r16", BAKE_HEIGHT_RAW, BAKE_TOP_FIRST, 0},
    };
    const bake_preset preset = settings->preset;
    if (settings->layers == 0) settings->layers = bake_default_layers(preset);

    add_file(tiling, BAKE_HEIGHT, heights[preset]);
    add_picture(tiling, BAKE_BIOME, "biome", "png", BAKE_BIOME_PNG);
    add_picture(tiling, BAKE_REGION, "region", "npy", BAKE_REGION_NPY);
    add_picture(tiling, BAKE_COLOUR, "colour", "png", BAKE_COLOUR_PNG);
    add_picture(tiling, BAKE_SLOPE, "slope", "png", BAKE_SLOPE_PNG);
    add_picture(tiling, BAKE_NORMALS, "normals", "png",
                preset == BAKE_UNREAL ? BAKE_DIRECTX_NORMALS_PNG : BAKE_OPENGL_NORMALS_PNG);
    add_picture(tiling, BAKE_FLOW, "flow", "png", BAKE_FLOW_PNG);
    add_picture(tiling, BAKE_DEPTH, "depth", "png", BAKE_DEPTH_PNG);
    add_picture(tiling, BAKE_CONTROL, "control", "u32", BAKE_CONTROL_RAW);
    const bake_sampling splats = preset == BAKE_UNITY ? BAKE_UNITY_SPLATS : BAKE_TOP_FIRST;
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

bool bake_plan_tiles(bake_settings *settings, bake_tiling *tiling, io_error *error)
{
    *tiling = (bake_tiling){.settings = settings};
    const uint32_t width = settings->width, height = settings->height;
    if (width == 0 || height == 0 || width > VF_MAX_RASTER_SIDE || height > VF_MAX_RASTER_SIDE ||
        settings->tile > VF_MAX_RASTER_SIDE)
        return IO_FAIL(error, "the size is %ux%u and the tile %u, but a side must be from 1 to %u",
                       width, height, settings->tile, VF_MAX_RASTER_SIDE);
    if (settings->preview > BAKE_MAX_PREVIEW)
        return IO_FAIL(error, "the preview is %u, but must be from 0 to %d", settings->preview,
                       BAKE_MAX_PREVIEW);
    const uint32_t longer = width > height ? width : height;
    const bool is_whole = is_one_landscape(settings, longer);
    if (is_whole) settings->tile = longer;
    const bool is_planned =
        is_whole || settings->preset == BAKE_PLAIN || has_tiles_side_by_side(settings)
            ? plan_side_by_side(settings, tiling, error)
        : settings->preset == BAKE_GODOT ? plan_godot(settings, tiling, error)
                                         : plan_shared_edges(settings, tiling, error);
    if (!is_planned) return false;

    const uint32_t shared = settings->tile - tiling->step;
    tiling->columns = (width - shared - 1) / tiling->step + 1;
    tiling->rows = (height - shared - 1) / tiling->step + 1;
    if ((uint64_t)tiling->columns * tiling->rows > BAKE_MAX_TILES)
        return IO_FAIL(error, "%u by %u tiles are more than the limit of %d; give a larger --tile",
                       tiling->columns, tiling->rows, BAKE_MAX_TILES);
    tiling->count = tiling->columns * tiling->rows;
    list_files(settings, tiling);
    return true;
}

vf_window bake_tile_window(const bake_tiling *tiling, uint32_t index)
{
    const bake_settings *settings = tiling->settings;
    const uint32_t x = index % tiling->columns * tiling->step,
                   y = index / tiling->columns * tiling->step;
    const uint32_t side = settings->tile, width = settings->width - x,
                   height = settings->height - y;
    return (vf_window){x, y, width < side ? width : side, height < side ? height : side};
}

// Unity counts rows from the south, and its tools take files in the order of their names.
bake_tile_path bake_path_of(const bake_tiling *tiling, uint32_t index, const bake_tile_file *file)
{
    const uint32_t column = index % tiling->columns, row = index / tiling->columns;
    const uint32_t last = (tiling->columns > tiling->rows ? tiling->columns : tiling->rows) - 1;
    const int digits = snprintf(NULL, 0, "%u", last);
    bake_tile_path path;
    if (tiling->settings->preset == BAKE_UNITY)
        snprintf(path.text, sizeof path.text, "%s/%s_%0*u_%0*u.%s", file->layer, file->layer,
                 digits, column, digits, tiling->rows - 1 - row, file->extension);
    else
        snprintf(path.text, sizeof path.text, "%s/%s_x%u_y%u.%s", file->layer, file->layer, column,
                 row, file->extension);
    return path;
}

io_point bake_spacing_of(const bake_settings *settings)
{
    const uint32_t ends = settings->preset != BAKE_PLAIN;
    return (io_point){(double)settings->world.extent.x / (settings->width - ends),
                      (double)settings->world.extent.y / (settings->height - ends)};
}

double bake_godot_spacing(const bake_settings *settings)
{
    const io_point spacing = bake_spacing_of(settings);
    return settings->width >= settings->height ? spacing.x : spacing.y;
}

static bool check_unity_scale(const bake_tiling *tiling, io_error *error)
{
    const vf_terrain_options *world = &tiling->settings->world;
    const double width = (double)world->extent.x / tiling->columns;
    const double length = (double)world->extent.y / tiling->rows;
    const double height = (double)world->max_height - world->min_height;
    if (fmax(width, length) > MAX_UNITY_WIDTH)
        return IO_FAIL(error,
                       "Unity clamps a terrain's side to %d m, and a tile here is %g by %g m; give "
                       "a smaller --extent or --tile",
                       MAX_UNITY_WIDTH, width, length);
    return height <= MAX_UNITY_HEIGHT ||
           IO_FAIL(error,
                   "Unity clamps a terrain's height to %d m, and this one's is %g m; give "
                   "--heights that are closer together",
                   MAX_UNITY_HEIGHT, height);
}

static bool check_godot_scale(const bake_settings *settings, io_error *error)
{
    const double spacing = bake_godot_spacing(settings);
    const vf_point extent = settings->world.extent;
    const io_point covered = {spacing * (settings->width - 1), spacing * (settings->height - 1)};
    if (fmax(fabs(covered.x - extent.x), fabs(covered.y - extent.y)) > spacing)
        return IO_FAIL(error,
                       "Terrain3D has one vertex spacing, and would stretch this world; give "
                       "--extent %g,%g, or a --size in the proportions of %g by %g",
                       covered.x, covered.y, extent.x, extent.y);
    return (spacing >= MIN_GODOT_SPACING && spacing <= MAX_GODOT_SPACING) ||
           IO_FAIL(error,
                   "Terrain3D clamps its vertex spacing to between %g and %g m, and this one is "
                   "%g m; give a %s --size or a %s --extent",
                   MIN_GODOT_SPACING, MAX_GODOT_SPACING, spacing,
                   spacing > 1 ? "larger" : "smaller", spacing > 1 ? "smaller" : "larger");
}

bool bake_check_scale(const bake_tiling *tiling, io_error *error)
{
    switch (tiling->settings->preset) {
    case BAKE_UNITY: return check_unity_scale(tiling, error);
    case BAKE_GODOT: return check_godot_scale(tiling->settings, error);
    default: return true;
    }
}
