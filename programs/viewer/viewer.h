// The viewer's state: its scenes, which one is shown, and the open file.
#ifndef PROGRAMS_VIEWER_VIEWER_H
#define PROGRAMS_VIEWER_VIEWER_H

#include "viewer/core/scene.h"

enum {
    SCENE_COUNT = 7,
    NO_SCENE = -1
};

extern const scene_kind *const scene_kinds[SCENE_COUNT];

/// What waits for an answer about unsaved edits.
typedef enum viewer_action {
    ACTION_NONE,
    ACTION_SHOW,
    ACTION_OPEN,
    ACTION_QUIT
} viewer_action;

/// Zero-initialise it, and then set the host's call, context and watch.
typedef struct viewer_state {
    scene_host host;
    /// Each is made when it is first shown, and then keeps its edits.
    struct {
        scene *state;
        uint64_t file_version; ///< Of the document that it has.
    } scenes[SCENE_COUNT];
    int current;

    document file; ///< The last file that was read without an error.
    uint64_t file_version;
    int file_scene; ///< The one that it was opened in.
    file_watch watch;

    viewer_action pending;
    char pending_path[PATH_MAX];
    unsigned discarded; ///< A bit for each scene whose edits that action may lose.

    bool takes_step, has_quit;
    bool is_panel_hidden;
    char query[128];      ///< In the search field.
    const scene *grabber; ///< The scene that is handling the current drag, if any.
} viewer_state;

// These four ask before they lose unsaved edits.

/// Switches scene, and gives it the user's file if it is of a kind that it shows.
bool viewer_show_scene(viewer_state *viewer, int index);

/// Shows a file in the `wanted` scene if it can, and watches it even if it is bad.
bool viewer_open_file(viewer_state *viewer, const char *path, int wanted);

/// Opens the watched file again if it has changed, and returns whether it had.
bool viewer_follow_file(viewer_state *viewer);

void viewer_quit(viewer_state *viewer);

/// Goes on with what was asked about, if the edits have been saved or given up.
void viewer_resume(viewer_state *viewer);

void viewer_close(viewer_state *viewer);

static inline scene *viewer_scene(const viewer_state *viewer)
{
    return viewer->scenes[viewer->current].state;
}

#endif
