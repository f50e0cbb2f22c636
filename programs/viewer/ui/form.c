#include "viewer/ui/form.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

static const double row_height = 22, gap = 4, line_height = 16, rounding = 5, inset = 8;

box form_row(form *panel, double height)
{
    panel->is_row_half_full = false;
    const box row = {panel->left, panel->y, panel->right, panel->y + height};
    panel->y += height + gap;
    return row;
}

static box column_of(box row, int index, int count)
{
    const double pitch = (row.right - row.left + gap) / count;
    return (box){row.left + index * pitch, row.top, row.left + (index + 1) * pitch - gap,
                 row.bottom};
}

static box half_row(form *panel)
{
    const bool is_second = panel->is_row_half_full;
    if (is_second) panel->y -= row_height + gap;
    const box row = form_row(panel, row_height);
    panel->is_row_half_full = !is_second;
    return column_of(row, is_second, 2);
}

static screen_point text_start(box area, double indent)
{
    return (screen_point){area.left + indent, (area.top + area.bottom) / 2};
}

static bool is_pressed(const form *panel, box area)
{
    const event *const input = panel->input;
    return input && input->kind == EVENT_PRESS && box_contains(area, input->at);
}

static bool is_typed(const form *panel, unsigned key)
{
    return panel->input && panel->input->kind == EVENT_KEY && panel->input->key == key;
}

// 1 for the key, -1 for its capital, and otherwise 0.
static int steps_typed(const form *panel, unsigned key)
{
    return is_typed(panel, key) ? 1 : is_typed(panel, (unsigned)toupper((int)key)) ? -1 : 0;
}

static void draw_button_box(const form *panel, box area, bool is_lit)
{
    overlay_box(panel->shapes, area, rounding, is_lit ? COLOUR_GOLD : COLOUR_BUTTON);
    if (box_contains(area, panel->pointer))
        overlay_box(panel->shapes, area, rounding, faded(COLOUR_WHITE, 0.08));
}

static void draw_key(const form *panel, box area, unsigned key, rgba colour)
{
    char name[16];
    snprintf(name, sizeof name,
             key < ' '    ? "Ctrl+%c"
             : key == ' ' ? "Space"
                          : "%c",
             key < ' ' ? (int)key + '@' : toupper((int)key));
    const double indent =
        area.right - area.left - inset - font_width(panel->typeface, TEXT_SMALL, name);
    overlay_text(panel->shapes, text_start(area, indent), TEXT_SMALL, colour, name);
}

void form_heading(form *panel, const char *text)
{
    panel->y += 2 * gap;
    const box row = form_row(panel, line_height);
    if (panel->shapes)
        overlay_text(panel->shapes, text_start(row, 0), TEXT_SMALL, COLOUR_GOLD, text);
}

double wrap_text(overlay *shapes, const font *typeface, box area, text_size size, rgba colour,
                 const char *text)
{
    const double pitch = size == TEXT_SMALL ? line_height : line_height + 3;
    double height = 0;
    while (*text) {
        char line[256];
        const size_t length = font_fit(typeface, size, text, area.right - area.left);
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        if (shapes)
            overlay_text(shapes, (screen_point){area.left, area.top + height + pitch / 2}, size,
                         colour, line);
        text += length + (text[length] == ' ');
        height += pitch;
    }
    return height;
}

void form_hint(form *panel, const char *text)
{
    const box area = {panel->left, panel->y, panel->right, panel->y};
    form_row(panel,
             wrap_text(panel->shapes, panel->typeface, area, TEXT_SMALL, COLOUR_FAINT, text));
}

bool form_button(form *panel, const char *label, unsigned key)
{
    const box area = half_row(panel);
    if (panel->shapes) {
        draw_button_box(panel, area, false);
        overlay_text(panel->shapes, text_start(area, inset), TEXT_BODY, COLOUR_TEXT, label);
        draw_key(panel, area, key, COLOUR_FAINT);
    }
    return is_pressed(panel, area) || is_typed(panel, key);
}

bool form_switch(form *panel, const char *label, unsigned key, bool *is_on)
{
    const box area = half_row(panel);
    if (panel->shapes) {
        const screen_point indicator = text_start(area, 11);
        draw_button_box(panel, area, false);
        overlay_ring(panel->shapes, indicator, 4, *is_on ? 0 : 1,
                     *is_on ? COLOUR_GOLD : COLOUR_FAINT);
        overlay_text(panel->shapes, text_start(area, 21), TEXT_BODY,
                     *is_on ? COLOUR_TEXT : COLOUR_FAINT, label);
        draw_key(panel, area, key, COLOUR_FAINT);
    }
    const bool is_used = is_pressed(panel, area) || is_typed(panel, key);
    *is_on ^= is_used;
    return is_used;
}

static bool tab(form *panel, box area, double indent, const char *word, bool is_chosen)
{
    if (panel->shapes) {
        draw_button_box(panel, area, is_chosen);
        overlay_text(panel->shapes, text_start(area, indent), TEXT_BODY,
                     is_chosen ? COLOUR_BACKGROUND : COLOUR_TEXT, word);
    }
    return is_pressed(panel, area);
}

bool form_choice(form *panel, unsigned key, const char *const *words, int count, int *chosen)
{
    const int before = *chosen, columns = count < 3 ? count : 3;
    *chosen = (before + count + steps_typed(panel, key)) % count;
    box row = {0};
    for (int i = 0; i < count; i++) {
        if (i % columns == 0) {
            row = form_row(panel, row_height);
            if (panel->shapes && i == 0) draw_key(panel, row, key, COLOUR_FAINT);
            row.right -= 3 * inset;
        }
        const box area = column_of(row, i % columns, columns);
        const double slack =
            area.right - area.left - font_width(panel->typeface, TEXT_BODY, words[i]);
        if (tab(panel, area, slack / 2, words[i], i == before)) *chosen = i;
    }
    return *chosen != before;
}

bool form_tabs(form *panel, const char *const *words, int count, int *chosen)
{
    const int before = *chosen;
    box row = {0};
    for (int i = 0; i < count; i++) {
        if (i % 3 == 0) row = form_row(panel, row_height + gap);
        const box area = column_of(row, i % 3, 3);
        const unsigned key = '1' + (unsigned)i;
        if (tab(panel, area, inset, words[i], i == before) || is_typed(panel, key)) *chosen = i;
        if (panel->shapes) draw_key(panel, area, key, i == before ? COLOUR_BUTTON : COLOUR_FAINT);
    }
    return *chosen != before;
}

static void draw_slider(const form *panel, box area, const char *label, double share, float value)
{
    box filled = area;
    filled.right = area.left + fmax(share * (area.right - area.left), 2 * rounding);
    draw_button_box(panel, area, false);
    overlay_box(panel->shapes, filled, rounding, faded(COLOUR_GOLD, 0.22));

    char text[64];
    snprintf(text, sizeof text,
             fabsf(value) >= 100 && fabsf(value) < 1e7f ? "%s   %.0f" : "%s   %.3g", label, value);
    overlay_text(panel->shapes, text_start(area, inset), TEXT_BODY, COLOUR_TEXT, text);
}

bool form_slider(form *panel, const char *label, unsigned key, range limits, float *value)
{
    const box area = form_row(panel, row_height);
    const double span = limits.max - limits.min;
    if (panel->shapes) {
        draw_slider(panel, area, label, fmin((*value - limits.min) / span, 1), *value);
        draw_key(panel, area, key, COLOUR_FAINT);
        return false;
    }

    const event *const input = panel->input;
    const bool is_held = (input->kind == EVENT_PRESS || input->kind == EVENT_DRAG) &&
                         box_contains(area, input->start);
    if (!is_held && steps_typed(panel, key) == 0) return false;

    const double share = (input->at.x - area.left) / (area.right - area.left);
    const double steps = is_held
                             ? share * span / limits.step
                             : (*value - limits.min) / limits.step + (float)steps_typed(panel, key);
    const float before = *value;
    *value = limits.min + (float)fmax(round(steps), 0) * limits.step;
    *value = fminf(*value, limits.max);
    return *value != before;
}
