#include "io/sketch.h"

#include "io/png.h"
#include "io/points.h"

#include <math.h>
#include <stdlib.h>

static const io_rgb paper = {251, 249, 244};
static const float tint = 0.2f;

// The pixels from `first` up to `end` along one axis.
typedef struct pixel_range {
    uint32_t first, end;
} pixel_range;

static io_point in_pixels(const io_sketch *sketch, vf_point point)
{
    const io_svg *const page = &sketch->svg;
    return (io_point){((double)point.x - page->bounds.min_x) * page->scale,
                      ((double)page->bounds.max_y - point.y) * page->scale};
}

// Those whose centres lie from `low` up to `high`.
static pixel_range pixels_between(double low, double high, uint32_t count)
{
    return (pixel_range){(uint32_t)fmin(fmax(ceil(low - 0.5), 0), count),
                         (uint32_t)fmin(fmax(ceil(high - 0.5), 0), count)};
}

static void ink(const io_sketch *sketch, uint32_t x, uint32_t y, double cover)
{
    io_rgb *const pixel = &sketch->pixels[(size_t)y * sketch->width + x];
    if (cover > 0) *pixel = io_mix(*pixel, sketch->pen.colour, (float)fmin(cover, 1));
}

static void paint_stroke(const io_sketch *sketch, io_point from, io_point to)
{
    const double dx = to.x - from.x, dy = to.y - from.y, square = dx * dx + dy * dy;
    const double reach = sketch->pen.width / 2 + 0.5;
    const pixel_range rows =
        pixels_between(fmin(from.y, to.y) - reach, fmax(from.y, to.y) + reach, sketch->height);
    for (uint32_t y = rows.first; y < rows.end; y++) {
        const double down = y + 0.5 - from.y;
        const double one = dy != 0 ? fmin(fmax((down - reach) / dy, 0), 1) * dx : 0;
        const double other = dy != 0 ? fmin(fmax((down + reach) / dy, 0), 1) * dx : dx;
        const pixel_range columns = pixels_between(
            from.x + fmin(one, other) - reach, from.x + fmax(one, other) + reach, sketch->width);
        for (uint32_t x = columns.first; x < columns.end; x++) {
            const double across = x + 0.5 - from.x;
            const double share =
                square > 0 ? fmin(fmax((across * dx + down * dy) / square, 0), 1) : 0;
            ink(sketch, x, y, reach - hypot(across - share * dx, down - share * dy));
        }
    }
}

static void paint_disc(const io_sketch *sketch, io_point centre, double radius)
{
    const double edge = sketch->pen.width / 2 + 0.5, reach = radius + edge;
    const pixel_range rows = pixels_between(centre.y - reach, centre.y + reach, sketch->height);
    const pixel_range columns = pixels_between(centre.x - reach, centre.x + reach, sketch->width);
    for (uint32_t y = rows.first; y < rows.end; y++) {
        for (uint32_t x = columns.first; x < columns.end; x++) {
            const double outside = hypot(x + 0.5 - centre.x, y + 0.5 - centre.y) - radius;
            ink(sketch, x, y, fmax(edge - fabs(outside), outside < 0 ? tint : 0));
        }
    }
}

bool io_sketch_start(io_sketch *sketch, io_output *output, vf_rect bounds, bool is_png,
                     io_error *error)
{
    *sketch = (io_sketch){.pixels = NULL};
    if (!is_png) {
        io_svg_start(&sketch->svg, output, bounds, error);
        return true;
    }

    const double across = (double)bounds.max_x - bounds.min_x,
                 up = (double)bounds.max_y - bounds.min_y;
    sketch->svg = (io_svg){output, error, true, bounds, IO_SVG_SIDE / fmax(across, up)};
    sketch->width = (uint32_t)fmax(round(across * sketch->svg.scale), 1);
    sketch->height = (uint32_t)fmax(round(up * sketch->svg.scale), 1);
    const size_t count = (size_t)sketch->width * sketch->height;
    sketch->pixels = malloc(count * sizeof *sketch->pixels);
    for (size_t i = 0; sketch->pixels && i < count; i++) sketch->pixels[i] = paper;
    return sketch->pixels || IO_FAIL(error, "not enough memory to draw %s", output->name);
}

void io_sketch_take_pen(io_sketch *sketch, io_pen pen)
{
    sketch->pen = pen;
    if (!sketch->pixels) io_svg_take_pen(&sketch->svg, pen);
}

void io_sketch_line(io_sketch *sketch, const vf_point *points, size_t count)
{
    if (!sketch->pixels) io_svg_line(&sketch->svg, points, count);
    for (size_t i = 1; sketch->pixels && i < count; i++)
        paint_stroke(sketch, in_pixels(sketch, points[i - 1]), in_pixels(sketch, points[i]));
}

void io_sketch_box(io_sketch *sketch, vf_rect box)
{
    const vf_point corners[] = {{box.min_x, box.max_y},
                                {box.min_x, box.min_y},
                                {box.max_x, box.min_y},
                                {box.max_x, box.max_y}};
    if (!sketch->pixels) {
        io_svg_polygon(&sketch->svg, corners, 4, sketch->pen.colour);
        return;
    }
    const io_point low = in_pixels(sketch, corners[0]), high = in_pixels(sketch, corners[2]);
    const pixel_range rows = pixels_between(low.y, high.y, sketch->height);
    const pixel_range columns = pixels_between(low.x, high.x, sketch->width);
    for (uint32_t y = rows.first; y < rows.end; y++)
        for (uint32_t x = columns.first; x < columns.end; x++) ink(sketch, x, y, 1);
}

void io_sketch_disc(io_sketch *sketch, vf_point centre, float radius)
{
    if (sketch->pixels)
        paint_disc(sketch, in_pixels(sketch, centre), radius * sketch->svg.scale);
    else
        io_svg_disc(&sketch->svg, centre, radius);
}

void io_sketch_dots(io_sketch *sketch, const vf_point *points, size_t count)
{
    if (!sketch->pixels) io_svg_dots(&sketch->svg, points, count);
    for (size_t i = 0; sketch->pixels && i < count; i++)
        paint_stroke(sketch, in_pixels(sketch, points[i]), in_pixels(sketch, points[i]));
}

bool io_sketch_finish(io_sketch *sketch)
{
    if (!sketch->pixels) return io_svg_finish(&sketch->svg);

    io_png_writer png;
    bool ok =
        io_png_open(&png, sketch->svg.output, sketch->width, sketch->height, sketch->svg.error);
    for (uint32_t y = 0; y < sketch->height && ok; y++)
        ok = io_png_write_row(&png, sketch->pixels + (size_t)y * sketch->width);
    io_png_close(&png);
    free(sketch->pixels);
    return ok;
}
