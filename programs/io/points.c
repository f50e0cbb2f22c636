#include "io/points.h"

#include "io/array.h"
#include "io/degrees.h"
#include "io/geojson.h"
#include "io/npy.h"
#include "io/number.h"
#include "io/properties.h"
#include "io/sphere.h"
#include "io/teams.h"

#include <voroflood/diagram.h>

#include <inttypes.h>

// The state of reading one file of points.
typedef struct point_reader {
    io_input input;
    io_role role;
    io_read_options options;
    io_team_list teams;
    io_excerpt team_names[VF_MAX_TEAMS]; // In the order of the list's.
    size_t name_column, names_capacity;
    io_points *points;
    io_error *error;
} point_reader;

// Any format. These say what is wrong with a point, and the caller adds where in the file it is.

bool io_is_coordinate(double value)
{
    return fabsf((float)value) <= VF_MAX_COORDINATE;
}

// The position of a column that is given by its number, or else IO_NO_COLUMN.
static size_t position_of(const char *column)
{
    uint64_t number = 0;
    return column && io_parse_whole(io_text_of(column), &number) ? (size_t)number - 1
                                                                 : IO_NO_COLUMN;
}

static const char *noun_of(const point_reader *reader)
{
    return reader->role == IO_AGENTS ? "agent" : "site";
}

static void *resized(void *items, size_t size, bool *ok)
{
    void *const grown = realloc(items, size);
    *ok &= grown != NULL;
    return grown ? grown : items;
}

static bool grow(point_reader *reader)
{
    io_points *const points = reader->points;
    const size_t capacity = points->capacity += points->capacity / 2 + 16;
    bool ok = true;
    points->at = resized(points->at, capacity * sizeof *points->at, &ok);
    if (reader->role == IO_UNITS) points->teams = resized(points->teams, capacity, &ok);
    if (reader->options.keeps_lines)
        points->lines = resized(points->lines, capacity * sizeof *points->lines, &ok);
    for (size_t i = 0; i < IO_QUANTITY_COUNT; i++)
        if (reader->options.quantities[i])
            points->quantities[i] = resized(points->quantities[i], capacity * sizeof(float), &ok);
    return ok;
}

static bool check_count(const point_reader *reader, uint64_t count, io_error *reason)
{
    const uint64_t limit = reader->role == IO_AGENTS ? VF_MAX_AGENTS : VF_MAX_SITES;
    return count <= limit ||
           IO_FAIL(reason, "it has more %ss than the limit of %" PRIu64, noun_of(reader), limit);
}

static inline bool add_point(point_reader *reader, io_point point, io_error *reason)
{
    io_points *const points = reader->points;
    if (!check_count(reader, points->count + 1, reason)) return false;
    if (points->count == points->capacity && !grow(reader))
        return IO_FAIL(reason, "not enough memory for more than %zu points", points->count);
    points->at[points->count++] = point;
    return true;
}

static inline bool check_point(const point_reader *reader, size_t id, io_error *reason)
{
    const io_point point = reader->points->at[id];
    if (io_is_coordinate(point.x) && io_is_coordinate(point.y))
        return reader->points->coordinates != IO_DEGREES || io_is_place(point) ||
               IO_FAIL(reason,
                       "%s %zu has longitude %.9g and latitude %.9g, which is not on the globe; "
                       "if they are not degrees, give --plane",
                       noun_of(reader), id, point.x, point.y);

    const bool is_x = !io_is_coordinate(point.x);
    const double value = is_x ? point.x : point.y;
    return reader->role == IO_AGENTS ||
           IO_FAIL(reason, "site %zu has %c = %.9g, which is %s", id, is_x ? 'x' : 'y', value,
                   isfinite(value) ? "beyond the limit of 2^50" : "not finite");
}

static bool set_team(point_reader *reader, size_t id, io_text team, io_error *reason)
{
    io_error fault;
    const uint32_t known = reader->teams.name_count;
    if (!io_parse_team(&reader->teams, team, &reader->points->teams[id], &fault))
        return IO_FAIL(reason, "site %zu has the team \"%s\", which %s", id,
                       io_excerpt_of(team).string, fault.message);
    if (reader->teams.name_count > known) reader->team_names[known] = io_excerpt_of(team);
    return true;
}

static void number_teams(const point_reader *reader)
{
    io_number_teams(&reader->teams, reader->points->teams, reader->points->count);
    for (uint32_t i = 0; i < reader->teams.name_count; i++) {
        uint8_t team = (uint8_t)(VF_MAX_TEAMS + i);
        io_number_teams(&reader->teams, &team, 1);
        reader->points->team_names[team] = reader->team_names[i];
    }
}

static bool add_name(point_reader *reader, io_text name, io_error *reason)
{
    io_points *const points = reader->points;
    const char *const end = memchr(name.start, '\0', name.length);
    if (end) name.length = (size_t)(end - name.start);
    char *const names =
        io_reserve(points->names, &reader->names_capacity, points->names_size + name.length, 1);
    if (!names) return IO_FAIL(reason, "not enough memory for the names");
    points->names = names;
    memcpy(names + points->names_size, name.start, name.length);
    points->names_size += name.length;
    names[points->names_size++] = '\0';
    return true;
}

static bool set_quantity(point_reader *reader, size_t id, size_t kind, double value,
                         io_error *reason)
{
    reader->points->quantities[kind][id] = (float)value;
    return (value >= 0 && (io_is_coordinate(value) || kind == IO_REACH)) ||
           IO_FAIL(reason, "%s %zu has %.9g in column %s, which is not from 0 to 2^50",
                   noun_of(reader), id, value, reader->options.quantities[kind]);
}

// Tables

static bool name_coordinates(point_reader *reader, const io_table *table)
{
    const size_t *const columns = table->layout.columns;
    if (reader->options.coordinates || columns[0] >= table->names->width ||
        columns[1] >= table->names->width)
        return true;
    const io_text x = table->names->cells[columns[0]], y = table->names->cells[columns[1]];
    reader->points->coordinates = io_are_named_as_degrees(x, y) ? IO_DEGREES : IO_PLANE;
    return !io_are_named_as_degrees(y, x) ||
           IO_FAIL(
               reader->error,
               "%s: --columns takes the longitude first; give --plane to have the latitude as x",
               reader->input.name);
}

static bool find_column(point_reader *reader, const io_table *table, const char *name,
                        size_t *column)
{
    *column = position_of(name);
    if (!name || *column != IO_NO_COLUMN) return true;
    return io_table_find(table, name, column, reader->error) &&
           (*column != IO_NO_COLUMN ||
            IO_FAIL(reader->error,
                    "%s needs a header with the names of its coordinates and one column named %s",
                    reader->input.name, name));
}

static bool keep_properties(point_reader *reader, const io_table *table)
{
    json_t *const properties = io_properties_of_row(table, reader->error);
    return properties &&
           (json_array_append_new(reader->points->properties, properties) == 0 ||
            IO_FAIL(reader->error, "not enough memory to read %s", reader->input.name));
}

static bool read_row(point_reader *reader, io_table *table, size_t team_column,
                     const size_t *quantity_columns)
{
    io_points *const points = reader->points;
    io_point point;
    if (!io_table_number(table, 0, &point.x, reader->error) ||
        !io_table_number(table, 1, &point.y, reader->error) ||
        (points->properties && !keep_properties(reader, table)))
        return false;

    const size_t id = points->count;
    if (id == 0 && !reader->options.coordinates && io_repeats_degrees(table, point))
        points->coordinates = IO_DEGREES;

    io_error reason;
    bool ok = add_point(reader, point, &reason) && check_point(reader, id, &reason) &&
              (!points->teams || set_team(reader, id, io_table_cell(table, team_column), &reason));
    for (size_t i = 0; i < IO_QUANTITY_COUNT && ok; i++) {
        if (!points->quantities[i]) continue;
        double value;
        if (!io_table_number_in(table, quantity_columns[i], &value, reader->error)) return false;
        ok = set_quantity(reader, id, i, value, &reason);
    }
    if (ok && reader->name_column != IO_NO_COLUMN)
        ok = add_name(reader, io_table_cell(table, reader->name_column), &reason);
    if (ok && points->lines) points->lines[id] = table->line;
    return ok || IO_FAIL(reader->error, "%s, line %zu: %s", reader->input.name, table->line,
                         reason.message);
}

static bool read_rows(point_reader *reader, io_table *table)
{
    size_t team_column, quantity_columns[IO_QUANTITY_COUNT];
    bool ok = name_coordinates(reader, table) &&
              find_column(reader, table, reader->role == IO_UNITS ? "team" : NULL, &team_column);
    for (size_t i = 0; i < IO_QUANTITY_COUNT && ok; i++)
        ok = find_column(reader, table, reader->options.quantities[i], &quantity_columns[i]);
    if (reader->options.keeps_names) io_find_columns(table->names, "name", &reader->name_column);
    while (ok && io_table_advance(table, reader->error)) {
        if (!table->has_row) return true;
        ok = read_row(reader, table, team_column, quantity_columns);
    }
    return false;
}

bool io_open_point_table(io_point_table *table, io_input *input, const io_read_options *options,
                         io_error *error)
{
    *table = (io_point_table){.namings = {
                                  {.names = {options->columns[0], options->columns[1]}},
                                  {.names = {"x", "y"}, .z = "z"},
                                  {.names = {IO_LONGITUDE, IO_LATITUDE}},
                                  {.names = {"easting", "northing"}},
                              }};
    const size_t positions[] = {position_of(options->columns[0]), position_of(options->columns[1])};
    const size_t first = options->columns[0] ? 0 : 1;
    const io_column_request wanted = {
        .count = 2,
        .namings = table->namings + first,
        .naming_count = sizeof table->namings / sizeof *table->namings - first,
        .positions = positions[0] != IO_NO_COLUMN ? positions : NULL,
        .can_be_chosen = true,
        .dialect = options->dialect,
    };
    return io_table_open(&table->rows, input, &wanted, error);
}

static bool read_table(point_reader *reader)
{
    io_point_table table;
    const bool ok = io_open_point_table(&table, &reader->input, &reader->options, reader->error) &&
                    read_rows(reader, &table.rows);
    if (table.rows.layout.naming == &table.namings[0]) reader->points->used_given_columns = true;
    const double *const low = table.rows.low, *const high = table.rows.high;
    reader->points->has_z = ok && low[0] <= high[0] && low[1] <= high[1];
    if (reader->points->has_z)
        reader->points->y_and_z = (io_box){{low[0], low[1]}, {high[0], high[1]}};
    io_table_close(&table.rows);
    return ok;
}

// Arrays

// Where an array has each number of a point: x, y, and then its quantities.
enum {
    ARRAY_COLUMNS = 2 + IO_QUANTITY_COUNT
};

static bool find_array_columns(const point_reader *reader, const io_npy *array, size_t *columns)
{
    const bool has_positions = reader->points->used_given_columns;
    for (size_t i = 0; i < ARRAY_COLUMNS; i++) {
        const char *const given =
            i < 2 ? reader->options.columns[i] : reader->options.quantities[i - 2];
        columns[i] = i < 2 && !has_positions ? i : position_of(given);
        if (columns[i] >= array->columns && given && (i >= 2 || has_positions))
            return IO_FAIL(reader->error,
                           "%s has the shape (%" PRIu64 ", %" PRIu64
                           "), which lacks the column %s; "
                           "an array's columns are numbered from 1",
                           reader->input.name, array->rows, array->columns, given);
    }
    return has_positions || array->columns == 2 ||
           IO_FAIL(reader->error,
                   "%s has the shape (%" PRIu64 ", %" PRIu64
                   "), but needs (N, 2), or two column numbers in --columns",
                   reader->input.name, array->rows, array->columns);
}

static bool take_element(point_reader *reader, const size_t *columns, io_npy_element element,
                         io_error *reason)
{
    io_points *const points = reader->points;
    if (element.row == points->count && !add_point(reader, (io_point){0, 0}, reason)) return false;
    if (element.column == columns[0]) points->at[element.row].x = element.value;
    if (element.column == columns[1]) points->at[element.row].y = element.value;
    for (size_t i = 0; i < IO_QUANTITY_COUNT; i++)
        if (element.column == columns[2 + i] &&
            !set_quantity(reader, element.row, i, element.value, reason))
            return false;
    return true;
}

static bool read_array(point_reader *reader)
{
    if (reader->role == IO_UNITS)
        return IO_FAIL(reader->error,
                       "%s is an array, but teams need a table with a column named team",
                       reader->input.name);
    io_npy array;
    size_t columns[ARRAY_COLUMNS];
    if (!io_npy_open(&array, &reader->input, reader->error) ||
        !find_array_columns(reader, &array, columns))
        return false;

    io_error reason;
    bool ok = check_count(reader, array.rows, &reason);
    while (ok && io_npy_has_next(&array)) {
        io_npy_element element;
        if (!io_npy_next(&array, &element, reader->error)) return false;
        ok = take_element(reader, columns, element, &reason);
    }
    for (size_t id = 0; id < reader->points->count && ok; id++)
        ok = check_point(reader, id, &reason);
    return ok || IO_FAIL(reader->error, "%s: %s", reader->input.name, reason.message);
}

// GeoJSON

// Reads a quantity of the last point, or for IO_QUANTITY_COUNT its team.
static bool read_property(point_reader *reader, json_t *properties, size_t kind, io_error *reason)
{
    const bool is_team = kind == IO_QUANTITY_COUNT;
    const char *const name = is_team ? "team" : reader->options.quantities[kind];
    char *const text = io_property_text(io_find_property(properties, name));
    if (!text) return IO_FAIL(reason, "not enough memory");

    const size_t id = reader->points->count - 1;
    io_number number;
    bool ok;
    if (is_team)
        ok = set_team(reader, id, io_trim(io_text_of(text)), reason);
    else if (io_parse_number(io_text_of(text), &number) && number.mark != ',')
        ok = set_quantity(reader, id, kind, number.value, reason);
    else
        ok = IO_FAIL(reason, "it needs a number as its property %s", name);
    free(text);
    return ok;
}

static bool read_feature(void *user, const io_geojson_part *part, io_error *reason)
{
    point_reader *const reader = user;
    io_points *const points = reader->points;
    if (!part->type && reader->role != IO_AGENTS)
        return IO_FAIL(reason, "it has no geometry, but a site needs a point");
    if (part->type && strcmp(part->type, "Point") != 0)
        return IO_FAIL(reason, "it is a %s, but %ss are points", part->type, noun_of(reader));

    if (part->crs && !points->crs) points->crs = json_dumps(part->crs, JSON_ENCODE_ANY);
    if (part->is_plane && !reader->options.coordinates) points->coordinates = IO_PLANE;

    io_point point = {NAN, NAN};
    bool ok =
        (!part->type || io_read_position(part->coordinates, &point, reason)) &&
        add_point(reader, point, reason) && check_point(reader, points->count - 1, reason) &&
        (!points->teams || read_property(reader, part->properties, IO_QUANTITY_COUNT, reason));
    for (size_t i = 0; i < IO_QUANTITY_COUNT && ok; i++)
        ok = !points->quantities[i] || read_property(reader, part->properties, i, reason);
    if (ok && reader->options.keeps_names) {
        char *const name = io_property_text(io_find_property(part->properties, "name"));
        ok = name ? add_name(reader, io_text_of(name), reason)
                  : IO_FAIL(reason, "not enough memory");
        free(name);
    }
    if (!ok || !points->properties) return ok;
    return json_array_append(points->properties,
                             part->properties ? part->properties : json_null()) == 0 ||
           IO_FAIL(reason, "not enough memory");
}

static bool read_any_format(point_reader *reader)
{
    const bool is_array = io_is_npy(&reader->input);
    if (!is_array && !io_is_json(&reader->input)) return read_table(reader);

    reader->options.keeps_lines = false;
    if (is_array) return read_array(reader);
    if (!reader->options.coordinates) reader->points->coordinates = IO_DEGREES;
    return io_read_geojson(&reader->input, read_feature, reader, reader->error);
}

bool io_read_points(const char *path, io_role role, const io_read_options *options,
                    io_points *points, io_error *error)
{
    point_reader reader = {
        .role = role, .name_column = IO_NO_COLUMN, .points = points, .error = error};
    if (options) reader.options = *options;
    *points = (io_points){
        .coordinates = reader.options.coordinates,
        .used_given_columns = position_of(reader.options.columns[0]) != IO_NO_COLUMN,
        .properties = reader.options.keeps_properties ? json_array() : NULL,
    };

    const bool ok = io_input_open(&reader.input, path, error) && read_any_format(&reader);
    if (ok && points->teams) number_teams(&reader);
    io_free_team_list(&reader.teams);
    io_input_close(&reader.input);
    if (!ok) io_free_points(points);
    return ok;
}

void io_free_points(io_points *points)
{
    free(points->at);
    free(points->teams);
    free(points->lines);
    free(points->crs);
    free(points->names);
    for (size_t i = 0; i < IO_QUANTITY_COUNT; i++) free(points->quantities[i]);
    json_decref(points->properties);
    *points = (io_points){.at = NULL};
}
