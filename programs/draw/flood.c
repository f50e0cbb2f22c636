#include "draw/flood.h"

#include "draw/canvas.h"
#include "draw/raster.h"
#include "io/array.h"
#include "io/png.h"

#include <math.h>
#include <stdlib.h>

enum {
    BAND_ROWS = 256,
    ARROW_SPACING = 14, ///< The fewest pixels from one arrow to the next.
    CONTOUR_COUNT = 16,
};

static const draw_rgb wall_colour = {104, 108, 118}, arrow_colour = {34, 32, 52};

typedef struct painter {
    const draw_flood_picture *flood;
    draw_raster picture;
    vf_fields fields; ///< For a band of pixels and a row on each side of it.
    draw_rgb *pixels;
} painter;

static size_t cell_under(const draw_flood_picture *flood, uint32_t x, uint32_t y)
{
    return (size_t)(y / flood->scale) * flood->map->grid.width + x / flood->scale;
}

static float highest_cost(const draw_flood_picture *flood)
{
    float highest = VF_MIN_COORDINATE;
    for (size_t i = 0; i < (size_t)flood->map->grid.width * flood->map->grid.height; i++)
        if (isfinite(flood->cells.costs[i])) highest = fmaxf(highest, flood->cells.costs[i]);
    return highest;
}

// How much of a pixel an arrow covers. The picture is cut into squares of an odd number of cells,
// and each shows the direction of its middle cell.
static float arrow_coverage(const painter *paint, uint32_t x, uint32_t y)
{
    const draw_flood_picture *const flood = paint->flood;
    const uint32_t side = ((ARROW_SPACING + flood->scale - 1) / flood->scale | 1) * flood->scale;
    const uint32_t middle_x = x - x % side + side / 2, middle_y = y - y % side + side / 2;
    if (middle_x >= paint->picture.width || middle_y >= paint->picture.height) return 0;
    const vf_point direction = flood->cells.directions[cell_under(flood, middle_x, middle_y)];
    if (direction.x == 0 && direction.y == 0) return 0;

    // Rotate so that the arrow points along x, and mirror in y so that one barb stands for both.
    const float half = (float)side / 2, tip = 0.75f * half;
    const float dx = (float)(x % side) + 0.5f - half, dy = (float)(y % side) + 0.5f - half;
    const vf_point at = {dx * direction.x + dy * direction.y,
                         fabsf(dy * direction.x - dx * direction.y)};
    const float to_shaft = draw_distance_to_segment(at, (vf_point){-tip, 0}, (vf_point){tip, 0});
    const float to_barb =
        draw_distance_to_segment(at, (vf_point){0.35f * tip, 0.4f * tip}, (vf_point){tip, 0});
    return fminf(fmaxf(1.1f - fminf(to_shaft, to_barb), 0), 1);
}

static draw_rgb finish_pixel(const painter *paint, uint32_t x, uint32_t y, draw_rgb colour)
{
    const draw_flood_picture *const flood = paint->flood;
    const size_t cell = cell_under(flood, x, y);
    if (flood->map->walls[cell]) return wall_colour;
    if (flood->field == DRAW_FLOOD_DIRECTION)
        return draw_mix(colour, arrow_colour, 0.85f * arrow_coverage(paint, x, y));
    return colour;
}

// Costs are rounded down to a few levels, which draws contour bands.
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
    const draw_band band = {
        first_row, row_count, {all.regions + width, all.distances + width, all.borders + width}};
    draw_raster_band(&paint->picture, &band, paint->pixels);
    for (uint32_t i = 0; i < row_count; i++) {
        draw_rgb *const row = paint->pixels + (size_t)i * width;
        for (uint32_t x = 0; x < width; x++) row[x] = finish_pixel(paint, x, first_row + i, row[x]);
        if (!io_png_write_row(png, row)) return false;
    }
    return true;
}

static bool write_bands(const painter *paint, io_output *output, io_error *error)
{
    const io_png_image image = {.width = paint->picture.width, .height = paint->picture.height};
    io_png_writer png;
    bool ok = io_png_open(&png, output, image, error);
    for (uint32_t row = 0; row < paint->picture.height && ok; row += BAND_ROWS)
        ok = write_band(paint, row, &png);
    io_png_close(&png);
    return ok;
}

bool draw_flood(const draw_flood_picture *picture, io_output *output, io_error *error)
{
    const vf_map_options map = picture->map->grid;
    const size_t count = (size_t)map.width * picture->scale * (BAND_ROWS + 2);
    const painter paint = {
        .flood = picture,
        .picture = {map.width * picture->scale, map.height * picture->scale, picture->bounds,
                    picture->sites, picture->site_count,
                    picture->field == DRAW_FLOOD_COST ? DRAW_FIELD_DISTANCE : DRAW_FIELD_REGIONS,
                    highest_cost(picture)},
        // Border distances of 0 put each line midway between its pixels.
        .fields = {io_new_array(error, count, sizeof(uint32_t)),
                   io_new_array(error, count, sizeof(float)),
                   io_new_array(error, count, sizeof(float))},
        .pixels = io_new_array(error, count, sizeof(draw_rgb)),
    };
    const bool ok = paint.fields.regions && paint.fields.distances && paint.fields.borders &&
                    paint.pixels && write_bands(&paint, output, error);
    free(paint.pixels);
    free(paint.fields.borders);
    free(paint.fields.distances);
    free(paint.fields.regions);
    return ok;
}
