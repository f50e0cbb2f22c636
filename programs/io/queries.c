#include "io/queries.h"

#include "io/array.h"
#include "io/input.h"
#include "io/number.h"
#include "io/table.h"

#include <inttypes.h>
#include <stdlib.h>

static bool add_query(const io_input *input, io_queries *queries, io_query query, io_error *error)
{
    io_query *const at = io_reserve(queries->at, &queries->capacity, queries->count, sizeof *at);
    if (!at) return IO_FAIL(error, "not enough memory to read %s", input->name);
    queries->at = at;
    queries->at[queries->count++] = query;
    return true;
}

// A row is read from its end, since the map's name before the numbers may have blanks in it.
static bool parse_scenario(const io_lines *lines, const vf_map_options *map, io_query *query,
                           io_error *error)
{
    enum {
        WIDTH,
        HEIGHT,
        X0,
        Y0,
        X1,
        Y1,
        COUNT
    };
    uint64_t numbers[COUNT];
    io_number optimum;
    io_text rest = lines->text;
    bool ok = io_parse_number(io_take_last_word(&rest), &optimum);
    for (int i = COUNT - 1; i >= 0 && ok; i--)
        ok = io_parse_whole(io_take_last_word(&rest), &numbers[i]);
    io_take_word(&rest);
    if (!ok || rest.length == 0)
        return IO_FAIL(error,
                       "%s, line %zu: \"%s\" is not a bucket, a map, its width and height, the "
                       "start's and the goal's cells, and a length",
                       lines->input->name, lines->number, io_excerpt_of(lines->text).string);
    if (map && (numbers[WIDTH] != map->width || numbers[HEIGHT] != map->height))
        return IO_FAIL(error,
                       "%s, line %zu: the query is for a map of %" PRIu64 " by %" PRIu64
                       ", but this map is %u by %u",
                       lines->input->name, lines->number, numbers[WIDTH], numbers[HEIGHT],
                       map->width, map->height);

    *query = (io_query){.from = {(double)numbers[X0] + 0.5, (double)numbers[Y0] + 0.5},
                        .to = {(double)numbers[X1] + 0.5, (double)numbers[Y1] + 0.5},
                        .optimum = optimum.value};
    return true;
}

static bool starts_with_version(io_text text)
{
    io_take_prefix(&text, io_text_of(IO_BYTE_ORDER_MARK));
    io_text line = io_trim(io_take_line(&text));
    while (line.length == 0 && text.length > 0) line = io_trim(io_take_line(&text));

    io_number version;
    return io_take_prefix(&line, io_text_of("version")) && io_parse_number(io_trim(line), &version);
}

static bool read_scenarios(io_input *input, const vf_map_options *map, io_queries *queries,
                           io_error *error)
{
    if (input->unread.length == 0) return IO_FAIL(error, "%s is empty", input->name);
    const bool has_version = starts_with_version(input->unread);
    io_lines lines = io_lines_of(input);
    if (has_version && !io_lines_advance(&lines, error)) return false;

    while (io_lines_advance(&lines, error)) {
        if (!lines.has_line) return true;
        io_query query;
        if (!parse_scenario(&lines, map, &query, error) || !add_query(input, queries, query, error))
            return false;
    }
    return false;
}

static bool read_rows(io_table *table, io_queries *queries, io_error *error)
{
    while (io_table_advance(table, error)) {
        if (!table->has_row) return true;
        io_query query = {.optimum = 0};
        if (!io_table_number(table, 0, &query.from.x, error) ||
            !io_table_number(table, 1, &query.from.y, error) ||
            !io_table_number(table, 2, &query.to.x, error) ||
            !io_table_number(table, 3, &query.to.y, error) ||
            !add_query(table->input, queries, query, error))
            return false;
    }
    return false;
}

static bool read_table(io_input *input, io_dialect dialect, io_queries *queries, io_error *error)
{
    const io_column_names naming = {{"x0", "y0", "x1", "y1"}, "z0"};
    const io_column_request wanted = {
        .count = 4, .namings = &naming, .naming_count = 1, .dialect = dialect};
    io_table table;
    const bool ok =
        io_table_open(&table, input, &wanted, error) && read_rows(&table, queries, error);
    io_table_close(&table);
    return ok;
}

bool io_read_queries(const char *path, const vf_map_options *map, io_dialect dialect,
                     io_queries *queries, io_error *error)
{
    *queries = (io_queries){.at = NULL};
    io_input input;
    bool ok = io_input_open(&input, path, error);
    if (ok && (starts_with_version(input.unread) || io_has_extension(path, ".scen")))
        ok = read_scenarios(&input, map, queries, error);
    else if (ok)
        ok = read_table(&input, dialect, queries, error);
    io_input_close(&input);
    if (!ok) io_free_queries(queries);
    return ok;
}

void io_free_queries(io_queries *queries)
{
    free(queries->at);
    *queries = (io_queries){.at = NULL};
}
