// Works out from a table's first lines how it is laid out: its separator, its header, and where
// the wanted columns are.
#ifndef PROGRAMS_IO_LAYOUT_H
#define PROGRAMS_IO_LAYOUT_H

#include "io/row.h"

/// The most columns that a reader can ask for.
enum {
    IO_MAX_WANTED = 4,
    IO_MAX_EXTRAS = 3
};

/// One way for a header to name the wanted columns. A name may list spellings: "lat|latitude".
typedef struct io_column_names {
    const char *names[IO_MAX_WANTED];
} io_column_names;

/// The columns of numbers that a reader wants. A table with just these needs no header.
typedef struct io_column_request {
    size_t count;
    const io_column_names *namings; ///< The first that a header matches is used.
    size_t naming_count;
    const size_t *positions; ///< If not NULL, the columns counted from 0, whatever their names.
    bool can_be_chosen;      ///< The user has --columns for this table, so messages may advise it.
    const char *label;       ///< If not NULL, a column of text that the header must have too.
    const char *extras[IO_MAX_EXTRAS]; ///< Columns that the header may have; NULL if unused.
} io_column_request;

typedef struct io_layout {
    char separator;
    size_t columns[IO_MAX_WANTED];      ///< The position of each wanted column.
    size_t label_column, label_matches; ///< Where the label is, and how many columns have its name.
    size_t extra_columns[IO_MAX_EXTRAS], extra_matches[IO_MAX_EXTRAS]; ///< Likewise.
    const io_column_names *naming; ///< The one that the header matched, or NULL.
    io_text header;                ///< With a naming, the input's unread text from the header on.
    char header_separator;         ///< In a comment, it may differ from the rows'.
    size_t model_line;             ///< The header's line, or without one the first good row's.
    size_t width, filled_width;    ///< Those of that line.
    io_text body;                  ///< The input's unread text, from the first row of data.
    size_t body_line;
} io_layout;

/// Consumes nothing from the input. `scratch` is working memory.
bool io_find_layout(const io_input *input, const io_column_request *wanted, io_row *scratch,
                    io_layout *layout, io_error *error);

/// Lists in `names` the header's columns that were not asked for. Call it before the input is read
/// further.
void io_list_unwanted(const io_layout *layout, const io_column_request *wanted, io_row *names);

/// Whether a row has the table's columns. Empty cells at the end of a line count for nothing.
bool io_has_table_width(const io_row *row, const io_layout *layout);

/// Whether a row is a comment. A row that starts with "#1" or "#N/A" and has the table's columns is
/// data, since skipping it would shift the id of every row below.
bool io_is_comment(const io_row *row, const io_layout *layout);

#endif
