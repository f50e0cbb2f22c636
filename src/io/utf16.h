// Reads as UTF-8 the UTF-16 that PowerShell, Notepad and a spreadsheet's "Unicode text" write.
#ifndef VF_IO_UTF16_H
#define VF_IO_UTF16_H

#include "io/text.h"

#include <stdio.h>

enum {
    IO_UTF16_MARK_SIZE = 2
};

typedef struct io_utf16 io_utf16;

/// Whether a file's first bytes are a byte-order mark of UTF-16.
bool io_is_utf16_mark(io_text bytes);

/// Starts on the text that follows `mark`. Returns NULL and sets errno on failure.
io_utf16 *io_utf16_create(io_text mark);

/// As fread, but may leave some kilobytes of `room` unused. False if the text is not UTF-16.
bool io_utf16_read(io_utf16 *decoder, FILE *file, char *out, size_t room, size_t *size);

/// Accepts NULL.
void io_utf16_destroy(io_utf16 *decoder);

#endif
