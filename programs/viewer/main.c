#include "io/progress.h"
#include "viewer/panel.h"
#include "viewer/viewer.h"
#include "viewer/window.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_WINDOW_SIDE = 8192
};

static const double steady_step = 1.0 / 60, longest_step = 0.1; // In seconds.
static const double zoom_per_notch = 1.25, points_per_notch = 40;
static const double watch_interval = 0.05; // In seconds.

// In the order of scene_kinds.
static const app_option scene_option = {
    .name = "scene",
    .placeholder = "crowd|sites|routes|density|flow|terrain",
    .help = "what to show (default: what suits FILE, or the crowd)",
    .parse = app_parse_choice,
};

static const app_option frames_option = {
    .name = "frames",
    .placeholder = "N",
    .help = "exit after N frames, and print each stage's median time",
    .parse = app_parse_whole,
    .least = 1,
    .most = UINT32_MAX,
};

static const app_option screenshot_option = {
    .name = "screenshot",
    .placeholder = "FILE",
    .help = "save the last frame as a PNG",
};

static const app_option size_option = {
    .name = "size",
    .placeholder = "WxH",
    .help = "the window's size (default: 1280x800)",
    .parse = app_parse_size,
};

// Events

static void work_view(viewer_state *viewer, const event *input)
{
    scene *const shown = viewer_scene(viewer);
    const scene_kind *const kind = scene_kinds[viewer->current];
    if (input->kind == EVENT_DRAG && !viewer->is_grabbed) {
        camera_pan(&shown->eye, input->before, input->at);
        return;
    }
    const bool is_taken = input->held != BUTTON_MIDDLE && kind->point && kind->point(shown, input);
    if (input->kind == EVENT_PRESS) viewer->is_grabbed = is_taken;
}

static void handle_key(viewer_state *viewer, const event *input)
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
    ((viewer_state *)asker)->has_quit = prompt_is_yes(answer);
}

static void quit(viewer_state *viewer)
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

static void handle_event(void *user, const event *input)
{
    viewer_state *const viewer = user;
    const box view = panel_view(viewer);
    camera *const eye = &viewer_scene(viewer)->eye;
    camera_frame(eye, view);
    viewer->table.pointer = input->at;
    viewer->table.is_pointing = input->kind != EVENT_DRAG && box_holds(view, input->at);

    switch (input->kind) {
    case EVENT_MOVE: break;
    case EVENT_KEY: handle_key(viewer, input); break;
    case EVENT_QUIT: quit(viewer); break;
    case EVENT_DROP:
        if (!viewer_open_file(viewer, input->path, viewer->current)) desk_complain(&viewer->table);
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

// Frames

// Builds the next frame, `seconds` after the last. A failure is shown as a notice.
static bool make_frame(viewer_state *viewer, screen pixels, double seconds)
{
    desk *const table = &viewer->table;
    const bool is_steady = viewer->takes_step || table->is_measuring;
    table->time_step = (float)(is_steady           ? steady_step
                               : viewer->is_paused ? 0
                                                   : fmin(seconds, longest_step));
    viewer->takes_step = false;
    table->window = pixels;
    table->layers = (picture){0};
    table->page.marks.size = table->facts.size = 0;
    table->page.clip = panel_view(viewer);
    table->wants_frame = false;
    font_bake(&table->page.letters, pixels.density);

    scene *const shown = viewer_scene(viewer);
    camera_frame(&shown->eye, table->page.clip);
    if (table->is_measuring) scene_revise(shown);
    const bool ok = scene_kinds[viewer->current]->show(shown);
    if (!ok) desk_complain(table);
    panel_draw(viewer);
    return ok;
}

typedef struct session {
    viewer_state viewer;
    window frame;
    painter *brush;
    double last_frame_time;
} session;

static bool open_window(app_call *call, session *run)
{
    const app_value *const size = app_given(call, &size_option);
    const double width = size ? size->numbers[0] : 1280, height = size ? size->numbers[1] : 800;
    if (fmax(width, height) > MOST_WINDOW_SIDE)
        return APP_MISUSE(call, "--size is past the limit of %d a side", MOST_WINDOW_SIDE);

    run->frame = (window){.handle_event = handle_event, .user = &run->viewer};
    if (!window_open(&run->frame, (int)width, (int)height, &call->error)) return false;
    desk *const table = &run->viewer.table;
    table->window = window_screen(&run->frame);
    table->pointer = run->frame.gesture.at;
    font_bake(&table->page.letters, table->window.density);
    run->brush = painter_create(&call->error);
    return run->brush;
}

// A bad file ends a measured run. Otherwise the viewer shows its error, and waits for it to mend.
static bool open_first_scene(app_call *call, viewer_state *viewer)
{
    const char *const path = call->operands[0];
    const int wanted = (int)app_number_or(call, &scene_option, NO_SCENE);
    if (path && viewer_open_file(viewer, path, wanted))
        return wanted == NO_SCENE || wanted == viewer->current ||
               APP_MISUSE(call, "the scene %s cannot show %s, but %s can",
                          scene_kinds[wanted]->name, path, scene_kinds[viewer->current]->name);
    if (path && viewer->table.is_measuring) return false;

    if (path) desk_complain(&viewer->table);
    return viewer_show_scene(viewer, wanted == NO_SCENE ? 0 : wanted);
}

static bool draw_frame(session *run, screen pixels)
{
    desk *const table = &run->viewer.table;
    const double now = io_seconds_now();
    bool ok = make_frame(&run->viewer, pixels, now - run->last_frame_time);
    run->last_frame_time = now;
    stopwatch_split(&table->watch, STAGE_SCENE);

    if (!painter_upload(run->brush, &table->layers, &table->page, &table->call->error)) {
        run->frame.needs_frame = !table->is_bad_news; // To show the notice.
        desk_complain(table);
        ok = false;
    }
    stopwatch_split(&table->watch, STAGE_UPLOAD);
    painter_draw(run->brush, &table->layers, &viewer_scene(&run->viewer)->eye, pixels);
    stopwatch_split(&table->watch, STAGE_DRAW);
    stopwatch_end_frame(&table->watch);
    return ok;
}

static void name_window(session *run)
{
    const viewer_state *const viewer = &run->viewer;
    char title[WINDOW_TITLE_SIZE];
    snprintf(title, sizeof title, "%.200s%svoroflood", viewer->file.path,
             *viewer->file.path ? " - " : "");
    window_set_title(&run->frame, title);
}

// Sleeps until there is something to draw, or the window is closed, and returns its pixels.
static screen wait_for_frame(session *run)
{
    viewer_state *const viewer = &run->viewer;
    desk *const table = &viewer->table;
    run->frame.needs_frame |= table->wants_frame || table->is_measuring;
    for (double patience = 0;; patience = *viewer->watch.path ? watch_interval : INFINITY) {
        window_wait(patience);
        stopwatch_resume(&table->watch);
        const screen pixels = window_screen(&run->frame);
        if (viewer->has_quit) return table->window;
        if (pixels.width == 0) continue;
        if (viewer_follow_file(viewer) || run->frame.needs_frame) return pixels;
    }
}

static bool run_frames(app_call *call, session *run)
{
    const desk *const table = &run->viewer.table;
    const size_t frames = (size_t)app_number_or(call, &frames_option, 0);
    const size_t early_frames = (frames + 9) / 10;
    double early_memory = 0;
    for (;;) {
        const screen pixels = wait_for_frame(run);
        run->frame.needs_frame = false;
        if (!draw_frame(run, pixels) && table->is_measuring)
            return IO_FAIL(&call->error, "frame %zu failed", table->watch.frame_count);
        if (table->watch.frame_count == early_frames) early_memory = peak_memory();
        if (table->watch.frame_count == frames || run->viewer.has_quit) break;
        window_present(&run->frame);
        name_window(run);
    }
    if (table->watch.frame_count == frames) print_report(&table->watch, early_frames, early_memory);
    const char *const screenshot = app_text_or(call, &screenshot_option, NULL);
    return !screenshot || painter_save(table->window, screenshot, &call->error);
}

static bool run_viewer(app_call *call)
{
    session *const run = new_object(sizeof *run);
    desk *const table = &run->viewer.table;
    table->call = call;
    table->is_measuring = app_given(call, &frames_option);
    const bool ok = open_window(call, run) && app_create_context(call, &table->context) &&
                    open_first_scene(call, &run->viewer) && run_frames(call, run);
    painter_destroy(run->brush);
    window_close(&run->frame);
    viewer_close(&run->viewer);
    free(run);
    return ok;
}

static const app_command viewer_command = {
    .name = "viewer",
    .is_a_program = true,
    .synopsis = "[FILE]",
    .summary = "Show a scene, or a table of sites, a map, a world.json or a game's capture",
    .example = "voroflood-viewer towers.csv --scene routes",
    .most_operands = 1,
    .options = {&scene_option, &frames_option, &screenshot_option, &size_option,
                &agent_count_option, &site_count_option, APP_SITES_OPTIONS, APP_CONTEXT_OPTIONS},
    .run = run_viewer,
};

int main(int argc, const char **argv)
{
    return (int)app_run(&viewer_command, argc - 1, argv + 1);
}
