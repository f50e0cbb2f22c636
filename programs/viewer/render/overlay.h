// Lines, circles, boxes and text, which are gathered for a frame and drawn in one call.
#ifndef PROGRAMS_VIEWER_RENDER_OVERLAY_H
#define PROGRAMS_VIEWER_RENDER_OVERLAY_H

#include "draw/colour.h"
#include "viewer/render/font.h"

/// A colour and its opacity, as 0xRRGGBBAA.
typedef uint32_t ink;

#define INK_TEXT 0xe6e9f0ffu
#define INK_FAINT 0x8d95a8ffu
#define INK_WHITE 0xffffffffu
#define INK_NIGHT 0x0a0c12ffu
#define INK_PANEL 0x141821ffu
#define INK_RAISED 0x262c3bffu
#define INK_GOLD 0xffc857ffu
#define INK_SKY 0x5ac8faffu
#define INK_GREEN 0x6ee7a0ffu
#define INK_RED 0xff4060ffu

ink ink_of(draw_rgb colour);
ink faded(ink colour, double opacity);

typedef enum mark_kind {
    MARK_CAPSULE,
    MARK_BOX,
    MARK_GLYPH
} mark_kind;

/// What mark.vert reads.
typedef struct mark {
    float ends[4];   ///< A capsule's two centres, or a box's two corners.
    float detail[4]; ///< A radius and an outline's width, or a glyph's corners in the atlas.
    ink colour;
    uint32_t kind;
} mark;

typedef struct sketch {
    list marks;
    box clip; ///< Marks wholly outside are left out.
    font letters;
} sketch;

void sketch_line(sketch *page, spot from, spot to, double width, ink colour);
void sketch_disc(sketch *page, spot centre, double radius, ink colour);
void sketch_ring(sketch *page, spot centre, double radius, double width, ink colour);
void sketch_box(sketch *page, box area, double rounding, ink colour);

/// `at` is the middle of the text's left side.
void sketch_text(sketch *page, spot at, text_size size, ink colour, const char *text);

/// Centred text with a dark rim, which reads on any ground.
void sketch_label(sketch *page, spot centre, text_size size, ink colour, const char *text);

/// Dark text on a plate of a colour.
void sketch_tag(sketch *page, spot centre, ink colour, const char *text);

/// A disc with a dark rim.
void sketch_pin(sketch *page, spot centre, double radius, ink colour);

void sketch_free(sketch *page);

#endif
