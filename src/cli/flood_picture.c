#include "cli/flood_picture.h"

#include "io/picture.h"
#include "io/png.h"
#include "io/stroke.h"

#include <math.h>
#include <stdlib.h>

enum {
    BAND_ROWS = 256,
    ARROW_SPACING = 14, ///< The fewest pixels from one arrow to the next.
    CONTOUR_COUNT = 16,
};

static const io_rgb wall_colour = {104, 108, 118}, arrow_colour = {34, 32, 52};

typedef struct painter {
    const cli_flood_picture *flood;
    io_picture picture;
    vf_fields fields; ///< For a band of pixels and a row on each side of it.
    io_rgb *pixels;
} painter;

static size_t cell_under(const cli_flood_picture *flood, uint32_t x, uint32_t y)
{
    return (size_t)(y / flood->scale) * flood->ground->map.width + x / flood->scale;
}

static bool is_wall(const vf_flood_options *ground, size_t cell)
{
    return ground->walls ? ground->walls[cell] : isinf(ground->costs[cell]);
}

static float highest_cost(const cli_flood_picture *flood)
{
    float highest = VF_MIN_COORDINATE;
    for (size_t i = 0; i < (size_t)flood->ground->map.width * flood->ground->map.height; i++)
        if (isfinite(flood->cells.costs[i])) highest = fmaxf(highest, flood->cells.costs[i]);
    return highest;
}

// The picture is cut into squares of an odd number of cells, and each shows its middle cell's
// arrow.
static float arrow_cover(const painter *paint, uint32_t x, uint32_t y)
{
    const cli_flood_picture *const flood = paint->flood;
    const uint32_t side = ((ARROW_SPACING + flood->scale - 1) / flood->scale | 1) * flood->scale;
    const uint32_t middle_x = x - x % side + side / 2, middle_y = y - y % side + side / 2;
    if (middle_x >= paint->picture.width || middle_y >= paint->picture.height) return 0;
    const vf_point way = flood->cells.directions[cell_under(flood, middle_x, middle_y)];
    if (way.x == 0 && way.y == 0) return 0;

    // Turned and folded so that the arrow points along x, with its one barb above.
    const float half = (float)side / 2, tip = 0.75f * half;
    const float dx = (float)(x % side) + 0.5f - half, dy = (float)(y % side) + 0.5f - half;
    const vf_point at = {dx * way.x + dy * way.y, fabsf(dy * way.x - dx * way.y)};
    const float to_shaft = io_distance_to_stroke(at, (vf_point){-tip, 0}, (vf_point){tip, 0});
    const float to_barb =
        io_distance_to_stroke(at, (vf_point){0.35f * tip, 0.4f * tip}, (vf_point){tip, 0});
    return fminf(fmaxf(1.1f - fminf(to_shaft, to_barb), 0), 1);
}

static io_rgb finish_pixel(const painter *paint, uint32_t x, uint32_t y, io_rgb colour)
{
    const cli_flood_picture *const flood = paint->flood;
    const size_t cell = cell_under(flood, x, y);
    if (is_wall(flood->ground, cell)) return wall_colour;
    if (flood->field == CLI_FLOOD_DIRECTION)
        return io_mix(colour, arrow_colour, 0.85f * arrow_cover(paint, x, y));
    return colour;
}

// Costs are rounded down to a few levels, whose edges show the fronts of the flood.
static void sample_row(const painter *paint, uint32_t y, size_t start)
{
    const vf_flood_fields cells = paint->flood->cells;
    const float level = paint->picture.full_scale / CONTOUR_COUNT;
    for (uint32_t x = 0; x < paint->picture.width; x++) {
        const size_t cell = cell_under(paint->flood, x, y);
        paint->fields.regions[start + x] = cells.regions[cell];
        paint->fields.distances[start + x] = floorf(cells.costs[cell] / level) * level;
    }
}

static bool write_band(const painter *paint, uint32_t first_row, io_png_writer *png)
{
    const uint32_t width = paint->picture.width, rows_left = paint->picture.height - first_row;
    const uint32_t row_count = rows_left < BAND_ROWS ? rows_left : BAND_ROWS;
    for (uint32_t i = first_row == 0; i <= row_count + (row_count < rows_left); i++)
        sample_row(paint, first_row + i - 1, (size_t)i * width);

    const vf_fields all = paint->fields;
    const io_band band = {
        first_row, row_count, {all.regions + width, all.distances + width, all.borders + width}};
    io_paint_band(&paint->picture, &band, paint->pixels);
    for (uint32_t i = 0; i < row_count; i++) {
        io_rgb *const row = paint->pixels + (size_t)i * width;
        for (uint32_t x = 0; x < width; x++) row[x] = finish_pixel(paint, x, first_row + i, row[x]);
        if (!io_png_write_row(png, row)) return false;
    }
    return true;
}

static bool write_bands(cli_call *call, const painter *paint, io_output *output)
{
    io_png_writer png;
    bool ok = io_png_open(&png, output, paint->picture.width, paint->picture.height, &call->error);
    for (uint32_t row = 0; row < paint->picture.height && ok; row += BAND_ROWS)
        ok = write_band(paint, row, &png);
    io_png_close(&png);
    return ok;
}

bool cli_paint_flood(cli_call *call, const cli_flood_picture *picture, io_output *output)
{
    const cli_world *const world = picture->world;
    const vf_map map = picture->ground->map;
    const size_t count = (size_t)map.width * picture->scale * (BAND_ROWS + 2);
    const painter paint = {
        .flood = picture,
        .picture = {map.width * picture->scale, map.height * picture->scale, world->frame.bounds,
                    world->sites.at, world->sites.count,
                    picture->field == CLI_FLOOD_COST ? IO_FIELD_DISTANCE : IO_FIELD_REGIONS,
                    highest_cost(picture)},
        // Border distances of 0 put each line midway between its pixels.
        .fields = {cli_new_array(call, count, sizeof(uint32_t)),
                   cli_new_array(call, count, sizeof(float)),
                   cli_new_array(call, count, sizeof(float))},
        .pixels = cli_new_array(call, count, sizeof(io_rgb)),
    };
    const bool ok = paint.fields.regions && paint.fields.distances && paint.fields.borders &&
                    paint.pixels && write_bands(call, &paint, output);
    free(paint.pixels);
    free(paint.fields.borders);
    free(paint.fields.distances);
    free(paint.fields.regions);
    return ok;
}
