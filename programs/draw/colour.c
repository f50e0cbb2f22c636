#include "draw/colour.h"

#include <math.h>

static uint8_t encode_srgb(double light)
{
    light = fmin(fmax(light, 0), 1);
    const double level = light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * level);
}

// From Björn Ottosson's Oklab, in which equal steps look equal. The hue is in radians.
static draw_rgb from_oklch(double lightness, double chroma, double hue)
{
    const double a = chroma * cos(hue), b = chroma * sin(hue);
    const double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return (draw_rgb){
        encode_srgb(+4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
        encode_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
        encode_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s),
    };
}

draw_rgb draw_distinct_colour(uint32_t index)
{
    // The golden angle spreads any run of hues evenly. Those that it brings together again, 5, 8 or
    // 13 apart, differ in lightness.
    static const double golden_angle = 2.399963229728653;
    static const double lightness[] = {0.81, 0.89, 0.73};
    static const double chroma[] = {0.095, 0.06, 0.105};
    const double hue = 1 + golden_angle * index;

    // Lighten yellows and darken blues, or they would look muddy and washed out.
    static const double yellow = 1.75;
    return from_oklch(lightness[index % 3] + 0.05 * cos(hue - yellow), chroma[index % 3], hue);
}

draw_rgb draw_ramp_colour(float level)
{
    static const draw_rgb stops[] = {
        {18, 20, 52},   {62, 40, 112},   {140, 58, 130},
        {214, 92, 108}, {248, 160, 102}, {253, 238, 184},
    };
    const int last = sizeof stops / sizeof *stops - 1;
    if (!(level < 1)) return stops[last];

    const float position = level > 0 ? level * (float)last : 0;
    const int stop = position < (float)last ? (int)position : last - 1;
    return draw_mix(stops[stop], stops[stop + 1], position - (float)stop);
}

static uint8_t mix_channel(uint8_t under, uint8_t over, float fraction)
{
    return (uint8_t)((float)under + fraction * (float)(over - under));
}

draw_rgb draw_mix(draw_rgb under, draw_rgb over, float fraction)
{
    return (draw_rgb){
        mix_channel(under.red, over.red, fraction),
        mix_channel(under.green, over.green, fraction),
        mix_channel(under.blue, over.blue, fraction),
    };
}

_Static_assert(sizeof(draw_rgb) == 3, "pixels go to the PNG encoder as they are");
