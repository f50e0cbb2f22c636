// Cuts one row of a text table into cells.
#ifndef PROGRAMS_IO_ROW_H
#define PROGRAMS_IO_ROW_H

#include "io/input.h"

/// The widest table, which is also the widest spreadsheet.
enum {
    IO_MAX_COLUMNS = 16384
};

/// As a separator, any run of spaces and tabs.
#define IO_BLANKS ' '

/// Large, so keep it off the stack. The texts last as long as the input's bytes stay in place.
typedef struct io_row {
    io_text text;      ///< The row as it was written.
    size_t line_count; ///< More than 1 if a quoted cell holds a line end.
    size_t width;
    size_t filled_width;           ///< The width without the empty cells at the end.
    io_text cells[IO_MAX_COLUMNS]; ///< Trimmed and unquoted.
    const char *flaw;              ///< What is wrong with the row, or NULL.
    size_t unquoted_length;
    char unquoted[IO_LOOKAHEAD];
} io_row;

/// Removes the first row from `text` and cuts it up. Returns false if it has a flaw.
bool io_take_row(io_text *text, char separator, io_row *row);

#endif
