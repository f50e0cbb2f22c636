// Keeps a picture of the ground up with its settings and the view, on other threads. New settings
// are first planned coarsely, as a draft, and then in full.
#ifndef PROGRAMS_VIEWER_TERRAIN_PREVIEW_H
#define PROGRAMS_VIEWER_TERRAIN_PREVIEW_H

#include "viewer/core/task.h"
#include "viewer/terrain/clipmap.h"

#include <limits.h>

/// Settings, whose arrays must outlive the preview, and the file that they were read from.
typedef struct world_source {
    bake_settings settings;
    char path[PATH_MAX];
    uint64_t version; ///< Changes whenever the land does.
} world_source;

typedef struct plan_job {
    task thread;
    vf_context_options setup;
    world_source source;
    uint64_t request;
    clipmap_demand demand;
    ground land;
    clipmap detail;
} plan_job;

typedef struct level_job {
    task thread;
    const ground *land;
    level *place, made;
} level_job;

/// All zero is an empty one.
typedef struct preview {
    ground land;
    clipmap detail;
    bool has_land, is_draft;
    bool is_behind; ///< A thread is yet to bring it up with the settings or the view.
    double draft_seconds, full_seconds; ///< From the last request until each was ready.

    uint64_t version, request, shown_request; ///< A request is a count of the versions so far.
    double request_time;
    plan_job draft, full;
    level_job refining;
} preview;

/// Takes in what is ready, and starts what is needed. It waits only while the host is measuring.
/// Settings that are refused fail once, and leave the last land as it was.
bool preview_update(preview *self, scene_host *host, const world_source *source,
                    clipmap_demand demand);

void preview_free(preview *self);

#endif
