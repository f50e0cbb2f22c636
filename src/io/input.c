#include "io/input.h"

#include <errno.h>
#include <stdlib.h>

enum {
    BUFFER_SIZE = 4 * IO_LOOKAHEAD
};

static bool fail_to_read(const io_input *input, io_error *error)
{
    return IO_FAIL(error, "cannot read %s: %s", input->name, strerror(errno));
}

bool io_input_open(io_input *input, const char *path, io_error *error)
{
    const bool is_standard = strcmp(path, "-") == 0;
    *input = (io_input){
        .name = is_standard ? "standard input" : path,
        .file = is_standard ? stdin : fopen(path, "rb"),
    };
    if (!input->file) return fail_to_read(input, error);

    input->buffer = malloc(BUFFER_SIZE);
    if (!input->buffer) return fail_to_read(input, error);
    input->unread.start = input->buffer;
    return io_input_look_ahead(input, error);
}

bool io_input_look_ahead(io_input *input, io_error *error)
{
    const size_t kept = input->unread.length;
    if (kept >= IO_LOOKAHEAD || input->has_ended) return true;

    memmove(input->buffer, input->unread.start, kept);
    const size_t added = fread(input->buffer + kept, 1, BUFFER_SIZE - kept, input->file);
    input->unread = (io_text){input->buffer, kept + added};
    input->has_ended = feof(input->file);
    return !ferror(input->file) || fail_to_read(input, error);
}

void io_input_close(io_input *input)
{
    if (input->file && input->file != stdin) fclose(input->file);
    free(input->buffer);
}
