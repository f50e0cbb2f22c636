#include "draw/relief.h"

#include <math.h>
#include <stddef.h>

typedef struct tint {
    float red, green, blue;
} tint;

static const tint covers[VF_COVER_COUNT] = {
    [VF_COVER_GRASS] = {160, 180, 118}, [VF_COVER_SAND] = {230, 210, 158},
    [VF_COVER_FOREST] = {92, 134, 92},  [VF_COVER_MARSH] = {116, 156, 128},
    [VF_COVER_ROCK] = {168, 158, 144},  [VF_COVER_SNOW] = {226, 230, 238},
    [VF_COVER_RIVER] = {66, 138, 190},  [VF_COVER_ROAD] = {178, 150, 112},
};

static float saturate(float value)
{
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

static tint mix(tint from, tint to, float fraction)
{
    return (tint){from.red + fraction * (to.red - from.red),
                  from.green + fraction * (to.green - from.green),
                  from.blue + fraction * (to.blue - from.blue)};
}

static tint lit(tint colour, tint light)
{
    return (tint){colour.red * light.red, colour.green * light.green, colour.blue * light.blue};
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(saturate(value / 255) * 255 + 0.5f);
}

static draw_rgb to_rgb(tint colour)
{
    return (draw_rgb){to_byte(colour.red), to_byte(colour.green), to_byte(colour.blue)};
}

static tint cover_tint(vf_weights weights)
{
    tint sum = {0, 0, 0};
    for (size_t i = 0; i < VF_COVER_COUNT; i++) {
        const float fraction = (float)weights.of[i] / 255;
        sum.red += fraction * covers[i].red;
        sum.green += fraction * covers[i].green;
        sum.blue += fraction * covers[i].blue;
    }
    return sum;
}

draw_rgb draw_cover_colour(vf_weights weights)
{
    return to_rgb(cover_tint(weights));
}

draw_rgb draw_river_colour(void)
{
    return to_rgb(covers[VF_COVER_RIVER]);
}

// 0 on level ground, up to about 0.5 facing the sun, and down to about -1 facing away.
static float hillshade(vf_point slope)
{
    const float sun_west = 0.56f, sun_north = 0.46f, sun_up = 0.69f;
    const float facing = (slope.x * sun_west - slope.y * sun_north + sun_up) /
                         sqrtf(slope.x * slope.x + slope.y * slope.y + 1);
    return facing / sun_up - 1;
}

// Sunlight is warm, and shadows take the sky's blue.
static tint land_tint(vf_weights weights, float altitude, float sun)
{
    const tint level = {1, 1, 1}, bright = {1.22f, 1.19f, 1.12f}, shadow = {0.42f, 0.47f, 0.58f};
    const tint light = sun > 0 ? mix(level, bright, saturate(2.2f * sun))
                               : mix(level, shadow, -sun / (0.42f - 0.65f * sun));
    const tint upland = {1.1f, 1, 0.92f};
    const float green = (float)(weights.of[VF_COVER_GRASS] + weights.of[VF_COVER_FOREST]) / 255;
    const tint ground =
        lit(cover_tint(weights), mix(level, upland, green * saturate(4 * altitude)));
    return mix(lit(ground, light), covers[VF_COVER_RIVER], (float)weights.of[VF_COVER_RIVER] / 300);
}

static tint water_tint(float depth, float sun)
{
    const tint shoal = {150, 206, 204}, shelf = {80, 152, 184}, deep = {40, 86, 136};
    const tint water =
        mix(mix(shoal, shelf, depth / (depth + 0.035f)), deep, sqrtf(depth) * saturate(4 * depth));
    const float light = 1 + 0.1f * sun;
    return lit(water, (tint){light, light, light});
}

void draw_shade_row(const draw_relief *relief, uint32_t row, draw_rgb *pixels)
{
    const vf_terrain_options *options = relief->options;
    const size_t width = relief->width;
    const float headroom = options->max_height - options->sea_level;
    const float *here = relief->heights + row * width;
    const float *south = row > 0 ? here - width : here;
    const float *north = row + 1 < relief->height ? here + width : here;

    // Scale the slopes, so that worlds of any size and height get the same contrast.
    const float boost = sqrtf(options->extent.x * options->extent.y) / (13 * headroom);
    for (size_t x = 0; x < width; x++) {
        const vf_point rise = {(here[x + (x + 1 < width)] - here[x - (x > 0)]) / 2,
                               (north[x] - south[x]) / 2};
        const vf_point slope = {boost * rise.x / relief->pixel_size.x,
                                boost * rise.y / relief->pixel_size.y};
        // Gentle slopes are exaggerated, so that plains show their hills too.
        const float exaggeration =
            1 + 0.16f / (0.14f + sqrtf(slope.x * slope.x + slope.y * slope.y));
        const float sun = hillshade((vf_point){exaggeration * slope.x, exaggeration * slope.y});

        // The coast is a fine dark line, and smooth at any zoom.
        const float above = here[x] - options->sea_level;
        const float inland = above / (sqrtf(rise.x * rise.x + rise.y * rise.y) + 1e-6f);
        const float depth = saturate(-above / (options->sea_level - options->min_height));
        const tint land = land_tint(relief->weights[row * width + x], above / headroom, sun);
        const tint colour = mix(water_tint(depth, sun), land, saturate(inland + 0.5f));
        pixels[x] = to_rgb(mix(colour, (tint){52, 84, 100}, 0.5f * saturate(1 - fabsf(inland))));
    }
}
