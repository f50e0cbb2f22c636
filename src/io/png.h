// Writes a PNG row by row, so that no picture has to fit in memory.
#ifndef VF_IO_PNG_H
#define VF_IO_PNG_H

#include "io/colour.h"
#include "io/output.h"

typedef enum io_png_format {
    IO_PNG_RGB,
    IO_PNG_RGBA,
    IO_PNG_GREY,
    IO_PNG_GREY16, ///< Rows are given in the host's byte order.
} io_png_format;

typedef struct io_png_writer {
    struct spng_ctx *encoder;
    io_output *output;
    io_error *error;
    size_t row_size;
    uint32_t height, rows_done;
} io_png_writer;

/// Failures of this call and of the writes are described in `error`. Close the writer even if this
/// fails, and do not move it before then.
bool io_png_open(io_png_writer *writer, io_output *output, uint32_t width, uint32_t height,
                 io_error *error);

/// The same in any format, and packed for speed: a bake has gigabytes to write.
bool io_png_open_as(io_png_writer *writer, io_output *output, uint32_t width, uint32_t height,
                    io_png_format format, io_error *error);

/// Rows go from the top down, and the last completes the file.
bool io_png_write_row(io_png_writer *writer, const void *pixels);

void io_png_close(io_png_writer *writer);

#endif
