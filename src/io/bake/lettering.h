// Ink on a picture: smooth lines, discs and text. Places are in pixels from the top left corner.
#ifndef VF_IO_BAKE_LETTERING_H
#define VF_IO_BAKE_LETTERING_H

#include "io/colour.h"

#include <voroflood/types.h>

/// Marks gather in a stencil, where overlaps do not darken, and are then laid on in one colour.
typedef struct io_canvas {
    uint32_t width, height;
    io_rgb *pixels;
    uint8_t *stencil; ///< All zero to start with.
} io_canvas;

typedef struct io_lettering {
    const char *text; ///< In UTF-8.
    float size;       ///< From the top of the tallest letter to the bottom of the lowest.
    float tracking;   ///< Extra room between letters, as a share of the size.
    float slant;
} io_lettering;

/// A line with round ends, which is a disc if they are the same.
void io_mark_line(const io_canvas *canvas, vf_point from, vf_point to, float width);

float io_lettering_width(io_lettering lettering);

/// Marks text around its middle, with strokes that are thickened by `spread` on every side.
void io_mark_lettering(const io_canvas *canvas, io_lettering lettering, vf_point middle,
                       float spread);

/// Lays the marks on, and clears the stencil.
void io_ink(const io_canvas *canvas, io_rgb colour, float opacity);

#endif
