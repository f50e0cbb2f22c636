// A private X server with the real viewer on it, which the tests drive as a user would.
#ifndef TESTS_VIEWER_DESKTOP_H
#define TESTS_VIEWER_DESKTOP_H

#include "cli/program.h"

/// The viewer's window is in the desktop's top left corner.
enum {
    DESKTOP_WIDTH = 900,
    DESKTOP_HEIGHT = 700
};

/// A group's set-up and tear-down, which also move into a scratch folder.
int desktop_open(void **state);
int desktop_close(void **state);

/// Starts the viewer, and waits for its first frame. It prints to "facts" and "complaints".
void viewer_start(int width, int height, const char *arguments);

/// A test's tear-down, which fails unless the viewer quits with status 0.
int viewer_stop(void **state);
#define THEN_QUIT(test) cmocka_unit_test_teardown(test, viewer_stop)

/// Waits for the viewer to quit, and returns its status.
int viewer_wait(void);

/// Whether a window that is too small for panels shows a dialog.
bool viewer_is_asking(void);

/// Runs xdotool with these commands, and then moves the pointer off the window.
__attribute__((format(printf, 1, 2))) void user_does(const char *format, ...);

/// Runs xdotool, with the window's id in place of %lu.
void user_does_to_window(const char *format);

void user_points_at(int x, int y);
void user_drops(const char *file);
void user_closes_window(void);

/// As Ctrl+C does at a terminal.
void user_interrupts(void);

/// Takes the keyboard from the viewer, as minimising it would.
void desktop_take_focus(void);

/// Takes effect when the viewer next starts.
void desktop_set_dpi(int dpi);

/// The desktop's pixels as 0xRRGGBB, row by row. They last until the next call.
const uint32_t *screenshot(void);

/// Whether the viewer prints these words when it is asked for its facts.
__attribute__((format(printf, 1, 2))) bool facts_say(const char *format, ...);

bool file_says(const char *path, const char *words);

/// The processor time that the viewer has used.
double viewer_seconds(void);

/// Sleeps for a moment, and fails the test once it has waited far too long for `what`.
void wait_or_fail(int *tries, const char *what);

/// The viewer works in its own time, so a check is tried until it holds.
#define assert_soon(condition)                                                                     \
    for (int tries = 0; !(condition);) wait_or_fail(&tries, #condition)

#endif
