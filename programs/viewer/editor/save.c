// Saving the sites. Their table is copied as it was written, except for the edited rows, so that
// its other columns, its comments and its digits all stay.
#include "viewer/editor/editor.h"

#include "io/number.h"

#include <csv.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct table_writer {
    const site_editor *sites;
    io_text source;
    io_read_options options;
    io_input input;
    io_point_table points;
    char decimal_mark;
    const char *line_end;
    size_t name_column, team_column, weight_column; // Each may be IO_NO_COLUMN.
    bool adds_weights;                              // As a new last column.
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

static void set_cell(const table_writer *writer, size_t column, io_text text)
{
    io_row *const row = writer->points.rows.row;
    if (column == IO_NO_COLUMN) return;
    while (row->width <= column) row->cells[row->width++] = io_text_of("");
    row->cells[column] = text;
}

static void set_number(const table_writer *writer, size_t column, char digits[IO_NUMBER_SIZE],
                       double value)
{
    const size_t length = (size_t)(io_format_double(digits, value) - digits);
    char *const point = memchr(digits, '.', length);
    if (point) *point = writer->decimal_mark;
    set_cell(writer, column, (io_text){digits, length});
}

// Writes the table's current row, with those of a site's numbers that are not as they were.
static void put_row(table_writer *writer, const site *now, site was)
{
    const io_table *const rows = &writer->points.rows;
    const io_frame *const frame = &writer->sites->frame;
    const io_point at = io_file_point(now->at, frame);
    const bool has_x = now->at.x != was.at.x, has_y = now->at.y != was.at.y;
    char digits[3][IO_NUMBER_SIZE];
    if (has_x || (has_y && frame->is_projected))
        set_number(writer, rows->layout.columns[0], digits[0], at.x);
    if (has_y || (has_x && frame->is_projected))
        set_number(writer, rows->layout.columns[1], digits[1], at.y);
    if (now->radius != was.radius)
        set_number(writer, writer->weight_column, digits[2], io_shortest_decimal(now->radius));
    put_cells(&writer->copy, rows->row, rows->layout.separator);
}

static bool rewind_table(table_writer *writer)
{
    io_table_close(&writer->points.rows);
    writer->input = (io_input){.name = writer->sites->file.path,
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
    while (ok && rows->has_row) ok = read_row(writer, &point);

    const char usual_mark = rows->layout.separator == ';' ? ',' : '.';
    writer->decimal_mark = (char)(rows->decimal.mark ? rows->decimal.mark : usual_mark);
    writer->line_end = memchr(writer->source.start, '\r', writer->source.length) ? "\r\n" : "\n";
    return ok;
}

// The column of weights is the one that was read, or else a new one if any site has a weight.
static void find_columns(table_writer *writer, const char *weights)
{
    const io_table *const rows = &writer->points.rows;
    writer->name_column = writer->team_column = writer->weight_column = IO_NO_COLUMN;
    io_find_columns(rows->names, "name", &writer->name_column);
    io_find_columns(rows->names, "team", &writer->team_column);
    uint64_t number = 0;
    if (io_parse_whole(io_text_of(weights), &number))
        writer->weight_column = (size_t)number - 1;
    else
        io_find_columns(rows->names, weights, &writer->weight_column);
    writer->adds_weights =
        writer->weight_column == IO_NO_COLUMN && editor_has_weights(writer->sites);
    if (writer->adds_weights) writer->weight_column = rows->layout.width;
}

// Writes the header with the new column, and returns where the rest of the table starts. A table
// with no header gets one.
static const char *put_header(table_writer *writer, const char *weights)
{
    const io_table *const rows = &writer->points.rows;
    const bool has_header = rows->names->width > 0;
    io_text rest = writer->source;
    io_take_prefix(&rest, io_text_of(IO_BYTE_ORDER_MARK));
    const io_text old = has_header ? rows->names->text : (io_text){rest.start, 0};
    put(&writer->copy, writer->source.start, old.start);
    rows->row->width = 0;
    for (size_t i = 0; i < rows->names->width; i++) set_cell(writer, i, rows->names->cells[i]);
    for (size_t axis = 0; axis < 2 && !has_header; axis++)
        set_cell(writer, rows->layout.columns[axis], io_text_of(axis ? "y" : "x"));
    set_cell(writer, writer->weight_column, io_text_of(weights));
    put_cells(&writer->copy, rows->row, rows->layout.separator);
    if (!has_header) put(&writer->copy, writer->line_end, strchr(writer->line_end, '\0'));
    return old.start + old.length;
}

// Leaves `*id` at the first site that has no row.
static bool copy_rows(table_writer *writer, const char *copied, size_t *id)
{
    io_table *const rows = &writer->points.rows;
    for (; *id < editor_site_count(writer->sites); ++*id) {
        io_point at = {0, 0};
        double radius = writer->adds_weights ? NAN : 0;
        if (!read_row(writer, &at)) return false;
        if (!rows->has_row) break;
        if (!writer->adds_weights && writer->weight_column != IO_NO_COLUMN &&
            !io_table_number_in(rows, writer->weight_column, &radius, writer->error))
            return false;

        const site *const now = editor_site(writer->sites, *id);
        const site was = {.at = io_round_point(at, &writer->sites->frame), .radius = (float)radius};
        if (now->is_active && now->at.x == was.at.x && now->at.y == was.at.y &&
            now->radius == was.radius)
            continue;
        const io_text text = rows->row->text;
        put(&writer->copy, copied, text.start);
        if (now->is_active) put_row(writer, now, was);
        copied = now->is_active ? text.start + text.length : writer->input.unread.start;
    }
    put(&writer->copy, copied, writer->source.start + writer->source.length);
    return true;
}

static void add_row(table_writer *writer, size_t id)
{
    const io_table *const rows = &writer->points.rows;
    const char *const line_end = writer->line_end, *const copy = writer->copy.items;
    if (writer->copy.size > 0 && copy[writer->copy.size - 1] != '\n')
        put(&writer->copy, line_end, line_end + strlen(line_end));

    const site *const added = editor_site(writer->sites, id);
    const io_excerpt team = editor_team_name(writer->sites, added->team);
    rows->row->width = 0;
    set_cell(writer, rows->layout.filled_width - 1, io_text_of(""));
    set_cell(writer, writer->name_column, io_text_of(editor_site_name(writer->sites, id)));
    if (editor_has_teams(writer->sites))
        set_cell(writer, writer->team_column, io_text_of(team.string));
    put_row(writer, added, (site){.at = {NAN, NAN}, .radius = NAN});
    put(&writer->copy, line_end, line_end + strlen(line_end));
}

bool editor_write_table(void *state, const char *path, io_output *output, io_error *error)
{
    site_editor *const self = state;
    static const char *const not_tables[] = {".geojson", ".json", ".npy", ".map", ".png"};
    for (size_t i = 0; i < COUNT_OF(not_tables); i++)
        if (io_has_extension(path, not_tables[i]))
            return IO_FAIL(error, "sites are saved as a table, so give %s another ending", path);
    if (!editor_update_diagram(self)) return false;
    const app_call *const call = self->base.host->call;
    const char *weights = app_text_or(call, &app_radii_option, WEIGHT_COLUMN);
    table_writer writer = {
        .sites = self, .source = {self->source.items, self->source.size}, .error = error};
    char header[64];
    if (writer.source.length == 0) {
        snprintf(header, sizeof header, "%s%s%s\n",
                 self->frame.is_projected ? "longitude,latitude" : "x,y",
                 self->names.size > 1 ? ",name" : "", editor_has_teams(self) ? ",team" : "");
        writer.source = io_text_of(header);
        weights = WEIGHT_COLUMN;
    } else {
        writer.options = app_read_options(call);
    }
    if (writer.source.start[writer.source.length - 1] == '\x1A')
        writer.source.length--; // DOS's end mark.
    size_t id = 0;
    bool ok = detect_style(&writer) && rewind_table(&writer);
    if (ok) find_columns(&writer, weights);
    ok = ok &&
         copy_rows(&writer,
                   writer.adds_weights ? put_header(&writer, weights) : writer.source.start, &id);
    for (; ok && id < editor_site_count(self); id++)
        if (editor_site(self, id)->is_active) add_row(&writer, id);
    ok = ok && io_output_write(output, writer.copy.items, writer.copy.size, error);
    io_table_close(&writer.points.rows);
    list_free(&writer.copy);
    return ok;
}
