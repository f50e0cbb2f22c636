#include "io/png.h"

#include <spng.h>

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

static bool start(io_png_writer *writer, uint32_t width, uint32_t height, io_png_format format)
{
    static const struct {
        uint8_t colour_type, bit_depth, pixel_size;
    } layouts[] = {
        [IO_PNG_RGB] = {SPNG_COLOR_TYPE_TRUECOLOR, 8, 3},
        [IO_PNG_RGBA] = {SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 8, 4},
        [IO_PNG_GREY] = {SPNG_COLOR_TYPE_GRAYSCALE, 8, 1},
        [IO_PNG_GREY16] = {SPNG_COLOR_TYPE_GRAYSCALE, 16, 2},
    };
    spng_ctx *const encoder = writer->encoder;
    writer->height = height;
    writer->row_size = (size_t)width * layouts[format].pixel_size;
    struct spng_ihdr header = {
        .width = width,
        .height = height,
        .bit_depth = layouts[format].bit_depth,
        .color_type = layouts[format].colour_type,
    };
    const int flags = SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE;
    // Trying every filter on every row would cost more than making the picture.
    return check(writer, spng_set_png_stream(encoder, write_bytes, writer)) &&
           check(writer, spng_set_ihdr(encoder, &header)) &&
           check(writer, spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB)) &&
           check(writer, spng_encode_image(encoder, NULL, 0, SPNG_FMT_PNG, flags));
}

bool io_png_open(io_png_writer *writer, io_output *output, io_png_image image, io_error *error)
{
    *writer = (io_png_writer){spng_ctx_new(SPNG_CTX_ENCODER), .output = output, .error = error};
    if (!writer->encoder) return check(writer, SPNG_EMEM);
    const int run_length = 3; // zlib's Z_RLE, which does not search for matches.
    return (!image.is_fast ||
            check(writer,
                  spng_set_option(writer->encoder, SPNG_IMG_COMPRESSION_STRATEGY, run_length))) &&
           start(writer, image.width, image.height, image.format);
}

bool io_png_write_row(io_png_writer *writer, const void *pixels)
{
    io_progress_show(&writer->output->progress, (double)writer->rows_done++ / writer->height);
    return check(writer, spng_encode_row(writer->encoder, pixels, writer->row_size));
}

void io_png_close(io_png_writer *writer)
{
    spng_ctx_free(writer->encoder);
}

bool io_write_png(io_output *output, io_png_image image, const void *pixels, io_error *error)
{
    io_png_writer writer;
    bool ok = io_png_open(&writer, output, image, error);
    for (size_t i = 0; i < image.height && ok; i++) {
        const size_t row = image.is_bottom_up ? image.height - 1 - i : i;
        ok = io_png_write_row(&writer, (const char *)pixels + row * writer.row_size);
    }
    io_png_close(&writer);
    return ok;
}
