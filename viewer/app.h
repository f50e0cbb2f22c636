// The viewer between its window and its scenes: which one is shown, and where each event goes.
#ifndef VIEWER_APP_H
#define VIEWER_APP_H

#include "base/watch.h"
#include "scene.h"

enum {
    SCENE_COUNT = 7,
    NO_SCENE = -1
};

extern const scene_kind *const scene_kinds[SCENE_COUNT];

/// Start with all zero but for the desk's call and context.
typedef struct app {
    desk table;
    /// Each is made when it is first shown, and then keeps its edits.
    struct {
        scene *state;
        uint64_t file_stamp; ///< Of the document that it has.
    } scenes[SCENE_COUNT];
    int current;

    document file; ///< The last that was good.
    uint64_t file_stamp;
    file_watch watch;

    bool is_paused, takes_step, has_quit;
    bool is_panel_hidden;
    double panel_scroll, panel_height;
    bool is_grabbed; ///< The scene has the drag that is under way.
} app;

/// Switches scene, and gives it the user's file if it is of a kind that it shows.
bool app_show_scene(app *viewer, int index);

/// Shows a file in the `wanted` scene if it can, and watches it even if it is bad.
bool app_open_file(app *viewer, const char *path, int wanted);

/// Opens the watched file again if it has changed, and returns whether it had.
bool app_follow_file(app *viewer);

/// An event_handler.
void app_handle_event(void *user, const event *input);

/// Leaves the desk with the next frame, `seconds` after the last. A failure is shown as a notice.
bool app_make_frame(app *viewer, screen window, double seconds);

void app_close(app *viewer);

static inline scene *app_scene(const app *viewer)
{
    return viewer->scenes[viewer->current].state;
}

#endif
