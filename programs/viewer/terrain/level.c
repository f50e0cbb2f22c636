#include "viewer/terrain/level.h"

#include "draw/canvas.h"
#include "viewer/base/camera.h"

#include <math.h>
#include <stdlib.h>

enum {
    HORIZON_SIDE = 129 // Of the grid that casts shadows into a level from outside it.
};

#define CROWN_METRES 4.0f

typedef struct tint {
    float red, green, blue;
} tint;

// The sun is in the west-north-west, one row north for two columns west, and 22 degrees high.
static const vf_normal sun = {-0.829f, 0.415f, 0.375f};
static const tint sunlight = {1.95f, 1.72f, 1.36f}, skylight = {0.27f, 0.355f, 0.49f};

static const draw_rgb covers[VF_COVER_COUNT] = {
    [VF_COVER_GRASS] = {132, 156, 84}, [VF_COVER_SAND] = {214, 192, 138},
    [VF_COVER_FOREST] = {62, 106, 62}, [VF_COVER_MARSH] = {92, 130, 96},
    [VF_COVER_ROCK] = {146, 134, 122}, [VF_COVER_SNOW] = {218, 222, 230},
    [VF_COVER_RIVER] = {62, 140, 196}, [VF_COVER_ROAD] = {152, 92, 54},
};

// A level's samples, of which `heights` become those of the water's surface.
typedef struct samples {
    level *surface;
    list depths, weights, shadows;
} samples;

draw_rgb level_cover_colour(vf_cover cover)
{
    return covers[cover];
}

vf_point level_spacing(level_spec spec)
{
    const vf_pixel_grid grid = spec.grid;
    return (vf_point){(grid.area.max_x - grid.area.min_x) / (float)(grid.width - 1),
                      (grid.area.max_y - grid.area.min_y) / (float)(grid.height - 1)};
}

static float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static float mix(float from, float to, float share)
{
    return from + share * (to - from);
}

static tint tint_of(draw_rgb colour)
{
    return (tint){colour.red, colour.green, colour.blue};
}

static tint mix_tints(tint from, tint to, float share)
{
    return (tint){mix(from.red, to.red, share), mix(from.green, to.green, share),
                  mix(from.blue, to.blue, share)};
}

// In vertices from the first.
static vf_point place_in(level_spec spec, vf_point at)
{
    const vf_point step = level_spacing(spec);
    return (vf_point){(at.x - spec.grid.area.min_x) / step.x,
                      (at.y - spec.grid.area.min_y) / step.y};
}

static float interpolate(level_spec spec, const float *values, vf_point at)
{
    const size_t width = spec.grid.width, height = spec.grid.height;
    const vf_point place = place_in(spec, at);
    const size_t x = (size_t)clamp(place.x, 0, (float)(width - 2));
    const size_t y = (size_t)clamp(place.y, 0, (float)(height - 2));
    const float east = clamp(place.x - (float)x, 0, 1), north = clamp(place.y - (float)y, 0, 1);
    const float *const low = values + y * width + x, *const high = low + width;
    return mix(mix(low[0], low[1], east), mix(high[0], high[1], east), north);
}

float level_height_at(const level *self, vf_point at)
{
    return interpolate(self->spec, self->heights.items, at);
}

// How far the top of a shadow falls from one column to the next.
static float shadow_drop(level_spec spec)
{
    return level_spacing(spec).x * sun.z / -sun.x;
}

// Sweeps away from the sun, and carries the height of the shadow's top. Blending the two rows that
// the light comes from widens the penumbra with distance, as it should.
static void cast_shadows(samples *own, const samples *outside)
{
    const level_spec spec = own->surface->spec;
    const size_t width = spec.grid.width, height = spec.grid.height;
    const float *const heights = own->surface->heights.items;
    float *const tops = LIST_RESIZE(own->shadows, float, width *height);
    const vf_point step = level_spacing(spec);
    const float drop = shadow_drop(spec);
    for (size_t y = height; y-- > 0;)
        for (size_t x = 0, i = y * width; x < width; x++, i++) {
            float top = heights[i];
            if (x > 0 && y + 1 < height) {
                top = (tops[i - 1] + tops[i - 1 + width]) / 2 - drop;
            } else if (outside) {
                const vf_point at = {spec.grid.area.min_x + (float)x * step.x,
                                     spec.grid.area.min_y + (float)y * step.y};
                top = interpolate(outside->surface->spec, outside->shadows.items, at) -
                      shadow_drop(outside->surface->spec);
            }
            tops[i] = top > heights[i] ? top : heights[i];
        }
}

static bool sample(samples *own, const samples *outside, const ground *land, io_error *error)
{
    const vf_pixel_grid grid = own->surface->spec.grid;
    const size_t count = (size_t)grid.width * grid.height;
    const vf_terrain_layers out = {.heights = LIST_RESIZE(own->surface->heights, float, count),
                                   .weights = LIST_RESIZE(own->weights, vf_weights, count),
                                   .water_depths = LIST_RESIZE(own->depths, float, count)};
    if (!ground_fill(land, grid, &out, error)) return false;
    for (size_t i = 0; i < count; i++) out.heights[i] += out.water_depths[i];
    cast_shadows(own, outside);
    return true;
}

static void free_samples(samples *own)
{
    list_free(&own->shadows);
    list_free(&own->weights);
    list_free(&own->depths);
}

static tint cover_tint(vf_weights weights)
{
    unsigned red = 0, green = 0, blue = 0;
    for (size_t i = 0; i < VF_COVER_COUNT; i++) {
        red += (unsigned)weights.of[i] * covers[i].red;
        green += (unsigned)weights.of[i] * covers[i].green;
        blue += (unsigned)weights.of[i] * covers[i].blue;
    }
    return (tint){(float)red / 255, (float)green / 255, (float)blue / 255};
}

// From -1 to 1.
static float hash(uint32_t x, uint32_t y)
{
    const uint32_t mixed = x * 0x9e3779b1u ^ y * 0x85ebca6bu;
    return (float)(int32_t)((mixed ^ mixed >> 15) * 0x2c1b3c6du) * 0x1p-31f;
}

static float value_noise(vf_point at)
{
    const uint32_t x = (uint32_t)at.x, y = (uint32_t)at.y;
    const float east = at.x - (float)x;
    return mix(mix(hash(x, y), hash(x + 1, y), east), mix(hash(x, y + 1), hash(x + 1, y + 1), east),
               at.y - (float)y);
}

// A grain stands for the crowns of trees, and fades where they are too small to see.
static tint land_tint(vf_weights weights, vf_point at, float spacing)
{
    const float cell = spacing > CROWN_METRES ? spacing : CROWN_METRES;
    const float strength =
        (0.03f + 0.3f * (float)weights.of[VF_COVER_FOREST] / 255) * sqrtf(CROWN_METRES / cell);
    const float grain = 1 + strength * value_noise((vf_point){at.x / cell, at.y / cell});
    const tint cover = cover_tint(weights);
    return (tint){grain * cover.red, grain * cover.green, grain * cover.blue};
}

// The bed shows through shallow water. The sea darkens at the world's edge, to meet the open sea
// that is drawn round it.
static tint water_tint(const vf_terrain_options *world, vf_weights bed, vf_point at, float metres,
                       bool is_sea)
{
    const vf_point extent = world->extent;
    const float inset = clamp(clamp(at.x, 0, extent.x - at.x), 0, clamp(at.y, 0, extent.y - at.y));
    const float edge = is_sea ? 1 - clamp(10 * inset / clamp(extent.x, 0, extent.y), 0, 1) : 0;
    const float depth = metres / (world->sea_level - world->min_height);
    const float shoal = 1 - clamp(depth + (1 - depth) * edge * edge, 0, 1);
    const tint water = mix_tints(tint_of(LEVEL_DEEP_WATER),
                                 tint_of(is_sea ? LEVEL_SHALLOW_WATER : covers[VF_COVER_RIVER]),
                                 shoal * 0.2f / (0.2f + depth));
    return mix_tints(water, cover_tint(bed), 0.45f * 0.008f / (0.008f + depth));
}

// Turns each depth into how much of its vertex is water.
static void paint_ground(const samples *own, const vf_terrain_options *world, draw_rgb *pixels)
{
    const level_spec spec = own->surface->spec;
    const vf_point step = level_spacing(spec);
    const vf_weights *const weights = own->weights.items;
    const float *const heights = own->surface->heights.items;
    float *const depths = own->depths.items;
    // Water fades in over this depth, which smooths the shore.
    const float fringe = fminf(0.03f * step.x, 0.004f * (world->sea_level - world->min_height));
    const float highest_sea = world->sea_level + 1e-4f * (world->max_height - world->min_height);
    for (size_t y = 0, i = 0; y < spec.grid.height; y++)
        for (size_t x = 0; x < spec.grid.width; x++, i++) {
            const vf_point at = {spec.grid.area.min_x + (float)x * step.x,
                                 spec.grid.area.min_y + (float)y * step.y};
            const float wetness = clamp(depths[i] / fringe, 0, 1);
            tint colour = wetness < 1 ? land_tint(weights[i], at, step.x) : (tint){0, 0, 0};
            if (wetness > 0)
                colour = mix_tints(
                    colour, water_tint(world, weights[i], at, depths[i], heights[i] < highest_sea),
                    wetness);
            pixels[i] =
                (draw_rgb){(uint8_t)colour.red, (uint8_t)colour.green, (uint8_t)colour.blue};
            depths[i] = wetness;
        }
}

// Leaves out what is off the canvas, or is absurdly large, as it may be in a stored bake's file.
static void mask_segment(const draw_canvas *canvas, level_spec spec, vf_point start, vf_point end,
                         float width)
{
    const vf_point from = place_in(spec, start), to = place_in(spec, end);
    const float reach = fabsf(to.x - from.x) + fabsf(to.y - from.y) + width + 1;
    if (reach < 2 * (float)(canvas->width + canvas->height) && from.x > -reach &&
        from.x < (float)canvas->width + reach && from.y > -reach &&
        from.y < (float)canvas->height + reach)
        draw_mask_line(canvas, (vf_point){from.x + 0.5f, from.y + 0.5f},
                       (vf_point){to.x + 0.5f, to.y + 0.5f}, width);
}

// The ground shows a river or a road itself, unless it is narrower than a few vertices, or is on a
// bridge.
static void mask_line(const draw_canvas *canvas, level_spec spec, const vf_waypoint *points,
                      uint32_t count)
{
    for (uint32_t i = 0; i + 1 < count; i++) {
        const float width = points[i].width / level_spacing(spec).x;
        if (width < 3 * spec.least_line || points[i].is_bridge || points[i + 1].is_bridge)
            mask_segment(canvas, spec, points[i].position, points[i + 1].position,
                         fmaxf(width, spec.least_line));
    }
}

static void paint_lines(const draw_canvas *canvas, const samples *own, const vf_terrain_plan *plan)
{
    const level_spec spec = own->surface->spec;
    const float *const wetness = own->depths.items;
    for (size_t i = 0; i < plan->river_count && spec.has_rivers; i++)
        mask_line(canvas, spec, plan->points + plan->rivers[i].first_point,
                  plan->rivers[i].point_count);
    for (size_t i = 0; i < (size_t)canvas->width * canvas->height; i++)
        if (wetness[i] == 1) canvas->mask[i] = 0;
    draw_fill_mask(canvas, covers[VF_COVER_RIVER], 0.9f);
    if (!spec.has_roads) return;

    for (size_t i = 0; i < plan->town_count; i++)
        mask_segment(canvas, spec, plan->towns[i].position, plan->towns[i].position,
                     2 * plan->towns[i].radius / level_spacing(spec).x);
    draw_fill_mask(canvas, LEVEL_TOWN, 0.6f);
    for (size_t i = 0; i < plan->road_count; i++)
        mask_line(canvas, spec, plan->points + plan->roads[i].first_point,
                  plan->roads[i].point_count);
    draw_fill_mask(canvas, covers[VF_COVER_ROAD], 0.9f);
}

// Light adds up in linear terms, of which a colour's byte is about the square root.
static uint8_t lit(uint8_t colour, float light)
{
    return (uint8_t)clamp((float)colour * sqrtf(light) + 0.5f, 0, 255);
}

static void light(const samples *own, const draw_rgb *pixels)
{
    const level_spec spec = own->surface->spec;
    const size_t width = spec.grid.width, height = spec.grid.height;
    const float *const heights = own->surface->heights.items;
    const float *const tops = own->shadows.items, *const wetness = own->depths.items;
    uint8_t *out = LIST_RESIZE(own->surface->colours, uint8_t, 4 * width * height);
    const vf_point step = level_spacing(spec);
    const float penumbra = 3 * shadow_drop(spec);
    for (size_t y = 0, i = 0; y < height; y++) {
        const size_t south = y > 0, north = y + 1 < height;
        for (size_t x = 0; x < width; x++, i++, out += 4) {
            const size_t west = x > 0, east = x + 1 < width;
            const vf_point slope = {(heights[i + east] - heights[i - west]) /
                                        (step.x * (float)(int)(east + west)),
                                    (heights[i + north * width] - heights[i - south * width]) /
                                        (step.y * (float)(int)(north + south))};
            const float up = 1 / sqrtf(slope.x * slope.x + slope.y * slope.y + 1);
            const float facing = clamp(up * (sun.z - slope.x * sun.x - slope.y * sun.y), 0, 1);
            const float direct = facing * clamp(1 - (tops[i] - heights[i]) / penumbra, 0, 1);
            // Some light comes back from the sunlit slopes opposite, which gives shape to shade.
            const float ambient = up * (1 + 0.5f * clamp(slope.y * 0.7f, -1, 1));
            out[0] = lit(pixels[i].red, direct * sunlight.red + ambient * skylight.red);
            out[1] = lit(pixels[i].green, direct * sunlight.green + ambient * skylight.green);
            out[2] = lit(pixels[i].blue, direct * sunlight.blue + ambient * skylight.blue);
            out[3] = (uint8_t)(255 * wetness[i]);
        }
    }
}

bool level_fill(level *self, const ground *land, level_spec spec, io_error *error)
{
    const vf_terrain_options *const world = &land->plan.options;
    const float cells = (HORIZON_SIDE - 1) / fmaxf(world->extent.x, world->extent.y);
    level whole = {.spec.grid = {(uint32_t)ceilf(world->extent.x * cells) + 1,
                                 (uint32_t)ceilf(world->extent.y * cells) + 1,
                                 {0, 0, world->extent.x, world->extent.y}}};
    samples outside = {.surface = &whole}, own = {.surface = self};
    self->spec = spec;
    const bool ok = sample(&outside, NULL, land, error) && sample(&own, &outside, land, error);
    if (ok) {
        const size_t count = (size_t)spec.grid.width * spec.grid.height;
        const draw_canvas canvas = {spec.grid.width, spec.grid.height,
                                    new_object(count * sizeof(draw_rgb)), new_object(count)};
        paint_ground(&own, world, canvas.pixels);
        paint_lines(&canvas, &own, &land->plan);
        light(&own, canvas.pixels);
        free(canvas.mask);
        free(canvas.pixels);
    }
    free_samples(&own);
    free_samples(&outside);
    level_free(&whole);
    return ok;
}

void level_free(level *self)
{
    list_free(&self->colours);
    list_free(&self->heights);
    *self = (level){0};
}
