// One of the things that the viewer shows. To add one, define its kind in a file of scenes/ and
// list it here and in app.c.
#ifndef PROGRAMS_VIEWER_CORE_SCENE_H
#define PROGRAMS_VIEWER_CORE_SCENE_H

#include "viewer/base/history.h"
#include "viewer/core/document.h"
#include "viewer/core/host.h"

/// The first member of every scene's own struct.
typedef struct scene {
    desk *table;
    camera eye;
    history past;
    uint64_t revision; ///< A stamp that is renewed by every edit, undo and redo.
} scene;

/// Each function takes the scene's own struct, which starts as all zero but for `table`.
typedef struct scene_kind {
    const char *name, *hint;
    size_t size;
    unsigned documents; ///< A bit for each document_kind that it shows.
    void (*start)(void *self);
    /// Shows a file, or the same one again. A failure keeps what was shown.
    bool (*load)(void *self, const document *file);
    void (*controls)(void *self, form *panel);
    /// Takes a press, a drag or a click in the view. A drag pans unless its press returned true.
    bool (*point)(void *self, const event *input);
    /// Moves on by the desk's time step, and gives it the layers, the marks and the facts.
    bool (*show)(void *self);
    void (*close)(void *self);
} scene_kind;

extern const scene_kind crowd_scene, sites_scene, routes_scene, density_scene, flow_scene,
    terrain_scene, capture_scene;

static inline void scene_revise(scene *base)
{
    base->revision = desk_stamp(base->table);
}

/// Whether work that was done for the revision `*done` is due again. It then counts as done.
static inline bool scene_is_due(const scene *base, uint64_t *done)
{
    const bool is_due = *done != base->revision;
    *done = base->revision;
    return is_due;
}

#endif
