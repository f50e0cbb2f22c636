#include "io/picture.h"

#include <voroflood/map.h>

#include <spng.h>
#include <stdlib.h>

enum {
    FULL = UINT16_MAX,
    /// Deflate packs at most 1032 bytes into one, and a byte holds at most 8 pixels.
    MAX_PIXELS_PER_BYTE = 1032 * 8,
};

typedef struct png_reader {
    spng_ctx *decoder;
    io_input *input;
    io_pixel_conversion conversion;
    io_error *error;
} png_reader;

bool io_is_png(const io_input *input)
{
    return input->unread.length >= 4 && memcmp(input->unread.start, "\x89PNG", 4) == 0;
}

static int read_bytes(spng_ctx *decoder, void *user, void *bytes, size_t size)
{
    (void)decoder;
    const png_reader *const reader = user;
    for (size_t done = 0, part = 0; done < size; done += part) {
        if (!io_input_read(reader->input, (char *)bytes + done, size - done, &part, reader->error))
            return SPNG_IO_ERROR;
        if (part == 0) return SPNG_IO_EOF;
    }
    return SPNG_OK;
}

static bool check(const png_reader *reader, int result)
{
    if (result == SPNG_OK || result == SPNG_EOI) return true;
    if (result == SPNG_IO_ERROR) return false; // The input has described it.
    if (result == SPNG_IO_EOF)
        return IO_FAIL(reader->error, "%s is cut short: it ends before its picture does",
                       reader->input->name);
    return IO_FAIL(reader->error, "%s is a damaged PNG: %s", reader->input->name,
                   spng_strerror(result));
}

uint16_t io_luma(io_pixel pixel, bool is_over_white)
{
    const uint64_t luma = (299u * pixel.red + 587u * pixel.green + 114u * pixel.blue) / 1000;
    const uint64_t backdrop = is_over_white ? FULL : 0;
    return (uint16_t)((luma * pixel.alpha + backdrop * (FULL - pixel.alpha)) / FULL);
}

// An interlaced picture comes in seven passes, each of which fills some pixels of some rows.
static bool read_rows(const png_reader *reader, bool is_interlaced, io_pixel *row, io_grid *picture)
{
    static const uint8_t first_of_pass[] = {0, 4, 0, 2, 0, 1, 0};
    static const uint8_t step_of_pass[] = {8, 8, 4, 4, 2, 2, 1};
    const io_pixel_conversion to = reader->conversion;
    const size_t width = picture->width;
    for (int result = SPNG_OK; result != SPNG_EOI;) {
        struct spng_row_info place;
        if (!check(reader, spng_get_row_info(reader->decoder, &place))) return false;
        result = spng_decode_row(reader->decoder, row, width * sizeof *row);
        if (!check(reader, result)) return false;

        const size_t step = is_interlaced ? step_of_pass[place.pass] : 1;
        char *const elements = (char *)picture->values + place.row_num * width * to.element_size;
        for (size_t i = is_interlaced ? first_of_pass[place.pass] : 0; i < width; i += step)
            to.convert(row[i], elements + i * to.element_size, to.user);
    }
    return true;
}

static bool read_picture(png_reader *reader, io_grid *picture)
{
    struct spng_ihdr header;
    if (!check(reader, spng_set_png_stream(reader->decoder, read_bytes, reader)) ||
        !check(reader, spng_get_ihdr(reader->decoder, &header)))
        return false;

    if (header.width > VF_MAX_MAP_SIDE || header.height > VF_MAX_MAP_SIDE)
        return IO_FAIL(reader->error, "%s is %u by %u pixels, but a side must be from 1 to %u",
                       reader->input->name, header.width, header.height, VF_MAX_MAP_SIDE);
    if (header.width * header.height / MAX_PIXELS_PER_BYTE > io_input_max_remaining(reader->input))
        return check(reader, SPNG_IO_EOF);
    *picture =
        (io_grid){calloc((size_t)header.width * header.height, reader->conversion.element_size),
                  header.width, header.height};

    const int flags = SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE;
    io_pixel *const row = malloc(header.width * sizeof *row);
    const bool ok =
        ((row && picture->values) ||
         IO_FAIL(reader->error, "not enough memory to read %s", reader->input->name)) &&
        check(reader, spng_decode_image(reader->decoder, NULL, 0, SPNG_FMT_RGBA16, flags)) &&
        read_rows(reader, header.interlace_method != SPNG_INTERLACE_NONE, row, picture);
    free(row);
    return ok;
}

bool io_read_pixels(io_input *input, io_pixel_conversion conversion, io_grid *grid, io_error *error)
{
    *grid = (io_grid){.values = NULL};
    png_reader reader = {spng_ctx_new(0), input, conversion, error};
    if (!reader.decoder) return IO_FAIL(error, "not enough memory to read %s", input->name);
    const bool ok = read_picture(&reader, grid);
    spng_ctx_free(reader.decoder);
    if (ok) return true;
    free(grid->values);
    *grid = (io_grid){.values = NULL};
    return false;
}

static void keep_brightness(io_pixel pixel, void *brightness, void *is_over_white)
{
    *(uint8_t *)brightness = (uint8_t)(io_luma(pixel, *(bool *)is_over_white) >> 8);
}

bool io_read_picture(io_input *input, bool is_over_white, io_picture *picture, io_error *error)
{
    io_grid grid;
    const bool ok = io_read_pixels(input, (io_pixel_conversion){1, keep_brightness, &is_over_white},
                                   &grid, error);
    *picture = (io_picture){grid.values, grid.width, grid.height};
    return ok;
}
