// Reads a text file that is not a table, a line at a time.
#ifndef VF_IO_LINES_H
#define VF_IO_LINES_H

#include "io/input.h"

typedef struct io_lines {
    io_input *input;
    io_text text;  ///< The current line, without the blanks around it.
    size_t number; ///< Counted from 1.
    bool has_line; ///< False once the lines have run out.
} io_lines;

/// Stands before the first line, and past any byte-order mark.
io_lines io_lines_of(io_input *input);

/// Moves to the next line that is not blank, and sets `has_line`.
bool io_lines_advance(io_lines *lines, io_error *error);

/// Removes the first word, or the last, of a trimmed text, and leaves the rest trimmed.
io_text io_take_word(io_text *text);
io_text io_take_last_word(io_text *text);

#endif
