#include "draw/canvas.h"

#include "io/text.h"

#include <math.h>
#include <stb_truetype.h>

/// A TrueType file, which the build copies in.
extern const unsigned char draw_font[];

static float clamped(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static void add_coverage(const draw_canvas *canvas, int x, int y, float coverage)
{
    if (x < 0 || y < 0 || x >= (int)canvas->width || y >= (int)canvas->height) return;
    uint8_t *at = &canvas->mask[(size_t)y * canvas->width + (size_t)x];
    const uint8_t value = (uint8_t)(255 * clamped(coverage, 0, 1));
    if (value > *at) *at = value;
}

void draw_mask_line(const draw_canvas *canvas, vf_point from, vf_point to, float width)
{
    const float reach = width / 2 + 1;
    const int left = (int)(fminf(from.x, to.x) - reach), right = (int)(fmaxf(from.x, to.x) + reach);
    const int top = (int)(fminf(from.y, to.y) - reach), bottom = (int)(fmaxf(from.y, to.y) + reach);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const vf_point centre = {(float)x + 0.5f, (float)y + 0.5f};
            add_coverage(canvas, x, y,
                         width / 2 + 0.5f - draw_distance_to_segment(centre, from, to));
        }
    }
}

// Glyphs are drawn from signed distance fields, which makes thickening and slanting cheap.
static void mask_glyph(const draw_canvas *canvas, const stbtt_fontinfo *font, int code,
                       draw_text style, vf_point pen, float spread)
{
    enum {
        OVERSAMPLING = 2,
        OUTLINE = 200,
        STEPS_PER_PIXEL = 16
    };
    const float scale = OVERSAMPLING * stbtt_ScaleForPixelHeight(font, style.size);
    int width, height, left, top;
    unsigned char *field =
        stbtt_GetCodepointSDF(font, scale, code, OVERSAMPLING * ((int)spread + 3), OUTLINE,
                              (float)STEPS_PER_PIXEL / OVERSAMPLING, &width, &height, &left, &top);
    if (!field) return;

    const int reach = (int)(1.5f * style.size + spread) + 2;
    for (int y = (int)pen.y - reach; y <= (int)pen.y + reach; y++) {
        for (int x = (int)pen.x - reach; x <= (int)pen.x + reach; x++) {
            const float down = (float)y + 0.5f - pen.y,
                        across = (float)x + 0.5f - pen.x + style.slant * down;
            const float u = OVERSAMPLING * across - (float)left - 0.5f,
                        v = OVERSAMPLING * down - (float)top - 0.5f;
            if (u < 0 || v < 0 || u >= (float)(width - 1) || v >= (float)(height - 1)) continue;
            const unsigned char *at = field + (int)v * width + (int)u;
            const float s = u - floorf(u), t = v - floorf(v);
            const float value = (1 - t) * ((1 - s) * (float)at[0] + s * (float)at[1]) +
                                t * ((1 - s) * (float)at[width] + s * (float)at[width + 1]);
            add_coverage(canvas, x, y, (value - OUTLINE) / STEPS_PER_PIXEL + 0.5f + spread);
        }
    }
    stbtt_FreeSDF(field, NULL);
}

// Returns the x at which the text ends. With a NULL canvas it only measures.
static float lay_out_text(const draw_canvas *canvas, draw_text style, vf_point pen, float spread)
{
    stbtt_fontinfo font;
    stbtt_InitFont(&font, draw_font, 0);
    const float scale = stbtt_ScaleForPixelHeight(&font, style.size);
    int last = 0;
    for (const char *text = style.text; *text;) {
        const int code = (int)io_take_code_point(&text);
        if (last)
            pen.x += scale * (float)stbtt_GetCodepointKernAdvance(&font, last, code) +
                     style.tracking * style.size;
        if (canvas) mask_glyph(canvas, &font, code, style, pen, spread);
        int advance;
        stbtt_GetCodepointHMetrics(&font, code, &advance, NULL);
        pen.x += scale * (float)advance;
        last = code;
    }
    return pen.x;
}

float draw_text_width(draw_text text)
{
    return lay_out_text(NULL, text, (vf_point){0, 0}, 0);
}

void draw_mask_text(const draw_canvas *canvas, draw_text text, vf_point middle, float spread)
{
    const vf_point pen = {middle.x - draw_text_width(text) / 2, middle.y + 0.28f * text.size};
    lay_out_text(canvas, text, pen, spread);
}

void draw_fill_mask(const draw_canvas *canvas, draw_rgb colour, float opacity)
{
    for (size_t i = 0; i < (size_t)canvas->width * canvas->height; i++) {
        if (canvas->mask[i] == 0) continue;
        canvas->pixels[i] =
            draw_mix(canvas->pixels[i], colour, opacity * (float)canvas->mask[i] / 255);
        canvas->mask[i] = 0;
    }
}
