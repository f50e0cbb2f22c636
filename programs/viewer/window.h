// The window, and its events.
#ifndef PROGRAMS_VIEWER_WINDOW_H
#define PROGRAMS_VIEWER_WINDOW_H

#include "viewer/render/renderer.h"
#include "viewer/ui/event.h"

enum {
    WINDOW_TITLE_SIZE = 256
};

typedef void event_handler(void *user, const event *input);

typedef struct window {
    struct GLFWwindow *handle;
    char title[WINDOW_TITLE_SIZE];
    event_handler *handle_event;
    void *user;
    event gesture;          ///< The pointer as it was last reported.
    double points_per_unit; ///< Of the system's window coordinates.
    bool is_dragging;
    bool needs_frame; ///< Something happened since it was last drawn.
} window;

/// Opens a window of a size in points, and makes its OpenGL context current. The window must not
/// move, and must be closed even if this fails.
bool window_open(window *frame, int width, int height, io_error *error);

void window_hide(window *frame);
void window_close(window *frame);

/// Ends window_wait, from any thread.
void window_wake(void);

/// Handles events, after waiting for one for at most `seconds`, which may be 0 or INFINITY.
void window_wait(double seconds);

/// Its width is 0 while the window is minimised.
screen window_screen(window *frame);

/// Waits for `seconds` or for input, if the window has neither the keyboard nor the pointer.
/// Wayland tells no more than that of a minimised window, and a driver need not hold back its
/// frames.
void window_rest(const window *frame, double seconds);

void window_set_title(window *frame, const char *title);
void window_present(window *frame);

#endif
