// Draws anti-aliased lines, discs and text on an image. Positions are in pixels from the top left.
#ifndef PROGRAMS_DRAW_CANVAS_H
#define PROGRAMS_DRAW_CANVAS_H

#include "draw/colour.h"

#include <voroflood/types.h>

#include <math.h>

/// Shapes are first added to a coverage mask, so that overlaps do not darken, and then filled with
/// one colour.
typedef struct draw_canvas {
    uint32_t width, height;
    draw_rgb *pixels;
    uint8_t *mask; ///< All zero to start with.
} draw_canvas;

typedef struct draw_text {
    const char *text; ///< In UTF-8.
    float size;       ///< From the top of the tallest letter to the bottom of the lowest.
    float tracking;   ///< Extra space between letters, as a fraction of the size.
    float slant;
} draw_text;

/// Adds a line with round ends to the mask. It is a disc if the ends are the same.
void draw_mask_line(const draw_canvas *canvas, vf_point from, vf_point to, float width);

float draw_text_width(draw_text text);

/// Adds centred text to the mask, with strokes that are thickened by `spread` on every side.
void draw_mask_text(const draw_canvas *canvas, draw_text text, vf_point middle, float spread);

/// Blends a colour into the image through the mask, and clears the mask.
void draw_fill_mask(const draw_canvas *canvas, draw_rgb colour, float opacity);

/// The distance from a point to a segment, which may have no length.
static inline float draw_distance_to_segment(vf_point point, vf_point from, vf_point to)
{
    const vf_point direction = {to.x - from.x, to.y - from.y},
                   off = {point.x - from.x, point.y - from.y};
    const float along = off.x * direction.x + off.y * direction.y,
                square = direction.x * direction.x + direction.y * direction.y;
    const float fraction = along <= 0 ? 0 : along >= square ? 1 : along / square;
    const vf_point gap = {off.x - fraction * direction.x, off.y - fraction * direction.y};
    return sqrtf(gap.x * gap.x + gap.y * gap.y);
}

#endif
