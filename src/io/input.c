#include "io/input.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    FIRST_BUFFER_SIZE = 1 << 15, ///< Enough for most files.
    BUFFER_SIZE = 4 * IO_LOOKAHEAD
};

static bool fail_to_read(const io_input *input, io_error *error)
{
    return IO_FAIL(error, "cannot read %s: %s", input->name, strerror(errno));
}

static uint64_t size_of(FILE *file)
{
    struct stat status;
    const bool is_known = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    return is_known ? (uint64_t)status.st_size : 0;
}

static bool choose_encoding(io_input *input, io_error *error)
{
    const io_text mark = {input->buffer, fread(input->buffer, 1, IO_UTF16_MARK_SIZE, input->file)};
    input->unread = mark;
    if (!io_is_utf16_mark(mark)) return true;
    input->unread.length = 0;
    input->utf16 = io_utf16_create(mark);
    return input->utf16 || fail_to_read(input, error);
}

// The unread bytes must be at the start of the buffer.
static bool resize_buffer(io_input *input, size_t size, io_error *error)
{
    char *const resized = realloc(input->buffer, size ? size : 1);
    if (!resized) return fail_to_read(input, error);
    input->unread.start = input->buffer = resized;
    return true;
}

static bool fill_buffer(io_input *input, size_t size, io_error *error)
{
    char *const end = input->buffer + input->unread.length;
    const size_t room = size - input->unread.length;
    size_t added = 0;
    if (!input->utf16)
        added = fread(end, 1, room, input->file);
    else if (!io_utf16_read(input->utf16, input->file, end, room, &added))
        return IO_FAIL(error, "%s starts as UTF-16 text, but is damaged or cut short", input->name);
    if (ferror(input->file)) return fail_to_read(input, error);

    input->unread.length += added;
    input->has_ended = feof(input->file);
    // A buffer that ends with the file lets a sanitizer see a parser that reads past it.
    return !input->has_ended || resize_buffer(input, input->unread.length, error);
}

bool io_input_open(io_input *input, const char *path, io_error *error)
{
    const bool is_standard = strcmp(path, "-") == 0;
    *input = (io_input){
        .name = is_standard ? "standard input" : path,
        .progress = io_progress_start("reading"),
    };
    input->file = is_standard ? stdin : fopen(path, "rb");
    if (!input->file) return fail_to_read(input, error);

    input->size = size_of(input->file);
    return resize_buffer(input, FIRST_BUFFER_SIZE, error) && choose_encoding(input, error) &&
           fill_buffer(input, FIRST_BUFFER_SIZE, error) && io_input_look_ahead(input, error);
}

bool io_input_refill(io_input *input, io_error *error)
{
    if (input->size)
        io_progress_show(&input->progress, (double)ftello(input->file) / (double)input->size);
    memmove(input->buffer, input->unread.start, input->unread.length);
    return resize_buffer(input, BUFFER_SIZE, error) && fill_buffer(input, BUFFER_SIZE, error);
}

bool io_input_take(io_input *input, void *bytes, size_t room, size_t *size, io_error *error)
{
    if (!io_input_look_ahead(input, error)) return false;
    *size = room < input->unread.length ? room : input->unread.length;
    memcpy(bytes, input->unread.start, *size);
    input->unread = io_after(input->unread, *size);
    return true;
}

uint64_t io_input_most_left(const io_input *input)
{
    if (input->has_ended) return input->unread.length;
    const uint64_t taken = (uint64_t)ftello(input->file);
    return taken <= input->size ? input->unread.length + (input->size - taken) : UINT64_MAX;
}

void io_input_close(io_input *input)
{
    io_progress_end(&input->progress);
    io_utf16_destroy(input->utf16);
    if (input->file && input->file != stdin) fclose(input->file);
    free(input->buffer);
}
