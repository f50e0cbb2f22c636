// Cuts one row of a text table into cells, with libcsv.
#ifndef PROGRAMS_IO_ROW_H
#define PROGRAMS_IO_ROW_H

#include "io/input.h"

#include <csv.h>

/// The widest table, which is also the widest spreadsheet.
enum {
    IO_MAX_COLUMNS = 16384
};

/// As a separator, any run of spaces and tabs.
#define IO_BLANKS ' '

typedef struct io_row {
    io_text text;      ///< The row as it was written, for as long as the input's bytes stay put.
    size_t line_count; ///< More than 1 if a quoted cell holds a line end.
    size_t width;
    size_t filled_width; ///< The width without the empty cells at the end.
    const char *flaw;    ///< What is wrong with the row, or NULL.
    struct csv_parser parser;
    char separator; ///< That which the parser is set up for, or 0.
    bool has_ended;
    size_t byte_count;
    io_text cells[IO_MAX_COLUMNS]; ///< Trimmed and unquoted copies, in `bytes`.
    char bytes[IO_LOOKAHEAD];
} io_row;

/// Returns NULL if memory runs out.
io_row *io_new_row(void);

void io_free_row(io_row *row);

/// Removes the first row from `text` and cuts it up. Returns false if it has a flaw.
bool io_take_row(io_text *text, char separator, io_row *row);

#endif
