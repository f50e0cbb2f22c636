#include "app/reading.h"

#include "io/number.h"

static bool parse_columns(const app_option *option, app_value *value, io_error *reason)
{
    io_text rest = io_text_of(value->text);
    const io_text x = io_trim(io_take_item(&rest, ',')), y = io_trim(rest);
    if (x.length == 0 || y.length == 0 || io_equals_ignoring_case(x, y) ||
        memchr(y.start, ',', y.length))
        return IO_FAIL(reason, "must be %s: two different columns", option->placeholder);

    uint64_t x_number = 1, y_number = 1;
    const bool is_x_number = io_parse_whole(x, &x_number),
               is_y_number = io_parse_whole(y, &y_number);
    if (is_x_number != is_y_number || (is_x_number && (x_number == 0 || y_number == 0)))
        return IO_FAIL(reason, "must be two names, or two numbers that count from 1");

    value->text[x.start + x.length - value->text] = '\0';
    value->text[y.start + y.length - value->text] = '\0';
    value->words[0] = x.start;
    value->words[1] = y.start;
    return true;
}

const app_option app_columns_option = {
    .name = "columns",
    .placeholder = "X,Y",
    .help = "the coordinates' columns, by name or by number from 1",
    .parse = parse_columns,
};

const app_option app_decimal_option = {
    .name = "decimal",
    .placeholder = "point|comma",
    .help = "the decimal mark, where a table leaves it in doubt",
    .parse = app_parse_choice,
};

const app_option app_plane_option = {
    .name = "plane",
    .help = "take longitude and latitude as plane coordinates",
};

const app_option app_degrees_option = {
    .name = "degrees",
    .help = "take x and y as longitude and latitude",
};

const app_option app_first_row_option = {
    .name = "first-row",
    .placeholder = "data|header",
    .help = "what a first row of column numbers, such as 0,1, is",
    .parse = app_parse_choice,
};

const app_option app_hash_lines_option = {
    .name = "hash-lines",
    .placeholder = "data|comments",
    .help = "what lines are that start with # and have a table's columns",
    .parse = app_parse_choice,
};

const app_option app_encoding_option = {
    .name = "encoding",
    .placeholder = "NAME",
    .help = "that of tables with no byte-order mark, such as windows-1252 (default: UTF-8)",
};

static bool parse_column(const app_option *option, app_value *value, io_error *reason)
{
    (void)option;
    uint64_t number = 0;
    const bool is_number = io_parse_whole(io_text_of(value->text), &number);
    return (is_number ? number > 0 && number <= IO_MAX_COLUMNS : value->text[0] != '\0') ||
           IO_FAIL(reason, "must be a column's name, or its number from 1");
}

const app_option app_radii_option = {
    .name = "radii",
    .placeholder = "COLUMN",
    .help = "the sites' weights: each owns the points where distance^2 - radius^2 is least",
    .parse = parse_column,
};

const app_option app_sizes_option = {
    .name = "sizes",
    .placeholder = "COLUMN",
    .help = "the radius of each site's body, to whose rim distances are measured",
    .parse = parse_column,
};

const app_option app_reaches_option = {
    .name = "reaches",
    .placeholder = "COLUMN",
    .help = "each agent's own reach",
    .parse = parse_column,
};

const app_option app_shares_option = {
    .name = "shares",
    .placeholder = "COLUMN",
    .help = "with --table radii, each site's share of the area (default: all the same)",
    .parse = parse_column,
};

bool app_check_degrees(app_call *call)
{
    return !app_given(call, &app_plane_option) || !app_given(call, &app_degrees_option) ||
           APP_USAGE_ERROR(call, "give only one of --plane and --degrees");
}

static io_line_kind line_kind(const app_call *call, const app_option *option)
{
    if (!app_given(call, option)) return IO_IN_DOUBT;
    return app_number_or(call, option, 0) == 0 ? IO_DATA : IO_NOT_DATA;
}

io_dialect app_dialect(const app_call *call)
{
    io_dialect dialect = {.encoding = app_text_or(call, &app_encoding_option, NULL),
                          .first_row = line_kind(call, &app_first_row_option),
                          .hash_lines = line_kind(call, &app_hash_lines_option)};
    const app_value *const decimal = app_given(call, &app_decimal_option);
    if (decimal) dialect.decimal_mark = decimal->numbers[0] == 0 ? '.' : ',';
    return dialect;
}

io_read_options app_read_options(const app_call *call)
{
    io_read_options options = {.dialect = app_dialect(call)};
    const app_value *const columns = app_given(call, &app_columns_option);
    if (columns) memcpy(options.columns, columns->words, sizeof options.columns);
    if (app_given(call, &app_plane_option)) options.coordinates = IO_PLANE;
    if (app_given(call, &app_degrees_option)) options.coordinates = IO_DEGREES;
    return options;
}
