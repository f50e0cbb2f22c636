// The interface of a scene. To add one, define its kind in a file of scenes/ and list it here and
// in viewer.c.
#ifndef PROGRAMS_VIEWER_CORE_SCENE_H
#define PROGRAMS_VIEWER_CORE_SCENE_H

#include "viewer/base/history.h"
#include "viewer/core/document.h"
#include "viewer/core/host.h"

enum {
    SCENE_FILES = 2
};

/// The first member of every scene's own struct.
typedef struct scene {
    scene_host *host;
    camera cam;
    history edits;
    uint64_t revision;                     ///< Changes with every edit, undo and redo.
    unsigned gesture;                      ///< That of the last step to undo.
    struct scene_file *files[SCENE_FILES]; ///< For scene_save. The last ones may be NULL.
    const io_frame *frame; ///< For the axes. NULL if the file's coordinates are the camera's.
    bool is_in_metres;
    bool is_in_3d; ///< It then has no axes and no scale.
} scene;

/// Each function takes the scene's own struct, which starts as all zero but for `host`. Those
/// from `point` on may be NULL. Widgets belong in `controls`, `timeline` and `legend`.
typedef struct scene_kind {
    const char *name, *hint;
    size_t size;
    unsigned documents; ///< A bit for each document_kind that it shows.
    unsigned extras;    ///< And for each that it takes only when it is opened in this scene.
    bool needs_file;    ///< It has no data of its own, and so no tab until it has a file.
    void (*start)(void *self);
    /// Shows a file, or the same one again. A failure keeps what was shown.
    bool (*load)(void *self, const document *file);
    void (*controls)(void *self);
    /// Advances by the host's time step, and fills in its layers, overlay and facts.
    bool (*show)(void *self);
    void (*close)(void *self);
    /// Takes a press, a drag or a click in the view. A drag pans unless its press returned true.
    bool (*point)(void *self, const event *input);
    /// Takes the drags and scrolls that would otherwise pan and zoom.
    void (*navigate)(void *self, const event *input);
    void (*timeline)(void *self); ///< Fills a bar along the bottom.
    void (*legend)(void *self);
    /// Calls host_add_match for what the user's text finds. `pick` gets the id of the one chosen.
    void (*search)(void *self, const char *query);
    void (*pick)(void *self, uint32_t id);
    /// Asks where to save, and then clears `edits.is_unsaved`.
    void (*save)(void *self);
} scene_kind;

extern const scene_kind crowd_scene, sites_scene, routes_scene, density_scene, flow_scene,
    terrain_scene, recording_scene;

static inline void scene_mark_changed(scene *base)
{
    base->revision = host_next_version(base->host);
}

/// Call this before an edit. All those of one click, drag or key are one step to undo.
static inline void scene_begin_edit(scene *base)
{
    if (base->gesture != ui_gesture()) history_push(&base->edits);
    base->gesture = ui_gesture();
    scene_mark_changed(base);
}

/// Whether the scene has changed since the revision `*done`, which is then brought up to date.
static inline bool scene_needs_update(const scene *base, uint64_t *done)
{
    const bool is_due = *done != base->revision;
    *done = base->revision;
    return is_due;
}

#endif
