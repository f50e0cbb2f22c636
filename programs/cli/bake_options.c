#include "cli/bake_options.h"

#include "bake/manifest.h"
#include "bake/site_table.h"
#include "io/number.h"

#include <math.h>

#define MOST_METRES 1e7
#define MOST_HEIGHT 1e5

static bool parse_layers(const app_option *option, app_value *value, io_error *complaint)
{
    (void)option;
    uint32_t layers;
    if (!bake_parse_layers(value->text, &layers, complaint)) return false;
    value->numbers[0] = layers;
    return true;
}

// One length for a square, or two with a comma or an x between them.
static bool parse_extent(const app_option *option, app_value *value, io_error *complaint)
{
    const char *text = value->text, *between = strpbrk(text, ",xX");
    const io_text sides[] = {{text, strcspn(text, ",xX")},
                             io_text_of(between ? between + 1 : text)};
    for (size_t i = 0; i < 2; i++) {
        io_number side;
        if (!io_parse_number(io_trim(sides[i]), &side) || side.mark == ',' ||
            !(side.value >= option->least && side.value <= option->most))
            return IO_FAIL(complaint, "must be one or two numbers from %.0f to %.0f", option->least,
                           option->most);
        value->numbers[i] = side.value;
    }
    return true;
}

// Each has its name, no letter, its placeholder, its help, its parser and its range.
const cli_bake_options cli_baking = {
    .size = {"size", 0, "WxH", "the whole picture's samples", app_parse_size, 0, 0},
    .preset = {"preset", 0, BAKE_PRESETS, "the engine to write for (default: plain)",
               app_parse_choice, 0, 0},
    .tile = {"tile", 0, "N", "a tile's side (default: one that suits the preset)", app_parse_whole,
             16, VF_MAX_RASTER_SIDE},
    .layers = {"layers", 0, "A,B", "some of " BAKE_LAYERS " (default: the preset's)", parse_layers,
               0, 0},
    .preview = {"preview", 0, "N", "the map's longer side, or 0 for no map (default: 2048)",
                app_parse_whole, 0, BAKE_MAX_PREVIEW},
    .settings = {"settings", 0, "FILE", "start from the settings in a bake's world.json", NULL, 0,
                 0},
    .seed = {"seed", 0, "S", "picks the world", app_parse_whole, 0, UINT32_MAX},
    .shape = {"shape", 0, BAKE_LANDMASSES, "the landmass (default: island)", app_parse_choice, 0,
              0},
    .mask = {"mask", 0, "FILE", "a PNG of the landmass: white is land, north is up", NULL, 0, 0},
    .sites = {"sites", 0, "FILE", "your own regions: x,y and any of height,biome,name", NULL, 0, 0},
    .extent = {"extent", 0, "W[,H]", "the world's size in metres (default: 16384)", parse_extent, 1,
               MOST_METRES},
    .heights = {"heights", 0, "MIN,MAX", "the range of heights in metres (default: -400,1600)",
                app_parse_numbers, -MOST_HEIGHT, MOST_HEIGHT},
    .sea_level = {"sea-level", 0, "METRES",
                  "the water's height (default: 0, or else a fifth of the way up)",
                  app_parse_numbers, -MOST_HEIGHT, MOST_HEIGHT},
    .mountain_level = {"mountain-level", 0, "METRES",
                       "where mountains start (default: 30% of the way from sea to top)",
                       app_parse_numbers, -MOST_HEIGHT, MOST_HEIGHT},
    .region_size = {"region-size", 0, "METRES", "a region's width (default: 1/32 of the world's)",
                    app_parse_numbers, 0.001, MOST_METRES},
    .borders = {"borders", 0, BAKE_BORDERS, "bent borders (the default), or grown ones",
                app_parse_choice, 0, 0},
    .tops = {"tops", 0, BAKE_TOPS, "eroded ground (the default), or each region level",
             app_parse_choice, 0, 0},
    .variation = {"variation", 0, "METRES", "moves each flat top up or down at random",
                  app_parse_numbers, 0, 2 * MOST_HEIGHT},
    .towns = {"towns", 0, "N", "the most towns (default: by the amount of land)", app_parse_whole,
              0, VF_MAX_TOWNS},
    .plan_size = {"plan-size", 0, "N",
                  "cells across the plan; more gives finer valleys (default: 1024)",
                  app_parse_whole, 32, 4096},
};

static void take_whole(const app_call *call, const app_option *option, uint32_t *value)
{
    *value = (uint32_t)app_number_or(call, option, *value);
}

static void take_number(const app_call *call, const app_option *option, float *value)
{
    *value = (float)app_number_or(call, option, *value);
}

// What was worked out from one setting is worked out again if that changes.
static void take_measures(const app_call *call, vf_terrain_options *world)
{
    const app_value *extent = app_given(call, &cli_baking.extent),
                    *heights = app_given(call, &cli_baking.heights);
    if (extent) {
        world->extent = (vf_point){(float)extent->numbers[0], (float)extent->numbers[1]};
        world->region_size = 0;
    }
    if (heights) {
        const float least = world->min_height = (float)heights->numbers[0];
        const float most = world->max_height = (float)heights->numbers[1];
        const float margin = (most - least) / 100;
        if (world->sea_level < least + margin || world->sea_level > most - margin)
            world->sea_level = least + (most - least) / 5;
    }
    if (heights || app_given(call, &cli_baking.sea_level)) world->mountain_level = NAN;
    take_number(call, &cli_baking.sea_level, &world->sea_level);
    take_number(call, &cli_baking.mountain_level, &world->mountain_level);
    take_number(call, &cli_baking.region_size, &world->region_size);
    take_number(call, &cli_baking.variation, &world->variation);
}

static void take_world(const app_call *call, vf_terrain_options *world)
{
    take_measures(call, world);
    take_whole(call, &cli_baking.seed, &world->seed);
    take_whole(call, &cli_baking.towns, &world->town_count);
    take_whole(call, &cli_baking.plan_size, &world->plan_size);
    world->landmass = (vf_landmass)app_number_or(call, &cli_baking.shape, world->landmass);
    world->has_organic_borders =
        app_number_or(call, &cli_baking.borders, world->has_organic_borders) > 0;
    world->has_flat_tops = app_number_or(call, &cli_baking.tops, world->has_flat_tops) > 0;
}

static void take_output(const app_call *call, bake_recipe *recipe)
{
    const app_value *size = app_given(call, &cli_baking.size);
    const bake_preset preset = (bake_preset)app_number_or(call, &cli_baking.preset, recipe->preset);
    if (size) {
        recipe->width = (uint32_t)size->numbers[0];
        recipe->height = (uint32_t)size->numbers[1];
    }
    if (size || preset != recipe->preset) recipe->tile = 0;
    if (preset != recipe->preset) recipe->layers = 0;
    recipe->preset = preset;
    take_whole(call, &cli_baking.tile, &recipe->tile);
    take_whole(call, &cli_baking.layers, &recipe->layers);
    take_whole(call, &cli_baking.preview, &recipe->preview);
}

static bool read_sites(app_call *call, const char *path, bake_recipe *recipe)
{
    io_error warning;
    if (!bake_read_terrain_sites(path, app_decimal_mark(call), recipe, &warning, &call->error))
        return false;
    if (warning.message[0]) app_warn("%s", warning.message);
    return true;
}

bool cli_read_recipe(app_call *call, bake_recipe *recipe)
{
    const char *from = app_text_or(call, &cli_baking.settings, NULL);
    const char *mask = app_text_or(call, &cli_baking.mask, NULL);
    const char *sites = app_text_or(call, &cli_baking.sites, NULL);
    if (from && !bake_read_manifest(from, recipe, &call->error)) return false;
    if (recipe->is_dated)
        app_warn("%s is from an earlier generator, so its settings now give another world", from);
    take_world(call, &recipe->world);
    take_output(call, recipe);

    if (recipe->width == 0)
        return APP_MISUSE(call, "bake needs --size WxH, such as --size 4096x4096");
    if (recipe->preview > BAKE_MAX_PREVIEW)
        return APP_MISUSE(call, "the preview is %u, but must be from 0 to %d", recipe->preview,
                          BAKE_MAX_PREVIEW);
    if (recipe->world.variation > 0 && !recipe->world.has_flat_tops)
        return APP_MISUSE(call, "--variation moves flat tops, so it needs --tops flat");
    if ((mask || recipe->world.mask.land) && app_given(call, &cli_baking.shape))
        return APP_MISUSE(call, "--shape and a mask both say where the land is; give one");
    return (!mask || bake_read_mask(mask, recipe, &call->error)) &&
           (!sites || read_sites(call, sites, recipe));
}
