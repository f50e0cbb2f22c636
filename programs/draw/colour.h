// The colours of pictures.
#ifndef PROGRAMS_DRAW_COLOUR_H
#define PROGRAMS_DRAW_COLOUR_H

#include <stdint.h>

/// In sRGB, laid out as a PNG's pixel is.
typedef struct draw_rgb {
    uint8_t red, green, blue;
} draw_rgb;

/// One of an endless series of soft colours, each far from those just before it.
draw_rgb draw_distinct_colour(uint32_t index);

/// A scale that brightens evenly from dark blue at 0, through rose, to pale gold at 1.
draw_rgb draw_ramp_colour(float level);

/// Interpolates from `under`, at 0, to `over`, at 1.
draw_rgb draw_mix(draw_rgb under, draw_rgb over, float fraction);

#endif
