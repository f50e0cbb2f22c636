#include "viewer/viewer.h"

#include "viewer/core/saving.h"

#include <stdlib.h>
#include <string.h>

const scene_kind *const scene_kinds[SCENE_COUNT] = {&crowd_scene,    &sites_scene, &routes_scene,
                                                    &density_scene,  &flow_scene,  &terrain_scene,
                                                    &recording_scene};

// The scene that each kind of document opens in.
static const scene_kind *const default_scenes[] = {[DOCUMENT_SITES] = &sites_scene,
                                                   [DOCUMENT_MAP] = &flow_scene,
                                                   [DOCUMENT_WORLD] = &terrain_scene,
                                                   [DOCUMENT_RECORDING] = &recording_scene};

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

static void on_unsaved_answer(void *user, const char *answer)
{
    viewer_state *const viewer = user;
    if (strcmp(answer, "Save") == 0)
        scene_kinds[viewer->current]->save(viewer_scene(viewer));
    else
        viewer->discarded |= 1u << viewer->current;
}

// If the scene has unsaved edits, this shows it and asks, and viewer_resume tries the action again.
static bool must_ask(viewer_state *viewer, int index, viewer_action action, const document *file)
{
    const scene *const state = viewer->scenes[index].state;
    const char *const path = file->path;
    if (!scene_is_unsaved(state) || viewer->discarded >> index & 1) return false;
    if (file->kind == DOCUMENT_SITES && !scene_file_is_edited(state->files[0])) return false;
    static const char *const answers[] = {"Save", "Discard", NULL};
    char question[PATH_MAX + 96];
    snprintf(question, sizeof question, "The scene %s has unsaved edits, which %s%s would lose.",
             scene_kinds[index]->name, *path ? "loading " : "quitting", path);
    ui_ask_choice(question, answers + !scene_kinds[index]->save, on_unsaved_answer, viewer);
    viewer->current = index;
    viewer->pending = action;
    snprintf(viewer->pending_path, sizeof viewer->pending_path, "%s", path);
    return true;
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
    // Loading can be undone, but is no edit. Of two files, it leaves one as it was.
    (*state)->edits.is_unsaved = was_unsaved && (*state)->files[1];
    scene_mark_changed(*state);
    viewer->scenes[index].file_version = file_version;
    viewer->current = index;
    return true;
}

bool viewer_show_scene(viewer_state *viewer, int index)
{
    viewer->query[0] = '\0';
    if (shows(index, &viewer->file) && viewer->scenes[index].file_version != viewer->file_version)
        return must_ask(viewer, index, ACTION_SHOW, &viewer->file) ||
               load_scene(viewer, index, &viewer->file, viewer->file_version);
    if (!viewer->scenes[index].state) return load_scene(viewer, index, &(document){0}, 0);
    viewer->current = index;
    return true;
}

static int scene_for(const document *file, int wanted)
{
    if (wanted != NO_SCENE &&
        (shows(wanted, file) || scene_kinds[wanted]->extras >> file->kind & 1))
        return wanted;
    int index = SCENE_COUNT - 1;
    while (index > 0 && scene_kinds[index] != default_scenes[file->kind]) index--;
    return index;
}

// The scene that wrote a file has it already, with the steps to undo.
static bool open_file(viewer_state *viewer, const char *path, int wanted, bool is_own_write)
{
    const uint64_t version = host_next_version(&viewer->host);
    const file_watch before = viewer->watch;
    watch_start(&viewer->watch, path);
    document file;
    const bool is_read = document_read(viewer->host.call, path, &file);
    const int index = scene_for(&file, wanted);
    const bool waits = is_read && !is_own_write && must_ask(viewer, index, ACTION_OPEN, &file);
    if (waits && strcmp(before.path, path) != 0) viewer->watch = before;
    if (waits || !is_read || (!is_own_write && !load_scene(viewer, index, &file, version))) {
        document_free(&file);
        return waits;
    }
    if (strcmp(file.path, viewer->file.path) != 0) viewer_scene(viewer)->cam.is_placed = false;
    if (viewer->host.is_error_notice) host_notify(&viewer->host, "%s", "");
    document_free(&viewer->file);
    viewer->file = file;
    viewer->scenes[index].file_version = viewer->file_version = version;
    viewer->file_scene = index;
    // A recording may grow with every frame, and its ids stay as they are.
    if (file.kind != DOCUMENT_RECORDING) viewer->query[0] = '\0';
    return true;
}

bool viewer_open_file(viewer_state *viewer, const char *path, int wanted)
{
    return open_file(viewer, path, wanted, false);
}

bool viewer_follow_file(viewer_state *viewer)
{
    const bool is_own_write = watch_is_own_write(&viewer->watch);
    if (ui_is_asking() || (viewer->host.is_paused && !viewer->takes_step && !is_own_write) ||
        !watch_has_changed(&viewer->watch))
        return false;

    const int shown = viewer->current;
    const bool has_looked_away = viewer->file.kind != DOCUMENT_NONE && !shows(shown, &viewer->file);
    const bool ok =
        open_file(viewer, viewer->watch.path,
                  has_looked_away && !is_own_write ? viewer->file_scene : shown, is_own_write);
    if (has_looked_away && !ui_is_asking()) viewer->current = shown;

    // If the file has changed again it was read half written, so retry without an error.
    if (!ok && !watch_has_changed(&viewer->watch)) host_show_error(&viewer->host);
    return true;
}

void viewer_quit(viewer_state *viewer)
{
    for (int index = 0; index < SCENE_COUNT; index++)
        if (must_ask(viewer, index, ACTION_QUIT, &(document){0})) return;
    viewer->has_quit = true;
}

void viewer_resume(viewer_state *viewer)
{
    if (ui_is_asking()) return;
    const int index = viewer->current;
    const viewer_action action = viewer->pending;
    viewer->pending = ACTION_NONE;
    if (action && (viewer->discarded >> index & 1 || !scene_is_unsaved(viewer_scene(viewer)))) {
        char path[PATH_MAX];
        memcpy(path, viewer->pending_path, sizeof path);
        if (action == ACTION_QUIT)
            viewer_quit(viewer);
        else if (action == ACTION_SHOW && watch_is_own_write(&viewer->watch))
            return; // The edits have just replaced the file that was to be shown.
        else if (!(action == ACTION_OPEN ? viewer_open_file(viewer, path, index)
                                         : viewer_show_scene(viewer, index)))
            host_show_error(&viewer->host);
    }
    if (!viewer->pending) viewer->discarded = 0;
}

void viewer_close(viewer_state *viewer)
{
    for (int index = 0; index < SCENE_COUNT; index++) close_scene(viewer, index);
    document_free(&viewer->file);
    host_close(&viewer->host);
}
