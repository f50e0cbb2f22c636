#include "base/watch.h"

#include <stdio.h>

static struct stat status_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status : (struct stat){0};
}

void watch_start(file_watch *watch, const char *path)
{
    file_watch started = {.seen = status_of(path)};
    snprintf(started.path, sizeof started.path, "%s", path);
    *watch = started;
}

bool watch_has_changed(const file_watch *watch)
{
    const struct stat now = status_of(watch->path), *const seen = &watch->seen;
    return now.st_ino != seen->st_ino || now.st_size != seen->st_size ||
           now.st_mtim.tv_sec != seen->st_mtim.tv_sec ||
           now.st_mtim.tv_nsec != seen->st_mtim.tv_nsec;
}
