// Changing a board's sites, and saving them.
#include "board/board.h"

#include "io/csv_writer.h"
#include "io/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

// How near the pointer must be to take hold of a site, in points.
static const double grip = 8;

static uint32_t site_near(board *self, spot at)
{
    const vf_point point = camera_point(&self->base.eye, at);
    vf_query query = vf_query_from((vf_points){&point.x, 1, 0});
    query.reach = (float)(grip / self->base.eye.zoom);
    uint32_t id = VF_NO_REGION;
    if (board_update_diagram(self)) vf_diagram_nearest(self->diagram, &query, 1, &id, NULL);
    return id;
}

bool board_point(void *state, const event *input)
{
    board *const self = state;
    if (input->kind == EVENT_PRESS) {
        self->held = site_near(self, input->at);
        return self->held != VF_NO_REGION;
    }
    const bool is_holding = self->held < board_site_count(self),
               is_left = input->held == BUTTON_LEFT;
    const bool moves = input->kind == EVENT_DRAG && is_left && is_holding;
    const bool adds = input->kind == EVENT_CLICK && is_left && !is_holding;
    const bool deletes = input->kind == EVENT_CLICK && !is_left && is_holding;
    if (!moves && !adds && !deletes) return false;

    const vf_point point = camera_point(&self->base.eye, input->at);
    if (!moves || input->is_first) history_remember(&self->base.past);
    if (moves) board_site(self, self->held)->at = point;
    if (adds) LIST_PUSH(self->sites, site) = (site){.at = point, .is_active = true};
    if (deletes) board_site(self, self->held)->is_active = false;
    scene_revise(&self->base);
    return true;
}

static bool relax(board *self)
{
    if (!board_update_graph(self) ||
        !TIMED(self->base.table, STAGE_GRAPH, vf_graph_relax(self->graph, 1)))
        return false;
    history_remember(&self->base.past);
    for (uint32_t id = 0; id < board_site_count(self); id++)
        if (board_site(self, id)->is_active)
            vf_graph_site(self->graph, id, &board_site(self, id)->at);
    scene_revise(&self->base);
    return true;
}

static void put_coordinate(io_csv_writer *writer, float value, double origin)
{
    char digits[IO_NUMBER_SIZE];
    const char *const end = io_format_coordinate(digits, value, origin);
    io_csv_digits(writer, (io_text){digits, (size_t)(end - digits)});
}

static bool write_sites(const board *self, io_output *output, size_t *count, io_error *error)
{
    io_csv_writer writer;
    bool ok = io_csv_start(&writer, output, "x,y", error);
    for (size_t id = 0; ok && id < board_site_count(self); id++) {
        const site *const each = board_site(self, id);
        if (!each->is_active) continue;
        put_coordinate(&writer, each->at.x, self->origin.x);
        put_coordinate(&writer, each->at.y, self->origin.y);
        ok = io_csv_end_row(&writer, error);
        ++*count;
    }
    return ok && io_csv_flush(&writer, error);
}

static void save(board *self)
{
    desk *const table = self->base.table;
    io_error *const error = &table->call->error;
    io_output output;
    size_t count = 0;
    if (io_output_open(&output, self->path, error) &&
        io_output_close(&output, write_sites(self, &output, &count, error), error))
        desk_notify(table, "Saved %zu sites as %s", count, self->path);
    else
        desk_complain(table);
}

static void take_consent(void *asker, const char *answer)
{
    board *const self = asker;
    if (strcasecmp(answer, "yes") == 0 || strcasecmp(answer, "y") == 0)
        save(self);
    else
        desk_notify(self->base.table, "%s was left as it is, and nothing was saved", self->path);
}

static void take_name(void *asker, const char *name)
{
    board *const self = asker;
    if (!*name) return;
    snprintf(self->path, sizeof self->path, "%s", name);
    struct stat status;
    if (lstat(name, &status) != 0) {
        save(self);
        return;
    }
    prompt *const line = &self->base.table->line;
    char question[sizeof line->question];
    snprintf(question, sizeof question, "%s exists. Replace it with a table of only x and y?",
             self->path);
    prompt_ask(line, question, "no", take_consent, self);
}

void board_edit_controls(board *self, form *panel)
{
    desk *const table = self->base.table;
    if (form_button(panel, "Lloyd step", 'l') && !relax(self)) desk_complain(table);
    if (form_button(panel, "Save", KEY_CONTROL('s')))
        prompt_ask(&table->line, "Save the sites as:", self->path, take_name, self);
}
