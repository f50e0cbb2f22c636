// Saving a board's sites. Their table is copied as it was written, but for the rows that were
// edited, so that its other columns, its comments and its digits all stay.
#include "viewer/editor/editor.h"

#include "io/number.h"
#include "io/output.h"

#include <csv.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char blank_table[] = "x,y\n";

typedef struct copier {
    const board *sites;
    io_text source;
    io_input input;
    io_point_table table;
    char decimal_mark;
    const char *line_end;
    list first_team; // The first row's cell, which new rows take too.
    list copy;
    io_error *error;
} copier;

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
static void put_row(copier *work, vf_point at, const bool has_changed[2])
{
    const io_table *const rows = &work->table.rows;
    const io_point origin = work->sites->origin;
    char digits[2][IO_NUMBER_SIZE];
    for (int axis = 0; axis < 2; axis++) {
        if (!has_changed[axis]) continue;
        char *const start = digits[axis];
        const char *const end =
            io_format_coordinate(start, axis ? at.y : at.x, axis ? origin.y : origin.x);
        char *const point = memchr(start, '.', (size_t)(end - start));
        if (point) *point = work->decimal_mark;
        rows->row->cells[rows->layout.columns[axis]] = (io_text){start, (size_t)(end - start)};
    }
    put_cells(&work->copy, rows->row, rows->layout.separator);
}

static bool open_as(copier *work, io_role role)
{
    io_read_options options = {.decimal_mark = '.'};
    if (work->source.start != blank_table)
        options = app_read_options(work->sites->base.table->call);
    io_table_close(&work->table.rows);
    work->input = (io_input){.name = work->sites->path, .unread = work->source, .has_ended = true};
    return io_open_point_table(&work->table, &work->input, role, &options, work->error);
}

static bool rewind_table(copier *work)
{
    return open_as(work, IO_UNITS) || open_as(work, IO_SITES);
}

static bool read_row(copier *work, io_point *point)
{
    io_table *const rows = &work->table.rows;
    return io_table_advance(rows, work->error) &&
           (!rows->has_row || (io_table_number(rows, 0, &point->x, work->error) &&
                               io_table_number(rows, 1, &point->y, work->error)));
}

// Finds out how the table is written. Its decimal mark may show only in the last row.
static bool study_table(copier *work)
{
    const io_table *const rows = &work->table.rows;
    io_point point;
    bool ok = rewind_table(work) && read_row(work, &point);
    if (ok && rows->has_row && rows->layout.label_matches == 1) {
        const io_text team = rows->row->cells[rows->layout.label_column];
        if (rows->layout.label_column < rows->row->width)
            list_assign(&work->first_team, team.start, team.length);
    }
    while (ok && rows->has_row) ok = read_row(work, &point);

    const char usual_mark = rows->layout.separator == ';' ? ',' : '.';
    work->decimal_mark = (char)(rows->decimal.mark ? rows->decimal.mark : usual_mark);
    work->line_end = memchr(work->source.start, '\r', work->source.length) ? "\r\n" : "\n";
    return ok;
}

// Leaves `*id` at the first site that has no row.
static bool copy_rows(copier *work, size_t *id)
{
    const io_table *const rows = &work->table.rows;
    const io_point origin = work->sites->origin;
    const char *copied = work->source.start;
    for (; *id < board_site_count(work->sites); ++*id) {
        io_point was = {0, 0};
        if (!read_row(work, &was)) return false;
        if (!rows->has_row) break;

        const site *const now = board_site(work->sites, *id);
        const vf_point loaded = io_round_point(was, origin);
        const bool has_changed[] = {now->at.x != loaded.x, now->at.y != loaded.y};
        if (now->is_active && !has_changed[0] && !has_changed[1]) continue;
        const io_text text = rows->row->text;
        put(&work->copy, copied, text.start);
        if (now->is_active) put_row(work, now->at, has_changed);
        copied = now->is_active ? text.start + text.length : work->input.unread.start;
    }
    put(&work->copy, copied, work->source.start + work->source.length);
    return true;
}

static void add_row(copier *work, vf_point at)
{
    const io_table *const rows = &work->table.rows;
    const char *const line_end = work->line_end, *const copy = work->copy.items;
    if (work->copy.size > 0 && copy[work->copy.size - 1] != '\n')
        put(&work->copy, line_end, line_end + strlen(line_end));

    rows->row->width = rows->layout.filled_width;
    for (size_t i = 0; i < rows->row->width; i++) rows->row->cells[i] = io_text_of("");
    if (work->first_team.size > 0)
        rows->row->cells[rows->layout.label_column] =
            (io_text){work->first_team.items, work->first_team.size};
    put_row(work, at, (const bool[]){true, true});
    put(&work->copy, line_end, line_end + strlen(line_end));
}

static bool write_table(const board *self, io_output *output, io_error *error)
{
    copier work = {
        .sites = self, .source = {self->source.items, self->source.size}, .error = error};
    if (work.source.length == 0) work.source = io_text_of(blank_table);
    if (work.source.start[work.source.length - 1] == '\x1A')
        work.source.length--; // DOS's end mark.
    size_t id = 0;
    bool ok = study_table(&work) && rewind_table(&work) && copy_rows(&work, &id);
    for (; ok && id < board_site_count(self); id++)
        if (board_site(self, id)->is_active) add_row(&work, board_site(self, id)->at);
    ok = ok && io_output_write(output, work.copy.items, work.copy.size, error);
    io_table_close(&work.table.rows);
    list_free(&work.first_team);
    list_free(&work.copy);
    return ok;
}

static void save(board *self)
{
    desk *const table = self->base.table;
    io_error *const error = &table->call->error;
    io_output output;
    if (board_update_diagram(self) && io_output_open(&output, self->path, error) &&
        io_output_close(&output, write_table(self, &output, error), error)) {
        self->base.past.is_unsaved = false;
        desk_notify(table, "Saved the sites as %s", self->path);
    } else {
        desk_complain(table);
    }
}

static void take_consent(void *asker, const char *answer)
{
    board *const self = asker;
    if (prompt_is_yes(answer))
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
    snprintf(question, sizeof question, "%s exists. Replace it?", self->path);
    prompt_ask(line, question, "no", take_consent, self);
}

void board_save(board *self)
{
    prompt_ask(&self->base.table->line, "Save the sites as:", self->path, take_name, self);
}
