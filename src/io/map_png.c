#include "io/map_formats.h"

#include <spng.h>
#include <stdlib.h>

enum {
    FULL = UINT16_MAX,
    HALF = 1 << 15,
    /// Deflate packs at most 1032 bytes into one, and a byte holds at most 8 pixels.
    MOST_PIXELS_A_BYTE = 1032 * 8,
};

typedef struct pixel {
    uint16_t red, green, blue, alpha;
} pixel;

typedef struct png_reader {
    spng_ctx *decoder;
    io_input *input;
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
        if (!io_input_take(reader->input, (char *)bytes + done, size - done, &part, reader->error))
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

// Brightness is the usual luma, as the pixel looks over white paper.
static bool is_wall(pixel colour)
{
    const uint64_t luma = (299u * colour.red + 587u * colour.green + 114u * colour.blue) / 1000;
    return luma * colour.alpha + (uint64_t)FULL * (FULL - colour.alpha) < (uint64_t)HALF * FULL;
}

// An interlaced picture comes in seven passes, each of which fills some pixels of some rows.
static bool read_rows(const png_reader *reader, bool is_interlaced, pixel *row, io_map *map)
{
    static const uint8_t first_of_pass[] = {0, 4, 0, 2, 0, 1, 0};
    static const uint8_t step_of_pass[] = {8, 8, 4, 4, 2, 2, 1};
    const size_t width = map->grid.width;
    for (int result = SPNG_OK; result != SPNG_EOI;) {
        struct spng_row_info place;
        if (!check(reader, spng_get_row_info(reader->decoder, &place))) return false;
        result = spng_decode_row(reader->decoder, row, width * sizeof *row);
        if (!check(reader, result)) return false;

        const size_t step = is_interlaced ? step_of_pass[place.pass] : 1;
        for (size_t i = is_interlaced ? first_of_pass[place.pass] : 0; i < width; i += step)
            map->walls[place.row_num * width + i] = is_wall(row[i]);
    }
    return true;
}

static bool read_picture(png_reader *reader, io_map *map)
{
    struct spng_ihdr header;
    if (!check(reader, spng_set_png_stream(reader->decoder, read_bytes, reader)) ||
        !check(reader, spng_get_ihdr(reader->decoder, &header)))
        return false;

    const bool is_in_range = header.width <= VF_MAX_MAP_SIDE && header.height <= VF_MAX_MAP_SIDE;
    if (is_in_range &&
        header.width * header.height / MOST_PIXELS_A_BYTE > io_input_most_left(reader->input))
        return check(reader, SPNG_IO_EOF);
    if (!io_size_map(reader->input, header.width, header.height, map, reader->error)) return false;

    const int flags = SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE;
    pixel *const row = malloc(header.width * sizeof *row);
    const bool ok =
        (row || IO_FAIL(reader->error, "not enough memory to read %s", reader->input->name)) &&
        check(reader, spng_decode_image(reader->decoder, NULL, 0, SPNG_FMT_RGBA16, flags)) &&
        read_rows(reader, header.interlace_method != SPNG_INTERLACE_NONE, row, map);
    free(row);
    return ok;
}

bool io_take_png_map(io_input *input, io_map *map, io_error *error)
{
    png_reader reader = {spng_ctx_new(0), input, error};
    if (!reader.decoder) return IO_FAIL(error, "not enough memory to read %s", input->name);
    const bool ok = read_picture(&reader, map);
    spng_ctx_free(reader.decoder);
    return ok;
}
