#include "bake/encoding.h"

#include "draw/relief.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEUTRAL_ROUGHNESS = 128, ///< Terrain3D reads a colour map's alpha as a change of roughness.
    // The lowest bits of the fields of its control map.
    BASE_TEXTURE_BIT = 27,
    OVERLAY_TEXTURE_BIT = 22,
    BLEND_BIT = 14,
};

bake_encoding bake_encoding_of(bake_content content)
{
    switch (content) {
    case BAKE_HEIGHT_RAW: return (bake_encoding){BAKE_RAW, .pixel_size = sizeof(uint16_t)};
    case BAKE_CONTROL_RAW: return (bake_encoding){BAKE_RAW, .pixel_size = sizeof(uint32_t)};
    case BAKE_REGION_NPY: return (bake_encoding){BAKE_NPY, .pixel_size = sizeof(uint32_t)};
    case BAKE_HEIGHT_PNG:
    case BAKE_DEPTH_PNG: return (bake_encoding){BAKE_PNG, .format = IO_PNG_GREY16};
    case BAKE_FOUR_WEIGHTS_PNG:
    case BAKE_COLOUR_PNG: return (bake_encoding){BAKE_PNG, .format = IO_PNG_RGBA};
    case BAKE_OPENGL_NORMALS_PNG:
    case BAKE_DIRECTX_NORMALS_PNG: return (bake_encoding){BAKE_PNG, .format = IO_PNG_RGB};
    default: return (bake_encoding){BAKE_PNG, .format = IO_PNG_GREY};
    }
}

bool bake_reserve_source(bake_content content, size_t pixel_count, vf_terrain_layers *band)
{
#define RESERVE(layer) (band->layer || (band->layer = malloc(pixel_count * sizeof *band->layer)))
    switch (content) {
    case BAKE_HEIGHT_PNG:
    case BAKE_HEIGHT_RAW: return RESERVE(heights);
    case BAKE_BIOME_PNG: return RESERVE(biomes);
    case BAKE_REGION_NPY: return RESERVE(regions);
    case BAKE_SLOPE_PNG: return RESERVE(slopes);
    case BAKE_OPENGL_NORMALS_PNG:
    case BAKE_DIRECTX_NORMALS_PNG: return RESERVE(normals);
    case BAKE_FLOW_PNG: return RESERVE(flows);
    case BAKE_DEPTH_PNG: return RESERVE(water_depths);
    default: return RESERVE(weights);
    }
#undef RESERVE
}

void bake_free_sources(vf_terrain_layers *band)
{
    free(band->heights);
    free(band->regions);
    free(band->biomes);
    free(band->weights);
    free(band->slopes);
    free(band->normals);
    free(band->flows);
    free(band->water_depths);
}

// A height, and the nearest 16-bit codes that are strictly below and above it.
typedef struct threshold {
    float level, below, above;
} threshold;

static threshold threshold_at(const vf_terrain_options *world, float level)
{
    const double code = ((double)level - world->min_height) /
                        ((double)world->max_height - world->min_height) * BAKE_TOP_HEIGHT_CODE;
    return (threshold){level, (float)ceil(code - 0.01) - 1,
                       (float)fmin(floor(code + 0.01) + 1, BAKE_TOP_HEIGHT_CODE)};
}

static float keep_side(float code, float height, threshold limit)
{
    if (height < limit.level) return code < limit.below ? code : limit.below;
    return code > limit.above ? code : limit.above;
}

static float codes_per_metre(const vf_terrain_options *world)
{
    return BAKE_TOP_HEIGHT_CODE / (world->max_height - world->min_height);
}

// Rounding never takes a height across a level, so the stored heights agree with the biomes.
static void encode_heights(const vf_terrain_options *world, const float *heights, size_t count,
                           uint16_t *codes)
{
    const float offset = world->min_height, scale = codes_per_metre(world);
    const threshold sea = threshold_at(world, world->sea_level);
    const threshold mountain = threshold_at(world, world->mountain_level);
    for (size_t i = 0; i < count; i++) {
        const float code = (heights[i] - offset) * scale + 0.5f;
        codes[i] = (uint16_t)keep_side(keep_side(code, heights[i], mountain), heights[i], sea);
    }
}

// In the steps of the heights, and rounded up, so that only dry ground is 0.
static void encode_depths(const vf_terrain_options *world, const float *depths, size_t count,
                          uint16_t *codes)
{
    const float scale = codes_per_metre(world);
    for (size_t i = 0; i < count; i++)
        codes[i] = (uint16_t)ceilf(fminf(depths[i] * scale, BAKE_TOP_HEIGHT_CODE));
}

static uint8_t byte_of(double share)
{
    return (uint8_t)(share * UINT8_MAX + 0.5);
}

static void encode_normals(const vf_normal *normals, size_t count, float north, uint8_t *bytes)
{
    for (size_t i = 0; i < count; i++) {
        bytes[3 * i] = byte_of((1 + normals[i].x) / 2);
        bytes[3 * i + 1] = byte_of((1 + north * normals[i].y) / 2);
        bytes[3 * i + 2] = byte_of((1 + normals[i].z) / 2);
    }
}

// Terrain3D blends two textures at a vertex, so the two heaviest covers stand for all.
static uint32_t control_of(vf_weights weights)
{
    uint32_t base = 0;
    for (uint32_t cover = 1; cover < VF_COVER_COUNT; cover++)
        if (weights.of[cover] > weights.of[base]) base = cover;
    uint32_t overlay = base, overlay_weight = 0;
    for (uint32_t cover = 0; cover < VF_COVER_COUNT; cover++) {
        if (cover == base || weights.of[cover] <= overlay_weight) continue;
        overlay = cover;
        overlay_weight = weights.of[cover];
    }
    const uint32_t blend = UINT8_MAX * overlay_weight / (weights.of[base] + overlay_weight);
    return base << BASE_TEXTURE_BIT | overlay << OVERLAY_TEXTURE_BIT | blend << BLEND_BIT;
}

static void encode_weights(const bake_tile_file *file, const vf_weights *weights, size_t count,
                           void *row)
{
    uint8_t *bytes = row;
    const vf_cover cover = file->cover;
    switch (file->content) {
    case BAKE_ONE_WEIGHT_PNG:
        for (size_t i = 0; i < count; i++) bytes[i] = weights[i].of[cover];
        break;
    case BAKE_FOUR_WEIGHTS_PNG:
        for (size_t i = 0; i < count; i++) memcpy(bytes + 4 * i, &weights[i].of[cover], 4);
        break;
    case BAKE_CONTROL_RAW:
        for (size_t i = 0; i < count; i++) ((uint32_t *)row)[i] = control_of(weights[i]);
        break;
    default:
        for (size_t i = 0; i < count; i++) {
            const draw_rgb colour = draw_cover_colour(weights[i]);
            memcpy(bytes + 4 * i,
                   (uint8_t[]){colour.red, colour.green, colour.blue, NEUTRAL_ROUGHNESS}, 4);
        }
    }
}

const void *bake_encode_row(const vf_terrain_options *world, const bake_tile_file *file,
                            const vf_terrain_layers *band, size_t first, size_t count,
                            void *scratch)
{
    uint8_t *bytes = scratch;
    switch (file->content) {
    case BAKE_BIOME_PNG: return band->biomes + first;
    case BAKE_REGION_NPY: return band->regions + first;
    case BAKE_HEIGHT_PNG:
    case BAKE_HEIGHT_RAW: encode_heights(world, band->heights + first, count, scratch); break;
    case BAKE_DEPTH_PNG: encode_depths(world, band->water_depths + first, count, scratch); break;
    case BAKE_OPENGL_NORMALS_PNG: encode_normals(band->normals + first, count, 1, bytes); break;
    case BAKE_DIRECTX_NORMALS_PNG: encode_normals(band->normals + first, count, -1, bytes); break;
    case BAKE_SLOPE_PNG:
        for (size_t i = 0; i < count; i++)
            bytes[i] = byte_of(atan((double)band->slopes[first + i]) / M_PI_2);
        break;
    case BAKE_FLOW_PNG:
        for (size_t i = 0; i < count; i++) bytes[i] = byte_of(band->flows[first + i]);
        break;
    default: encode_weights(file, band->weights + first, count, scratch);
    }
    return scratch;
}
