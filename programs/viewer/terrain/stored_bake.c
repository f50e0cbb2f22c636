#include "viewer/terrain/stored_bake.h"

#include "bake/manifest.h"
#include "bake/tiling.h"
#include "draw/relief.h"
#include "io/picture.h"

#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

typedef struct sample {
    uint32_t region;
    uint16_t height;
    uint8_t biome;
    vf_weights weights;
} sample;

// The part of a sample that a tile's file fills.
typedef struct layer {
    const char *name;
    size_t offset, size;
    void (*convert)(io_pixel pixel, void *element, void *user); ///< For a PNG.
} layer;

typedef struct reader {
    stored_bake *bake;
    const char *manifest;
    const bake_settings *settings;
    uint32_t stride; ///< From one sample that is kept to the next.
    io_error *error;
} reader;

static void keep_height(io_pixel pixel, void *height, void *user)
{
    (void)user;
    *(uint16_t *)height = pixel.red;
}

static void keep_grey(io_pixel pixel, void *grey, void *user)
{
    (void)user;
    *(uint8_t *)grey = (uint8_t)(pixel.red >> 8);
}

static void keep_channels(io_pixel pixel, void *bytes, void *user)
{
    (void)user;
    const uint16_t channels[] = {pixel.red, pixel.green, pixel.blue, pixel.alpha};
    for (size_t i = 0; i < 4; i++) ((uint8_t *)bytes)[i] = (uint8_t)(channels[i] >> 8);
}

// A bake for Godot has colours and no weights.
static void keep_nearest_cover(io_pixel pixel, void *weights, void *palette)
{
    const draw_rgb *const colours = palette;
    int least = INT_MAX;
    size_t nearest = 0;
    for (size_t cover = 0; cover < VF_COVER_COUNT; cover++) {
        const int distance = abs(colours[cover].red - (pixel.red >> 8)) +
                             abs(colours[cover].green - (pixel.green >> 8)) +
                             abs(colours[cover].blue - (pixel.blue >> 8));
        if (distance >= least) continue;
        least = distance;
        nearest = cover;
    }
    *(vf_weights *)weights = (vf_weights){{0}};
    ((vf_weights *)weights)->of[nearest] = UINT8_MAX;
}

static bool read_picture(const char *path, layer part, io_grid *grid, io_error *error)
{
    draw_rgb palette[VF_COVER_COUNT];
    for (size_t cover = 0; cover < VF_COVER_COUNT; cover++) {
        vf_weights only = {{0}};
        only.of[cover] = UINT8_MAX;
        palette[cover] = draw_cover_colour(only);
    }
    const io_pixel_conversion conversion = {part.size, part.convert, palette};
    io_input input;
    const bool ok = io_input_open(&input, path, error) &&
                    (part.convert ? io_read_pixels(&input, conversion, grid, error)
                                  : io_read_grid(&input, IO_GRID_REGIONS, grid, error));
    io_input_close(&input);
    return ok;
}

// An io_input would take some first heights for a byte-order mark.
static bool read_raw_heights(const reader *from, const char *path, vf_window tile, io_grid *grid)
{
    FILE *const file = fopen(path, "rb");
    if (!file) return IO_FAIL(from->error, "cannot read %s: %s", path, strerror(errno));
    const size_t count = (size_t)tile.width * tile.height;
    *grid = (io_grid){calloc(count, sizeof(uint16_t)), tile.width, tile.height};
    const bool ok = grid->values && fread(grid->values, sizeof(uint16_t), count, file) == count;
    fclose(file);
    if (ok && from->settings->preset == BAKE_UNITY)
        bake_flip_rows(grid->values, (vf_pixel_grid){.width = tile.width, .height = tile.height},
                       sizeof(uint16_t));
    return ok || IO_FAIL(from->error, "cannot read %u by %u heights from %s", tile.width,
                         tile.height, path);
}

// The file is stretched over the tile, since Unity's splat maps have one sample fewer.
static void keep_samples(const reader *from, vf_window tile, layer part, io_grid file)
{
    const size_t stride = from->stride;
    sample *const samples = from->bake->samples.items;
    for (size_t y = (stride - tile.y % stride) % stride; y < tile.height; y += stride)
        for (size_t x = (stride - tile.x % stride) % stride; x < tile.width; x += stride) {
            const size_t source =
                y * file.height / tile.height * file.width + x * file.width / tile.width;
            sample *const kept =
                &samples[(tile.y + y) / stride * from->bake->columns + (tile.x + x) / stride];
            memcpy((char *)kept + part.offset, (char *)file.values + source * part.size, part.size);
        }
}

// A layer that the tile lacks is skipped.
static bool read_layer(const reader *from, const json_t *files, vf_window tile, layer part)
{
    const char *const name = json_string_value(json_object_get(files, part.name));
    if (!name) return true;
    const bake_preset preset = from->settings->preset;
    const bool is_raw =
        part.convert == keep_height && (preset == BAKE_UNITY || preset == BAKE_GODOT);
    char path[IO_PATH_SIZE];
    io_path_beside(from->manifest, name, path);
    io_grid file = {.values = NULL};
    const bool ok = is_raw ? read_raw_heights(from, path, tile, &file)
                           : read_picture(path, part, &file, from->error);
    if (ok) keep_samples(from, tile, part, file);
    free(file.values);
    return ok;
}

static bool is_within(int first, int length, uint32_t side)
{
    return first >= 0 && length > 0 && (int64_t)first + length <= side;
}

static bool read_tile(const reader *from, json_t *entry)
{
    static const layer layers[] = {
        {"height", offsetof(sample, height), sizeof(uint16_t), keep_height},
        {"biome", offsetof(sample, biome), 1, keep_grey},
        {"region", offsetof(sample, region), sizeof(uint32_t), NULL},
        {"colour", offsetof(sample, weights), sizeof(vf_weights), keep_nearest_cover},
        {"weights0", offsetof(sample, weights), 4, keep_channels},
        {"weights1", offsetof(sample, weights) + 4, 4, keep_channels}};
    int x = 0, y = 0, width = 0, height = 0;
    json_t *files = NULL;
    if (json_unpack(entry, "{sisisisiso}", "x", &x, "y", &y, "width", &width, "height", &height,
                    "files", &files) != 0 ||
        !is_within(x, width, from->settings->width) ||
        !is_within(y, height, from->settings->height))
        return IO_FAIL(from->error, "it lists a tile that has no files, or is outside the picture");

    const vf_window tile = {(uint32_t)x, (uint32_t)y, (uint32_t)width, (uint32_t)height};
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(layers) && ok; i++)
        ok = read_layer(from, files, tile, layers[i]);
    for (vf_cover cover = 0; cover < VF_COVER_COUNT && ok; cover++)
        ok = read_layer(
            from, files, tile,
            (layer){vf_cover_name(cover), offsetof(sample, weights) + cover, 1, keep_grey});
    return ok;
}

static bool read_tiles(reader *from, const json_t *tiles)
{
    const bake_settings *const settings = from->settings;
    if (json_array_size(tiles) == 0 || settings->width == 0 || settings->height == 0)
        return IO_FAIL(from->error, "it lists none; open the world.json of a finished bake");
    stored_bake *const bake = from->bake;
    const uint32_t longer = settings->width > settings->height ? settings->width : settings->height;
    from->stride = (longer - 1) / STORED_MAX_SIDE + 1;
    bake->columns = (settings->width - 1) / from->stride + 1;
    bake->rows = (settings->height - 1) / from->stride + 1;
    const io_point step = bake_spacing_of(settings);
    const double inset = settings->preset == BAKE_PLAIN ? 0.5 : 0;
    bake->north_west =
        (vf_point){(float)(inset * step.x), (float)(settings->world.extent.y - inset * step.y)};
    bake->spacing = (vf_point){(float)(step.x * from->stride), (float)(step.y * from->stride)};

    const size_t count = (size_t)bake->columns * bake->rows;
    sample *const samples = LIST_RESIZE(bake->samples, sample, count);
    for (size_t i = 0; i < count; i++)
        samples[i] = (sample){VF_NO_REGION, 0, VF_BIOME_ANY, {{[VF_COVER_GRASS] = UINT8_MAX}}};
    for (size_t i = 0; i < json_array_size(tiles); i++)
        if (!read_tile(from, json_array_get(tiles, i))) return false;
    return true;
}

bool stored_bake_read(stored_bake *bake, const char *path, const bake_settings *settings,
                      io_error *error)
{
    *bake = (stored_bake){0};
    const vf_terrain_options *const world = &settings->world;
    if (!(fminf(world->extent.x, world->extent.y) >= 1 &&
          isfinite(world->extent.x * world->extent.y) &&
          isfinite(world->max_height - world->min_height) && world->min_height < world->sea_level &&
          world->sea_level < world->max_height))
        return IO_FAIL(error, "%s must have an extent, and a sea level between its heights", path);

    json_t *root;
    io_error cause;
    const bool ok =
        bake_load_manifest(path, &root, error) &&
        (read_tiles(&(reader){bake, path, settings, 0, &cause}, json_object_get(root, "tiles")) ||
         IO_FAIL(error, "%s is from an earlier generator, so its tiles are needed: %s", path,
                 cause.message));
    if (ok) stored_places_read(&bake->places, root, world);
    json_decref(root);
    return ok;
}

static float blend(float from, float to, float share)
{
    return from + share * (to - from);
}

ground_sample stored_bake_at(const stored_bake *bake, vf_point at)
{
    const float x =
        fminf(fmaxf((at.x - bake->north_west.x) / bake->spacing.x, 0), (float)(bake->columns - 1));
    const float y =
        fminf(fmaxf((bake->north_west.y - at.y) / bake->spacing.y, 0), (float)(bake->rows - 1));
    const size_t column = (size_t)x, row = (size_t)y;
    const float east = x - (float)column, south = y - (float)row;
    const size_t right = east > 0, down = south > 0 ? bake->columns : 0;
    const sample *const first = (const sample *)bake->samples.items + row * bake->columns + column;
    const float code = blend(blend(first->height, first[right].height, east),
                             blend(first[down].height, first[down + right].height, east), south);

    const sample nearest = first[(east >= 0.5f) + (south >= 0.5f ? down : 0)];
    const vf_terrain_options *const world = &bake->places.plan.options;
    const float height = blend(world->min_height, world->max_height, code / BAKE_TOP_HEIGHT_CODE);
    return (ground_sample){height, fmaxf(world->sea_level - height, 0), nearest.weights,
                           nearest.region, nearest.biome};
}

void stored_bake_free(stored_bake *bake)
{
    list_free(&bake->samples);
    stored_places_free(&bake->places);
    *bake = (stored_bake){0};
}
