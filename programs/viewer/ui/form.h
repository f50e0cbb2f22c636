// The panel's controls, in immediate mode. The same calls run once for each event, to handle it,
// and once a frame, to draw. Each returns whether the user just used it.
#ifndef PROGRAMS_VIEWER_UI_FORM_H
#define PROGRAMS_VIEWER_UI_FORM_H

#include "viewer/render/overlay.h"
#include "viewer/ui/event.h"

/// It has either an `input` or a `shapes`.
typedef struct form {
    const event *input;
    overlay *shapes;
    const font *typeface;
    screen_point pointer;
    double left, right, y;
    bool is_row_half_full; ///< Switches and buttons sit two to a row.
} form;

typedef struct range {
    float min, max, step;
} range;

/// Takes a whole row, for the caller to draw in.
box form_row(form *panel, double height);

void form_heading(form *panel, const char *text);

/// Faint text, in as many lines as it takes.
void form_hint(form *panel, const char *text);

bool form_button(form *panel, const char *label, unsigned key);
bool form_switch(form *panel, const char *label, unsigned key, bool *is_on);

/// One of some words. The key takes the next, or with Shift the one before.
bool form_choice(form *panel, unsigned key, const char *const *words, int count, int *chosen);

/// The same, where the keys are the digits from 1.
bool form_tabs(form *panel, const char *const *words, int count, int *chosen);

/// The key adds a step, or with Shift takes one off.
bool form_slider(form *panel, const char *label, unsigned key, range limits, float *value);

/// Draws a text in lines that fit a width, unless `shapes` is NULL, and returns their height.
double wrap_text(overlay *shapes, const font *typeface, box area, text_size size, rgba colour,
                 const char *text);

#endif
