#include "io/input.h"

#include <stdlib.h>

enum {
    FIRST_BUFFER_SIZE = 1 << 15, ///< Enough for most files.
    BUFFER_SIZE = 4 * IO_LOOKAHEAD
};

static bool fail_to_read(const io_input *input, io_error *error)
{
    return IO_FAIL(error, "cannot read %s: %s", input->name, io_errno_text());
}

static uint64_t size_of(FILE *file)
{
    io_file_status status;
    return io_get_stream_status(file, &status) && status.is_regular ? status.size : 0;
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
    memmove(input->buffer, input->unread.start, input->unread.length);
    if (!resize_buffer(input, size, error)) return false;
    const size_t length = input->unread.length;
    const size_t added = fread(input->buffer + length, 1, size - length, input->file);
    if (ferror(input->file)) return fail_to_read(input, error);

    input->unread.length += added;
    input->position += added;
    input->has_ended = feof(input->file);
    // A buffer that ends with the file lets a sanitizer see a parser that reads past it.
    return !input->has_ended || resize_buffer(input, input->unread.length, error);
}

static bool starts_with(const io_input *input, const char *mark)
{
    io_text text = input->unread;
    return io_take_prefix(&text, io_text_of(mark));
}

const char *io_input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

const char *io_path_beside(const char *file, const char *name, char *path)
{
    snprintf(path, IO_PATH_SIZE, "%.*s%s", (int)io_folder_length(file), file, name);
    return path;
}

bool io_input_open(io_input *input, const char *path, io_error *error)
{
    const bool is_standard = strcmp(path, "-") == 0;
    *input = (io_input){
        .name = io_input_name(path),
        .progress = io_progress_start("reading"),
    };
    input->file = is_standard ? stdin : io_open_for_reading(path);
    if (!input->file) return fail_to_read(input, error);

    input->size = size_of(input->file);
    if (!resize_buffer(input, 0, error) || !fill_buffer(input, FIRST_BUFFER_SIZE, error))
        return false;

    // PowerShell, Notepad and spreadsheets write UTF-16 after a byte-order mark.
    input->is_decoded = starts_with(input, IO_BYTE_ORDER_MARK);
    if (starts_with(input, "\xFF\xFE") || starts_with(input, "\xFE\xFF"))
        return io_input_decode(input, "UTF-16", error);
    return io_input_look_ahead(input, error);
}

bool io_input_read_all(io_input *input, io_error *error)
{
    while (!input->has_ended)
        if (!fill_buffer(input, 2 * input->unread.length + BUFFER_SIZE, error)) return false;
    return true;
}

bool io_input_decode(io_input *input, const char *encoding, io_error *error)
{
    if (!encoding || input->is_decoded) return true;
    if (!io_input_read_all(input, error)) return false;
    size_t length = 0;
    char *const decoded = malloc(4 * input->unread.length + 1);
    const io_decoding result =
        decoded ? io_decode(input->unread, encoding, decoded, &length) : IO_NO_MEMORY_TO_DECODE;
    free(input->buffer);
    input->buffer = decoded;
    input->unread = (io_text){decoded, length};
    input->is_decoded = true;

    if (result == IO_UNKNOWN_ENCODING)
        return IO_FAIL(error, "there is no encoding \"%s\"; %s", encoding, io_encoding_advice);
    if (result == IO_DAMAGED_TEXT)
        return IO_FAIL(error, "%s starts as %s text, but is damaged or cut short", input->name,
                       encoding);
    return result == IO_DECODED || fail_to_read(input, error);
}

bool io_input_refill(io_input *input, io_error *error)
{
    if (input->size)
        io_progress_show(&input->progress, (double)input->position / (double)input->size);
    return fill_buffer(input, BUFFER_SIZE, error);
}

bool io_input_read(io_input *input, void *bytes, size_t capacity, size_t *size, io_error *error)
{
    if (!io_input_look_ahead(input, error)) return false;
    *size = capacity < input->unread.length ? capacity : input->unread.length;
    memcpy(bytes, input->unread.start, *size);
    input->unread = io_skip(input->unread, *size);
    return true;
}

uint64_t io_input_max_remaining(const io_input *input)
{
    if (input->has_ended) return input->unread.length;
    if (input->position > input->size) return UINT64_MAX;
    return input->unread.length + (input->size - input->position);
}

void io_input_close(io_input *input)
{
    io_progress_end(&input->progress);
    if (input->file && input->file != stdin) fclose(input->file);
    free(input->buffer);
}

io_lines io_lines_of(io_input *input)
{
    io_take_prefix(&input->unread, io_text_of(IO_BYTE_ORDER_MARK));
    return (io_lines){.input = input};
}

bool io_lines_advance(io_lines *lines, io_error *error)
{
    do {
        if (!io_input_look_ahead(lines->input, error)) return false;
        lines->has_line = lines->input->unread.length > 0;
        lines->text = io_trim(io_take_line(&lines->input->unread));
        lines->number += lines->has_line;
    } while (lines->has_line && lines->text.length == 0);
    return true;
}
