#include "io/table.h"

#include "io/number.h"

#include <ctype.h>
#include <stdlib.h>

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
    const int initial = row->cells[0].length ? tolower((unsigned char)row->cells[0].start[0]) : 0;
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
    return true;
}

bool io_table_open(io_table *table, io_input *input, const io_column_request *wanted,
                   char decimal_mark, io_error *error)
{
    *table = (io_table){
        .input = input,
        .row = malloc(sizeof *table->row),
        .decimal = {.mark = decimal_mark, .is_settled = true},
    };
    if (!table->row) return IO_FAIL(error, "not enough memory to read %s", input->name);

    io_take_prefix(&input->unread, io_text_of(IO_BYTE_ORDER_MARK));
    if (!io_find_layout(input, wanted, table->row, &table->layout, error)) return false;
    input->unread = table->layout.body;
    table->next_line = table->layout.body_line;
    return true;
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
        if (io_is_comment(row, &table->layout)) {
            io_take_line(&input->unread); // A quote in a comment does not reach the next line.
            table->next_line++;
            continue;
        }
        input->unread = rest;
        table->next_line += row->line_count;
        if (row->filled_width == 0 && !row->flaw) continue;

        if (!check_row(table, error)) return false;
        table->totals_line = is_labelled_as_total(row) ? table->line : 0;
        return true;
    }
    return false;
}

io_text io_table_extra(const io_table *table, size_t extra)
{
    const size_t column = table->layout.extra_columns[extra];
    const bool is_there = table->layout.extra_matches[extra] == 1 && column < table->row->width;
    return is_there ? table->row->cells[column] : io_text_of("");
}

bool io_table_number(io_table *table, size_t wanted, double *value, io_error *error)
{
    return io_table_number_in(table, table->layout.columns[wanted], value, error);
}

bool io_table_number_in(io_table *table, size_t column, double *value, io_error *error)
{
    const io_text cell = table->row->cells[column];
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
    free(table->row);
}
