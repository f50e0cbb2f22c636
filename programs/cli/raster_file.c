#include "cli/raster_file.h"

#include "io/npy.h"
#include "io/png.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BAND_PIXELS = 1 << 21,
    FLOOD_BYTES_PER_PIXEL = 8, ///< The most that the other methods take in the library.
    PREVIEW_SIDE = 96,
};

typedef struct renderer {
    app_call *call;
    const app_world *world;
    const cli_raster_file *file;
    uint32_t band_height;
    void *memory;     ///< Holds the fields and the pixels.
    vf_fields fields; ///< Those that the file needs, for a band and a row on each side of it.
    draw_rgb *pixels; ///< For a band, if the file is a picture.
    io_output output;
} renderer;

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

// Linux overcommits memory, so malloc can succeed and the program be killed later.
static bool fits_in_memory(size_t size)
{
    return size / (size_t)sysconf(_SC_PAGESIZE) < (size_t)sysconf(_SC_PHYS_PAGES);
}

static bool allocate_band(renderer *render, bool is_picture)
{
    const vf_raster_options *const raster = &render->file->options;
    // Only the exact method can fill part of a raster.
    const bool is_exact = raster->method == VF_METHOD_EXACT && !render->file->is_organic;
    const uint32_t fitting_rows = (BAND_PIXELS + raster->width - 1) / raster->width;
    render->band_height = is_exact ? smaller(fitting_rows, raster->height) : raster->height;

    // An array needs its one field. A picture needs all three, and its pixels.
    const size_t count = (size_t)raster->width * (render->band_height + 2);
    const size_t size = count * (is_picture ? 3 * sizeof(float) + sizeof(draw_rgb) : sizeof(float));
    const size_t total = size + (is_exact ? 0 : count * FLOOD_BYTES_PER_PIXEL);
    float *const memory = render->memory = fits_in_memory(total) ? malloc(size) : NULL;
    if (!memory)
        return IO_FAIL(&render->call->error, "not enough memory: this raster needs %zu MB%s",
                       total >> 20, is_exact ? "" : "; --method exact needs little at any size");

    const draw_field field = render->file->field;
    const size_t step = is_picture ? count : 0;
    if (is_picture || !draw_is_distance(field)) render->fields.regions = render->memory;
    if (is_picture || field == DRAW_FIELD_BORDER) render->fields.borders = memory + step;
    if (field == DRAW_FIELD_DISTANCE) render->fields.distances = memory + 2 * step;
    if (is_picture) render->pixels = (draw_rgb *)(memory + 3 * step);
    return true;
}

// For an array of distances, the regions go into the same memory and are overwritten in place.
static bool grow_regions(renderer *render)
{
    const app_world *const world = render->world;
    const vf_growth_options *const growth = &render->file->growth;
    const vf_fields fields = render->fields;
    uint32_t *const regions = render->memory;
    if (!app_check(render->call, vf_diagram_grow(world->diagram, growth, regions, NULL)))
        return false;

    const size_t count = (size_t)growth->grid.width * growth->grid.height;
    if (fields.borders) memset(fields.borders, 0, count * sizeof *fields.borders);
    const vf_region_raster grown = {
        regions, .grid = {growth->grid.width, growth->grid.height, world->frame.bounds}};
    return !fields.distances ||
           app_check(render->call, vf_regions_distances(world->diagram, &grown, fields.distances));
}

// Puts each pixel's team in the place of its region, and VF_NO_REGION where it has none.
static bool fill_teams(renderer *render, const vf_raster_options *options, size_t count)
{
    uint32_t *const regions = render->fields.regions;
    uint8_t *const owners = (uint8_t *)regions;
    const float reach = (float)app_number_or(render->call, &app_reach_option, INFINITY);
    if (!app_check(render->call,
                   vf_diagram_rasterize_teams(render->world->diagram, options, reach, owners)))
        return false;
    for (size_t i = count; i-- > 0;)
        regions[i] = owners[i] == VF_NO_TEAM ? VF_NO_REGION : owners[i];
    return true;
}

static bool fill_rows(renderer *render, uint32_t first_row, uint32_t row_count)
{
    if (render->file->is_organic) return grow_regions(render);

    vf_raster_options options = render->file->options;
    if (row_count < options.height)
        options.window = (vf_window){.y = first_row, .width = options.width, .height = row_count};

    const bool has_teams = render->file->field == DRAW_FIELD_TEAMS;
    vf_fields fields = render->fields;
    if (has_teams) fields.regions = NULL;
    return app_check(render->call,
                     vf_diagram_rasterize(render->world->diagram, &options, &fields)) &&
           (!has_teams || fill_teams(render, &options, (size_t)options.width * row_count));
}

static bool write_array(renderer *render)
{
    const vf_raster_options *const raster = &render->file->options;
    io_error *const error = &render->call->error;

    // As a signed number, VF_NO_REGION is -1.
    const char *const type = render->fields.regions ? "<i4" : "<f4";
    bool ok = io_npy_write_header(&render->output, type, raster->height, raster->width, 1, error);
    for (uint32_t row = 0; row < raster->height && ok; row += render->band_height) {
        const uint32_t row_count = smaller(render->band_height, raster->height - row);
        const size_t size = sizeof(float) * raster->width * row_count;
        ok = fill_rows(render, row, row_count) &&
             io_output_write(&render->output, render->memory, size, error);
        io_progress_show(&render->output.progress, (double)(row + row_count) / raster->height);
    }
    return ok;
}

// The first band needs the colour scale before the others exist, so a small preview sets it.
static bool find_full_scale(renderer *render, float *full_scale)
{
    vf_raster_options preview = vf_raster_options_default();
    preview.width = preview.height = PREVIEW_SIDE;
    float values[PREVIEW_SIDE * PREVIEW_SIDE];
    const vf_fields fields = render->file->field == DRAW_FIELD_DISTANCE
                                 ? (vf_fields){.distances = values}
                                 : (vf_fields){.borders = values};
    if (!app_check(render->call, vf_diagram_rasterize(render->world->diagram, &preview, &fields)))
        return false;

    // Capped at three times the mean, so that one empty corner cannot stretch the colour scale.
    double sum = 0;
    float largest = VF_MIN_COORDINATE;
    for (size_t i = 0; i < PREVIEW_SIDE * PREVIEW_SIDE; i++) {
        if (!isfinite(values[i])) continue;
        sum += values[i];
        largest = fmaxf(largest, values[i]);
    }
    const float mean = (float)(sum / (PREVIEW_SIDE * PREVIEW_SIDE));
    *full_scale = mean > 0 ? fminf(largest, 3 * mean) : largest;
    return true;
}

// Paints the rows from `bottom` to below `top`. That needs one more row filled on each side.
static bool paint_rows(renderer *render, const draw_raster *picture, uint32_t bottom, uint32_t top)
{
    const uint32_t first = bottom > 0 ? bottom - 1 : 0;
    if (!fill_rows(render, first, smaller(top + 1, picture->height) - first)) return false;

    const size_t skipped = (size_t)(bottom - first) * picture->width;
    draw_band band = {.first_row = bottom, .row_count = top - bottom, .fields = render->fields};
    band.fields.regions += skipped;
    band.fields.borders += skipped;
    if (band.fields.distances) band.fields.distances += skipped;
    draw_raster_band(picture, &band, render->pixels);
    return true;
}

static bool write_picture(renderer *render)
{
    draw_raster picture = {
        .width = render->file->options.width,
        .height = render->file->options.height,
        .bounds = render->world->frame.bounds,
        .sites = render->world->sites.at,
        .site_count = render->world->sites.count,
        .field = render->file->field,
    };
    if (draw_is_distance(picture.field) && !find_full_scale(render, &picture.full_scale))
        return false;

    // A PNG starts at the top, which with y pointing up is the raster's last row.
    io_png_writer png;
    bool ok = io_png_open(&png, &render->output,
                          (io_png_image){.width = picture.width, .height = picture.height},
                          &render->call->error);
    for (uint32_t top = picture.height; top > 0 && ok;) {
        const uint32_t bottom = top - smaller(render->band_height, top);
        ok = paint_rows(render, &picture, bottom, top);
        for (; top > bottom && ok; top--)
            ok =
                io_png_write_row(&png, render->pixels + (size_t)(top - 1 - bottom) * picture.width);
    }
    io_png_close(&png);
    return ok;
}

bool cli_render(app_call *call, const app_world *world, const cli_raster_file *file)
{
    const bool is_picture = io_has_extension(file->path, ".png");
    renderer render = {.call = call, .world = world, .file = file};
    bool ok = allocate_band(&render, is_picture) &&
              io_output_open(&render.output, file->path, &call->error);
    if (ok) {
        const bool is_complete = is_picture ? write_picture(&render) : write_array(&render);
        ok = io_output_close(&render.output, is_complete, &call->error);
    }
    free(render.memory);
    return ok;
}
