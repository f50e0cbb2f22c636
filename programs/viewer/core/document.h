// A file of the user's, whose kind is told from its first bytes.
#ifndef PROGRAMS_VIEWER_CORE_DOCUMENT_H
#define PROGRAMS_VIEWER_CORE_DOCUMENT_H

#include "app/world.h"
#include "io/map.h"
#include "viewer/base/list.h"

#include <limits.h>
#include <sys/stat.h>

typedef enum document_kind {
    DOCUMENT_NONE, ///< A scene then shows its own data.
    DOCUMENT_SITES,
    DOCUMENT_MAP,
    DOCUMENT_WORLD,     ///< Its scene reads it from the path.
    DOCUMENT_RECORDING, ///< Or a capture. Its scene reads it from the path too.
} document_kind;

/// The column in which weights are saved, unless --radii names one. It is read wherever it is
/// found.
#define WEIGHT_COLUMN "power_radius"

/// All zero is none.
typedef struct document {
    document_kind kind;
    char path[PATH_MAX];
    app_world world; ///< Only its frame, and its sites with their names, teams and weights.
    io_map map;
    list bytes; ///< Of a text table that is a file.
} document;

/// Free the document even if this fails.
bool document_read(app_call *call, const char *path, document *file);

void document_free(document *file);

/// All zero watches nothing.
typedef struct file_watch {
    char path[PATH_MAX];
    struct stat seen, written; ///< The second is as the viewer itself last saved it.
} file_watch;

/// Call this before reading the file, so that no change is missed.
void watch_start(file_watch *watch, const char *path);

/// Whether the file was written, replaced or removed since then.
bool watch_has_changed(const file_watch *watch);

/// Call this after saving any file.
void watch_note_own_write(file_watch *watch, const char *path);

/// Whether the file is as the viewer has saved it since the watch began.
bool watch_is_own_write(const file_watch *watch);

#endif
