// The colours of pictures.
#ifndef VF_IO_COLOUR_H
#define VF_IO_COLOUR_H

#include <stdint.h>

/// In sRGB, laid out as a PNG's pixel is.
typedef struct io_rgb {
    uint8_t red, green, blue;
} io_rgb;

/// One of an endless series of soft colours, each far from those just before it.
io_rgb io_distinct_colour(uint32_t index);

/// A scale that brightens evenly from dark blue at 0, through rose, to pale gold at 1.
io_rgb io_ramp_colour(float level);

/// Lays `share` of `over`, from 0 to 1, on `under`.
io_rgb io_mix(io_rgb under, io_rgb over, float share);

#endif
