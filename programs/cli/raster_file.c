#include "cli/raster_file.h"

#include "cli/globe.h"
#include "io/array.h"
#include "io/npy.h"
#include "io/png.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BAND_PIXELS = 1 << 21,
    FLOOD_BYTES_PER_PIXEL = 8, ///< The most that the other methods take in the library.
    PREVIEW_SIDE = 96,
    RUN_PIXELS = 4096, ///< In degrees, this many are looked up at once.
};

typedef struct renderer {
    app_call *call;
    const app_world *world;
    const cli_raster_file *file;
    uint32_t band_height;
    void *memory;     ///< Holds the fields and the pixels.
    vf_fields fields; ///< Those that the file needs, for a band and a row on each side of it.
    draw_rgb *pixels; ///< For a band, if the file is a picture.
    cli_globe *globe; ///< In degrees, unless there is a warp.
    io_output output;
} renderer;

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

// Linux overcommits memory, so malloc can succeed and the program be killed later.
static bool fits_in_memory(size_t size)
{
    return size < io_memory_size();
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

// In the file's coordinates. In degrees the pixels are even steps of longitude and latitude.
static io_point pixel_centre(const renderer *render, uint32_t column, uint32_t row)
{
    const io_frame *const frame = &render->world->frame;
    const vf_rect plane = frame->bounds;
    const io_box box = frame->is_projected
                           ? frame->degrees
                           : (io_box){{plane.min_x, plane.min_y}, {plane.max_x, plane.max_y}};
    const vf_raster_options *const raster = &render->file->options;
    const double x = box.min.x + (column + 0.5) * (box.max.x - box.min.x) / raster->width;
    const double y = box.min.y + (row + 0.5) * (box.max.y - box.min.y) / raster->height;
    return (io_point){frame->origin.x + x, frame->origin.y + y};
}

// The projection gives borders and warped regions. Other regions are those that locate finds.
static bool look_up_run(renderer *render, uint32_t column, uint32_t row, size_t first,
                        uint32_t count)
{
    const app_world *const world = render->world;
    const vf_fields out = render->fields;
    const bool needs_plane = out.borders || !render->globe;
    vf_point points[RUN_PIXELS];
    uint32_t regions[RUN_PIXELS];
    float distances[RUN_PIXELS];
    for (uint32_t i = 0; i < count && needs_plane; i++)
        points[i] = io_round_point(pixel_centre(render, column + i, row), &world->frame);
    const vf_fields found = {regions, distances, out.borders ? out.borders + first : NULL};
    if (needs_plane &&
        !app_check(
            render->call,
            vf_diagram_locate(world->diagram, app_as_points((app_points){points, count}), &found)))
        return false;

    const float reach = (float)app_number_or(render->call, &app_reach_option, INFINITY);
    for (uint32_t i = 0; i < count; i++) {
        if (needs_plane) {
            const float scale = (float)io_projection_scale((io_point){points[i].x, points[i].y});
            distances[i] /= scale;
            if (found.borders) found.borders[i] /= scale;
        }
        const cli_globe_query query = cli_globe_query_from(pixel_centre(render, column + i, row));
        if (render->globe) cli_globe_nearest(render->globe, &query, 1, &regions[i], &distances[i]);
        if (world->has_teams && regions[i] != VF_NO_REGION)
            regions[i] =
                distances[i] <= reach ? world->given_sites.teams[regions[i]] : VF_NO_REGION;
        if (out.regions) out.regions[first + i] = regions[i];
        if (out.distances) out.distances[first + i] = distances[i];
    }
    return true;
}

static bool look_up_rows(renderer *render, uint32_t first_row, uint32_t row_count)
{
    const uint32_t width = render->file->options.width;
    for (uint32_t row = 0; row < row_count; row++)
        for (uint32_t column = 0; column < width; column += RUN_PIXELS)
            if (!look_up_run(render, column, first_row + row, (size_t)row * width + column,
                             smaller(RUN_PIXELS, width - column)))
                return false;
    return true;
}

static bool rasterize_rows(renderer *render, uint32_t first_row, uint32_t row_count)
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

static bool clip_rows(renderer *render, uint32_t first_row, uint32_t row_count)
{
    const vf_fields fields = render->fields;
    size_t pixel = 0;
    for (uint32_t row = first_row; row < first_row + row_count; row++) {
        for (uint32_t column = 0; column < render->file->options.width; column++, pixel++) {
            if (clip_covers(render->file->shape, pixel_centre(render, column, row))) continue;
            if (fields.regions) fields.regions[pixel] = VF_NO_REGION;
            if (fields.distances) fields.distances[pixel] = INFINITY;
            if (fields.borders) fields.borders[pixel] = INFINITY;
        }
    }
    return clip_check(render->file->shape, &render->call->error);
}

static bool fill_rows(renderer *render, uint32_t first_row, uint32_t row_count)
{
    const bool is_projected = render->world->frame.is_projected;
    return (is_projected ? look_up_rows : rasterize_rows)(render, first_row, row_count) &&
           (!render->file->shape || clip_rows(render, first_row, row_count));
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

static bool write_picture(renderer *render, vf_rect bounds, const vf_point *sites)
{
    draw_raster picture = {
        .width = render->file->options.width,
        .height = render->file->options.height,
        .bounds = bounds,
        .sites = sites,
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

// The sites are drawn at their degrees from the middle of the bounds.
static bool write_picture_in_degrees(renderer *render)
{
    const io_points *const given = &render->world->given_sites;
    const io_box box = render->world->frame.degrees;
    const io_point middle = io_midpoint(box.min, box.max);
    vf_point *const sites = io_new_array(&render->call->error, given->count, sizeof *sites);
    for (size_t i = 0; sites && i < given->count; i++)
        sites[i] = (vf_point){(float)remainder(given->at[i].x - middle.x, 360),
                              (float)(given->at[i].y - middle.y)};
    const vf_point half = {(float)(box.max.x - middle.x), (float)(box.max.y - middle.y)};
    const bool ok =
        sites && write_picture(render, (vf_rect){-half.x, -half.y, half.x, half.y}, sites);
    free(sites);
    return ok;
}

static bool write_file(renderer *render, bool is_picture)
{
    const app_world *const world = render->world;
    if (!is_picture) return write_array(render);
    return world->frame.is_projected ? write_picture_in_degrees(render)
                                     : write_picture(render, world->frame.bounds, world->sites.at);
}

static bool index_globe(renderer *render)
{
    if (!render->world->frame.is_projected) return true;
    if (render->file->is_organic || render->file->options.method != VF_METHOD_EXACT)
        return IO_FAIL(&render->call->error,
                       "the sites are in longitude and latitude, but this "
                       "--method needs a plane; give --plane to take them as one");
    if (render->world->is_warped) return true;
    render->globe = cli_new_globe(&render->world->given_sites, &render->call->error);
    return render->globe;
}

bool cli_render(app_call *call, const app_world *world, const cli_raster_file *file)
{
    const bool is_picture = io_has_extension(file->path, ".png");
    renderer render = {.call = call, .world = world, .file = file};
    const bool ok = index_globe(&render) && allocate_band(&render, is_picture) &&
                    io_output_open(&render.output, file->path, &call->error) &&
                    io_output_close(&render.output, write_file(&render, is_picture), &call->error);
    cli_free_globe(render.globe);
    free(render.memory);
    return ok;
}
