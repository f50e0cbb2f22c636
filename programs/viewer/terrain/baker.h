// Bakes on another thread, by the same steps as `voroflood bake`.
#ifndef PROGRAMS_VIEWER_TERRAIN_BAKER_H
#define PROGRAMS_VIEWER_TERRAIN_BAKER_H

#include "bake/tiling.h"
#include "viewer/core/task.h"

#include <limits.h>

/// All zero is an idle one.
typedef struct baker {
    task thread;
    vf_context_options setup;
    bake_settings settings;
    bake_tiling tiling;
    char folder[PATH_MAX];
    _Atomic double progress; ///< From 0 to 1.
    atomic_bool is_stopped;  ///< Set it to end the bake early. It can be resumed.
} baker;

/// Fails at once if the preset's engine cannot take the settings, whose arrays must outlive the
/// bake.
bool baker_start(baker *self, scene_host *host, const bake_settings *settings, const char *folder);

#endif
