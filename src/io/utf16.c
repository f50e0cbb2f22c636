#include "io/utf16.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>

struct io_utf16 {
    iconv_t converter;
    char raw[4096];
    size_t raw_size; ///< Between reads, the start of a character that was cut in two.
};

bool io_is_utf16_mark(io_text bytes)
{
    return io_take_prefix(&bytes, io_text_of("\xFF\xFE")) ||
           io_take_prefix(&bytes, io_text_of("\xFE\xFF"));
}

io_utf16 *io_utf16_create(io_text mark)
{
    io_utf16 *const decoder = calloc(1, sizeof *decoder);
    if (!decoder) return NULL;
    decoder->converter = iconv_open("UTF-8", mark.start[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE");
    if ((intptr_t)decoder->converter != -1) return decoder;
    free(decoder);
    return NULL;
}

bool io_utf16_read(io_utf16 *decoder, FILE *file, char *out, size_t room, size_t *size)
{
    const char *const start = out;
    size_t left = decoder->raw_size;
    while (room >= 2 * sizeof decoder->raw && !feof(file) && !ferror(file)) {
        char *in = decoder->raw;
        left += fread(in + left, 1, sizeof decoder->raw - left, file);
        if (iconv(decoder->converter, &in, &left, &out, &room) == (size_t)-1 && errno != EINVAL)
            return false;
        memmove(decoder->raw, in, left);
    }
    decoder->raw_size = left;
    *size = (size_t)(out - start);
    return left == 0 || !feof(file);
}

void io_utf16_destroy(io_utf16 *decoder)
{
    if (decoder) iconv_close(decoder->converter);
    free(decoder);
}
