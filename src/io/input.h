// A file or a pipe, read once through a buffer in which a parser can look ahead.
#ifndef VF_IO_INPUT_H
#define VF_IO_INPUT_H

#include "io/error.h"
#include "io/text.h"

#include <stdio.h>

/// How many bytes a parser can see at once.
enum {
    IO_LOOKAHEAD = 1 << 20
};

typedef struct io_input {
    const char *name; ///< What messages call it.
    io_text unread;   ///< A parser consumes bytes by shortening this from the front.
    bool has_ended;   ///< Nothing follows `unread`.
    FILE *file;
    char *buffer;
} io_input;

/// Opens `path`, or standard input for "-", and looks ahead. Close it even if this fails.
bool io_input_open(io_input *input, const char *path, io_error *error);

/// Makes `unread` hold IO_LOOKAHEAD bytes or more, or all that is left. Its bytes may move.
bool io_input_look_ahead(io_input *input, io_error *error);

void io_input_close(io_input *input);

#endif
