#include "io/progress.h"
#include "viewer/core/saving.h"
#include "viewer/panel.h"
#include "viewer/viewer.h"
#include "viewer/window.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_WINDOW_SIDE = 8192
};

static const double steady_step = 1.0 / 60, longest_step = 0.1; // In seconds.
static const double watch_interval = 0.05;                      // In seconds.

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
    .min = 1,
    .max = UINT32_MAX,
};

static const app_option screenshot_option = {
    .name = "screenshot",
    .placeholder = "FILE",
    .help = "save the last frame as a PNG",
    .file = APP_WRITES_FILE,
};

static const app_option size_option = {
    .name = "size",
    .placeholder = "WxH",
    .help = "the window's size (default: 1280x800)",
    .parse = app_parse_size,
};

// Events

static void navigate(viewer_state *viewer, const event *input)
{
    scene *const shown = viewer_scene(viewer);
    if (scene_kinds[viewer->current]->navigate)
        scene_kinds[viewer->current]->navigate(shown, input);
    else if (input->kind == EVENT_SCROLL)
        camera_zoom(&shown->cam, input->at, pow(ZOOM_PER_NOTCH, input->scroll));
    else
        camera_pan(&shown->cam, input->before, input->at);
}

static void handle_view_event(viewer_state *viewer, const event *input)
{
    scene *const shown = viewer_scene(viewer);
    const scene_kind *const kind = scene_kinds[viewer->current];
    if (input->kind == EVENT_DRAG && !viewer->is_grabbed) {
        navigate(viewer, input);
        return;
    }
    const bool is_taken = input->held != BUTTON_MIDDLE && kind->point && kind->point(shown, input);
    if (input->kind == EVENT_PRESS) viewer->is_grabbed = is_taken;
}

static void run_panels(viewer_state *viewer, const event *input)
{
    ui_begin_pass(viewer->host.window, input);
    panel_controls(viewer);
    panel_readouts(viewer);
    ui_end_pass();
    viewer_resume(viewer);
}

// ImGui takes a few passes to open a dialog and focus its field, which the next key must find done.
static void settle_panels(viewer_state *viewer)
{
    for (int pass = 0; pass < 4; pass++) run_panels(viewer, NULL);
}

static void handle_event(void *user, const event *input)
{
    viewer_state *const viewer = user;
    const box view = panel_view(viewer);
    camera *const cam = &viewer_scene(viewer)->cam;
    camera_frame(cam, view);
    viewer->host.pointer = input->at;
    const bool is_free = !ui_is_asking();
    viewer->host.is_pointing =
        is_free && input->kind != EVENT_DRAG && box_contains(view, input->at);

    switch (input->kind) {
    case EVENT_QUIT: viewer_quit(viewer); break;
    case EVENT_DROP:
        if (!viewer_open_file(viewer, input->path, viewer->current)) host_show_error(&viewer->host);
        break;
    case EVENT_SCROLL:
        if (viewer->host.is_pointing) navigate(viewer, input);
        break;
    case EVENT_PRESS:
    case EVENT_DRAG:
    case EVENT_CLICK:
        if (is_free && box_contains(view, input->start)) handle_view_event(viewer, input);
        break;
    default: break;
    }
    run_panels(viewer, input);
    if (input->kind != EVENT_MOVE && input->kind != EVENT_DRAG) settle_panels(viewer);
}

// Frames

// Builds the next frame, `seconds` after the last. A failure is shown as a notice.
static bool make_frame(viewer_state *viewer, screen pixels, double seconds)
{
    scene_host *const host = &viewer->host;
    const bool is_steady = viewer->takes_step || host->is_measuring;
    host->time_step = (float)(is_steady                ? steady_step
                              : viewer->host.is_paused ? 0
                                                       : fmin(seconds, longest_step));
    host->time += host->time_step;
    viewer->takes_step = false;
    host->window = pixels;
    ui_begin_pass(pixels, NULL);
    panel_controls(viewer);
    host->layers = (scene_layers){0};
    host->shapes.items.size = host->shapes.labels.size = host->facts.size = 0;
    host->shapes.clip = panel_view(viewer);
    host->wants_frame = false;

    scene *const shown = viewer_scene(viewer);
    camera_frame(&shown->cam, host->shapes.clip);
    if (host->is_measuring) scene_mark_changed(shown);
    const bool ok = scene_kinds[viewer->current]->show(shown);
    if (!ok) host_show_error(host);
    panel_readouts(viewer);
    ui_end_pass();
    return ok;
}

typedef struct session {
    viewer_state viewer;
    window frame;
    renderer *gl;
    double last_frame_time;
} session;

static bool open_window(app_call *call, session *run)
{
    const app_value *const size = app_given(call, &size_option);
    const double width = size ? size->numbers[0] : 1280, height = size ? size->numbers[1] : 800;
    if (fmax(width, height) > MAX_WINDOW_SIDE)
        return APP_USAGE_ERROR(call, "--size is past the limit of %d a side", MAX_WINDOW_SIDE);

    run->frame = (window){.handle_event = handle_event, .user = &run->viewer};
    if (!window_open(&run->frame, (int)width, (int)height, &call->error)) return false;
    scene_host *const host = &run->viewer.host;
    host->window = window_screen(&run->frame);
    host->pointer = run->frame.gesture.at;
    run->gl = renderer_create(&call->error);
    return run->gl;
}

// A bad file ends a --frames run. Otherwise the viewer shows the error, and reloads the file when
// it changes.
static bool open_first_scene(app_call *call, viewer_state *viewer)
{
    const int wanted = (int)app_number_or(call, &scene_option, NO_SCENE);
    int next = wanted;
    for (size_t i = 0; i < 2 && call->operands[i]; i++) {
        const char *const path = call->operands[i];
        if (!viewer_open_file(viewer, path, next)) {
            if (viewer->host.is_measuring) return false;
            host_show_error(&viewer->host);
            break;
        }
        next = viewer->current;
        if (wanted != NO_SCENE && wanted != next)
            return APP_USAGE_ERROR(call, "the scene %s cannot show %s, but %s can",
                                   scene_kinds[wanted]->name, path, scene_kinds[next]->name);
    }
    return viewer_scene(viewer) || viewer_show_scene(viewer, wanted == NO_SCENE ? 0 : wanted);
}

static bool draw_frame(session *run, screen pixels)
{
    scene_host *const host = &run->viewer.host;
    const double now = io_seconds_now();
    bool ok = make_frame(&run->viewer, pixels, now - run->last_frame_time);
    run->last_frame_time = now;
    profiler_split(&host->timings, STAGE_SCENE);

    if (!renderer_upload(run->gl, &host->layers, &host->shapes, &host->call->error)) {
        run->frame.needs_frame = !host->is_error_notice; // To show the notice.
        host_show_error(host);
        ok = false;
    }
    profiler_split(&host->timings, STAGE_UPLOAD);
    renderer_draw(run->gl, &host->layers, &viewer_scene(&run->viewer)->cam, pixels);
    profiler_split(&host->timings, STAGE_DRAW);
    profiler_end_frame(&host->timings);
    return ok;
}

static void name_window(session *run)
{
    const viewer_state *const viewer = &run->viewer;
    char title[WINDOW_TITLE_SIZE];
    snprintf(title, sizeof title, "%s%.200s%svoroflood",
             scene_is_unsaved(viewer_scene(viewer)) ? "* " : "", viewer->file.path,
             *viewer->file.path ? " - " : "");
    window_set_title(&run->frame, title);
}

// Sleeps until there is something to draw, or the window is closed, and returns its pixels.
static screen wait_for_frame(session *run)
{
    viewer_state *const viewer = &run->viewer;
    scene_host *const host = &viewer->host;
    if (!host->is_measuring) window_rest(&run->frame, longest_step);
    run->frame.needs_frame |= host->wants_frame || host->is_measuring;
    for (double timeout = 0;; timeout = *viewer->watch.path ? watch_interval : INFINITY) {
        window_wait(timeout);
        profiler_resume(&host->timings);
        const screen pixels = window_screen(&run->frame);
        if (viewer->has_quit) return host->window;
        if (pixels.width == 0) continue;
        run->frame.needs_frame |= atomic_exchange(&host->has_news, false);
        const bool has_reloaded = viewer_follow_file(viewer);
        if (has_reloaded && ui_is_asking()) settle_panels(viewer);
        if (has_reloaded || run->frame.needs_frame) return pixels;
    }
}

static bool run_frames(app_call *call, session *run)
{
    const scene_host *const host = &run->viewer.host;
    const size_t frames = (size_t)app_number_or(call, &frames_option, 0);
    const size_t early_frames = (frames + 9) / 10;
    double early_memory = 0;
    for (;;) {
        const screen pixels = wait_for_frame(run);
        run->frame.needs_frame = false;
        if (!draw_frame(run, pixels) && host->is_measuring)
            return IO_FAIL(&call->error, "frame %zu failed", host->timings.frame_count);
        if (host->timings.frame_count == early_frames) early_memory = peak_memory();
        if (host->timings.frame_count == frames || run->viewer.has_quit) break;
        window_present(&run->frame);
        name_window(run);
    }
    if (host->timings.frame_count == frames)
        print_report(&host->timings, early_frames, early_memory);
    const char *const screenshot = app_text_or(call, &screenshot_option, NULL);
    return !screenshot || renderer_save(host->window, screenshot, &call->error);
}

static bool run_viewer(app_call *call)
{
    session *const run = new_object(sizeof *run);
    scene_host *const host = &run->viewer.host;
    host->call = call;
    host->watch = &run->viewer.watch;
    host->wake_window = window_wake;
    host->is_measuring = app_given(call, &frames_option);
    const bool ok = open_window(call, run) && host_open_context(host) &&
                    open_first_scene(call, &run->viewer) && run_frames(call, run);
    window_hide(
        &run->frame); // Scenes need it until they are closed, and may wait for their threads.
    viewer_close(&run->viewer);
    renderer_destroy(run->gl);
    window_close(&run->frame);
    free(run);
    return ok;
}

static const app_command viewer_command = {
    .name = "viewer",
    .is_a_program = true,
    .synopsis = "[FILE | MAP SITES | RECORDING RECORDING]",
    .summary = "Show a scene, or a table of sites, a map, a world.json or a game's recording",
    .example = "voroflood-viewer towers.csv --scene routes",
    .max_operands = 2,
    .options = {&scene_option, &frames_option, &screenshot_option, &size_option,
                &agent_count_option, &site_count_option, &app_radii_option, APP_SITES_OPTIONS,
                APP_CONTEXT_OPTIONS, &loader_option},
    .run = run_viewer,
};

int main(int argc, const char **argv)
{
    return (int)app_run(&viewer_command, argc - 1, argv + 1);
}
