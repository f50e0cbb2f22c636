#include "io/points.h"

#include "io/array.h"
#include "io/npy.h"
#include "io/number.h"
#include "io/teams.h"

#include <voroflood/diagram.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// The state of reading one file of points.
typedef struct point_reader {
    io_input input;
    io_role role;
    io_read_options options;
    bool has_positions; ///< The columns were given as numbers.
    size_t positions[2];
    io_team_list teams;
    size_t team_capacity, line_capacity;
    io_points *points;
    io_error *error;
} point_reader;

bool io_is_coordinate(double value)
{
    return fabsf((float)value) <= VF_MAX_COORDINATE;
}

static bool parse_positions(const char *const columns[2], size_t positions[2])
{
    uint64_t x = 0, y = 0;
    if (!columns[0] || !io_parse_whole(io_text_of(columns[0]), &x) ||
        !io_parse_whole(io_text_of(columns[1]), &y))
        return false;
    positions[0] = (size_t)x - 1;
    positions[1] = (size_t)y - 1;
    return true;
}

static bool check_count(const point_reader *reader, uint64_t count)
{
    const bool are_sites = reader->role != IO_AGENTS;
    const uint64_t limit = are_sites ? VF_MAX_SITES : VF_MAX_AGENTS;
    if (count <= limit) return true;
    return IO_FAIL(reader->error, "%s has more %s than the limit of %" PRIu64, reader->input.name,
                   are_sites ? "sites" : "agents", limit);
}

static bool add_point(point_reader *reader, io_point point)
{
    io_points *const points = reader->points;
    io_point *const at = io_reserve(points->at, &points->capacity, points->count, sizeof *at);
    if (at) points->at = at;
    const bool has_teams = reader->role == IO_UNITS;
    uint8_t *const teams =
        has_teams ? io_reserve(points->teams, &reader->team_capacity, points->count, 1) : NULL;
    if (teams) points->teams = teams;
    if (!at || (has_teams && !teams))
        return IO_FAIL(reader->error, "not enough memory to read more than %zu rows of %s",
                       points->count, reader->input.name);
    at[points->count++] = point;
    return true;
}

// `line` is 0 for a file that has none.
static bool check_point(const point_reader *reader, size_t id, size_t line)
{
    const io_point point = reader->points->at[id];
    if (reader->role == IO_AGENTS || (io_is_coordinate(point.x) && io_is_coordinate(point.y)))
        return true;

    char place[32] = "";
    if (line) snprintf(place, sizeof place, ", line %zu", line);
    const bool is_x = !io_is_coordinate(point.x);
    const double value = is_x ? point.x : point.y;
    return IO_FAIL(reader->error, "%s%s: site %zu has %c = %.9g, which is %s", reader->input.name,
                   place, id, is_x ? 'x' : 'y', value,
                   isfinite(value) ? "beyond the limit of 2^50" : "not finite");
}

static bool read_team(point_reader *reader, const io_table *table, size_t id)
{
    const size_t column = table->layout.label_column;
    const io_text cell = column < table->row->width ? table->row->cells[column] : io_text_of("");
    io_error reason;
    return io_parse_team(&reader->teams, cell, &reader->points->teams[id], &reason) ||
           IO_FAIL(reader->error, "%s, line %zu: site %zu has the team \"%s\", which %s",
                   reader->input.name, table->line, id, io_excerpt_of(cell).string, reason.message);
}

static bool keep_line(point_reader *reader, size_t id, size_t line)
{
    size_t *const lines =
        io_reserve(reader->points->lines, &reader->line_capacity, id, sizeof *lines);
    if (!lines) return IO_FAIL(reader->error, "not enough memory to read %s", reader->input.name);
    lines[id] = line;
    reader->points->lines = lines;
    return true;
}

static bool read_rows(point_reader *reader, io_table *table)
{
    while (io_table_advance(table, reader->error)) {
        if (!table->has_row) return true;
        const size_t id = reader->points->count;
        io_point point;
        if (!io_table_number(table, 0, &point.x, reader->error) ||
            !io_table_number(table, 1, &point.y, reader->error) || !check_count(reader, id + 1) ||
            !add_point(reader, point) || !check_point(reader, id, table->line))
            return false;
        if (reader->role == IO_UNITS && !read_team(reader, table, id)) return false;
        if (reader->options.keeps_lines && !keep_line(reader, id, table->line)) return false;
    }
    return false;
}

bool io_open_point_table(io_point_table *table, io_input *input, io_role role,
                         const io_read_options *options, io_error *error)
{
    *table = (io_point_table){.namings = {
                                  {{options->columns[0], options->columns[1]}},
                                  {{"x", "y"}},
                                  {{"longitude|long|lon|lng", "latitude|lat"}},
                                  {{"easting", "northing"}},
                              }};
    size_t positions[2];
    const size_t first = options->columns[0] ? 0 : 1;
    const io_column_request wanted = {
        .count = 2,
        .namings = table->namings + first,
        .naming_count = sizeof table->namings / sizeof *table->namings - first,
        .positions = parse_positions(options->columns, positions) ? positions : NULL,
        .can_be_chosen = true,
        .label = role == IO_UNITS ? "team" : NULL,
    };
    return io_table_open(&table->rows, input, &wanted, options->decimal_mark, error);
}

static bool read_table(point_reader *reader)
{
    io_point_table table;
    const bool ok = io_open_point_table(&table, &reader->input, reader->role, &reader->options,
                                        reader->error) &&
                    read_rows(reader, &table.rows);
    if (table.rows.layout.naming == &table.namings[0]) reader->points->used_given_columns = true;
    if (ok && reader->role == IO_UNITS)
        io_number_teams(&reader->teams, reader->points->teams, reader->points->count);
    io_free_team_list(&reader->teams);
    io_table_close(&table.rows);
    return ok;
}

static bool check_shape(const point_reader *reader, const io_npy *array)
{
    const bool has_columns =
        reader->positions[0] < array->columns && reader->positions[1] < array->columns;
    if (has_columns && (reader->has_positions || array->columns == 2))
        return check_count(reader, array->rows);
    return IO_FAIL(reader->error, "%s has the shape (%" PRIu64 ", %" PRIu64 "), but %s",
                   reader->input.name, array->rows, array->columns,
                   reader->has_positions ? "that lacks the columns given by --columns"
                                         : "needs (N, 2), or two column numbers in --columns");
}

static bool read_array(point_reader *reader)
{
    if (reader->role == IO_UNITS)
        return IO_FAIL(reader->error,
                       "%s is an array, but teams need a table with a column named team",
                       reader->input.name);
    io_npy array;
    if (!io_npy_open(&array, &reader->input, reader->error) || !check_shape(reader, &array))
        return false;

    io_points *const points = reader->points;
    while (io_npy_has_next(&array)) {
        io_npy_element element;
        if (!io_npy_next(&array, &element, reader->error)) return false;
        if (element.row == points->count && !add_point(reader, (io_point){0, 0})) return false;
        if (element.column == reader->positions[0]) points->at[element.row].x = element.value;
        if (element.column == reader->positions[1]) points->at[element.row].y = element.value;
    }
    for (size_t id = 0; id < points->count; id++)
        if (!check_point(reader, id, 0)) return false;
    return true;
}

bool io_read_points(const char *path, io_role role, const io_read_options *options,
                    io_points *points, io_error *error)
{
    point_reader reader = {.role = role, .positions = {0, 1}, .points = points, .error = error};
    if (options) reader.options = *options;
    reader.has_positions = parse_positions(reader.options.columns, reader.positions);
    *points = (io_points){.used_given_columns = reader.has_positions};

    const bool ok = io_input_open(&reader.input, path, error) &&
                    (io_is_npy(&reader.input) ? read_array(&reader) : read_table(&reader));
    io_input_close(&reader.input);
    if (!ok) io_free_points(points);
    return ok;
}

void io_free_points(io_points *points)
{
    free(points->at);
    free(points->teams);
    free(points->lines);
    *points = (io_points){.at = NULL};
}
