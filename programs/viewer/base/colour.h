// The viewer's own colours.
#ifndef PROGRAMS_VIEWER_BASE_COLOUR_H
#define PROGRAMS_VIEWER_BASE_COLOUR_H

#include <stdint.h>

/// A colour and its opacity, as 0xRRGGBBAA.
typedef uint32_t rgba;

#define COLOUR_TEXT 0xe6e9f0ffu
#define COLOUR_FAINT 0x8d95a8ffu
#define COLOUR_WHITE 0xffffffffu
#define COLOUR_BACKGROUND 0x0a0c12ffu
#define COLOUR_PANEL 0x141821ffu
#define COLOUR_BUTTON 0x262c3bffu
#define COLOUR_GOLD 0xffc857ffu
#define COLOUR_SKY 0x5ac8faffu
#define COLOUR_GREEN 0x6ee7a0ffu
#define COLOUR_RED 0xff4060ffu

/// `opacity` is from 0 to 1.
static inline rgba faded(rgba colour, double opacity)
{
    return (colour & ~0xffu) | (rgba)((colour & 0xffu) * opacity);
}

#endif
