// A draw list of lines, circles, boxes and text, which is built each frame and drawn in one call.
#ifndef PROGRAMS_VIEWER_RENDER_OVERLAY_H
#define PROGRAMS_VIEWER_RENDER_OVERLAY_H

#include "draw/colour.h"
#include "viewer/render/font.h"

/// A colour and its opacity, as 0xRRGGBBAA.
typedef uint32_t rgba;

#define COLOUR_TEXT 0xe6e9f0ffu
#define COLOUR_FAINT 0x8d95a8ffu
#define COLOUR_WHITE 0xffffffffu
#define COLOUR_BACKGROUND 0x0a0c12ffu
#define COLOUR_PANEL 0x141821ffu
#define COLOUR_BUTTON 0x262c3bffu
#define COLOUR_GOLD 0xffc857ffu
#define COLOUR_SKY 0x5ac8faffu
#define COLOUR_GREEN 0x6ee7a0ffu
#define COLOUR_RED 0xff4060ffu

rgba rgba_of(draw_rgb colour);
rgba faded(rgba colour, double opacity);

typedef enum shape_kind {
    SHAPE_CAPSULE,
    SHAPE_BOX,
    SHAPE_GLYPH
} shape_kind;

/// One instance for shape.vert.
typedef struct overlay_shape {
    float ends[4];   ///< A capsule's two centres, or a box's two corners.
    float detail[4]; ///< A radius and an outline's width, or a glyph's corners in the atlas.
    rgba colour;
    uint32_t kind;
} overlay_shape;

typedef struct overlay {
    list items;
    box clip; ///< Shapes wholly outside are left out.
    font typeface;
} overlay;

void overlay_line(overlay *shapes, screen_point from, screen_point to, double width, rgba colour);
void overlay_disc(overlay *shapes, screen_point centre, double radius, rgba colour);
void overlay_ring(overlay *shapes, screen_point centre, double radius, double width, rgba colour);
void overlay_box(overlay *shapes, box area, double rounding, rgba colour);

/// `at` is the middle of the text's left side.
void overlay_text(overlay *shapes, screen_point at, text_size size, rgba colour, const char *text);

/// Centred text with a dark outline, which is legible on any background.
void overlay_label(overlay *shapes, screen_point centre, text_size size, rgba colour,
                   const char *text);

/// Dark text on a coloured box.
void overlay_tag(overlay *shapes, screen_point centre, rgba colour, const char *text);

/// A disc with a dark rim.
void overlay_marker(overlay *shapes, screen_point centre, double radius, rgba colour);

void overlay_free(overlay *shapes);

#endif
