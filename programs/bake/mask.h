// Reads where an artist painted land or mountains. People paint in white on black, in a map's
// colours or on a transparent layer, so the colours decide what was meant, and a picture that could
// mean two things is refused.
#ifndef PROGRAMS_BAKE_MASK_H
#define PROGRAMS_BAKE_MASK_H

#include "io/picture.h"

#include <voroflood/terrain.h>

#define BAKE_LAND_RULES "light|dark|opaque"

/// For the first two, a pixel is seen over white.
typedef enum bake_land_rule {
    BAKE_LAND_LIGHT,
    BAKE_LAND_DARK,
    BAKE_LAND_OPAQUE,
    BAKE_LAND_BY_COLOURS,
} bake_land_rule;

/// Replaces a mask, and frees the old one. `warning` is empty unless the picture may be inverted.
bool bake_read_mask(const char *path, bake_land_rule rule, vf_land_mask *mask, io_error *warning,
                    io_error *error);

/// The same for mountains. Brighter paint is higher, and so is more opaque paint.
bool bake_read_mountain_mask(const char *path, vf_mountain_mask *mask, io_error *warning,
                             io_error *error);

/// Whether a pixel is visible and clearly not grey.
bool bake_is_coloured(io_pixel pixel);

#endif
