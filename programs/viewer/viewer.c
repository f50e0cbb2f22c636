#include "viewer/viewer.h"

#include <stdlib.h>
#include <string.h>

const scene_kind *const scene_kinds[SCENE_COUNT] = {&crowd_scene,   &sites_scene, &routes_scene,
                                                    &density_scene, &flow_scene,  &terrain_scene,
                                                    &capture_scene};

// The scene that each kind of document opens in.
static const scene_kind *const homes[] = {[DOCUMENT_SITES] = &sites_scene,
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
    history_clear(&state->past);
    free(state);
    viewer->scenes[index].state = NULL;
}

static bool load_scene(viewer_state *viewer, int index, const document *file, uint64_t file_stamp)
{
    const scene_kind *const kind = scene_kinds[index];
    scene **const state = &viewer->scenes[index].state;
    const bool is_new = !*state;
    if (is_new) {
        *state = new_object(kind->size);
        (*state)->table = &viewer->table;
        kind->start(*state);
    }
    const bool was_unsaved = (*state)->past.is_unsaved;
    if (!kind->load(*state, file)) {
        if (is_new) close_scene(viewer, index);
        return false;
    }
    (*state)->past.is_unsaved = was_unsaved; // Loading can be undone, but is no edit.
    scene_revise(*state);
    viewer->scenes[index].file_stamp = file_stamp;
    viewer->current = index;
    return true;
}

bool viewer_show_scene(viewer_state *viewer, int index)
{
    if (shows(index, &viewer->file) && viewer->scenes[index].file_stamp != viewer->file_stamp)
        return load_scene(viewer, index, &viewer->file, viewer->file_stamp);
    if (!viewer->scenes[index].state) return load_scene(viewer, index, &(document){0}, 0);
    viewer->current = index;
    return true;
}

static int scene_for(const document *file, int wanted)
{
    if (wanted != NO_SCENE && shows(wanted, file)) return wanted;
    int index = SCENE_COUNT - 1;
    while (index > 0 && scene_kinds[index] != homes[file->kind]) index--;
    return index;
}

bool viewer_open_file(viewer_state *viewer, const char *path, int wanted)
{
    watch_start(&viewer->watch, path);
    const uint64_t stamp = desk_stamp(&viewer->table);
    document file;
    if (!document_read(viewer->table.call, path, &file) ||
        !load_scene(viewer, scene_for(&file, wanted), &file, stamp)) {
        document_free(&file);
        return false;
    }
    if (strcmp(file.path, viewer->file.path) != 0) viewer_scene(viewer)->eye.is_placed = false;
    if (viewer->table.is_bad_news) desk_notify(&viewer->table, "%s", "");
    document_free(&viewer->file);
    viewer->file = file;
    viewer->file_stamp = stamp;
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

    // A file that has changed once more was caught half written, and is read again.
    if (!ok && !watch_has_changed(&viewer->watch)) desk_complain(&viewer->table);
    return true;
}

void viewer_close(viewer_state *viewer)
{
    for (int index = 0; index < SCENE_COUNT; index++) close_scene(viewer, index);
    document_free(&viewer->file);
    desk_close(&viewer->table);
}
