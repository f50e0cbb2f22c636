#include "viewer/panel.h"

#include <math.h>
#include <stdio.h>

static const double panel_width = 288, margin = 14, card_width = 300, label_width = 82;

enum {
    GRAPH_FRAMES = 65,
    TIMES_PER_ROW = 3
};

static const rgba stage_colours[STAGE_COUNT] = {0xf78fb3ffu, COLOUR_GOLD, COLOUR_SKY,  COLOUR_GREEN,
                                                0xff9f5affu, 0xff9f5affu, 0x4fd6c8ffu, COLOUR_RED,
                                                0xb5d96affu, 0xb79cffffu, 0x9aa5bdffu, 0x4a5470ffu};

static box whole_window(const scene_host *host)
{
    const screen window = host->window;
    return (box){0, 0, window.width / window.density, window.height / window.density};
}

box panel_view(const viewer_state *viewer)
{
    box view = whole_window(&viewer->host);
    if (!viewer->is_panel_hidden && view.right > 1.5 * panel_width) view.left = panel_width;
    return view;
}

static void print_facts(const scene_host *host)
{
    const fact *const rows = host->facts.items;
    for (size_t i = 0; i < LIST_COUNT(host->facts, fact); i++)
        printf("%s%s%s\n", rows[i].label, rows[i].label[0] ? ": " : "", rows[i].text);
    putchar('\n');
    fflush(stdout);
}

static void scene_tabs(viewer_state *viewer, form *panel)
{
    const char *names[SCENE_COUNT];
    for (int i = 0; i < SCENE_COUNT; i++) names[i] = scene_kinds[i]->name;
    const bool has_capture = viewer->scenes[SCENE_COUNT - 1].state;
    int chosen = viewer->current;
    if (form_tabs(panel, names, SCENE_COUNT - !has_capture, &chosen) &&
        !viewer_show_scene(viewer, chosen))
        host_show_error(&viewer->host);
}

static void view_controls(viewer_state *viewer, form *panel)
{
    scene *const shown = viewer_scene(viewer);
    form_heading(panel, "VIEW");
    form_switch(panel, "Pause", ' ', &viewer->is_paused);
    if (form_button(panel, "Step", '.')) viewer->is_paused = viewer->takes_step = true;
    if (form_button(panel, "Fit", 'f')) shown->cam.is_placed = false;
    if (form_button(panel, "Print facts", 'i')) print_facts(&viewer->host);
    if (!shown->edits.edited[0]) return;
    if (form_button(panel, "Undo", KEY_CONTROL('z')) && history_undo(&shown->edits))
        scene_mark_changed(shown);
    if (form_button(panel, "Redo", KEY_CONTROL('y')) && history_redo(&shown->edits))
        scene_mark_changed(shown);
}

// The title is left to the caller.
static form run_controls(viewer_state *viewer, const event *input, overlay *shapes)
{
    form panel = {.input = input,
                  .shapes = shapes,
                  .typeface = &viewer->host.shapes.typeface,
                  .pointer = viewer->host.pointer,
                  .left = margin,
                  .right = panel_width - margin,
                  .y = 46 - viewer->panel_scroll};
    scene_tabs(viewer, &panel);
    const scene_kind *const kind = scene_kinds[viewer->current];
    form_hint(&panel, kind->hint);
    kind->controls(viewer_scene(viewer), &panel);
    view_controls(viewer, &panel);
    return panel;
}

void panel_handle_event(viewer_state *viewer, const event *input)
{
    run_controls(viewer, input, NULL);
}

static void draw_frame_graph(overlay *shapes, const profiler *timings, box area)
{
    const double full = 1.3 * profiler_median(timings, 0, STAGE_DRAW, GRAPH_FRAMES);
    const double pitch = (area.right - area.left) / GRAPH_FRAMES, height = area.bottom - area.top;
    overlay_box(shapes, area, 3, COLOUR_BACKGROUND);
    for (size_t age = 0; age < GRAPH_FRAMES && age < timings->frame_count; age++) {
        const double right = area.right - pitch * (double)age;
        box bar = {right - pitch + 1, area.bottom, right, area.bottom};
        for (stage each = 0; each < STAGE_COUNT; each++, bar.bottom = bar.top) {
            bar.top =
                fmax(bar.bottom - height * profiler_frame(timings, age)->of[each] / full, area.top);
            if (bar.top < bar.bottom) overlay_box(shapes, bar, 0, stage_colours[each]);
        }
    }
}

static void draw_times(const scene_host *host, form *panel)
{
    char text[256];
    const vf_backend_info info = vf_context_backend(host->context);
    snprintf(text, sizeof text, "MILLISECONDS A FRAME:  %.1f",
             profiler_median(&host->timings, 0, STAGE_DRAW, GRAPH_FRAMES));
    form_heading(panel, text);
    draw_frame_graph(panel->shapes, &host->timings, form_row(panel, 34));

    box row = {0};
    int shown = 0;
    for (stage each = 0; each < STAGE_COUNT; each++) {
        const float time = profiler_median(&host->timings, each, each, GRAPH_FRAMES);
        if (time == 0) continue;
        if (shown % TIMES_PER_ROW == 0) row = form_row(panel, 12);
        const screen_point at = {row.left + (row.right - row.left) * (shown++ % TIMES_PER_ROW) /
                                                TIMES_PER_ROW,
                                 (row.top + row.bottom) / 2};
        snprintf(text, sizeof text, "%s %.*f", stage_names[each], (time < 1) + (time < 100), time);
        overlay_disc(panel->shapes, (screen_point){at.x + 3, at.y}, 3, stage_colours[each]);
        overlay_text(panel->shapes, (screen_point){at.x + 10, at.y}, TEXT_SMALL, COLOUR_TEXT, text);
    }
    snprintf(text, sizeof text, "%s: %s, %u threads", app_backend_name(info), info.name,
             info.threads);
    form_hint(panel, text);
}

static void draw_sidebar(viewer_state *viewer)
{
    overlay *const shapes = &viewer->host.shapes;
    const double height = shapes->clip.bottom, overflow = fmax(viewer->panel_height - height, 0);
    const double scroll = viewer->panel_scroll = fmax(fmin(viewer->panel_scroll, overflow), 0);
    overlay_box(shapes, (box){-1, -1, panel_width, height + 1}, 0, COLOUR_PANEL);
    overlay_text(shapes, (screen_point){margin, 24 - scroll}, TEXT_TITLE, COLOUR_TEXT, "voroflood");
    overlay_text(shapes, (screen_point){panel_width - 118, 26 - scroll}, TEXT_SMALL, COLOUR_FAINT,
                 "Tab hides this panel");

    form panel = run_controls(viewer, NULL, shapes);
    draw_times(&viewer->host, &panel);
    const double whole = viewer->panel_height = panel.y + scroll;
    if (whole > height)
        overlay_line(shapes, (screen_point){panel_width - 4, scroll * height / whole},
                     (screen_point){panel_width - 4, (scroll + height) * height / whole}, 3,
                     COLOUR_FAINT);
}

// Returns the rows' height, and draws them unless `shapes` is NULL.
static double lay_out_facts(const scene_host *host, overlay *shapes, box area)
{
    const font *const typeface = &host->shapes.typeface;
    const fact *const rows = host->facts.items;
    const double top = area.top;
    for (size_t i = 0; i < LIST_COUNT(host->facts, fact); i++) {
        const bool is_title = !rows[i].label[0];
        if (is_title && i > 0) area.top += margin / 2;
        box text = area;
        if (!is_title) text.left += label_width;
        wrap_text(shapes, typeface, area, TEXT_BODY, COLOUR_FAINT, rows[i].label);
        area.top += wrap_text(shapes, typeface, text, TEXT_BODY, rows[i].colour, rows[i].text);
    }
    return area.top - top;
}

static void draw_card(overlay *shapes, box inside, rgba colour)
{
    overlay_box(shapes,
                (box){inside.left - 12, inside.top - 8, inside.right + 12, inside.bottom + 8}, 8,
                faded(colour, 0.92));
}

// The card moves to the other corner when the pointer comes near.
static void draw_facts(scene_host *host, box view)
{
    box area = {view.right - card_width, 22, view.right - 26, 22};
    area.bottom += lay_out_facts(host, NULL, area);
    if (box_contains((box){area.left - 40, 0, view.right, area.bottom + 40}, host->pointer)) {
        area.right += view.left + 26 - area.left;
        area.left = view.left + 26;
    }
    draw_card(&host->shapes, area, COLOUR_PANEL);
    lay_out_facts(host, &host->shapes, area);
}

static void draw_banner(overlay *shapes, box view, rgba background, const char *text)
{
    box area = {view.left + 26, 0, view.right - 26, view.bottom - 22};
    area.top =
        area.bottom - wrap_text(NULL, &shapes->typeface, area, TEXT_BODY, COLOUR_WHITE, text);
    draw_card(shapes, area, background);
    wrap_text(shapes, &shapes->typeface, area, TEXT_BODY, COLOUR_WHITE, text);
}

void panel_draw(viewer_state *viewer)
{
    scene_host *const host = &viewer->host;
    const box view = panel_view(viewer);
    host->shapes.clip = whole_window(host);
    if (!viewer->is_panel_hidden && host->facts.size > 0) draw_facts(host, view);

    if (host->dialog.reply) {
        char text[sizeof host->dialog];
        snprintf(text, sizeof text, "%s  %s_", host->dialog.question, host->dialog.answer);
        draw_banner(&host->shapes, view, 0x24507affu, text);
    } else if (host->notice.message[0]) {
        draw_banner(&host->shapes, view, host->is_error_notice ? 0x9c1f36ffu : COLOUR_BUTTON,
                    host->notice.message);
    }
    if (view.left > 0) draw_sidebar(viewer);
}
