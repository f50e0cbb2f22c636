// Finds a table's separator, its header and the wanted columns in its first lines.
#ifndef PROGRAMS_IO_LAYOUT_H
#define PROGRAMS_IO_LAYOUT_H

#include "io/row.h"

/// The most columns that a reader can require.
enum {
    IO_MAX_WANTED = 4
};

/// What the user has said of a line that may or may not be a row.
typedef enum io_line_kind {
    IO_IN_DOUBT,
    IO_DATA,
    IO_NOT_DATA,
} io_line_kind;

/// What the user has said of how tables are written. All zero is nothing.
typedef struct io_dialect {
    const char *encoding;    ///< By iconv's name for it.
    char decimal_mark;       ///< '.' or ','.
    io_line_kind first_row;  ///< A first row of column numbers, such as "0,1".
    io_line_kind hash_lines; ///< A line that starts with # and has the table's columns.
} io_dialect;

/// One way for a header to name the wanted columns. A name may list spellings: "lat|latitude".
typedef struct io_column_names {
    const char *names[IO_MAX_WANTED];
    const char *z; ///< The third axis, which is along the ground if the second is up; or NULL.
} io_column_names;

/// The columns of numbers that a reader wants. A table with just these needs no header.
typedef struct io_column_request {
    size_t count;
    const io_column_names *namings; ///< The first that a header matches is used.
    size_t naming_count;
    const size_t *positions; ///< If not NULL, the columns counted from 0, whatever their names.
    bool can_be_chosen;      ///< The user has --columns for this table, so messages may advise it.
    io_dialect dialect;
} io_column_request;

typedef struct io_layout {
    char separator;
    size_t count, columns[IO_MAX_WANTED]; ///< The position of each wanted column.
    const io_column_names *naming;        ///< The one that the header matched, or NULL.
    size_t model_line;          ///< The header's line, or without one the first good row's.
    size_t width, filled_width; ///< Those of that line.
    io_text body;               ///< The input's unread text, from the first row of data.
    size_t body_line;
} io_layout;

/// Consumes nothing from the input. `names` gets the header, or no cells if there is none.
bool io_find_layout(const io_input *input, const io_column_request *wanted, io_row *names,
                    io_row *scratch, io_layout *layout, io_error *error);

/// How many columns have a name, with or without a unit. The last of them goes to `*column`.
size_t io_find_columns(const io_row *names, const char *spellings, size_t *column);

/// Whether a row has the table's columns. Empty cells at the end of a line count for nothing.
bool io_has_table_width(const io_row *row, const io_layout *layout);

/// How many of the wanted columns hold a number.
size_t io_count_numbers(const io_row *row, const io_layout *layout);

static inline bool io_starts_with_hash(io_text text)
{
    return io_starts_with_any(io_trim(text), "#");
}

#endif
