// Reads the pixels of a PNG of any kind.
#ifndef PROGRAMS_IO_PICTURE_H
#define PROGRAMS_IO_PICTURE_H

#include "io/npy.h"

typedef struct io_picture {
    uint8_t *brightness; ///< The top row first, for the caller to free.
    uint32_t width, height;
} io_picture;

/// Each channel runs to UINT16_MAX, whatever the file's depth.
typedef struct io_pixel {
    uint16_t red, green, blue, alpha;
} io_pixel;

/// What is kept of each pixel.
typedef struct io_pixel_conversion {
    size_t element_size;
    void (*convert)(io_pixel pixel, void *element, void *user);
    void *user;
} io_pixel_conversion;

bool io_is_png(const io_input *input);

/// The Rec. 601 luma of a pixel over white, or over black.
uint16_t io_luma(io_pixel pixel, bool is_over_white);

/// The top row is first, and a side is at most VF_MAX_MAP_SIDE. On failure there is nothing to
/// free.
bool io_read_pixels(io_input *input, io_pixel_conversion conversion, io_grid *grid,
                    io_error *error);

/// The same, keeping the high byte of each pixel's luma.
bool io_read_picture(io_input *input, bool is_over_white, io_picture *picture, io_error *error);

#endif
