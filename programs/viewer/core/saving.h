// Saving what the user has drawn in a scene.
#ifndef PROGRAMS_VIEWER_CORE_SAVING_H
#define PROGRAMS_VIEWER_CORE_SAVING_H

#include "io/output.h"
#include "viewer/core/scene.h"

/// A part of a scene that is saved as one file.
typedef struct scene_file {
    const char *noun; ///< Such as "sites".
    const list *data;
    /// `path` is the file's own, by which the format may be chosen.
    bool (*write)(void *user, const char *path, io_output *output, io_error *error);
    void *user;
    /// Unless it is NULL, this first writes what must lie beside the file.
    bool (*write_beside)(void *user, const char *path, io_error *error);
    bool is_hidden; ///< It is then saved only if it is edited.

    list saved; ///< The data as they were last loaded or saved.
    bool is_on_disk, is_due;
    char path[PATH_MAX];
} scene_file;

/// Notes that the data were just read from `path`, or for NULL that no file has them yet.
void scene_file_loaded(scene_file *file, const char *path);

/// Accepts NULL.
bool scene_file_is_edited(const scene_file *file);

/// Whether the scene has edits that no file has.
bool scene_is_unsaved(const scene *base);

/// Asks for a name for each file that needs saving, and again before it replaces one.
void scene_save(void *state);

#endif
