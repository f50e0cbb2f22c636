// Input events, independent of GLFW.
#ifndef PROGRAMS_VIEWER_UI_EVENT_H
#define PROGRAMS_VIEWER_UI_EVENT_H

#include "viewer/base/camera.h"

/// Keys are the characters that they type. These are the ASCII codes of the others.
enum {
    KEY_BACKSPACE = '\b',
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 27,
    KEY_DELETE = 127,
};

#define KEY_CONTROL(letter) ((letter)&0x1f)

typedef enum button {
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_MIDDLE ///< Or any other with Ctrl held.
} button;

typedef enum event_kind {
    EVENT_KEY,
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
    bool has_shift;
    bool is_first; ///< Of a drag's events.
    unsigned key;
    double scroll; ///< Notches, away from the user.
    const char *path;
} event;

#endif
