#include "bake/tile_writer.h"

#include "draw/relief.h"
#include "io/npy.h"
#include "io/png.h"

#include <math.h>
#include <stdlib.h>

enum {
    BAND_PIXELS = 1 << 17,
    MAX_PIXEL_BYTES = 4,
    NEUTRAL_ROUGHNESS = 128, ///< Terrain3D reads a colour map's alpha as a change of roughness.
};

// A height, and the nearest 16-bit codes that are strictly below and above it.
typedef struct threshold {
    float level, below, above;
} threshold;

typedef struct height_mapping {
    float offset, scale;
    threshold sea, mountain;
} height_mapping;

typedef struct sink {
    const bake_tile_file *file;
    bake_temp_file temp;
    io_png_writer png;
} sink;

// The files of a tile that are sampled alike, and so are written from the same bands.
typedef struct pass {
    const vf_terrain *terrain;
    bake_sampling sampling;
    vf_tile tile;
    height_mapping mapping;
    vf_terrain_layers band;
    uint32_t band_rows;
    void *row;
    sink sinks[BAKE_MAX_FILES];
    size_t sink_count;
    io_error *error;
} pass;

static threshold threshold_at(const vf_terrain_options *world, float level)
{
    const double code = ((double)level - world->min_height) /
                        ((double)world->max_height - world->min_height) * BAKE_TOP_HEIGHT_CODE;
    return (threshold){level, (float)ceil(code - 0.01) - 1,
                       (float)fmin(floor(code + 0.01) + 1, BAKE_TOP_HEIGHT_CODE)};
}

static height_mapping mapping_of(const vf_terrain_options *world)
{
    return (height_mapping){
        world->min_height, BAKE_TOP_HEIGHT_CODE / (world->max_height - world->min_height),
        threshold_at(world, world->sea_level), threshold_at(world, world->mountain_level)};
}

static float keep_side(float code, float height, threshold limit)
{
    if (height < limit.level) return code < limit.below ? code : limit.below;
    return code > limit.above ? code : limit.above;
}

// Rounding never takes a height across a level, so the stored heights agree with the biomes.
static uint16_t code_of(const height_mapping *mapping, float height)
{
    const float code = (height - mapping->offset) * mapping->scale + 0.5f;
    return (uint16_t)keep_side(keep_side(code, height, mapping->mountain), height, mapping->sea);
}

// A row of the band, as the file stores it.
static const void *pack_row(const pass *work, const bake_tile_file *file, size_t first)
{
    const size_t width = work->tile.window.width;
    const height_mapping mapping = work->mapping;
    const vf_terrain_layers band = work->band;
    uint8_t *bytes = work->row;
    switch (file->content) {
    case BAKE_BIOME_PNG: return band.biomes + first;
    case BAKE_REGION_NPY: return band.regions + first;
    case BAKE_ONE_WEIGHT_PNG:
        for (size_t i = 0; i < width; i++) bytes[i] = band.weights[first + i].of[file->cover];
        break;
    case BAKE_FOUR_WEIGHTS_PNG:
        for (size_t i = 0; i < width; i++)
            memcpy(bytes + 4 * i, &band.weights[first + i].of[file->cover], 4);
        break;
    case BAKE_COLOUR_PNG:
        for (size_t i = 0; i < width; i++) {
            const draw_rgb colour = draw_cover_colour(band.weights[first + i]);
            memcpy(bytes + 4 * i,
                   (uint8_t[]){colour.red, colour.green, colour.blue, NEUTRAL_ROUGHNESS}, 4);
        }
        break;
    default:
        for (size_t i = 0; i < width; i++)
            ((uint16_t *)work->row)[i] = code_of(&mapping, band.heights[first + i]);
    }
    return bytes;
}

static bool write_row(const pass *work, sink *to, size_t first)
{
    const void *row = pack_row(work, to->file, first);
    if (to->png.encoder) return io_png_write_row(&to->png, row);
    const size_t size = to->file->content == BAKE_REGION_NPY ? sizeof(uint32_t) : sizeof(uint16_t);
    return io_output_write(&to->temp.output, row, work->tile.window.width * size, work->error);
}

static bool start_file(const pass *work, sink *to)
{
    const vf_window size = work->tile.window;
    const bake_content content = to->file->content;
    if (content == BAKE_HEIGHT_RAW) return true;
    if (content == BAKE_REGION_NPY)
        return io_npy_write_header(&to->temp.output, "<i4", size.height, size.width, 1,
                                   work->error);
    const bool has_four = content == BAKE_FOUR_WEIGHTS_PNG || content == BAKE_COLOUR_PNG;
    const io_png_format format = content == BAKE_HEIGHT_PNG ? IO_PNG_GREY16
                                 : has_four                 ? IO_PNG_RGBA
                                                            : IO_PNG_GREY;
    return io_png_open(&to->png, &to->temp.output,
                       (io_png_image){size.width, size.height, format, .is_fast = true},
                       work->error);
}

// Allocates only the layers that the files need, since each takes time to compute.
static bool reserve_band(pass *work)
{
    const size_t width = work->tile.window.width;
    work->band_rows = (uint32_t)(BAND_PIXELS / width + 1);
    const size_t count = width * work->band_rows;
    vf_terrain_layers *band = &work->band;
    bool ok = (work->row = malloc(width * MAX_PIXEL_BYTES)) &&
              (band->heights = malloc(count * sizeof(float)));
    for (size_t i = 0; i < work->sink_count && ok; i++) {
        const bake_content content = work->sinks[i].file->content;
        if (content == BAKE_BIOME_PNG)
            ok = (band->biomes = malloc(count));
        else if (content == BAKE_REGION_NPY)
            ok = (band->regions = malloc(count * sizeof(uint32_t)));
        else if (content != BAKE_HEIGHT_PNG && content != BAKE_HEIGHT_RAW && !band->weights)
            ok = (band->weights = malloc(count * sizeof(vf_weights)));
    }
    return ok || IO_FAIL(work->error, "not enough memory for a tile %zu pixels wide", width);
}

// The library's rows run from the south, and most files' from the north.
static bool write_bands(pass *work, atomic_ullong *pixels_done)
{
    const vf_window whole = work->tile.window;
    const bool is_flipped = work->sampling != BAKE_SOUTH_FIRST;
    for (uint32_t done = 0; done < whole.height; done += work->band_rows) {
        const uint32_t rows =
            whole.height - done < work->band_rows ? whole.height - done : work->band_rows;
        vf_tile band = work->tile;
        band.window = (vf_window){
            whole.x, whole.y + (is_flipped ? whole.height - done - rows : done), whole.width, rows};
        const vf_status status = vf_terrain_tile(work->terrain, &band, &work->band);
        if (status != VF_OK)
            return IO_FAIL(work->error, "cannot compute %s: %s", work->sinks->temp.path,
                           vf_status_text(status));

        for (sink *to = work->sinks; to < work->sinks + work->sink_count; to++)
            for (size_t y = 0; y < rows; y++)
                if (!write_row(work, to, (is_flipped ? rows - 1 - y : y) * whole.width))
                    return false;
        *pixels_done += (uint64_t)rows * whole.width;
    }
    return true;
}

static vf_tile tile_of(const bake_tiling *tiling, uint32_t index, bake_sampling sampling)
{
    const bake_settings *settings = tiling->settings;
    const vf_window at = bake_tile_window(tiling, index);
    const uint32_t fewer = sampling == BAKE_BETWEEN_VERTICES;
    return (vf_tile){
        .grid = {.width = settings->width - fewer, .height = settings->height - fewer},
        .window = {at.x, settings->height - at.y - at.height, at.width - fewer, at.height - fewer},
        .is_at_vertices = settings->preset != BAKE_PLAIN && !fewer};
}

static bool open_files(pass *work, const bake_folder *folder, uint32_t index)
{
    const bake_tiling *tiling = folder->tiling;
    for (const bake_tile_file *file = tiling->files; file < tiling->files + tiling->file_count;
         file++) {
        if (file->sampling != work->sampling) continue;
        sink *to = &work->sinks[work->sink_count];
        to->file = file;
        if (!bake_open_file(folder, bake_path_of(tiling, index, file).text, &to->temp, work->error))
            return false;
        work->sink_count++;
        if (!start_file(work, to)) return false;
    }
    return true;
}

static bool close_pass(pass *work, bool ok)
{
    for (sink *to = work->sinks; to < work->sinks + work->sink_count; to++) {
        io_png_close(&to->png);
        ok = bake_close_file(&to->temp, ok, work->error);
    }
    free(work->band.heights);
    free(work->band.regions);
    free(work->band.biomes);
    free(work->band.weights);
    free(work->row);
    free(work);
    return ok;
}

static bool uses(const bake_tiling *tiling, bake_sampling sampling)
{
    for (size_t i = 0; i < tiling->file_count; i++)
        if (tiling->files[i].sampling == sampling) return true;
    return false;
}

uint64_t bake_tile_pixel_count(const bake_tiling *tiling, uint32_t index)
{
    uint64_t pixels = 0;
    for (bake_sampling sampling = 0; sampling < BAKE_SAMPLING_COUNT; sampling++) {
        const vf_window window = tile_of(tiling, index, sampling).window;
        if (uses(tiling, sampling)) pixels += (uint64_t)window.width * window.height;
    }
    return pixels;
}

bool bake_write_tile(const bake_folder *folder, const vf_terrain *terrain, uint32_t index,
                     atomic_ullong *pixels_done, io_error *error)
{
    const bake_tiling *tiling = folder->tiling;
    bool ok = true;
    for (bake_sampling sampling = 0; sampling < BAKE_SAMPLING_COUNT && ok; sampling++) {
        if (!uses(tiling, sampling)) continue;
        pass *work = calloc(1, sizeof *work);
        if (!work) return IO_FAIL(error, "not enough memory for a tile");
        work->terrain = terrain;
        work->sampling = sampling;
        work->tile = tile_of(tiling, index, sampling);
        work->mapping = mapping_of(&tiling->settings->world);
        work->error = error;
        ok = close_pass(work, open_files(work, folder, index) && reserve_band(work) &&
                                  write_bands(work, pixels_done));
    }
    return ok;
}
