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

// PowerShell, Notepad and spreadsheets write UTF-16 after a byte-order mark. iconv reads the mark.
static bool choose_encoding(io_input *input, io_error *error)
{
    const size_t size = fread(input->raw, 1, 2, input->file);
    if (memcmp(input->raw, "\xFF\xFE", 2) != 0 && memcmp(input->raw, "\xFE\xFF", 2) != 0) {
        input->unread = (io_text){memcpy(input->buffer, input->raw, size), size};
        return true;
    }
    input->raw_size = size;
    input->converter = iconv_open("UTF-8", "UTF-16");
    input->is_utf16 = (intptr_t)input->converter != -1;
    return input->is_utf16 || fail_to_read(input, error);
}

// As fread, but may leave the last few kilobytes of `out` unused. Fails on invalid UTF-16.
static bool read_utf16(io_input *input, char *out, size_t capacity, size_t *size)
{
    const char *const start = out;
    while (capacity >= 2 * sizeof input->raw && !feof(input->file) && !ferror(input->file)) {
        char *in = input->raw;
        size_t left = input->raw_size;
        left += fread(in + left, 1, sizeof input->raw - left, input->file);
        if (iconv(input->converter, &in, &left, &out, &capacity) == (size_t)-1 && errno != EINVAL)
            return false;
        memmove(input->raw, in, left);
        input->raw_size = left;
    }
    *size = (size_t)(out - start);
    return input->raw_size == 0 || !feof(input->file);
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
    const size_t capacity = size - input->unread.length;
    size_t added = 0;
    if (!input->is_utf16)
        added = fread(end, 1, capacity, input->file);
    else if (!read_utf16(input, end, capacity, &added))
        return IO_FAIL(error, "%s starts as UTF-16 text, but is damaged or cut short", input->name);
    if (ferror(input->file)) return fail_to_read(input, error);

    input->unread.length += added;
    input->has_ended = feof(input->file);
    // A buffer that ends with the file lets a sanitizer see a parser that reads past it.
    return !input->has_ended || resize_buffer(input, input->unread.length, error);
}

const char *io_input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool io_input_open(io_input *input, const char *path, io_error *error)
{
    const bool is_standard = strcmp(path, "-") == 0;
    *input = (io_input){
        .name = io_input_name(path),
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
    const uint64_t taken = (uint64_t)ftello(input->file);
    return taken <= input->size ? input->unread.length + (input->size - taken) : UINT64_MAX;
}

void io_input_close(io_input *input)
{
    io_progress_end(&input->progress);
    if (input->is_utf16) iconv_close(input->converter);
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
