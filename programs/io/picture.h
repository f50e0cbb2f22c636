// Reads how bright the pixels of a PNG of any kind are.
#ifndef PROGRAMS_IO_PICTURE_H
#define PROGRAMS_IO_PICTURE_H

#include "io/input.h"

typedef struct io_picture {
    uint8_t *brightness; ///< The top row first, for the caller to free.
    uint32_t width, height;
} io_picture;

bool io_is_png(const io_input *input);

/// Brightness is the Rec. 601 luma of a pixel over white, or over black. A side is at most
/// VF_MAX_MAP_SIDE. On failure there is nothing to free.
bool io_read_picture(io_input *input, bool is_over_white, io_picture *picture, io_error *error);

#endif
