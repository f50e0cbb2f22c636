#include "draw/figure.h"

#include "io/png.h"
#include "io/properties.h"

#include <math.h>
#include <stdlib.h>

static const draw_rgb background = {251, 249, 244};
static const float disc_opacity = 0.2f;
static const double min_svg_radius = 4; // In pixels.

// Some programs refuse an SVG with a path or an attribute of many megabytes.
enum {
    DOTS_PER_PATH = 1000
};

static io_point in_pixels(const draw_figure *figure, vf_point point)
{
    return (io_point){((double)point.x - figure->bounds.min_x) * figure->scale,
                      ((double)figure->bounds.max_y - point.y) * figure->scale};
}

// SVG

#define PRINT(figure, ...)                                                                         \
    ((figure)->ok = (figure)->ok && io_output_print((figure)->output, (figure)->error, __VA_ARGS__))

static unsigned hex_of(draw_rgb colour)
{
    return (unsigned)(colour.red << 16 | colour.green << 8 | colour.blue);
}

static void print_points(draw_figure *figure, const vf_point *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const io_point at = in_pixels(figure, points[i]);
        PRINT(figure, "%s%.2f,%.2f", i > 0 ? " " : "", at.x, at.y);
    }
}

static void print_polygon(draw_figure *figure, const vf_point *corners, size_t count, draw_rgb fill)
{
    PRINT(figure, "<polygon fill=\"#%06x\" points=\"", hex_of(fill));
    print_points(figure, corners, count);
    PRINT(figure, "\"/>\n");
}

// PNG

// The pixels from `first` up to `end` along one axis.
typedef struct pixel_range {
    uint32_t first, end;
} pixel_range;

// The pixels whose centres lie from `low` up to `high`.
static pixel_range pixels_between(double low, double high, uint32_t count)
{
    return (pixel_range){(uint32_t)fmin(fmax(ceil(low - 0.5), 0), count),
                         (uint32_t)fmin(fmax(ceil(high - 0.5), 0), count)};
}

static void blend(const draw_figure *figure, uint32_t x, uint32_t y, double coverage)
{
    draw_rgb *const pixel = &figure->pixels[(size_t)y * figure->width + x];
    if (coverage > 0) *pixel = draw_mix(*pixel, figure->pen.colour, (float)fmin(coverage, 1));
}

static void paint_stroke(const draw_figure *figure, io_point from, io_point to)
{
    const double dx = to.x - from.x, dy = to.y - from.y, square = dx * dx + dy * dy;
    const double reach = figure->pen.width / 2 + 0.5;
    const pixel_range rows =
        pixels_between(fmin(from.y, to.y) - reach, fmax(from.y, to.y) + reach, figure->height);
    for (uint32_t y = rows.first; y < rows.end; y++) {
        const double down = y + 0.5 - from.y;
        const double one = dy != 0 ? fmin(fmax((down - reach) / dy, 0), 1) * dx : 0;
        const double other = dy != 0 ? fmin(fmax((down + reach) / dy, 0), 1) * dx : dx;
        const pixel_range columns = pixels_between(
            from.x + fmin(one, other) - reach, from.x + fmax(one, other) + reach, figure->width);
        for (uint32_t x = columns.first; x < columns.end; x++) {
            const double across = x + 0.5 - from.x;
            const double fraction =
                square > 0 ? fmin(fmax((across * dx + down * dy) / square, 0), 1) : 0;
            blend(figure, x, y, reach - hypot(across - fraction * dx, down - fraction * dy));
        }
    }
}

static void paint_disc(const draw_figure *figure, io_point centre, double radius)
{
    const double edge = figure->pen.width / 2 + 0.5, reach = radius + edge;
    const pixel_range rows = pixels_between(centre.y - reach, centre.y + reach, figure->height);
    const pixel_range columns = pixels_between(centre.x - reach, centre.x + reach, figure->width);
    for (uint32_t y = rows.first; y < rows.end; y++) {
        for (uint32_t x = columns.first; x < columns.end; x++) {
            const double outside = hypot(x + 0.5 - centre.x, y + 0.5 - centre.y) - radius;
            blend(figure, x, y, fmax(edge - fabs(outside), outside < 0 ? disc_opacity : 0));
        }
    }
}

// Both formats

bool draw_figure_start(draw_figure *figure, io_output *output, vf_rect bounds, bool is_png,
                       io_error *error)
{
    const io_point size = {(double)bounds.max_x - bounds.min_x,
                           (double)bounds.max_y - bounds.min_y};
    *figure =
        (draw_figure){output, error, .ok = true, bounds, DRAW_FIGURE_SIDE / fmax(size.x, size.y)};
    const double width = fmax(size.x * figure->scale, 1), height = fmax(size.y * figure->scale, 1);
    if (!is_png)
        return PRINT(figure,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.2f\" height=\"%.2f\" "
                     "viewBox=\"0 0 %.2f %.2f\" fill=\"none\" stroke-linecap=\"round\" "
                     "stroke-linejoin=\"round\">\n"
                     "<g>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n",
                     width, height, width, height, hex_of(background));

    figure->width = (uint32_t)round(width);
    figure->height = (uint32_t)round(height);
    const size_t count = (size_t)figure->width * figure->height;
    figure->pixels = malloc(count * sizeof *figure->pixels);
    for (size_t i = 0; figure->pixels && i < count; i++) figure->pixels[i] = background;
    return figure->pixels || IO_FAIL(error, "not enough memory to draw %s", output->name);
}

void draw_figure_set_pen(draw_figure *figure, draw_pen pen)
{
    figure->pen = pen;
    if (!figure->pixels)
        PRINT(figure, "</g>\n<g color=\"#%06x\" stroke=\"currentColor\" stroke-width=\"%.2f\">\n",
              hex_of(pen.colour), pen.width);
}

void draw_figure_line(draw_figure *figure, const vf_point *points, size_t count)
{
    if (figure->pixels) {
        for (size_t i = 1; i < count; i++)
            paint_stroke(figure, in_pixels(figure, points[i - 1]), in_pixels(figure, points[i]));
    } else {
        PRINT(figure, "<polyline points=\"");
        print_points(figure, points, count);
        PRINT(figure, "\"/>\n");
    }
}

void draw_figure_box(draw_figure *figure, vf_rect box)
{
    const vf_point corners[] = {{box.min_x, box.max_y},
                                {box.min_x, box.min_y},
                                {box.max_x, box.min_y},
                                {box.max_x, box.max_y}};
    if (!figure->pixels) {
        print_polygon(figure, corners, 4, figure->pen.colour);
        return;
    }
    const io_point low = in_pixels(figure, corners[0]), high = in_pixels(figure, corners[2]);
    const pixel_range rows = pixels_between(low.y, high.y, figure->height);
    const pixel_range columns = pixels_between(low.x, high.x, figure->width);
    for (uint32_t y = rows.first; y < rows.end; y++)
        for (uint32_t x = columns.first; x < columns.end; x++) blend(figure, x, y, 1);
}

void draw_figure_disc(draw_figure *figure, vf_point centre, float radius)
{
    const io_point at = in_pixels(figure, centre);
    if (figure->pixels)
        paint_disc(figure, at, radius * figure->scale);
    else
        PRINT(figure,
              "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\" fill=\"currentColor\" "
              "fill-opacity=\"%g\"/>\n",
              at.x, at.y, fmax(radius * figure->scale, min_svg_radius), disc_opacity);
}

// In an SVG a dot is a stroke of no length, which takes a third of the bytes of a circle.
void draw_figure_dots(draw_figure *figure, const vf_point *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const io_point at = in_pixels(figure, points[i]);
        const bool starts_path = i % DOTS_PER_PATH == 0;
        const bool ends_path = (i + 1) % DOTS_PER_PATH == 0 || i + 1 == count;
        if (figure->pixels)
            paint_stroke(figure, at, at);
        else
            PRINT(figure, "%sM%.2f,%.2fh0%s", starts_path ? "<path d=\"" : "", at.x, at.y,
                  ends_path ? "\"/>\n" : "");
    }
}

bool draw_figure_finish(draw_figure *figure)
{
    if (!figure->pixels) return PRINT(figure, "</g>\n</svg>\n");
    const io_png_image image = {.width = figure->width, .height = figure->height};
    const bool ok = io_write_png(figure->output, image, figure->pixels, figure->error);
    free(figure->pixels);
    return ok;
}

// XML has no way to write control characters, U+FFFE or U+FFFF.
static void print_text(draw_figure *figure, const char *text)
{
    while (*text) {
        const char *const start = text;
        const unsigned code = io_take_code_point(&text);
        if (code == '&' || code == '<' || code == '>')
            PRINT(figure, "&%s;", code == '&' ? "amp" : code == '<' ? "lt" : "gt");
        else if (code < ' ' || code == 0xFFFE || code == 0xFFFF)
            PRINT(figure, " ");
        else
            PRINT(figure, "%.*s", (int)(text - start), start);
    }
}

static void print_value(draw_figure *figure, const json_t *value)
{
    char *const text = io_property_text(value);
    figure->ok = figure->ok && (text || IO_FAIL(figure->error, "not enough memory for a title"));
    if (text) print_text(figure, text);
    free(text);
}

// The name, and then a line for each other property.
static void print_title(draw_figure *figure, json_t *properties)
{
    const json_t *const name = io_find_property(properties, "name");
    PRINT(figure, "<title>");
    print_value(figure, name);
    bool is_first = !name;
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        if (json_object_iter_value(at) == name) continue;
        if (!is_first) PRINT(figure, "\n");
        is_first = false;
        print_text(figure, json_object_iter_key(at));
        PRINT(figure, ": ");
        print_value(figure, json_object_iter_value(at));
    }
    PRINT(figure, "</title>");
}

static void print_paths(draw_figure *figure, const io_feature *feature, const io_frame *frame,
                        bool are_rings)
{
    for (size_t i = 0; i < feature->path_count; i++) {
        const io_path path = feature->geometry->paths[feature->first_path + i];
        PRINT(figure, "M");
        for (size_t k = 0; k < path.count; k++) {
            const io_point vertex = feature->geometry->vertices[path.first + k];
            const io_point at = in_pixels(figure, io_round_point(vertex, frame));
            PRINT(figure, "%s%.2f,%.2f", k > 0 ? " " : "", at.x, at.y);
        }
        if (are_rings) PRINT(figure, "Z");
    }
}

static void print_outline(draw_figure *figure, const io_feature *feature, const io_frame *frame,
                          const draw_rgb *fill)
{
    const char *const element = feature->geometry ? "path" : fill ? "polygon" : "polyline";
    PRINT(figure, "<%s ", element);
    if (fill) PRINT(figure, "fill=\"#%06x\" ", hex_of(*fill));
    PRINT(figure, "%s=\"", feature->geometry ? "d" : "points");
    if (feature->geometry)
        print_paths(figure, feature, frame, fill);
    else
        print_points(figure, feature->points, feature->point_count);

    if (json_object_size(feature->properties) == 0) {
        PRINT(figure, "\"/>\n");
        return;
    }
    PRINT(figure, "\">");
    print_title(figure, feature->properties);
    PRINT(figure, "</%s>\n", element);
}

static void draw_shape(draw_figure *figure, io_shape shape, const io_feature *feature,
                       const io_frame *frame, draw_rgb fill)
{
    switch (shape) {
    case IO_DISC: draw_figure_disc(figure, feature->points[0], feature->radius); break;
    case IO_LINE: print_outline(figure, feature, frame, NULL); break;
    case IO_POLYGON: print_outline(figure, feature, frame, &fill); break;
    case IO_POINT: break; // Points are the sites, which every picture has.
    }
}

bool draw_features_as_svg(io_output *output, const io_features *features, const io_frame *frame,
                          const vf_point *sites, size_t site_count, io_error *error)
{
    static const draw_rgb dark = {38, 42, 60}, red = {214, 58, 74};

    // Lines and dots get thinner as the sites get denser.
    const double spacing = DRAW_FIGURE_SIDE / sqrt((double)site_count + 1);
    const draw_pen line_pen = {dark, fmin(spacing / 40, 1.5)};
    const draw_pen dot_pen = {dark, fmin(1 + spacing / 10, 8)};
    const draw_pen disc_pen = {red, 2.5};

    draw_figure figure;
    if (!draw_figure_start(&figure, output, frame->bounds, false, error)) return false;
    draw_figure_set_pen(&figure, features->schema->shape == IO_DISC ? disc_pen : line_pen);
    for (size_t i = 0; i < features->count && figure.ok; i++) {
        const io_feature feature = features->feature_at(features->source, i);
        if (io_has_shape(features->schema, &feature))
            draw_shape(&figure, features->schema->shape, &feature, frame,
                       draw_distinct_colour((uint32_t)i));
        io_progress_count(&output->progress, i, features->count);
    }
    draw_figure_set_pen(&figure, dot_pen);
    draw_figure_dots(&figure, sites, site_count);
    return draw_figure_finish(&figure);
}
