// Saving the sites. Their table is copied as it was written, except for the edited rows, so that
// its other columns, its comments and its digits all stay.
#include "viewer/editor/editor.h"

#include "io/number.h"
#include "io/output.h"

#include <csv.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct table_writer {
    const site_editor *sites;
    io_text source;
    io_read_options options;
    io_input input;
    io_point_table points;
    char decimal_mark;
    const char *line_end;
    size_t team_column;
    list first_team; // The first row's cell, which new rows take too.
    list copy;
    io_error *error;
} table_writer;

static void put(list *copy, const char *start, const char *end)
{
    if (end > start) memcpy(list_grow(copy, (size_t)(end - start)), start, (size_t)(end - start));
}

static bool needs_quotes(io_text cell, char separator)
{
    for (size_t i = 0; i < cell.length; i++)
        if (cell.start[i] == separator || strchr("\"\t\r\n", cell.start[i])) return true;
    return cell.length == 0 && separator == IO_BLANKS;
}

static void put_cells(list *copy, const io_row *row, char separator)
{
    for (size_t column = 0; column < row->width; column++) {
        const io_text cell = row->cells[column];
        if (column > 0) LIST_PUSH(*copy, char) = separator;
        if (needs_quotes(cell, separator)) {
            const size_t size = csv_write(NULL, 0, cell.start, cell.length);
            csv_write(list_grow(copy, size), size, cell.start, cell.length);
        } else {
            put(copy, cell.start, cell.start + cell.length);
        }
    }
}

// Writes the table's current row, with a site's coordinate on each axis where that has changed.
static void put_row(table_writer *writer, vf_point at, const bool has_changed[2])
{
    const io_table *const rows = &writer->points.rows;
    const io_point written = io_file_point(at, &writer->sites->frame);
    char digits[2][IO_NUMBER_SIZE];
    for (int axis = 0; axis < 2; axis++) {
        if (!has_changed[axis] && !writer->sites->frame.is_projected) continue;
        char *const start = digits[axis];
        const char *const end = io_format_double(start, axis ? written.y : written.x);
        char *const point = memchr(start, '.', (size_t)(end - start));
        if (point) *point = writer->decimal_mark;
        rows->row->cells[rows->layout.columns[axis]] = (io_text){start, (size_t)(end - start)};
    }
    put_cells(&writer->copy, rows->row, rows->layout.separator);
}

static bool rewind_table(table_writer *writer)
{
    io_table_close(&writer->points.rows);
    writer->input = (io_input){.name = writer->sites->path,
                               .unread = writer->source,
                               .has_ended = true,
                               .is_decoded = true};
    return io_open_point_table(&writer->points, &writer->input, &writer->options, writer->error);
}

static bool read_row(table_writer *writer, io_point *point)
{
    io_table *const rows = &writer->points.rows;
    return io_table_advance(rows, writer->error) &&
           (!rows->has_row || (io_table_number(rows, 0, &point->x, writer->error) &&
                               io_table_number(rows, 1, &point->y, writer->error)));
}

// Finds out how the table is written. Its decimal mark may show only in the last row.
static bool detect_style(table_writer *writer)
{
    const io_table *const rows = &writer->points.rows;
    io_point point;
    bool ok = rewind_table(writer) && read_row(writer, &point);
    if (ok && rows->has_row && io_find_columns(rows->names, "team", &writer->team_column) == 1) {
        const io_text team = io_table_cell(rows, writer->team_column);
        list_assign(&writer->first_team, team.start, team.length);
    }
    while (ok && rows->has_row) ok = read_row(writer, &point);

    const char usual_mark = rows->layout.separator == ';' ? ',' : '.';
    writer->decimal_mark = (char)(rows->decimal.mark ? rows->decimal.mark : usual_mark);
    writer->line_end = memchr(writer->source.start, '\r', writer->source.length) ? "\r\n" : "\n";
    return ok;
}

// Leaves `*id` at the first site that has no row.
static bool copy_rows(table_writer *writer, size_t *id)
{
    const io_table *const rows = &writer->points.rows;
    const char *copied = writer->source.start;
    for (; *id < editor_site_count(writer->sites); ++*id) {
        io_point was = {0, 0};
        if (!read_row(writer, &was)) return false;
        if (!rows->has_row) break;

        const site *const now = editor_site(writer->sites, *id);
        const vf_point loaded = io_round_point(was, &writer->sites->frame);
        const bool has_changed[] = {now->at.x != loaded.x, now->at.y != loaded.y};
        if (now->is_active && !has_changed[0] && !has_changed[1]) continue;
        const io_text text = rows->row->text;
        put(&writer->copy, copied, text.start);
        if (now->is_active) put_row(writer, now->at, has_changed);
        copied = now->is_active ? text.start + text.length : writer->input.unread.start;
    }
    put(&writer->copy, copied, writer->source.start + writer->source.length);
    return true;
}

static void add_row(table_writer *writer, vf_point at)
{
    const io_table *const rows = &writer->points.rows;
    const char *const line_end = writer->line_end, *const copy = writer->copy.items;
    if (writer->copy.size > 0 && copy[writer->copy.size - 1] != '\n')
        put(&writer->copy, line_end, line_end + strlen(line_end));

    rows->row->width = rows->layout.filled_width;
    for (size_t i = 0; i < rows->row->width; i++) rows->row->cells[i] = io_text_of("");
    if (writer->first_team.size > 0)
        rows->row->cells[writer->team_column] =
            (io_text){writer->first_team.items, writer->first_team.size};
    put_row(writer, at, (const bool[]){true, true});
    put(&writer->copy, line_end, line_end + strlen(line_end));
}

static bool write_table(const site_editor *self, io_output *output, io_error *error)
{
    table_writer writer = {
        .sites = self, .source = {self->source.items, self->source.size}, .error = error};
    if (writer.source.length == 0)
        writer.source = io_text_of(self->frame.is_projected ? "longitude,latitude\n" : "x,y\n");
    else
        writer.options = app_read_options(self->base.host->call);
    if (writer.source.start[writer.source.length - 1] == '\x1A')
        writer.source.length--; // DOS's end mark.
    size_t id = 0;
    bool ok = detect_style(&writer) && rewind_table(&writer) && copy_rows(&writer, &id);
    for (; ok && id < editor_site_count(self); id++)
        if (editor_site(self, id)->is_active) add_row(&writer, editor_site(self, id)->at);
    ok = ok && io_output_write(output, writer.copy.items, writer.copy.size, error);
    io_table_close(&writer.points.rows);
    list_free(&writer.first_team);
    list_free(&writer.copy);
    return ok;
}

static void save(site_editor *self)
{
    scene_host *const host = self->base.host;
    io_error *const error = &host->call->error;
    io_output output;
    if (editor_update_diagram(self) && io_output_open(&output, self->path, error) &&
        io_output_close(&output, write_table(self, &output, error), error)) {
        self->base.edits.is_unsaved = false;
        host_notify(host, "Saved the sites as %s", self->path);
    } else {
        host_show_error(host);
    }
}

static void on_overwrite_answer(void *user, const char *answer)
{
    (void)answer;
    save(user);
}

static void on_file_name(void *user, const char *name)
{
    site_editor *const self = user;
    if (!*name) return;
    snprintf(self->path, sizeof self->path, "%s", name);
    struct stat status;
    if (lstat(name, &status) != 0) {
        save(self);
        return;
    }
    static const char *const answers[] = {"Replace", NULL};
    char question[PATH_MAX + 16];
    snprintf(question, sizeof question, "%s exists.", self->path);
    ui_ask_choice(question, answers, on_overwrite_answer, self);
}

void editor_save(void *state)
{
    site_editor *const self = state;
    ui_ask_text("Save the sites as:", self->path, on_file_name, self);
}
