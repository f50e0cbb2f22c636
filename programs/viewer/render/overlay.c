#include "viewer/render/overlay.h"

#include <math.h>

// Larger circles are skipped, since the shaders' floats cannot draw them smoothly.
static const double largest_radius = 1e6;

rgba rgba_of(draw_rgb colour)
{
    return (rgba)colour.red << 24 | (rgba)colour.green << 16 | (rgba)colour.blue << 8 | 0xffu;
}

static void add(overlay *shapes, box ends, double radius, double outline, rgba colour)
{
    LIST_PUSH(shapes->items, overlay_shape) =
        (overlay_shape){{(float)ends.left, (float)ends.top, (float)ends.right, (float)ends.bottom},
                        (float)radius,
                        (float)outline,
                        colour};
}

static box grown(box area, double margin)
{
    return (box){area.left - margin, area.top - margin, area.right + margin, area.bottom + margin};
}

// Liang-Barsky clipping on one axis: narrows the range `fractions` along the segment to the part
// from `low` to `high`.
static void clip_axis(double from, double to, double low, double high, double fractions[2])
{
    const double at_low = (low - from) / (to - from), at_high = (high - from) / (to - from);
    fractions[0] = fmax(fractions[0], fmin(at_low, at_high));
    fractions[1] = fmin(fractions[1], fmax(at_low, at_high));
}

void overlay_line(overlay *shapes, screen_point from, screen_point to, double width, rgba colour)
{
    const box clip = grown(shapes->clip, width);
    double fractions[2] = {0, 1};
    clip_axis(from.x, to.x, clip.left, clip.right, fractions);
    clip_axis(from.y, to.y, clip.top, clip.bottom, fractions);
    if (fractions[0] > fractions[1] || isnan(from.x + from.y + to.x + to.y)) return;

    const screen_point way = {to.x - from.x, to.y - from.y};
    const box ends = {from.x + fractions[0] * way.x, from.y + fractions[0] * way.y,
                      from.x + fractions[1] * way.x, from.y + fractions[1] * way.y};
    add(shapes, ends, width / 2, 0, colour);
}

void overlay_ring(overlay *shapes, screen_point centre, double radius, double width, rgba colour)
{
    if (radius < largest_radius && box_contains(grown(shapes->clip, radius + width), centre))
        add(shapes, (box){centre.x, centre.y, centre.x, centre.y}, radius, width, colour);
}

void overlay_disc(overlay *shapes, screen_point centre, double radius, rgba colour)
{
    overlay_ring(shapes, centre, radius, 0, colour);
}

void overlay_marker(overlay *shapes, screen_point centre, double radius, rgba colour)
{
    overlay_disc(shapes, centre, radius + 1.5, faded(COLOUR_BACKGROUND, 0.8));
    overlay_disc(shapes, centre, radius, colour);
}

void overlay_label(overlay *shapes, screen_point centre, text_size size, rgba colour,
                   const char *text)
{
    const double width = ui_text_width(size, text);
    const box area = {centre.x - width / 2 - 4, centre.y - 9, centre.x + width / 2 + 4,
                      centre.y + 9};
    if (!box_contains(shapes->clip, (screen_point){area.left, area.top}) ||
        !box_contains(shapes->clip, (screen_point){area.right, area.bottom}))
        return;
    const box *const others = shapes->labels.items;
    for (size_t i = 0; i < LIST_COUNT(shapes->labels, box); i++)
        if (area.left < others[i].right && others[i].left < area.right &&
            area.top < others[i].bottom && others[i].top < area.bottom)
            return;
    LIST_PUSH(shapes->labels, box) = area;

    const screen_point at = {centre.x - width / 2, centre.y};
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            ui_draw_text((screen_point){at.x + x, at.y + y}, size, faded(COLOUR_BACKGROUND, 0.45),
                         text);
    ui_draw_text(at, size, colour, text);
}

void overlay_tag(overlay *shapes, screen_point centre, rgba colour, const char *text)
{
    const double half = ui_text_width(TEXT_BODY, text) / 2;
    if (!box_contains(grown(shapes->clip, half), centre)) return;
    ui_draw_box((box){centre.x - half - 6, centre.y - 9, centre.x + half + 6, centre.y + 9}, 5,
                colour);
    ui_draw_text((screen_point){centre.x - half, centre.y}, TEXT_BODY, COLOUR_BACKGROUND, text);
}
