#include "io/table.h"

#include "io/number.h"

#include <ctype.h>
#include <math.h>

static const char *name_of_mark(char mark)
{
    return mark == ',' ? "comma" : "point";
}

// Whether a number is shaped like "12,345", with any of `marks` between its groups of digits.
static bool could_be_grouped(io_text cell, const char *marks)
{
    if (cell.start[0] == '-' || cell.start[0] == '+') cell = io_skip(cell, 1);
    size_t lead = 0;
    while (lead < cell.length && io_is_digit(cell.start[lead])) lead++;
    if (lead < 1 || lead > 3 || cell.start[0] == '0' || cell.length < lead + 4) return false;
    if (!strchr(marks, cell.start[lead])) return false;

    uint64_t group = 0;
    const io_text rest = io_skip(cell, lead + 4);
    return io_parse_whole((io_text){cell.start + lead + 1, 3}, &group) &&
           (rest.length == 0 || strchr(marks, rest.start[0]));
}

// Names the cause where a cell looks like a number to a person.
static const char *advice_on(io_text cell)
{
    if (could_be_grouped(cell, ".,' ")) return "; save it without thousands separators";
    for (size_t i = 0; i < cell.length; i++)
        if (!isprint((unsigned char)cell.start[i]))
            return "; it has a character that is not plain ASCII, such as a special minus or space";
    return "";
}

static bool note_decimal_mark(io_table *table, io_text cell, char mark, io_error *error)
{
    io_decimal_mark *const decimal = &table->decimal;
    if (!decimal->mark) {
        const char usual = table->layout.separator == ';' ? ',' : '.';
        *decimal = (io_decimal_mark){mark, mark == usual, table->line, io_excerpt_of(cell)};
    }
    if (mark == decimal->mark) {
        decimal->is_settled = decimal->is_settled || !could_be_grouped(cell, ".,");
        return true;
    }
    if (decimal->line == 0)
        return IO_FAIL(error, "%s, line %zu: \"%s\" has a %s, but --decimal says %s",
                       table->input->name, table->line, io_excerpt_of(cell).string,
                       name_of_mark(mark), name_of_mark(decimal->mark));
    return IO_FAIL(error,
                   "%s, line %zu: \"%s\" has a %s, but \"%s\" on line %zu has a %s; "
                   "use one decimal mark and no thousands separators",
                   table->input->name, table->line, io_excerpt_of(cell).string, name_of_mark(mark),
                   decimal->example.string, decimal->line, name_of_mark(decimal->mark));
}

static bool is_labelled_as_total(const io_row *row)
{
    // This runs for every row, and the first letter rules out most.
    const int initial = row->cells[0].length ? row->cells[0].start[0] | ('a' - 'A') : 0;
    if (initial != 't' && initial != 'g' && initial != 's') return false;
    for (io_text labels = io_text_of("total|totals|grand total|sum"); labels.length > 0;) {
        io_text rest = row->cells[0];
        if (!io_take_prefix(&rest, io_take_item(&labels, '|'))) continue;
        if (rest.length == 0 || rest.start[0] == ':') return true;
    }
    return false;
}

static bool check_row(const io_table *table, io_error *error)
{
    const io_row *const row = table->row;
    const io_layout *const layout = &table->layout;
    if (row->flaw)
        return IO_FAIL(error, "%s, line %zu: \"%s\" %s", table->input->name, table->line,
                       io_excerpt_of(row->text).string, row->flaw);
    if (!io_has_table_width(row, layout))
        return IO_FAIL(error, "%s, line %zu: \"%s\" has %zu column%s, but %s %zu has %zu",
                       table->input->name, table->line, io_excerpt_of(row->text).string, row->width,
                       row->width == 1 ? "" : "s", layout->naming ? "the header on line" : "line",
                       layout->model_line, layout->filled_width);
    return true;
}

// A line such as "#1,5,7" is a row, since skipping it would shift the id of every row below. With
// a space after the #, it could as well be a row that was commented out.
static io_line_kind kind_of_hash_line(const io_table *table)
{
    const io_layout *const layout = &table->layout;
    if (table->row->flaw || !io_has_table_width(table->row, layout)) return IO_NOT_DATA;
    const io_text remark = io_skip(io_trim(table->row->text), 1);
    if (remark.length > 0 && remark.start[0] != ' ')
        return table->hash_lines == IO_NOT_DATA ? IO_NOT_DATA : IO_DATA;

    for (size_t i = 0; i < layout->count; i++)
        if (layout->columns[i] == 0) return IO_NOT_DATA;
    return io_count_numbers(table->row, layout) > 0 ? table->hash_lines : IO_NOT_DATA;
}

static void measure_y_and_z(io_table *table)
{
    const size_t columns[] = {table->layout.columns[1], table->z_column};
    for (size_t i = 0; i < 2; i++) {
        io_number number;
        if (!io_parse_number(io_table_cell(table, columns[i]), &number)) continue;
        if (!isfinite(number.value)) continue;
        table->low[i] = fmin(table->low[i], number.value);
        table->high[i] = fmax(table->high[i], number.value);
    }
}

static bool check_whole_table(const io_table *table, io_error *error)
{
    const io_decimal_mark *const decimal = &table->decimal;
    if (decimal->mark && !decimal->is_settled)
        return IO_FAIL(error,
                       "%s, line %zu: the %s in \"%s\" could mark decimals or thousands; "
                       "if decimals, give --decimal %s; if thousands, save the numbers without it",
                       table->input->name, decimal->line, name_of_mark(decimal->mark),
                       decimal->example.string, name_of_mark(decimal->mark));
    if (table->totals_line)
        return IO_FAIL(error, "%s, line %zu: the last row is labelled as a total; remove it",
                       table->input->name, table->totals_line);
    if (table->high[1] - table->low[1] > table->high[0] - table->low[0])
        return IO_FAIL(error, "%s: z varies more than y, so either could be the height; %s",
                       table->input->name,
                       table->can_be_chosen ? "give --columns x,z if y is up, or --columns x,y"
                                            : "keep the two along the ground, named as x and y");
    return true;
}

bool io_table_open(io_table *table, io_input *input, const io_column_request *wanted,
                   io_error *error)
{
    *table = (io_table){
        .names = io_new_row(),
        .row = io_new_row(),
        .input = input,
        .hash_lines = wanted->dialect.hash_lines,
        .can_be_chosen = wanted->can_be_chosen,
        .decimal = {.mark = wanted->dialect.decimal_mark, .is_settled = true},
        .z_column = IO_NO_COLUMN,
        .low = {INFINITY, INFINITY},
        .high = {-INFINITY, -INFINITY},
    };
    if (!table->names || !table->row)
        return IO_FAIL(error, "not enough memory to read %s", input->name);

    if (!io_input_decode(input, wanted->dialect.encoding, error)) return false;
    io_take_prefix(&input->unread, io_text_of(IO_BYTE_ORDER_MARK));
    if (!io_find_layout(input, wanted, table->names, table->row, &table->layout, error))
        return false;
    const io_column_names *const naming = table->layout.naming;
    if (naming && naming->z) io_find_columns(table->names, naming->z, &table->z_column);
    input->unread = table->layout.body;
    table->next_line = table->layout.body_line;
    return true;
}

bool io_table_find(const io_table *table, const char *spellings, size_t *column, io_error *error)
{
    *column = IO_NO_COLUMN;
    return io_find_columns(table->names, spellings, column) < 2 ||
           IO_FAIL(error, "%s, line %zu: more than one column is named %s; keep one",
                   table->input->name, table->layout.model_line, spellings);
}

bool io_table_advance(io_table *table, io_error *error)
{
    io_input *const input = table->input;
    io_row *const row = table->row;
    while (io_input_look_ahead(input, error)) {
        table->has_row = input->unread.length > 0;
        if (!table->has_row) return check_whole_table(table, error);

        io_text rest = input->unread;
        io_take_row(&rest, table->layout.separator, row);
        table->line = table->next_line;
        const io_line_kind kind =
            io_starts_with_hash(row->text) ? kind_of_hash_line(table) : IO_DATA;
        if (kind == IO_IN_DOUBT)
            return IO_FAIL(error,
                           "%s, line %zu: \"%s\" could be data or a comment; give --hash-lines "
                           "data or --hash-lines comments",
                           input->name, table->line, io_excerpt_of(row->text).string);
        if (kind == IO_NOT_DATA) {
            io_take_line(&input->unread); // A quote in a comment does not reach the next line.
            table->next_line++;
            continue;
        }
        input->unread = rest;
        table->next_line += row->line_count;
        if (row->filled_width == 0 && !row->flaw) continue;

        if (!check_row(table, error)) return false;
        table->totals_line = is_labelled_as_total(row) ? table->line : 0;
        if (table->z_column != IO_NO_COLUMN) measure_y_and_z(table);
        return true;
    }
    return false;
}

bool io_table_number_in(io_table *table, size_t column, double *value, io_error *error)
{
    const io_text cell = io_table_cell(table, column);
    io_number number;
    if (io_parse_number(cell, &number)) {
        *value = number.value;
        const bool is_known = table->decimal.is_settled && number.mark == table->decimal.mark;
        return is_known || !number.mark || note_decimal_mark(table, cell, number.mark, error);
    }

    const char *const name = table->input->name;
    if (cell.length == 0)
        return IO_FAIL(error, "%s, line %zu: column %zu is empty, and needs a number", name,
                       table->line, column + 1);
    return IO_FAIL(error, "%s, line %zu: \"%s\" in column %zu is not a number%s", name, table->line,
                   io_excerpt_of(cell).string, column + 1, advice_on(cell));
}

void io_table_close(io_table *table)
{
    io_free_row(table->names);
    io_free_row(table->row);
}
