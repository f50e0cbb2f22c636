// The font of the panel and the labels, as a glyph atlas.
#ifndef PROGRAMS_VIEWER_RENDER_FONT_H
#define PROGRAMS_VIEWER_RENDER_FONT_H

#include "viewer/base/camera.h"
#include "viewer/base/list.h"

typedef enum text_size {
    TEXT_SMALL,
    TEXT_BODY,
    TEXT_TITLE,
    TEXT_SIZE_COUNT
} text_size;

/// All zero is one that is not baked yet.
typedef struct font {
    double density; ///< Pixels per point.
    int side;
    list atlas; ///< A byte of coverage a pixel.
    list glyphs;
} font;

typedef struct glyph {
    box shape;  ///< In points, from the pen on the baseline.
    box source; ///< In the atlas, from 0 to 1.
    double advance;
} glyph;

/// Builds the atlas for a pixel density, unless it is built already.
void font_bake(font *typeface, double density);

void font_free(font *typeface);

/// Removes the first character of a UTF-8 text. One past Latin, Greek and Cyrillic shows as "?".
glyph font_take_glyph(const font *typeface, text_size size, const char **text);

double font_width(const font *typeface, text_size size, const char *text);

/// How many bytes of a text make a line no wider than `width`. It ends at a space if it can.
size_t font_fit(const font *typeface, text_size size, const char *text, double width);

#endif
