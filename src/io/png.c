#include "io/png.h"

#include <spng.h>

_Static_assert(sizeof(io_rgb) == 3, "rows of pixels go to the encoder as they are");

static int write_bytes(spng_ctx *encoder, void *user, void *bytes, size_t size)
{
    (void)encoder;
    io_png_writer *const writer = user;
    return io_output_write(writer->output, bytes, size, writer->error) ? SPNG_OK : SPNG_IO_ERROR;
}

static bool check(const io_png_writer *writer, int result)
{
    if (result == SPNG_OK || result == SPNG_EOI) return true;
    if (result == SPNG_IO_ERROR) return false; // The output has described it.
    return IO_FAIL(writer->error, "cannot write %s: %s", writer->output->name,
                   spng_strerror(result));
}

bool io_png_open(io_png_writer *writer, io_output *output, uint32_t width, uint32_t height,
                 io_error *error)
{
    spng_ctx *const encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    *writer = (io_png_writer){encoder, output, error, width};
    if (!encoder) return check(writer, SPNG_EMEM);

    struct spng_ihdr header = {
        .width = width,
        .height = height,
        .bit_depth = 8,
        .color_type = SPNG_COLOR_TYPE_TRUECOLOR,
    };
    const int flags = SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE;
    // Trying every filter on every row would cost more than making the picture.
    return check(writer, spng_set_png_stream(encoder, write_bytes, writer)) &&
           check(writer, spng_set_ihdr(encoder, &header)) &&
           check(writer, spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB)) &&
           check(writer, spng_encode_image(encoder, NULL, 0, SPNG_FMT_PNG, flags));
}

bool io_png_write_row(io_png_writer *writer, const io_rgb *pixels)
{
    return check(writer, spng_encode_row(writer->encoder, pixels, writer->width * sizeof *pixels));
}

void io_png_close(io_png_writer *writer)
{
    spng_ctx_free(writer->encoder);
}
