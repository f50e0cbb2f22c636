// Panels, widgets and text, in immediate mode, from Dear ImGui. Sizes are in points.
//
// The panels are laid out in a pass for each event, and in one more for each frame. A widget
// returns whether the user has just used it. Its label must be unique in its panel. Its key is 0
// for none, and works even while its panel is hidden.
#ifndef PROGRAMS_VIEWER_UI_UI_H
#define PROGRAMS_VIEWER_UI_UI_H

#include "viewer/base/camera.h"
#include "viewer/base/colour.h"

#include <GLFW/glfw3.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Needs the window's OpenGL context to be current.
bool ui_open(GLFWwindow *window);
void ui_close(void);

void ui_begin_pass(screen window);
void ui_end_pass(void);

/// Draws the last pass.
void ui_render(void);

typedef enum ui_layout {
    UI_COLUMN, ///< Widgets go down, with buttons and switches two to a row. It scrolls.
    UI_BAR,    ///< Widgets go along.
    UI_CANVAS  ///< It is only drawn in, right up to its sides.
} ui_layout;

/// A panel with no area is hidden.
void ui_begin_panel(const char *name, box area, ui_layout layout);
void ui_end_panel(void);

/// Starts a new row, or in a bar leaves a gap.
void ui_break(void);

/// Takes a row to draw in.
box ui_reserve(double height);

// Text

void ui_heading(const char *text);

/// In as many lines as it takes.
void ui_text(rgba colour, const char *text);

/// A faint label, and a text beside it.
void ui_row(const char *label, rgba colour, const char *text);

/// Shows a text while the pointer is over the last widget.
void ui_tooltip(const char *text);

// Input

/// A key is the small letter, or with Shift the capital, the digit or the sign that it types, or
/// else GLFW's code. On a layout that is not Latin, letters are where QWERTY has them.
#define KEY_CONTROL(letter) ((letter) + 512)

#define ZOOM_PER_NOTCH 1.25

typedef enum button {
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_MIDDLE ///< Or any other with Ctrl held.
} button;

typedef enum event_kind {
    EVENT_NONE,
    EVENT_PRESS,
    EVENT_DRAG,
    EVENT_CLICK, ///< A release that follows a press with no drag.
    EVENT_SCROLL
} event_kind;

typedef struct event {
    event_kind kind;
    screen_point at, before; ///< Where the pointer is, and where it was at the last press or drag.
    button held;
    bool has_shift, has_moved;
    bool is_hovering; ///< Over the world, and not dragging.
    double scroll;    ///< Notches, away from the user.
} event;

/// What the pointer does to the world in this pass.
event ui_pointer(void);

/// Whether a key was pressed, other than in a text field or a dialog.
bool ui_shortcut(unsigned key);

bool ui_button(const char *label, unsigned key);
bool ui_tab(const char *label, unsigned key, bool is_chosen);
bool ui_switch(const char *label, unsigned key, bool *is_on);

/// One of some words. The key takes the next, or with Shift the one before.
bool ui_choice(unsigned key, const char *const *words, int count, int *chosen);

typedef struct range {
    float min, max, step;
} range;

/// The key adds a step, or with Shift takes one off. Ctrl+click types any value in the range.
bool ui_slider(const char *label, unsigned key, range limits, float *value);

/// Changes with each press and each shortcut, so that a slider's drag can be one step to undo.
unsigned ui_gesture(void);

/// A line of text, which its key starts to edit. Returns whether Enter was pressed in it.
bool ui_field(const char *hint, unsigned key, char *text, size_t size);

/// A label and a line of text. Returns whether the user has changed it, on leaving it.
bool ui_value(const char *label, unsigned key, const char *hint, char *text, size_t size);

/// A bar that is filled from 0 to 1.
void ui_progress(double fraction);

/// A line of a list, which can be clicked. Its text need not be unique, but its index must.
bool ui_list_item(int index, const char *text);

/// A place on a timeline that is picked out.
typedef struct ui_mark {
    int64_t at;
    rgba colour;
} ui_mark;

/// A slider that fills the rest of its row. The left and right arrows step it, by 10 with Shift.
bool ui_timeline(int64_t first, int64_t last, int64_t *at, const ui_mark *marks, size_t count);

// Legends and plots

void ui_swatch(rgba colour, const char *text);

/// A colour scale of two or more colours, with a text under each end.
void ui_ramp(const rgba *colours, int count, const char *low, const char *high);

/// Values over time, from 0 to their largest, under a label and a faint note.
void ui_plot(const char *label, const char *note, rgba colour, const float *values, int count);

// Dialogs. There is one at a time, and Escape cancels it with no reply.

/// May ask another question.
typedef void ui_reply(void *user, const char *answer);

void ui_ask_text(const char *question, const char *suggestion, ui_reply *reply, void *user);

/// `answers` lasts, and ends with NULL. The key of each is its first letter.
void ui_ask_choice(const char *question, const char *const *answers, ui_reply *reply, void *user);

bool ui_is_asking(void);

// Drawing anywhere in the open panel, or else over the world.

typedef enum text_size {
    TEXT_SMALL,
    TEXT_BODY,
    TEXT_TITLE,
    TEXT_SIZE_COUNT
} text_size;

double ui_text_width(text_size size, const char *text);

/// `at` is the middle of the text's left side.
void ui_draw_text(screen_point at, text_size size, rgba colour, const char *text);

void ui_draw_box(box area, double rounding, rgba colour);

#ifdef __cplusplus
}
#endif

#endif
