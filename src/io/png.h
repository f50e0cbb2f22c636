// Writes a colour PNG row by row, so that no picture has to fit in memory.
#ifndef VF_IO_PNG_H
#define VF_IO_PNG_H

#include "io/colour.h"
#include "io/output.h"

typedef struct io_png_writer {
    struct spng_ctx *encoder;
    io_output *output;
    io_error *error;
    uint32_t width;
} io_png_writer;

/// Failures of this call and of the writes are described in `error`. Close the writer even if this
/// fails, and do not move it before then.
bool io_png_open(io_png_writer *writer, io_output *output, uint32_t width, uint32_t height,
                 io_error *error);

/// Rows go from the top down, and the last completes the file.
bool io_png_write_row(io_png_writer *writer, const io_rgb *pixels);

void io_png_close(io_png_writer *writer);

#endif
