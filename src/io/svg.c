#include "io/svg.h"

#include <math.h>

static const double least_disc_radius = 4; // In pixels.

// Some programs refuse a picture with a path or an attribute of many megabytes.
enum {
    DOTS_A_PATH = 1000
};

#define PRINT(svg, ...)                                                                            \
    ((svg)->ok = (svg)->ok && io_output_print((svg)->output, (svg)->error, __VA_ARGS__))

static double pixel_x(const io_svg *svg, float x)
{
    return ((double)x - svg->bounds.min_x) * svg->scale;
}

static double pixel_y(const io_svg *svg, float y)
{
    return ((double)svg->bounds.max_y - y) * svg->scale;
}

static unsigned hex_of(io_rgb colour)
{
    return (unsigned)(colour.red << 16 | colour.green << 8 | colour.blue);
}

static void print_points(io_svg *svg, const vf_point *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        PRINT(svg, "%s%.2f,%.2f", i > 0 ? " " : "", pixel_x(svg, points[i].x),
              pixel_y(svg, points[i].y));
}

void io_svg_start(io_svg *svg, io_output *output, vf_rect bounds, io_error *error)
{
    const double across = (double)bounds.max_x - bounds.min_x;
    const double up = (double)bounds.max_y - bounds.min_y;
    *svg = (io_svg){output, error, true, bounds, IO_SVG_SIDE / fmax(across, up)};

    const double width = fmax(across * svg->scale, 1), height = fmax(up * svg->scale, 1);
    PRINT(svg,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.2f\" height=\"%.2f\" "
          "viewBox=\"0 0 %.2f %.2f\" fill=\"none\" stroke-linecap=\"round\" "
          "stroke-linejoin=\"round\">\n"
          "<g>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fbf9f4\"/>\n",
          width, height, width, height);
}

void io_svg_take_pen(io_svg *svg, io_pen pen)
{
    PRINT(svg, "</g>\n<g color=\"#%06x\" stroke=\"currentColor\" stroke-width=\"%.2f\">\n",
          hex_of(pen.colour), pen.width);
}

void io_svg_line(io_svg *svg, const vf_point *points, size_t count)
{
    PRINT(svg, "<polyline points=\"");
    print_points(svg, points, count);
    PRINT(svg, "\"/>\n");
}

void io_svg_polygon(io_svg *svg, const vf_point *corners, size_t count, io_rgb fill)
{
    PRINT(svg, "<polygon fill=\"#%06x\" points=\"", hex_of(fill));
    print_points(svg, corners, count);
    PRINT(svg, "\"/>\n");
}

void io_svg_disc(io_svg *svg, vf_point centre, float radius)
{
    PRINT(svg,
          "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\" fill=\"currentColor\" "
          "fill-opacity=\"0.2\"/>\n",
          pixel_x(svg, centre.x), pixel_y(svg, centre.y),
          fmax(radius * svg->scale, least_disc_radius));
}

// A dot is a stroke of no length, which takes a third of the bytes of a circle.
void io_svg_dots(io_svg *svg, const vf_point *points, size_t count)
{
    for (size_t first = 0; first < count; first += DOTS_A_PATH) {
        PRINT(svg, "<path d=\"");
        for (size_t i = first; i < count && i < first + DOTS_A_PATH; i++)
            PRINT(svg, "M%.2f,%.2fh0", pixel_x(svg, points[i].x), pixel_y(svg, points[i].y));
        PRINT(svg, "\"/>\n");
    }
}

bool io_svg_finish(io_svg *svg)
{
    return PRINT(svg, "</g>\n</svg>\n");
}
