#include "viewer/panel.h"

#include <math.h>
#include <stdio.h>

static const double panel_width = 288, margin = 14, card_width = 300, label_width = 82;

enum {
    GRAPH_FRAMES = 65,
    TIMES_PER_ROW = 3
};

static const ink stage_inks[STAGE_COUNT] = {0xf78fb3ffu, INK_GOLD,    INK_SKY,     INK_GREEN,
                                            0xff9f5affu, 0xff9f5affu, 0x4fd6c8ffu, 0xb5d96affu,
                                            0xb79cffffu, 0x9aa5bdffu, 0x4a5470ffu};

static box whole_window(const desk *table)
{
    const screen window = table->window;
    return (box){0, 0, window.width / window.density, window.height / window.density};
}

box panel_view(const viewer_state *viewer)
{
    box view = whole_window(&viewer->table);
    if (!viewer->is_panel_hidden && view.right > 1.5 * panel_width) view.left = panel_width;
    return view;
}

static void print_facts(const desk *table)
{
    const fact *const rows = table->facts.items;
    for (size_t i = 0; i < LIST_COUNT(table->facts, fact); i++)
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
        desk_complain(&viewer->table);
}

static void view_controls(viewer_state *viewer, form *panel)
{
    scene *const shown = viewer_scene(viewer);
    form_heading(panel, "VIEW");
    form_switch(panel, "Pause", ' ', &viewer->is_paused);
    if (form_button(panel, "Step", '.')) viewer->is_paused = viewer->takes_step = true;
    if (form_button(panel, "Fit", 'f')) shown->eye.is_placed = false;
    if (form_button(panel, "Print facts", 'i')) print_facts(&viewer->table);
    if (!shown->past.edited[0]) return;
    if (form_button(panel, "Undo", KEY_CONTROL('z')) && history_undo(&shown->past))
        scene_revise(shown);
    if (form_button(panel, "Redo", KEY_CONTROL('y')) && history_redo(&shown->past))
        scene_revise(shown);
}

// The title is left to the caller.
static form run_controls(viewer_state *viewer, const event *input, sketch *page)
{
    form panel = {.input = input,
                  .page = page,
                  .letters = &viewer->table.page.letters,
                  .pointer = viewer->table.pointer,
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

static void draw_frame_graph(sketch *page, const stopwatch *watch, box area)
{
    const double full = 1.3 * stopwatch_median(watch, 0, STAGE_DRAW, GRAPH_FRAMES);
    const double pitch = (area.right - area.left) / GRAPH_FRAMES, height = area.bottom - area.top;
    sketch_box(page, area, 3, INK_NIGHT);
    for (size_t age = 0; age < GRAPH_FRAMES && age < watch->frame_count; age++) {
        const double right = area.right - pitch * (double)age;
        box bar = {right - pitch + 1, area.bottom, right, area.bottom};
        for (stage each = 0; each < STAGE_COUNT; each++, bar.bottom = bar.top) {
            bar.top =
                fmax(bar.bottom - height * stopwatch_lap(watch, age)->of[each] / full, area.top);
            if (bar.top < bar.bottom) sketch_box(page, bar, 0, stage_inks[each]);
        }
    }
}

static void draw_times(const desk *table, form *panel)
{
    char text[256];
    const vf_backend_info info = vf_context_backend(table->context);
    snprintf(text, sizeof text, "MILLISECONDS A FRAME:  %.1f",
             stopwatch_median(&table->watch, 0, STAGE_DRAW, GRAPH_FRAMES));
    form_heading(panel, text);
    draw_frame_graph(panel->page, &table->watch, form_row(panel, 34));

    box row = {0};
    int shown = 0;
    for (stage each = 0; each < STAGE_COUNT; each++) {
        const float time = stopwatch_median(&table->watch, each, each, GRAPH_FRAMES);
        if (time == 0) continue;
        if (shown % TIMES_PER_ROW == 0) row = form_row(panel, 12);
        const spot at = {row.left +
                             (row.right - row.left) * (shown++ % TIMES_PER_ROW) / TIMES_PER_ROW,
                         (row.top + row.bottom) / 2};
        snprintf(text, sizeof text, "%s %.*f", stage_names[each], (time < 1) + (time < 100), time);
        sketch_disc(panel->page, (spot){at.x + 3, at.y}, 3, stage_inks[each]);
        sketch_text(panel->page, (spot){at.x + 10, at.y}, TEXT_SMALL, INK_TEXT, text);
    }
    snprintf(text, sizeof text, "%s: %s, %u threads", app_backend_name(info), info.name,
             info.threads);
    form_hint(panel, text);
}

static void draw_sidebar(viewer_state *viewer)
{
    sketch *const page = &viewer->table.page;
    const double height = page->clip.bottom, overflow = fmax(viewer->panel_height - height, 0);
    const double scroll = viewer->panel_scroll = fmax(fmin(viewer->panel_scroll, overflow), 0);
    sketch_box(page, (box){-1, -1, panel_width, height + 1}, 0, INK_PANEL);
    sketch_text(page, (spot){margin, 24 - scroll}, TEXT_TITLE, INK_TEXT, "voroflood");
    sketch_text(page, (spot){panel_width - 118, 26 - scroll}, TEXT_SMALL, INK_FAINT,
                "Tab hides this panel");

    form panel = run_controls(viewer, NULL, page);
    draw_times(&viewer->table, &panel);
    const double whole = viewer->panel_height = panel.y + scroll;
    if (whole > height)
        sketch_line(page, (spot){panel_width - 4, scroll * height / whole},
                    (spot){panel_width - 4, (scroll + height) * height / whole}, 3, INK_FAINT);
}

// Returns the rows' height, and draws them unless `page` is NULL.
static double lay_out_facts(const desk *table, sketch *page, box area)
{
    const font *const letters = &table->page.letters;
    const fact *const rows = table->facts.items;
    const double top = area.top;
    for (size_t i = 0; i < LIST_COUNT(table->facts, fact); i++) {
        const bool is_title = !rows[i].label[0];
        if (is_title && i > 0) area.top += margin / 2;
        box text = area;
        if (!is_title) text.left += label_width;
        wrap_text(page, letters, area, TEXT_BODY, INK_FAINT, rows[i].label);
        area.top += wrap_text(page, letters, text, TEXT_BODY, rows[i].colour, rows[i].text);
    }
    return area.top - top;
}

static void draw_card(sketch *page, box inside, ink colour)
{
    sketch_box(page, (box){inside.left - 12, inside.top - 8, inside.right + 12, inside.bottom + 8},
               8, faded(colour, 0.92));
}

// The card steps aside when the pointer comes near.
static void draw_facts(desk *table, box view)
{
    box area = {view.right - card_width, 22, view.right - 26, 22};
    area.bottom += lay_out_facts(table, NULL, area);
    if (box_holds((box){area.left - 40, 0, view.right, area.bottom + 40}, table->pointer)) {
        area.right += view.left + 26 - area.left;
        area.left = view.left + 26;
    }
    draw_card(&table->page, area, INK_PANEL);
    lay_out_facts(table, &table->page, area);
}

static void draw_banner(sketch *page, box view, ink ground, const char *text)
{
    box area = {view.left + 26, 0, view.right - 26, view.bottom - 22};
    area.top = area.bottom - wrap_text(NULL, &page->letters, area, TEXT_BODY, INK_WHITE, text);
    draw_card(page, area, ground);
    wrap_text(page, &page->letters, area, TEXT_BODY, INK_WHITE, text);
}

void panel_draw(viewer_state *viewer)
{
    desk *const table = &viewer->table;
    const box view = panel_view(viewer);
    table->page.clip = whole_window(table);
    if (!viewer->is_panel_hidden && table->facts.size > 0) draw_facts(table, view);

    if (table->line.reply) {
        char text[sizeof table->line];
        snprintf(text, sizeof text, "%s  %s_", table->line.question, table->line.answer);
        draw_banner(&table->page, view, 0x24507affu, text);
    } else if (table->notice.message[0]) {
        draw_banner(&table->page, view, table->is_bad_news ? 0x9c1f36ffu : INK_RAISED,
                    table->notice.message);
    }
    if (view.left > 0) draw_sidebar(viewer);
}
