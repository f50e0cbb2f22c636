#include "app.h"
#include "io/clock.h"
#include "report.h"
#include "window.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_WINDOW_SIDE = 8192
};

static const double watch_interval = 0.05; // In seconds.

// In the order of scene_kinds.
static const cli_option scene_option = {
    .name = "scene",
    .placeholder = "crowd|sites|routes|density|flow|terrain",
    .help = "what to show (default: what suits FILE, or the crowd)",
    .parse = cli_parse_choice,
};

static const cli_option frames_option = {
    .name = "frames",
    .placeholder = "N",
    .help = "exit after N frames, and print each stage's median time",
    .parse = cli_parse_whole,
    .least = 1,
    .most = UINT32_MAX,
};

static const cli_option screenshot_option = {
    .name = "screenshot",
    .placeholder = "FILE",
    .help = "save the last frame as a PNG",
};

static const cli_option size_option = {
    .name = "size",
    .placeholder = "WxH",
    .help = "the window's size (default: 1280x800)",
    .parse = cli_parse_size,
};

const cli_option agent_count_option = {
    .name = "agents",
    .placeholder = "N",
    .help = "how many agents move in the crowd and the flow",
    .parse = cli_parse_whole,
    .most = 100000000,
};

const cli_option site_count_option = {
    .name = "sites",
    .placeholder = "N",
    .help = "how many sites a scene makes up",
    .parse = cli_parse_whole,
    .most = 10000000,
};

typedef struct session {
    app viewer;
    window frame;
    painter *brush;
    double last_frame_time;
} session;

static bool open_window(cli_call *call, session *run)
{
    const cli_value *const size = cli_given(call, &size_option);
    const double width = size ? size->numbers[0] : 1280, height = size ? size->numbers[1] : 800;
    if (fmax(width, height) > MOST_WINDOW_SIDE)
        return CLI_MISUSE(call, "--size is past the limit of %d a side", MOST_WINDOW_SIDE);

    run->frame = (window){.handle_event = app_handle_event, .user = &run->viewer};
    if (!window_open(&run->frame, (int)width, (int)height, &call->error)) return false;
    desk *const table = &run->viewer.table;
    table->window = window_screen(&run->frame);
    table->pointer = run->frame.gesture.at;
    font_bake(&table->page.letters, table->window.density);
    run->brush = painter_create(&call->error);
    return run->brush;
}

// A bad file ends a measured run. Otherwise the viewer shows its error, and waits for it to mend.
static bool open_first_scene(cli_call *call, app *viewer)
{
    const char *const path = call->operands[0];
    const int wanted = (int)cli_number_or(call, &scene_option, NO_SCENE);
    if (path && app_open_file(viewer, path, wanted))
        return wanted == NO_SCENE || wanted == viewer->current ||
               CLI_MISUSE(call, "the scene %s cannot show %s, but %s can",
                          scene_kinds[wanted]->name, path, scene_kinds[viewer->current]->name);
    if (path && viewer->table.is_measuring) return false;

    if (path) desk_complain(&viewer->table);
    return app_show_scene(viewer, wanted == NO_SCENE ? 0 : wanted);
}

static bool draw_frame(session *run, screen pixels)
{
    desk *const table = &run->viewer.table;
    const double now = io_seconds_now();
    bool ok = app_make_frame(&run->viewer, pixels, now - run->last_frame_time);
    run->last_frame_time = now;
    stopwatch_split(&table->watch, STAGE_SCENE);

    if (!painter_upload(run->brush, &table->layers, &table->page, &table->call->error)) {
        run->frame.needs_frame = !table->is_bad_news; // To show the notice.
        desk_complain(table);
        ok = false;
    }
    stopwatch_split(&table->watch, STAGE_UPLOAD);
    painter_draw(run->brush, &table->layers, &app_scene(&run->viewer)->eye, pixels);
    stopwatch_split(&table->watch, STAGE_DRAW);
    stopwatch_end_frame(&table->watch);
    return ok;
}

static void name_window(session *run)
{
    const app *const viewer = &run->viewer;
    char title[WINDOW_TITLE_SIZE];
    snprintf(title, sizeof title, "%.200s%svoroflood", viewer->file.path,
             *viewer->file.path ? " - " : "");
    window_set_title(&run->frame, title);
}

// Sleeps until there is something to draw, or the window is closed, and returns its pixels.
static screen wait_for_frame(session *run)
{
    app *const viewer = &run->viewer;
    desk *const table = &viewer->table;
    run->frame.needs_frame |= table->wants_frame || table->is_measuring;
    for (double patience = 0;; patience = *viewer->watch.path ? watch_interval : INFINITY) {
        window_wait(patience);
        stopwatch_resume(&table->watch);
        const screen pixels = window_screen(&run->frame);
        if (viewer->has_quit) return table->window;
        if (pixels.width == 0) continue;
        if (app_follow_file(viewer) || run->frame.needs_frame) return pixels;
    }
}

static bool run_frames(cli_call *call, session *run)
{
    const desk *const table = &run->viewer.table;
    const size_t frames = (size_t)cli_number_or(call, &frames_option, 0);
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
    const char *const screenshot = cli_text_or(call, &screenshot_option, NULL);
    return !screenshot || painter_save(table->window, screenshot, &call->error);
}

static bool run_viewer(cli_call *call)
{
    session *const run = new_object(sizeof *run);
    desk *const table = &run->viewer.table;
    table->call = call;
    table->is_measuring = cli_given(call, &frames_option);
    const bool ok = open_window(call, run) && cli_create_context(call, &table->context) &&
                    open_first_scene(call, &run->viewer) && run_frames(call, run);
    painter_destroy(run->brush);
    window_close(&run->frame);
    app_close(&run->viewer);
    free(run);
    return ok;
}

static const cli_command viewer_command = {
    .name = "viewer",
    .is_a_program = true,
    .synopsis = "[FILE]",
    .summary = "Show a scene, or a table of sites, a map, a world.json or a game's capture",
    .example = "voroflood-viewer towers.csv --scene routes",
    .most_operands = 1,
    .options = {&scene_option, &frames_option, &screenshot_option, &size_option,
                &agent_count_option, &site_count_option, CLI_SITES_OPTIONS, &cli_backend_option,
                &cli_threads_option, &cli_simd_option},
    .run = run_viewer,
};

int main(int argc, const char **argv)
{
    return (int)cli_run(&viewer_command, argc - 1, argv + 1);
}
