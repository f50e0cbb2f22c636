#include "viewer/viewer.h"

#include <stdlib.h>
#include <string.h>

const scene_kind *const scene_kinds[SCENE_COUNT] = {&crowd_scene,   &sites_scene, &routes_scene,
                                                    &density_scene, &flow_scene,  &terrain_scene,
                                                    &capture_scene};

// The scene that each kind of document opens in.
static const scene_kind *const default_scenes[] = {[DOCUMENT_SITES] = &sites_scene,
                                                   [DOCUMENT_MAP] = &flow_scene,
                                                   [DOCUMENT_WORLD] = &terrain_scene,
                                                   [DOCUMENT_CAPTURE] = &capture_scene};

static bool shows(int index, const document *file)
{
    return scene_kinds[index]->documents >> file->kind & 1;
}

static void close_scene(viewer_state *viewer, int index)
{
    scene *const state = viewer->scenes[index].state;
    if (!state) return;
    scene_kinds[index]->close(state);
    history_clear(&state->edits);
    free(state);
    viewer->scenes[index].state = NULL;
}

static bool load_scene(viewer_state *viewer, int index, const document *file, uint64_t file_version)
{
    const scene_kind *const kind = scene_kinds[index];
    scene **const state = &viewer->scenes[index].state;
    const bool is_new = !*state;
    if (is_new) {
        *state = new_object(kind->size);
        (*state)->host = &viewer->host;
        kind->start(*state);
    }
    const bool was_unsaved = (*state)->edits.is_unsaved;
    if (!kind->load(*state, file)) {
        if (is_new) close_scene(viewer, index);
        return false;
    }
    (*state)->edits.is_unsaved = was_unsaved; // Loading can be undone, but is no edit.
    scene_mark_changed(*state);
    viewer->scenes[index].file_version = file_version;
    viewer->current = index;
    return true;
}

bool viewer_show_scene(viewer_state *viewer, int index)
{
    if (shows(index, &viewer->file) && viewer->scenes[index].file_version != viewer->file_version)
        return load_scene(viewer, index, &viewer->file, viewer->file_version);
    if (!viewer->scenes[index].state) return load_scene(viewer, index, &(document){0}, 0);
    viewer->current = index;
    return true;
}

static int scene_for(const document *file, int wanted)
{
    if (wanted != NO_SCENE && shows(wanted, file)) return wanted;
    int index = SCENE_COUNT - 1;
    while (index > 0 && scene_kinds[index] != default_scenes[file->kind]) index--;
    return index;
}

bool viewer_open_file(viewer_state *viewer, const char *path, int wanted)
{
    watch_start(&viewer->watch, path);
    const uint64_t version = host_next_version(&viewer->host);
    document file;
    if (!document_read(viewer->host.call, path, &file) ||
        !load_scene(viewer, scene_for(&file, wanted), &file, version)) {
        document_free(&file);
        return false;
    }
    if (strcmp(file.path, viewer->file.path) != 0) viewer_scene(viewer)->cam.is_placed = false;
    if (viewer->host.is_error_notice) host_notify(&viewer->host, "%s", "");
    document_free(&viewer->file);
    viewer->file = file;
    viewer->file_version = version;
    return true;
}

bool viewer_follow_file(viewer_state *viewer)
{
    if ((viewer->is_paused && !viewer->takes_step) || !watch_has_changed(&viewer->watch))
        return false;

    const int shown = viewer->current;
    const bool has_looked_away = viewer->file.kind != DOCUMENT_NONE && !shows(shown, &viewer->file);
    const bool ok = viewer_open_file(viewer, viewer->watch.path, shown);
    if (ok && has_looked_away) viewer->current = shown;

    // If the file has changed again it was read half written, so retry without an error.
    if (!ok && !watch_has_changed(&viewer->watch)) host_show_error(&viewer->host);
    return true;
}

void viewer_close(viewer_state *viewer)
{
    for (int index = 0; index < SCENE_COUNT; index++) close_scene(viewer, index);
    document_free(&viewer->file);
    host_close(&viewer->host);
}
