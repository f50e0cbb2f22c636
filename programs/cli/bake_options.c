#include "cli/bake_options.h"

#include "bake/manifest.h"
#include "bake/site_table.h"
#include "io/number.h"

#include <math.h>

#define MAX_METRES 1e7
#define MAX_HEIGHT 1e5

static bool parse_layers(const app_option *option, app_value *value, io_error *reason)
{
    (void)option;
    uint32_t layers;
    if (!bake_parse_layers(value->text, &layers, reason)) return false;
    value->numbers[0] = layers;
    return true;
}

// One length for a square, or two with a comma or an x between them.
static bool parse_extent(const app_option *option, app_value *value, io_error *reason)
{
    const char *text = value->text, *between = strpbrk(text, ",xX");
    const io_text sides[] = {{text, strcspn(text, ",xX")},
                             io_text_of(between ? between + 1 : text)};
    for (size_t i = 0; i < 2; i++) {
        io_number side;
        if (!io_parse_number(io_trim(sides[i]), &side) || side.mark == ',' ||
            !(side.value >= option->min && side.value <= option->max))
            return IO_FAIL(reason, "must be one or two numbers from %.0f to %.0f", option->min,
                           option->max);
        value->numbers[i] = side.value;
    }
    return true;
}

// Each has its name, no letter, its placeholder, and its help first.
const cli_bake_options cli_baking = {
    .size = {"size", 0, "WxH", "the whole picture's samples", .parse = app_parse_size},
    .preset = {"preset", 0, BAKE_PRESETS, "the engine to write for (default: plain)",
               .parse = app_parse_choice},
    .tile = {"tile", 0, "N", "a tile's side (default: one that suits the preset)", app_parse_whole,
             .min = 16, .max = VF_MAX_RASTER_SIDE},
    .layers = {"layers", 0, "A,B", "some of " BAKE_LAYERS " (default: the preset's)",
               .parse = parse_layers},
    .preview = {"preview", 0, "N", "the map's longer side, or 0 for no map (default: 2048)",
                app_parse_whole, .max = BAKE_MAX_PREVIEW},
    .settings = {"settings", 0, "FILE", "start from the settings in a bake's world.json",
                 .file = APP_READS_FILE},
    .seed = {"seed", 0, "S", "picks the world", app_parse_whole, .max = UINT32_MAX},
    .shape = {"shape", 0, BAKE_LANDMASSES, "the landmass (default: island)",
              .parse = app_parse_choice},
    .mask = {"mask", 0, "FILE", "a PNG of the landmass: white is land, north is up",
             .file = APP_READS_FILE},
    .sites = {"sites", 0, "FILE", "your own regions: x,y and any of height,biome,name",
              .file = APP_READS_FILE},
    .extent = {"extent", 0, "W[,H]", "the world's size in metres (default: 16384)", parse_extent,
               .min = 1, .max = MAX_METRES},
    .heights = {"heights", 0, "MIN,MAX", "the range of heights in metres (default: -400,1600)",
                app_parse_numbers, .min = -MAX_HEIGHT, .max = MAX_HEIGHT},
    .sea_level = {"sea-level", 0, "METRES",
                  "the water's height (default: 0, or else a fifth of the way up)",
                  app_parse_numbers, .min = -MAX_HEIGHT, .max = MAX_HEIGHT},
    .mountain_level = {"mountain-level", 0, "METRES",
                       "where mountains start (default: 30% of the way from sea to top)",
                       app_parse_numbers, .min = -MAX_HEIGHT, .max = MAX_HEIGHT},
    .region_size = {"region-size", 0, "METRES", "a region's width (default: 1/32 of the world's)",
                    app_parse_numbers, .min = 0.001, .max = MAX_METRES},
    .borders = {"borders", 0, BAKE_BORDERS, "bent borders (the default), or grown ones",
                .parse = app_parse_choice},
    .tops = {"tops", 0, BAKE_TOPS, "eroded ground (the default), or each region level",
             .parse = app_parse_choice},
    .variation = {"variation", 0, "METRES", "moves each flat top up or down at random",
                  app_parse_numbers, .max = 2 * MAX_HEIGHT},
    .towns = {"towns", 0, "N", "the most towns (default: by the amount of land)", app_parse_whole,
              .max = VF_MAX_TOWNS},
    .plan_size = {"plan-size", 0, "N",
                  "cells across the plan; more gives finer valleys (default: 1024)",
                  app_parse_whole, .min = 32, .max = 4096},
};

static void apply_whole(const app_call *call, const app_option *option, uint32_t *value)
{
    *value = (uint32_t)app_number_or(call, option, *value);
}

static void apply_number(const app_call *call, const app_option *option, float *value)
{
    *value = (float)app_number_or(call, option, *value);
}

// A setting that was derived from another is reset when that one changes.
static void apply_dimensions(const app_call *call, vf_terrain_options *world)
{
    const app_value *extent = app_given(call, &cli_baking.extent),
                    *heights = app_given(call, &cli_baking.heights);
    if (extent) {
        world->extent = (vf_point){(float)extent->numbers[0], (float)extent->numbers[1]};
        world->region_size = 0;
    }
    if (heights) {
        const float min = world->min_height = (float)heights->numbers[0];
        const float max = world->max_height = (float)heights->numbers[1];
        const float margin = (max - min) / 100;
        if (world->sea_level < min + margin || world->sea_level > max - margin)
            world->sea_level = min + (max - min) / 5;
    }
    if (heights || app_given(call, &cli_baking.sea_level)) world->mountain_level = NAN;
    apply_number(call, &cli_baking.sea_level, &world->sea_level);
    apply_number(call, &cli_baking.mountain_level, &world->mountain_level);
    apply_number(call, &cli_baking.region_size, &world->region_size);
    apply_number(call, &cli_baking.variation, &world->variation);
}

static void apply_world(const app_call *call, vf_terrain_options *world)
{
    apply_dimensions(call, world);
    apply_whole(call, &cli_baking.seed, &world->seed);
    apply_whole(call, &cli_baking.towns, &world->town_count);
    apply_whole(call, &cli_baking.plan_size, &world->plan_size);
    world->landmass = (vf_landmass)app_number_or(call, &cli_baking.shape, world->landmass);
    world->has_organic_borders =
        app_number_or(call, &cli_baking.borders, world->has_organic_borders) > 0;
    world->has_flat_tops = app_number_or(call, &cli_baking.tops, world->has_flat_tops) > 0;
}

static void apply_output(const app_call *call, bake_settings *settings)
{
    const app_value *size = app_given(call, &cli_baking.size);
    const bake_preset preset =
        (bake_preset)app_number_or(call, &cli_baking.preset, settings->preset);
    if (size) {
        settings->width = (uint32_t)size->numbers[0];
        settings->height = (uint32_t)size->numbers[1];
    }
    if (size || preset != settings->preset) settings->tile = 0;
    if (preset != settings->preset) settings->layers = 0;
    settings->preset = preset;
    apply_whole(call, &cli_baking.tile, &settings->tile);
    apply_whole(call, &cli_baking.layers, &settings->layers);
    apply_whole(call, &cli_baking.preview, &settings->preview);
}

static bool read_sites(app_call *call, const char *path, bake_settings *settings)
{
    io_error warning;
    if (!bake_read_terrain_sites(path, app_dialect(call), settings, &warning, &call->error))
        return false;
    if (warning.message[0]) app_warn("%s", warning.message);
    return true;
}

bool cli_read_bake_settings(app_call *call, bake_settings *settings)
{
    const char *manifest = app_text_or(call, &cli_baking.settings, NULL);
    const char *mask = app_text_or(call, &cli_baking.mask, NULL);
    const char *sites = app_text_or(call, &cli_baking.sites, NULL);
    if (manifest && !bake_read_manifest(manifest, settings, &call->error)) return false;
    if (settings->is_outdated)
        app_warn("%s is from an earlier generator, so its settings now give another world",
                 manifest);
    apply_world(call, &settings->world);
    apply_output(call, settings);

    if (settings->width == 0)
        return APP_USAGE_ERROR(call, "bake needs --size WxH, such as --size 4096x4096");
    if (settings->preview > BAKE_MAX_PREVIEW)
        return APP_USAGE_ERROR(call, "the preview is %u, but must be from 0 to %d",
                               settings->preview, BAKE_MAX_PREVIEW);
    if (settings->world.variation > 0 && !settings->world.has_flat_tops)
        return APP_USAGE_ERROR(call, "--variation moves flat tops, so it needs --tops flat");
    if ((mask || settings->world.land_mask.land) && app_given(call, &cli_baking.shape))
        return APP_USAGE_ERROR(call, "--shape and a mask both say where the land is; give one");
    return (!mask || bake_read_mask(mask, settings, &call->error)) &&
           (!sites || read_sites(call, sites, settings));
}
