// Draws shapes in world units as an SVG picture of some bounds, with y pointing up.
#ifndef VF_IO_SVG_H
#define VF_IO_SVG_H

#include "io/colour.h"
#include "io/output.h"

#include <voroflood/types.h>

/// The picture's longer side, in pixels.
#define IO_SVG_SIDE 1024

/// After a failure the drawing calls do nothing, and io_svg_finish reports it.
typedef struct io_svg {
    io_output *output;
    io_error *error;
    bool ok;
    vf_rect bounds;
    double scale; ///< Pixels a unit.
} io_svg;

typedef struct io_pen {
    io_rgb colour;
    double width; ///< In pixels.
} io_pen;

/// Starts a picture on blank paper.
void io_svg_start(io_svg *svg, io_output *output, vf_rect bounds, io_error *error);

/// Sets the pen for what follows.
void io_svg_take_pen(io_svg *svg, io_pen pen);

void io_svg_line(io_svg *svg, const vf_point *points, size_t count);

void io_svg_polygon(io_svg *svg, const vf_point *corners, size_t count, io_rgb fill);

/// A circle, tinted inside. One that would be too small to see is drawn larger.
void io_svg_disc(io_svg *svg, vf_point centre, float radius);

/// A dot as wide as the pen for each point.
void io_svg_dots(io_svg *svg, const vf_point *points, size_t count);

/// Ends the picture, and returns whether all of it was written.
bool io_svg_finish(io_svg *svg);

#endif
