#include "bake/sketch.h"

#include "bake/mask.h"
#include "io/png.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// The heights of black and white by default, as shares of the world's longer side. They are those
// of a seeded island.
#define BLACK_SHARE (-160.0f / 16384)
#define WHITE_SHARE (640.0f / 16384)

// At this side white is 8,000 m high, where a seeded land's relief stops too.
#define MAX_SCALED_SIDE 204800

// FNV-1a, which starts from the width so that the shape counts too.
static bake_checksum checksum_of(const void *pixels, vf_pixel_grid grid, size_t pixel_size)
{
    const uint64_t prime = 0x100000001B3;
    uint64_t hash = (0xCBF29CE484222325 ^ grid.width) * prime;
    for (size_t i = 0; i < pixel_size * grid.width * grid.height; i++)
        hash = (hash ^ ((const uint8_t *)pixels)[i]) * prime;
    bake_checksum checksum;
    snprintf(checksum.digits, sizeof checksum.digits, "%016" PRIx64, hash);
    return checksum;
}

typedef struct grey_reader {
    double black, white;
    size_t coloured_count;
} grey_reader;

static void keep_height(io_pixel pixel, void *height, void *user)
{
    grey_reader *reader = user;
    reader->coloured_count += bake_is_coloured(pixel);
    *(float *)height = (float)(reader->black + (reader->white - reader->black) *
                                                   io_luma(pixel, false) / UINT16_MAX);
}

static bool read_greys(io_input *input, bake_settings *settings, io_grid *grid, io_error *error)
{
    vf_terrain_options *world = &settings->world;
    if (isnan(world->min_height)) {
        const float side = fminf(fmaxf(world->extent.x, world->extent.y), MAX_SCALED_SIDE);
        settings->has_scaled_relief = true;
        world->min_height = world->sea_level + BLACK_SHARE * side;
        world->max_height = world->sea_level + WHITE_SHARE * side;
    }
    grey_reader reader = {world->min_height, world->max_height, 0};
    return io_read_pixels(input, (io_pixel_conversion){sizeof(float), keep_height, &reader}, grid,
                          error) &&
           (reader.coloured_count == 0 ||
            IO_FAIL(error,
                    "%s has colours, which do not say how high they are; a heightmap is grey, "
                    "from black for the lowest to white for the highest",
                    input->name));
}

static bool read_metres(io_input *input, io_grid *grid, io_error *error)
{
    if (!io_is_npy(input))
        return IO_FAIL(error, "%s is not a PNG or a .npy array; save the heightmap as one",
                       input->name);
    if (!io_read_grid(input, IO_GRID_COSTS, grid, error)) return false;
    const float *heights = grid->values;
    for (size_t i = 0; i < (size_t)grid->width * grid->height; i++)
        if (!isfinite(heights[i]))
            return IO_FAIL(error, "%s, row %zu, column %zu: the height is not finite", input->name,
                           i / grid->width, i % grid->width);
    return true;
}

bool bake_read_heightmap(const char *path, bake_settings *settings, io_error *error)
{
    io_input input;
    io_grid grid = {.values = NULL};
    const bool ok = io_input_open(&input, path, error) &&
                    (io_is_png(&input) ? read_greys(&input, settings, &grid, error)
                                       : read_metres(&input, &grid, error));
    io_input_close(&input);

    vf_heightmap *map = &settings->world.heightmap;
    free((void *)map->heights);
    *map = (vf_heightmap){grid.values, {.width = grid.width, .height = grid.height}};
    bake_flip_rows(grid.values, map->grid, sizeof(float));
    settings->heightmap_checksum = checksum_of(map->heights, map->grid, sizeof(float));
    return ok;
}

bool bake_read_mountains(const char *path, bake_settings *settings, io_error *warning,
                         io_error *error)
{
    vf_mountain_mask *mask = &settings->world.mountain_mask;
    if (!bake_read_mountain_mask(path, mask, warning, error)) return false;
    settings->mountains_checksum = checksum_of(mask->uplift, mask->grid, 1);
    return true;
}

static bool check_same(const char *path, bake_checksum stored, bake_checksum found, io_error *error)
{
    return strcmp(stored.digits, found.digits) == 0 || IO_FAIL(error, "%s has changed", path);
}

bool bake_read_kept_sketches(const char *manifest, bake_settings *settings, io_error *error)
{
    const bake_checksum heightmap = settings->heightmap_checksum;
    const bake_checksum mountains = settings->mountains_checksum;
    char path[IO_PATH_SIZE];
    io_error cause, warning;
    const bool ok = (!heightmap.digits[0] ||
                     (bake_read_heightmap(io_path_beside(manifest, BAKE_KEPT_HEIGHTMAP, path),
                                          settings, &cause) &&
                      check_same(path, heightmap, settings->heightmap_checksum, &cause))) &&
                    (!mountains.digits[0] ||
                     (bake_read_mountains(io_path_beside(manifest, BAKE_KEPT_MOUNTAINS, path),
                                          settings, &warning, &cause) &&
                      check_same(path, mountains, settings->mountains_checksum, &cause)));
    return ok || IO_FAIL(error, "%s needs the sketch that its bake kept beside it: %s", manifest,
                         cause.message);
}

bool bake_write_heightmap(io_output *output, const bake_world *world, io_error *error)
{
    const vf_heightmap *map = &world->tiling->settings->world.heightmap;
    const size_t width = map->grid.width;
    bool ok = io_npy_write_header(output, "<f4", map->grid.height, map->grid.width, 1, error);
    for (size_t y = map->grid.height; y-- > 0 && ok;)
        ok = io_output_write(output, map->heights + y * width, width * sizeof(float), error);
    return ok;
}

bool bake_write_mountains(io_output *output, const bake_world *world, io_error *error)
{
    const vf_mountain_mask *mask = &world->tiling->settings->world.mountain_mask;
    const io_png_image image = {mask->grid.width, mask->grid.height, IO_PNG_GREY,
                                .is_bottom_up = true};
    return io_write_png(output, image, mask->uplift, error);
}

static bool keep(const char *manifest, const char *name, bake_writer *write,
                 const bake_settings *settings, io_error *error)
{
    char path[IO_PATH_SIZE];
    io_make_folder(io_path_beside(manifest, BAKE_SKETCH_FOLDER, path));
    if (io_exists(io_path_beside(manifest, name, path))) return true;
    const bake_world world = {.tiling = &(bake_tiling){.settings = settings}};
    io_output output;
    return io_output_open(&output, path, error) &&
           io_output_close(&output, write(&output, &world, error), error);
}

bool bake_keep_sketches(const char *manifest, const bake_settings *settings, io_error *error)
{
    bake_settings kept = bake_default_settings();
    kept.heightmap_checksum = settings->heightmap_checksum;
    kept.mountains_checksum = settings->mountains_checksum;
    io_error cause;
    const bool ok =
        (!settings->world.heightmap.heights ||
         keep(manifest, BAKE_KEPT_HEIGHTMAP, bake_write_heightmap, settings, error)) &&
        (!settings->world.mountain_mask.uplift ||
         keep(manifest, BAKE_KEPT_MOUNTAINS, bake_write_mountains, settings, error)) &&
        (bake_read_kept_sketches(manifest, &kept, &cause) ||
         IO_FAIL(error, "the sketch beside %s is another world's; choose another folder",
                 manifest));
    bake_free_settings(&kept);
    return ok;
}
