#include "app.h"

#include "panel.h"

#include <math.h>
#include <stdio.h>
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

static const double steady_step = 1.0 / 60, longest_step = 0.1; // In seconds.
static const double zoom_per_notch = 1.25, points_per_notch = 40;

static bool shows(int index, const document *file)
{
    return scene_kinds[index]->documents >> file->kind & 1;
}

static void close_scene(app *viewer, int index)
{
    scene *const state = viewer->scenes[index].state;
    if (!state) return;
    scene_kinds[index]->close(state);
    history_clear(&state->past);
    free(state);
    viewer->scenes[index].state = NULL;
}

static bool load_scene(app *viewer, int index, const document *file, uint64_t file_stamp)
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

bool app_show_scene(app *viewer, int index)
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

bool app_open_file(app *viewer, const char *path, int wanted)
{
    watch_start(&viewer->watch, path);
    const uint64_t stamp = desk_stamp(&viewer->table);
    document file;
    if (!document_read(viewer->table.call, path, &file) ||
        !load_scene(viewer, scene_for(&file, wanted), &file, stamp)) {
        document_free(&file);
        return false;
    }
    if (strcmp(file.path, viewer->file.path) != 0) app_scene(viewer)->eye.is_placed = false;
    if (viewer->table.is_bad_news) desk_notify(&viewer->table, "%s", "");
    document_free(&viewer->file);
    viewer->file = file;
    viewer->file_stamp = stamp;
    return true;
}

bool app_follow_file(app *viewer)
{
    if ((viewer->is_paused && !viewer->takes_step) || !watch_has_changed(&viewer->watch))
        return false;

    const int shown = viewer->current;
    const bool has_looked_away = viewer->file.kind != DOCUMENT_NONE && !shows(shown, &viewer->file);
    const bool ok = app_open_file(viewer, viewer->watch.path, shown);
    if (ok && has_looked_away) viewer->current = shown;

    // A file that has changed once more was caught half written, and is read again.
    if (!ok && !watch_has_changed(&viewer->watch)) desk_complain(&viewer->table);
    return true;
}

static void work_view(app *viewer, const event *input)
{
    scene *const shown = app_scene(viewer);
    const scene_kind *const kind = scene_kinds[viewer->current];
    if (input->kind == EVENT_DRAG && !viewer->is_grabbed) {
        camera_pan(&shown->eye, input->before, input->at);
        return;
    }
    const bool is_taken = input->held != BUTTON_MIDDLE && kind->point && kind->point(shown, input);
    if (input->kind == EVENT_PRESS) viewer->is_grabbed = is_taken;
}

static void handle_key(app *viewer, const event *input)
{
    if (viewer->table.line.reply)
        prompt_type(&viewer->table.line, input->key);
    else if (input->key == KEY_ESCAPE)
        desk_notify(&viewer->table, "%s", "");
    else if (input->key == KEY_TAB)
        viewer->is_panel_hidden = !viewer->is_panel_hidden;
    else
        panel_handle_event(viewer, input);
}

static void take_leave(void *asker, const char *answer)
{
    ((app *)asker)->has_quit = prompt_is_yes(answer);
}

static void quit(app *viewer)
{
    for (int index = 0; index < SCENE_COUNT; index++) {
        const scene *const state = viewer->scenes[index].state;
        if (!state || !state->past.is_unsaved) continue;
        char question[96];
        snprintf(question, sizeof question, "The scene %s has unsaved edits. Quit and lose them?",
                 scene_kinds[index]->name);
        prompt_ask(&viewer->table.line, question, "no", take_leave, viewer);
        return;
    }
    viewer->has_quit = true;
}

void app_handle_event(void *user, const event *input)
{
    app *const viewer = user;
    const box view = panel_view(viewer);
    camera *const eye = &app_scene(viewer)->eye;
    camera_frame(eye, view);
    viewer->table.pointer = input->at;
    viewer->table.is_pointing = input->kind != EVENT_DRAG && box_holds(view, input->at);

    switch (input->kind) {
    case EVENT_MOVE: break;
    case EVENT_KEY: handle_key(viewer, input); break;
    case EVENT_QUIT: quit(viewer); break;
    case EVENT_DROP:
        if (!app_open_file(viewer, input->path, viewer->current)) desk_complain(&viewer->table);
        break;
    case EVENT_SCROLL:
        if (box_holds(view, input->at))
            camera_zoom(eye, input->at, pow(zoom_per_notch, input->scroll));
        else
            viewer->panel_scroll -= points_per_notch * input->scroll;
        break;
    default:
        if (box_holds(view, input->start))
            work_view(viewer, input);
        else
            panel_handle_event(viewer, input);
    }
}

bool app_make_frame(app *viewer, screen window, double seconds)
{
    desk *const table = &viewer->table;
    const bool is_steady = viewer->takes_step || table->is_measuring;
    table->time_step = (float)(is_steady           ? steady_step
                               : viewer->is_paused ? 0
                                                   : fmin(seconds, longest_step));
    viewer->takes_step = false;
    table->window = window;
    table->layers = (picture){0};
    table->page.marks.size = table->facts.size = 0;
    table->page.clip = panel_view(viewer);
    table->wants_frame = false;
    font_bake(&table->page.letters, window.density);

    scene *const shown = app_scene(viewer);
    camera_frame(&shown->eye, table->page.clip);
    if (table->is_measuring) scene_revise(shown);
    const bool ok = scene_kinds[viewer->current]->show(shown);
    if (!ok) desk_complain(table);
    panel_draw(viewer);
    return ok;
}

void app_close(app *viewer)
{
    for (int index = 0; index < SCENE_COUNT; index++) close_scene(viewer, index);
    document_free(&viewer->file);
    desk_close(&viewer->table);
}
