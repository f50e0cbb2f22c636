// Ink on a picture: smooth lines, discs and text. Places are in pixels from the top left corner.
#ifndef PROGRAMS_DRAW_CANVAS_H
#define PROGRAMS_DRAW_CANVAS_H

#include "draw/colour.h"

#include <voroflood/types.h>

#include <math.h>

/// Marks gather in a stencil, where overlaps do not darken, and are then laid on in one colour.
typedef struct draw_canvas {
    uint32_t width, height;
    draw_rgb *pixels;
    uint8_t *stencil; ///< All zero to start with.
} draw_canvas;

typedef struct draw_lettering {
    const char *text; ///< In UTF-8.
    float size;       ///< From the top of the tallest letter to the bottom of the lowest.
    float tracking;   ///< Extra room between letters, as a share of the size.
    float slant;
} draw_lettering;

/// A line with round ends, which is a disc if they are the same.
void draw_mark_line(const draw_canvas *canvas, vf_point from, vf_point to, float width);

float draw_lettering_width(draw_lettering lettering);

/// Marks text around its middle, with strokes that are thickened by `spread` on every side.
void draw_mark_lettering(const draw_canvas *canvas, draw_lettering lettering, vf_point middle,
                         float spread);

/// Lays the marks on, and clears the stencil.
void draw_ink(const draw_canvas *canvas, draw_rgb colour, float opacity);

/// From a point to the segment between two others, which may be the same.
static inline float draw_distance_to_stroke(vf_point point, vf_point from, vf_point to)
{
    const vf_point way = {to.x - from.x, to.y - from.y}, off = {point.x - from.x, point.y - from.y};
    const float along = off.x * way.x + off.y * way.y, square = way.x * way.x + way.y * way.y;
    const float share = along <= 0 ? 0 : along >= square ? 1 : along / square;
    const vf_point gap = {off.x - share * way.x, off.y - share * way.y};
    return sqrtf(gap.x * gap.x + gap.y * gap.y);
}

#endif
