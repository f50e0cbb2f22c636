#include "io/progress.h"
#include "viewer/core/saving.h"
#include "viewer/panel.h"
#include "viewer/ui/window.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static viewer_state viewer;
static scene_host *const host = &viewer.host;
static GLFWwindow *window;
static bool has_input = true; // Since the last frame.
static volatile sig_atomic_t is_interrupted;

// Input

static void follow_pointer(event input)
{
    scene *const shown = viewer_scene(&viewer);
    const scene_kind *const kind = scene_kinds[viewer.current];
    camera_frame(&shown->cam, panel_view(&viewer));
    host->pointer = input.at;
    host->is_pointing = input.is_hovering;
    if (input.kind == EVENT_NONE) return;

    if (input.kind != EVENT_SCROLL && (input.kind != EVENT_DRAG || viewer.grabber == shown)) {
        const bool is_taken =
            input.held != BUTTON_MIDDLE && kind->point && kind->point(shown, &input);
        if (input.kind == EVENT_PRESS) viewer.grabber = is_taken ? shown : NULL;
    } else if (kind->navigate) {
        kind->navigate(shown, &input);
    } else if (input.kind == EVENT_SCROLL) {
        camera_zoom(&shown->cam, input.at, pow(ZOOM_PER_NOTCH, input.scroll));
    } else {
        camera_pan(&shown->cam, input.before, input.at);
    }
}

static void handle_input(const char *dropped)
{
    if (dropped && !viewer_open_file(&viewer, dropped, viewer.current)) host_show_error(host);
    if (glfwWindowShouldClose(window) || is_interrupted) {
        glfwSetWindowShouldClose(window, is_interrupted = false);
        // Closing may ask about unsaved edits, so the window must be visible.
        if (glfwGetWindowAttrib(window, GLFW_ICONIFIED)) glfwRestoreWindow(window);
        viewer_quit(&viewer);
    }
    // ImGui takes a few passes to open a dialog and focus its field, which the next key must find
    // done. A move opens nothing.
    for (int pass = 0; pass < 5; pass++) {
        ui_begin_pass(host->window);
        const event input = ui_pointer();
        follow_pointer(input);
        panel_controls(&viewer);
        panel_readouts(&viewer);
        ui_end_pass();
        viewer_resume(&viewer);
        if (input.has_moved) break;
    }
    has_input = true;
}

static void note_interrupt(int number)
{
    is_interrupted = number;
}

// Starting

static bool open_window(app_call *call)
{
    const app_value *const size = app_given(call, &size_option);
    const double width = size ? size->numbers[0] : 1280, height = size ? size->numbers[1] : 800;
    if (fmax(width, height) > MAX_WINDOW_SIDE)
        return APP_USAGE_ERROR(call, "--size is past the limit of %d a side", MAX_WINDOW_SIDE);

    const char *lack = NULL, *cause = NULL;
    window = window_open((int)width, (int)height, handle_input, &lack);
    if (window) return true;
    glfwGetError(&cause);
    return IO_FAIL(&call->error, "the viewer needs %s (%s); the voroflood command works without",
                   lack, cause ? cause : "no cause was given");
}

// A bad file ends a --frames run. Otherwise the viewer shows the error, and reloads the file when
// it changes.
static bool open_first_scene(app_call *call)
{
    const int wanted = (int)app_number_or(call, &scene_option, NO_SCENE);
    int next = wanted;
    for (size_t i = 0; i < 2 && call->operands[i]; i++) {
        const char *const path = call->operands[i];
        if (!viewer_open_file(&viewer, path, next)) {
            if (host->is_measuring) return false;
            host_show_error(host);
            break;
        }
        next = viewer.current;
        if (wanted != NO_SCENE && wanted != next)
            return APP_USAGE_ERROR(call, "the scene %s cannot show %s, but %s can",
                                   scene_kinds[wanted]->name, path, scene_kinds[next]->name);
    }
    return viewer_scene(&viewer) || viewer_show_scene(&viewer, wanted == NO_SCENE ? 0 : wanted);
}

// Frames

static void advance_clock(void)
{
    static double last;
    const double now = glfwGetTime(),
                 seconds = host->is_paused ? 0 : fmin(now - last, longest_step);
    last = now;
    host->time_step = (float)(viewer.takes_step || host->is_measuring ? steady_step : seconds);
    host->time += host->time_step;
    viewer.takes_step = false;
}

// A failure is shown as a notice.
static bool make_frame(void)
{
    ui_begin_pass(host->window);
    panel_controls(&viewer);
    host->layers = (scene_layers){0};
    host->shapes.items.size = host->shapes.labels.size = host->facts.size = 0;
    host->shapes.clip = panel_view(&viewer);
    host->wants_frame = has_input = false;

    scene *const shown = viewer_scene(&viewer);
    camera_frame(&shown->cam, host->shapes.clip);
    if (host->is_measuring) scene_mark_changed(shown);
    const bool ok = scene_kinds[viewer.current]->show(shown);
    if (!ok) host_show_error(host);
    panel_readouts(&viewer);
    ui_end_pass();
    return ok;
}

static bool draw_frame(void)
{
    advance_clock();
    bool ok = make_frame();
    host_split_time(host, STAGE_SCENE);
    if (!renderer_upload(&host->layers, &host->shapes, &host->call->error)) {
        host->wants_frame |= !host->is_error_notice; // To show the notice.
        host_show_error(host);
        ok = false;
    }
    host_split_time(host, STAGE_UPLOAD);
    renderer_draw(&host->layers, &viewer_scene(&viewer)->cam, host->window);
    host_split_time(host, STAGE_DRAW);
    host->timings.frame_count++;
    return ok;
}

static void name_window(void)
{
    static char shown[256];
    char title[sizeof shown];
    snprintf(title, sizeof title, "%s%.200s%svoroflood",
             scene_is_unsaved(viewer_scene(&viewer)) ? "* " : "", viewer.file.path,
             *viewer.file.path ? " - " : "");
    if (strcmp(title, shown) != 0) glfwSetWindowTitle(window, memcpy(shown, title, sizeof shown));
}

// Wayland tells no more of a minimised window than that it has neither the keyboard nor the
// pointer, and a driver need not hold back its frames.
static void rest_in_background(void)
{
    if (glfwGetWindowAttrib(window, GLFW_FOCUSED) || host->pointer.x >= 0) return;
    const double end = glfwGetTime() + longest_step;
    for (double left = longest_step; left > 0 && !has_input; left = end - glfwGetTime())
        glfwWaitEventsTimeout(left);
}

// Sleeps until there is something to draw, or the window is closed.
static void wait_for_frame(void)
{
    if (!host->is_measuring) rest_in_background();
    for (glfwPollEvents();; glfwWaitEventsTimeout(watch_interval)) {
        // Each save sets a handler of its own. This one is used once, so a second Ctrl+C kills.
        const struct sigaction once = {.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND};
        if (!ui_is_asking()) sigaction(SIGINT, &once, NULL);
        profiler_resume(&host->timings);
        const screen pixels = window_screen(window);
        if (is_interrupted || (pixels.width > 0 && viewer_follow_file(&viewer))) handle_input(NULL);
        if (viewer.has_quit) return;
        if (pixels.width == 0) continue;
        host->window = pixels;
        const bool has_news = atomic_exchange(&host->has_news, false);
        if (has_news || has_input || host->wants_frame || host->is_measuring) return;
    }
}

static bool run_frames(app_call *call)
{
    const size_t frames = (size_t)app_number_or(call, &frames_option, 0);
    const size_t early_frames = (frames + 9) / 10;
    double early_memory = 0;
    for (;;) {
        wait_for_frame();
        if (!draw_frame() && host->is_measuring)
            return IO_FAIL(&call->error, "frame %zu failed", host->timings.frame_count);
        if (host->timings.frame_count == early_frames) early_memory = peak_memory();
        if (host->timings.frame_count == frames || viewer.has_quit) break;
        glfwSwapBuffers(window);
        name_window();
    }
    if (host->timings.frame_count == frames)
        profiler_print(&host->timings, early_frames, early_memory);
    const char *const screenshot = app_text_or(call, &screenshot_option, NULL);
    return !screenshot || renderer_save(host->window, screenshot, &call->error);
}

static bool run_viewer(app_call *call)
{
    if (!open_window(call)) return false;
    host->call = call;
    host->watch = &viewer.watch;
    host->window = window_screen(window);
    host->pointer = (screen_point){-1e9, -1e9};
    host->is_measuring = app_given(call, &frames_option);
    const bool ok = renderer_start(&call->error) && host_open_context(host) &&
                    open_first_scene(call) && run_frames(call);
    glfwHideWindow(window); // Scenes need it until they are closed, and may wait for their threads.
    viewer_close(&viewer);
    ui_close();
    glfwTerminate();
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
