// Input events, independent of GLFW.
#ifndef PROGRAMS_VIEWER_UI_EVENT_H
#define PROGRAMS_VIEWER_UI_EVENT_H

#include "viewer/base/camera.h"

/// A key is the small letter, or with Shift the capital, the digit or the sign that it types. On a
/// layout that is not Latin, letters are where QWERTY has them. The others are in ImGui's order.
enum {
    KEY_TAB = 128,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_INSERT,
    KEY_DELETE,
    KEY_BACKSPACE,
    KEY_ENTER = KEY_BACKSPACE + 2,
    KEY_ESCAPE,
};

#define KEY_CONTROL(letter) ((letter) + 256)

#define ZOOM_PER_NOTCH 1.25

typedef enum button {
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_MIDDLE ///< Or any other with Ctrl held.
} button;

typedef enum event_kind {
    EVENT_KEY,  ///< Any but a sign, which comes only as text.
    EVENT_TEXT, ///< `key` is a Unicode character.
    EVENT_MOVE, ///< With no button down.
    EVENT_PRESS,
    EVENT_DRAG,
    EVENT_CLICK, ///< A release that follows a press with no drag.
    EVENT_SCROLL,
    EVENT_DROP,
    EVENT_QUIT, ///< The user wants the window closed.
} event_kind;

typedef struct event {
    event_kind kind;
    screen_point at, before; ///< Where the pointer is, and where it was at the last press or drag.
    screen_point start;      ///< Where the button went down.
    button held;
    bool is_down, has_shift, has_control;
    bool is_first; ///< Of a drag's events.
    unsigned key;
    double scroll; ///< Notches, away from the user.
    const char *path;
} event;

#endif
