#include "viewer/panel.h"

#include "viewer/axes.h"

#include <stdio.h>
#include <string.h>

// In points. A window smaller than the least has room only for the world.
static const double controls_width = 244, inspector_width = 244, bar_height = 35;
static const double ruler_width = 56, ruler_height = 21;
static const double least_width = 720, least_height = 300;

typedef struct layout {
    box top, controls, y_ruler, view, x_ruler, inspector, timeline, status;
} layout;

static layout lay_out(const viewer_state *viewer)
{
    const screen window = viewer->host.window;
    const double right = window.width / window.density, bottom = window.height / window.density;
    const box status = {0, bottom - bar_height, right, bottom};
    if (viewer->is_panel_hidden || right < least_width || bottom < least_height)
        return (layout){.view = {0, 0, right, bottom},
                        .status = viewer->host.notice.message[0] ? status : (box){0}};

    const double floor = status.top - (scene_kinds[viewer->current]->timeline ? bar_height : 0);
    const bool has_rulers = !viewer_scene(viewer)->is_in_3d;
    const box view = {controls_width + has_rulers * ruler_width, bar_height,
                      right - inspector_width, floor - has_rulers * ruler_height};
    return (layout){.top = {0, 0, right, bar_height},
                    .controls = {0, bar_height, controls_width, floor},
                    .y_ruler = {controls_width, bar_height, view.left, view.bottom},
                    .view = view,
                    .x_ruler = {controls_width, view.bottom, view.right, floor},
                    .inspector = {right - inspector_width, bar_height, right, floor},
                    .timeline = {0, floor, right, status.top},
                    .status = status};
}

box panel_view(const viewer_state *viewer)
{
    return lay_out(viewer).view;
}

static void print_facts(const scene_host *host)
{
    const fact *const rows = host->facts.items;
    for (size_t i = 0; i < LIST_COUNT(host->facts, fact); i++)
        printf("%s%s%s\n", rows[i].label, rows[i].label[0] ? ": " : "", rows[i].text);
    putchar('\n');
    fflush(stdout);
}

static void scene_tabs(viewer_state *viewer)
{
    for (int index = 0; index < SCENE_COUNT; index++) {
        if (scene_kinds[index]->needs_file && !viewer->scenes[index].state) continue;
        if (ui_tab(scene_kinds[index]->name, '1' + (unsigned)index, index == viewer->current)) {
            memset(viewer->host.timings.stages, 0, sizeof viewer->host.timings.stages);
            if (!viewer_show_scene(viewer, index)) host_show_error(&viewer->host);
        }
    }
}

static void view_controls(viewer_state *viewer)
{
    scene *const shown = viewer_scene(viewer);
    ui_break();
    viewer->host.is_paused ^= ui_tab("Pause", ' ', viewer->host.is_paused);
    if (ui_button("Step", '.')) viewer->host.is_paused = viewer->takes_step = true;
    if (ui_button("Fit", 'f')) shown->cam.is_placed = false;
    ui_break();
    if (scene_kinds[viewer->current]->save && ui_button("Save", KEY_CONTROL('s')))
        scene_kinds[viewer->current]->save(shown);
    if (!shown->edits.edited[0]) return;
    if (ui_button("Undo", KEY_CONTROL('z')) && history_undo(&shown->edits))
        scene_mark_changed(shown);
    if (ui_button("Redo", KEY_CONTROL('y')) && history_redo(&shown->edits))
        scene_mark_changed(shown);
}

static void plot_times(const scene_host *host)
{
    ui_heading("TIMES");
    profiler_plot(&host->timings);
    const vf_backend_info info = vf_context_backend(host->context);
    char text[256];
    snprintf(text, sizeof text, "%s, %u threads", info.name, info.threads);
    ui_text(COLOUR_FAINT, text);
}

void panel_controls(viewer_state *viewer)
{
    viewer->is_panel_hidden ^= ui_shortcut(GLFW_KEY_TAB);
    if (ui_shortcut(GLFW_KEY_ESCAPE)) host_notify(&viewer->host, "%s", "");
    if (ui_shortcut('i')) print_facts(&viewer->host);
    ui_begin_panel("top", lay_out(viewer).top, UI_BAR);
    scene_tabs(viewer);
    view_controls(viewer);
    ui_end_panel();

    const scene_kind *const kind = scene_kinds[viewer->current];
    ui_begin_panel(kind->name, lay_out(viewer).controls, UI_COLUMN);
    kind->controls(viewer_scene(viewer));
    ui_end_panel();
    ui_begin_panel("timeline", lay_out(viewer).timeline, UI_BAR);
    if (kind->timeline) kind->timeline(viewer_scene(viewer));
    ui_end_panel();
}

static void search(viewer_state *viewer)
{
    const scene_kind *const kind = scene_kinds[viewer->current];
    list *const found = &viewer->host.matches;
    char before[sizeof viewer->query];
    memcpy(before, viewer->query, sizeof before);
    const bool is_entered =
        ui_field("Find a name or an id", KEY_CONTROL('f'), viewer->query, sizeof viewer->query);
    if (is_entered || strcmp(before, viewer->query) != 0) {
        found->size = 0;
        if (viewer->query[0]) kind->search(viewer_scene(viewer), viewer->query);
    }
    if (!viewer->query[0]) return;
    if (found->size == 0) ui_text(COLOUR_FAINT, "Nothing matches.");
    const match *const matches = found->items;
    for (size_t i = 0; i < LIST_COUNT(*found, match); i++) {
        if (!ui_list_item((int)i, matches[i].text) && !is_entered) continue;
        kind->pick(viewer_scene(viewer), matches[i].id);
        viewer->query[0] = '\0';
        return;
    }
}

static void show_facts(const scene_host *host)
{
    const fact *const rows = host->facts.items;
    for (size_t i = 0; i < LIST_COUNT(host->facts, fact); i++) {
        if (rows[i].label[0]) {
            ui_row(rows[i].label, rows[i].colour, rows[i].text);
        } else {
            ui_break();
            ui_text(rows[i].colour, rows[i].text);
        }
    }
}

void panel_readouts(viewer_state *viewer)
{
    const scene_host *const host = &viewer->host;
    const scene_kind *const kind = scene_kinds[viewer->current];
    const layout areas = lay_out(viewer);
    axes_draw_ruler(viewer_scene(viewer), areas.x_ruler, true);
    axes_draw_ruler(viewer_scene(viewer), areas.y_ruler, false);
    ui_begin_panel(kind->name, areas.controls, UI_COLUMN); // It goes on below the controls.
    plot_times(host);
    ui_end_panel();

    ui_begin_panel("inspector", areas.inspector, UI_COLUMN);
    if (kind->search) search(viewer);
    ui_heading("LEGEND");
    axes_draw_scale(viewer_scene(viewer));
    if (kind->legend) kind->legend(viewer_scene(viewer));
    show_facts(host);
    ui_end_panel();

    ui_begin_panel("status", areas.status, UI_BAR);
    const char *const line = host->notice.message[0] ? host->notice.message : kind->hint;
    ui_text(host->is_error_notice ? COLOUR_RED
            : line == kind->hint  ? COLOUR_FAINT
                                  : COLOUR_TEXT,
            line);
    ui_tooltip(line);
    ui_end_panel();
}
