#include "bake/tile_writer.h"

#include "bake/encoding.h"
#include "io/npy.h"
#include "io/png.h"

#include <stdlib.h>

enum {
    BAND_PIXELS = 1 << 17
};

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
    const vf_terrain_options *world;
    vf_terrain_layers band;
    uint32_t band_rows;
    void *row;
    sink sinks[BAKE_MAX_FILES];
    size_t sink_count;
    io_error *error;
} pass;

static bool write_row(const pass *work, sink *to, size_t first)
{
    const size_t width = work->tile.window.width;
    const void *row = bake_encode_row(work->world, to->file, &work->band, first, width, work->row);
    if (to->png.encoder) return io_png_write_row(&to->png, row);
    const size_t size = width * bake_encoding_of(to->file->content).pixel_size;
    return io_output_write(&to->temp.output, row, size, work->error);
}

static bool start_file(const pass *work, sink *to)
{
    const vf_window size = work->tile.window;
    const bake_encoding encoding = bake_encoding_of(to->file->content);
    if (encoding.container == BAKE_RAW) return true;
    if (encoding.container == BAKE_NPY)
        return io_npy_write_header(&to->temp.output, "<i4", size.height, size.width, 1,
                                   work->error);
    return io_png_open(&to->png, &to->temp.output,
                       (io_png_image){size.width, size.height, encoding.format, .is_fast = true},
                       work->error);
}

// Allocates only the layers that the files need, since each takes time to compute.
static bool reserve_band(pass *work)
{
    const size_t width = work->tile.window.width;
    work->band_rows = (uint32_t)(BAND_PIXELS / width + 1);
    bool ok = (work->row = malloc(width * BAKE_MAX_PIXEL_SIZE));
    for (size_t i = 0; i < work->sink_count && ok; i++)
        ok =
            bake_reserve_source(work->sinks[i].file->content, width * work->band_rows, &work->band);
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
    vf_tile tile = {.grid = {.width = settings->width, .height = settings->height},
                    .window = {at.x, settings->height - at.y - at.height, at.width, at.height},
                    .is_at_vertices = settings->preset != BAKE_PLAIN};
    if (sampling == BAKE_UNITY_SPLATS) {
        const uint32_t step = tiling->step;
        tile.grid.width -= tiling->columns;
        tile.grid.height -= tiling->rows;
        tile.window = (vf_window){tile.window.x / step * (step - 1),
                                  tile.window.y / step * (step - 1), step, step};
    }
    return tile;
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
    bake_free_sources(&work->band);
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
        work->world = &tiling->settings->world;
        work->error = error;
        ok = close_pass(work, open_files(work, folder, index) && reserve_band(work) &&
                                  write_bands(work, pixels_done));
    }
    return ok;
}
