// Draws lines, discs and boxes in world units, as an SVG or a PNG, with y pointing up.
#ifndef VF_IO_SKETCH_H
#define VF_IO_SKETCH_H

#include "io/svg.h"

typedef struct io_sketch {
    io_svg svg; ///< A PNG uses its output, bounds and scale too.
    io_pen pen;
    io_rgb *pixels; ///< NULL for an SVG.
    uint32_t width, height;
} io_sketch;

/// Starts a picture on blank paper. If this succeeds, the sketch must be finished.
bool io_sketch_start(io_sketch *sketch, io_output *output, vf_rect bounds, bool is_png,
                     io_error *error);

void io_sketch_take_pen(io_sketch *sketch, io_pen pen);

void io_sketch_line(io_sketch *sketch, const vf_point *points, size_t count);

/// A box that is filled with the pen's colour.
void io_sketch_box(io_sketch *sketch, vf_rect box);

/// A circle, tinted inside.
void io_sketch_disc(io_sketch *sketch, vf_point centre, float radius);

/// A dot as wide as the pen for each point.
void io_sketch_dots(io_sketch *sketch, const vf_point *points, size_t count);

/// Ends the picture, and returns whether all of it was written.
bool io_sketch_finish(io_sketch *sketch);

#endif
