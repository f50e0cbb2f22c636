// Writes a PNG row by row, so that no picture has to fit in memory.
#ifndef PROGRAMS_IO_PNG_H
#define PROGRAMS_IO_PNG_H

#include "io/output.h"

#include <stdint.h>

typedef enum io_png_format {
    IO_PNG_RGB,
    IO_PNG_RGBA,
    IO_PNG_GREY,
    IO_PNG_GREY16, ///< Rows are given in the host's byte order.
} io_png_format;

typedef struct io_png_image {
    uint32_t width, height;
    io_png_format format;
    bool is_fast;      ///< Compress with run-length encoding only: a bake has gigabytes to write.
    bool is_bottom_up; ///< For io_write_png: the bottom row is first in memory.
} io_png_image;

typedef struct io_png_writer {
    struct spng_ctx *encoder;
    io_output *output;
    io_error *error;
    size_t row_size;
    uint32_t height, rows_done;
} io_png_writer;

/// Failures of this call and of the writes are described in `error`. Close the writer even if this
/// fails, and do not move it before then.
bool io_png_open(io_png_writer *writer, io_output *output, io_png_image image, io_error *error);

/// Rows go from the top down, and the last completes the file.
bool io_png_write_row(io_png_writer *writer, const void *pixels);

void io_png_close(io_png_writer *writer);

/// Writes a whole image that is in memory.
bool io_write_png(io_output *output, io_png_image image, const void *pixels, io_error *error);

#endif
