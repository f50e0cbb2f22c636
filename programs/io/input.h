// A file or a pipe, read once through a buffer in which a parser can look ahead. Text with
// UTF-16's byte-order mark arrives as UTF-8, and a long read shows its progress.
#ifndef PROGRAMS_IO_INPUT_H
#define PROGRAMS_IO_INPUT_H

#include "io/error.h"
#include "io/platform.h"
#include "io/progress.h"
#include "io/text.h"

/// How many bytes a parser can see at once.
enum {
    IO_LOOKAHEAD = 1 << 20
};

typedef struct io_input {
    const char *name; ///< What messages call it.
    io_text unread;   ///< A parser consumes bytes by shortening this from the front.
    bool has_ended;   ///< Nothing follows `unread`.
    FILE *file;
    uint64_t size;     ///< Of the file, or 0 for a pipe.
    uint64_t position; ///< How much of it has been read.
    char *buffer;
    bool is_decoded; ///< It is known to be UTF-8.
    io_progress progress;
} io_input;

/// What messages call the file at `path`.
const char *io_input_name(const char *path);

/// Fills `path`, of IO_PATH_SIZE bytes, with that of `name` in the folder of `file`, and returns
/// it.
const char *io_path_beside(const char *file, const char *name, char *path);

/// Opens `path`, or standard input for "-", and looks ahead. Close it even if this fails.
bool io_input_open(io_input *input, const char *path, io_error *error);

/// Makes `unread` hold all that is left.
bool io_input_read_all(io_input *input, io_error *error);

/// Converts all that is left to UTF-8, unless `encoding` is NULL or a byte-order mark has said what
/// it is.
bool io_input_decode(io_input *input, const char *encoding, io_error *error);

/// The slow path of io_input_look_ahead.
bool io_input_refill(io_input *input, io_error *error);

/// Makes `unread` hold IO_LOOKAHEAD bytes or more, or all that is left. Its bytes may move.
static inline bool io_input_look_ahead(io_input *input, io_error *error)
{
    return input->unread.length >= IO_LOOKAHEAD || input->has_ended ||
           io_input_refill(input, error);
}

/// Consumes up to `capacity` bytes into `bytes`, as read does. `*size` is 0 at the end.
bool io_input_read(io_input *input, void *bytes, size_t capacity, size_t *size, io_error *error);

/// An upper bound on the bytes left, to check a header against. UINT64_MAX for a long pipe.
uint64_t io_input_max_remaining(const io_input *input);

void io_input_close(io_input *input);

/// Reads a text file that is not a table, a line at a time.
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

#endif
