// Notices when a file changes.
#ifndef VIEWER_BASE_WATCH_H
#define VIEWER_BASE_WATCH_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

/// All zero watches nothing.
typedef struct file_watch {
    char path[PATH_MAX];
    struct stat seen;
} file_watch;

/// Call this before reading the file, so that no change is missed.
void watch_start(file_watch *watch, const char *path);

/// Whether the file was written, replaced or removed since then.
bool watch_has_changed(const file_watch *watch);

#endif
