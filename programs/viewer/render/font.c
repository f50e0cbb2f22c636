#include "viewer/render/font.h"

#include "io/text.h"
#include "viewer/render/embedded.h"

#include <stb_truetype.h>

#include <math.h>
#include <string.h>

enum {
    FIRST_CODE = ' ',
    CODE_COUNT = 0x460 - FIRST_CODE,
    ATLAS_SIDE = 1024, // At one pixel to a point.
};

static const double em_points[TEXT_SIZE_COUNT] = {11.5, 13, 20};

void font_bake(font *typeface, double density)
{
    if (typeface->density == density) return;
    typeface->density = density;
    const int side = typeface->side = (int)ceil(fmax(density, 1)) * ATLAS_SIDE;
    uint8_t *const atlas = list_resize(&typeface->atlas, (size_t)side * (size_t)side);
    stbtt_packedchar *const glyphs =
        LIST_RESIZE(typeface->glyphs, stbtt_packedchar, TEXT_SIZE_COUNT * CODE_COUNT);
    memset(glyphs, 0, typeface->glyphs.size);

    stbtt_pack_range ranges[TEXT_SIZE_COUNT];
    for (size_t size = 0; size < TEXT_SIZE_COUNT; size++)
        ranges[size] =
            (stbtt_pack_range){.font_size = STBTT_POINT_SIZE((float)(em_points[size] * density)),
                               .first_unicode_codepoint_in_range = FIRST_CODE,
                               .num_chars = CODE_COUNT,
                               .chardata_for_range = glyphs + size * CODE_COUNT};

    stbtt_pack_context packer;
    if (!stbtt_PackBegin(&packer, atlas, side, side, 0, 1, NULL)) return;
    stbtt_PackSetOversampling(&packer, 2, 1); // Letters start between pixels, but lines do not.
    stbtt_PackFontRanges(&packer, embedded_font, 0, ranges, TEXT_SIZE_COUNT);
    stbtt_PackEnd(&packer);
}

void font_free(font *typeface)
{
    list_free(&typeface->atlas);
    list_free(&typeface->glyphs);
}

static int take_code(const char **text)
{
    const unsigned code = io_take_code_point(text);
    return code >= FIRST_CODE && code < FIRST_CODE + CODE_COUNT ? (int)code : '?';
}

glyph font_take_glyph(const font *typeface, text_size size, const char **text)
{
    const stbtt_packedchar *const glyphs = typeface->glyphs.items;
    const stbtt_packedchar c = glyphs[(int)size * CODE_COUNT + take_code(text) - FIRST_CODE];
    const double point = typeface->density, side = typeface->side;
    return (glyph){{c.xoff / point, c.yoff / point, c.xoff2 / point, c.yoff2 / point},
                   {c.x0 / side, c.y0 / side, c.x1 / side, c.y1 / side},
                   c.xadvance / point};
}

double font_width(const font *typeface, text_size size, const char *text)
{
    double width = 0;
    while (*text) width += font_take_glyph(typeface, size, &text).advance;
    return width;
}

size_t font_fit(const font *typeface, text_size size, const char *text, double width)
{
    const char *end = text, *last_space = NULL;
    for (const char *next = text; *next; end = next) {
        if (*next == ' ' && next > text) last_space = next;
        width -= font_take_glyph(typeface, size, &next).advance;
        if (width < 0 && end > text) return (size_t)((last_space ? last_space : end) - text);
    }
    return (size_t)(end - text);
}
