// Reads a text table row by row, as people and spreadsheets save it. Whatever could be read in two
// ways is refused, with the line and the cause.
#ifndef PROGRAMS_IO_TABLE_H
#define PROGRAMS_IO_TABLE_H

#include "io/layout.h"

/// What is known of a table's decimal mark. In "1,234" the comma could also group thousands, until
/// a number such as "0,5" settles it.
typedef struct io_decimal_mark {
    char mark; ///< '.', ',', or 0 until one is seen.
    bool is_settled;
    size_t line; ///< Where it was first seen, or 0 if the caller gave it.
    io_excerpt example;
} io_decimal_mark;

/// The position of a column that a table lacks.
#define IO_NO_COLUMN SIZE_MAX

typedef struct io_table {
    io_layout layout;
    io_row *names; ///< The header, which has no cells if there is none.
    io_row *row;   ///< The current row.
    size_t line;   ///< Its first line, counted from 1.
    bool has_row;  ///< False once the rows have run out.

    io_input *input;
    io_line_kind hash_lines;
    bool can_be_chosen;
    size_t next_line;
    size_t totals_line; ///< The last row's line if it is labelled as a total, or 0.
    io_decimal_mark decimal;
    size_t z_column;
    double low[2], high[2]; ///< The ranges of y and z, if there is a z.
} io_table;

/// Finds the wanted columns. Close the table even if this fails.
bool io_table_open(io_table *table, io_input *input, const io_column_request *wanted,
                   io_error *error);

/// Finds another column by its name, or gives IO_NO_COLUMN. Fails if two have that name.
bool io_table_find(const io_table *table, const char *spellings, size_t *column, io_error *error);

/// Moves to the next row that is not empty or a comment, and sets `has_row`. Some flaws show only
/// at the end, so trust no number until the rows have run out.
bool io_table_advance(io_table *table, io_error *error);

/// The current row's cell in a column, which is empty if it has none.
static inline io_text io_table_cell(const io_table *table, size_t column)
{
    return column < table->row->width ? table->row->cells[column] : io_text_of("");
}

/// Reads the current row's number in a column.
bool io_table_number_in(io_table *table, size_t column, double *value, io_error *error);

/// The same for one of the wanted columns, by its place among those.
static inline bool io_table_number(io_table *table, size_t wanted, double *value, io_error *error)
{
    return io_table_number_in(table, table->layout.columns[wanted], value, error);
}

void io_table_close(io_table *table);

#endif
