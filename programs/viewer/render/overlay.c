#include "viewer/render/overlay.h"

#include <math.h>

// Past this a circle's rim would waver, since shaders work in floats.
static const double largest_radius = 1e6;

ink ink_of(draw_rgb colour)
{
    return (ink)colour.red << 24 | (ink)colour.green << 16 | (ink)colour.blue << 8 | 0xffu;
}

ink faded(ink colour, double opacity)
{
    return (colour & ~0xffu) | (ink)((colour & 0xffu) * fmin(fmax(opacity, 0), 1));
}

static void add(sketch *page, mark_kind kind, box ends, box detail, ink colour)
{
    LIST_PUSH(page->marks, mark) =
        (mark){{(float)ends.left, (float)ends.top, (float)ends.right, (float)ends.bottom},
               {(float)detail.left, (float)detail.top, (float)detail.right, (float)detail.bottom},
               colour,
               kind};
}

static box grown(box area, double margin)
{
    return (box){area.left - margin, area.top - margin, area.right + margin, area.bottom + margin};
}

// Narrows `shares` of the way from `from` to `to` to those that lie from `low` to `high`.
static void clip_axis(double from, double to, double low, double high, double shares[2])
{
    const double at_low = (low - from) / (to - from), at_high = (high - from) / (to - from);
    shares[0] = fmax(shares[0], fmin(at_low, at_high));
    shares[1] = fmin(shares[1], fmax(at_low, at_high));
}

void sketch_line(sketch *page, spot from, spot to, double width, ink colour)
{
    const box clip = grown(page->clip, width);
    double shares[2] = {0, 1};
    clip_axis(from.x, to.x, clip.left, clip.right, shares);
    clip_axis(from.y, to.y, clip.top, clip.bottom, shares);
    if (shares[0] > shares[1] || isnan(from.x + from.y + to.x + to.y)) return;

    const spot way = {to.x - from.x, to.y - from.y};
    const box ends = {from.x + shares[0] * way.x, from.y + shares[0] * way.y,
                      from.x + shares[1] * way.x, from.y + shares[1] * way.y};
    add(page, MARK_CAPSULE, ends, (box){.left = width / 2}, colour);
}

void sketch_ring(sketch *page, spot centre, double radius, double width, ink colour)
{
    if (radius < largest_radius && box_holds(grown(page->clip, radius + width), centre))
        add(page, MARK_CAPSULE, (box){centre.x, centre.y, centre.x, centre.y},
            (box){.left = radius, .top = width}, colour);
}

void sketch_disc(sketch *page, spot centre, double radius, ink colour)
{
    sketch_ring(page, centre, radius, 0, colour);
}

void sketch_pin(sketch *page, spot centre, double radius, ink colour)
{
    sketch_disc(page, centre, radius + 1.5, faded(INK_NIGHT, 0.8));
    sketch_disc(page, centre, radius, colour);
}

void sketch_box(sketch *page, box area, double rounding, ink colour)
{
    add(page, MARK_BOX, area, (box){.left = rounding}, colour);
}

void sketch_text(sketch *page, spot at, text_size size, ink colour, const char *text)
{
    const font *const letters = &page->letters;
    const double cap_top = font_take_glyph(letters, size, &(const char *){"H"}).shape.top;
    at.y = floor((at.y - cap_top / 2) * letters->density) / letters->density;
    while (*text) {
        const glyph next = font_take_glyph(letters, size, &text);
        const box shape = {at.x + next.shape.left, at.y + next.shape.top, at.x + next.shape.right,
                           at.y + next.shape.bottom};
        add(page, MARK_GLYPH, shape, next.source, colour);
        at.x += next.advance;
    }
}

void sketch_label(sketch *page, spot centre, text_size size, ink colour, const char *text)
{
    const double width = font_width(&page->letters, size, text);
    if (!box_holds(grown(page->clip, width), centre)) return;

    const spot at = {centre.x - width / 2, centre.y};
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sketch_text(page, (spot){at.x + x, at.y + y}, size, faded(INK_NIGHT, 0.45), text);
    sketch_text(page, at, size, colour, text);
}

void sketch_tag(sketch *page, spot centre, ink colour, const char *text)
{
    const double half = font_width(&page->letters, TEXT_BODY, text) / 2;
    if (!box_holds(grown(page->clip, half), centre)) return;
    sketch_box(page, (box){centre.x - half - 6, centre.y - 9, centre.x + half + 6, centre.y + 9}, 5,
               colour);
    sketch_text(page, (spot){centre.x - half, centre.y}, TEXT_BODY, INK_NIGHT, text);
}

void sketch_free(sketch *page)
{
    list_free(&page->marks);
    font_free(&page->letters);
}
