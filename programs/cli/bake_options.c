#include "cli/bake_options.h"

#include "bake/manifest.h"
#include "bake/mask.h"
#include "bake/site_table.h"
#include "bake/sketch.h"
#include "io/number.h"

#include <math.h>

#define MAX_METRES 1e7
#define MAX_HEIGHT 1e5

// A picture that is stretched by less than this share looks as it was drawn.
#define UNSEEN_STRETCH 0.02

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
    .settings = {"settings", 0, "FILE",
                 "start from a bake's world.json, or from the viewer's settings",
                 .file = APP_READS_FILE},
    .seed = {"seed", 0, "S", "picks the world", app_parse_whole, .max = UINT32_MAX},
    .shape = {"shape", 0, BAKE_LANDMASSES, "the landmass (default: island)",
              .parse = app_parse_choice},
    .mask = {"mask", 0, "FILE", "a PNG of the landmass, with north up", .file = APP_READS_FILE},
    .land = {"land", 0, BAKE_LAND_RULES,
             "which of the mask's pixels are land (default: by their colours)",
             .parse = app_parse_choice},
    .heightmap = {"heightmap", 0, "FILE", "rough ground to refine: a grey PNG, or a .npy in metres",
                  .file = APP_READS_FILE},
    .mountains = {"mountains", 0, "FILE", "a PNG that is painted where mountains go",
                  .file = APP_READS_FILE},
    .stretch = {"stretch", .help = "stretch those pictures over a world of other proportions"},
    .sites = {"sites", 0, "FILE", "your own regions: x,y and any of height,biome,name",
              .file = APP_READS_FILE},
    .town_sites = {"town-sites", 0, "FILE", "your own towns: x,y and any of name,realm",
                   .file = APP_READS_FILE},
    .extent = {"extent", 0, "W[,H]", "the world's size in metres (default: 16384)", parse_extent,
               .min = 1, .max = MAX_METRES},
    .heights = {"heights", 0, "MIN,MAX", "the range of heights in metres (default: by the extent)",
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
    .realms = {"realms", 0, "N", "the most realms (default: by the amount of land)",
               app_parse_whole, .max = VF_MAX_REALMS},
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

static void apply_dimensions(const app_call *call, vf_terrain_options *world)
{
    const app_value *extent = app_given(call, &cli_baking.extent),
                    *heights = app_given(call, &cli_baking.heights);
    if (extent) world->extent = (vf_point){(float)extent->numbers[0], (float)extent->numbers[1]};
    if (heights) {
        const float min = world->min_height = (float)heights->numbers[0];
        const float max = world->max_height = (float)heights->numbers[1];
        const float margin = (max - min) / 100;
        if (world->sea_level < min + margin || world->sea_level > max - margin)
            world->sea_level = min + (max - min) / 5;
    }
    apply_number(call, &cli_baking.sea_level, &world->sea_level);
    apply_number(call, &cli_baking.mountain_level, &world->mountain_level);
    apply_number(call, &cli_baking.region_size, &world->region_size);
    apply_number(call, &cli_baking.variation, &world->variation);
}

static void reset_derived(const app_call *call, bake_settings *settings)
{
    const app_option *const causes[] = {&cli_baking.extent,
                                        &cli_baking.heights,
                                        &cli_baking.shape,
                                        &cli_baking.mask,
                                        &cli_baking.heightmap,
                                        &cli_baking.sites,
                                        NULL};
    for (size_t i = 0; causes[i]; i++)
        if (app_given(call, causes[i])) bake_reset_derived(settings, causes[i]->name);
    if (app_given(call, &cli_baking.sea_level)) bake_reset_derived(settings, "sea_level");
    if (app_given(call, &cli_baking.size)) bake_reset_derived(settings, "width");
    const bake_preset preset =
        (bake_preset)app_number_or(call, &cli_baking.preset, settings->preset);
    if (preset != settings->preset) bake_reset_derived(settings, "preset");
}

static void apply_world(const app_call *call, vf_terrain_options *world)
{
    apply_dimensions(call, world);
    apply_whole(call, &cli_baking.seed, &world->seed);
    apply_whole(call, &cli_baking.towns, &world->town_count);
    apply_whole(call, &cli_baking.realms, &world->realm_count);
    apply_whole(call, &cli_baking.plan_size, &world->plan_size);
    world->landmass = (vf_landmass)app_number_or(call, &cli_baking.shape, world->landmass);
    world->has_organic_borders =
        app_number_or(call, &cli_baking.borders, world->has_organic_borders) > 0;
    world->has_flat_tops = app_number_or(call, &cli_baking.tops, world->has_flat_tops) > 0;
}

static void apply_output(const app_call *call, bake_settings *settings)
{
    const app_value *size = app_given(call, &cli_baking.size);
    if (size) {
        settings->width = (uint32_t)size->numbers[0];
        settings->height = (uint32_t)size->numbers[1];
    }
    settings->preset = (bake_preset)app_number_or(call, &cli_baking.preset, settings->preset);
    apply_whole(call, &cli_baking.tile, &settings->tile);
    apply_whole(call, &cli_baking.layers, &settings->layers);
    apply_whole(call, &cli_baking.preview, &settings->preview);
}

static bool check_one_source_of_land(app_call *call, const vf_terrain_options *world)
{
    const bool has_mask = app_given(call, &cli_baking.mask) || world->land_mask.land;
    const bool has_heightmap = app_given(call, &cli_baking.heightmap) || world->heightmap.heights;
    const bool has_shape = app_given(call, &cli_baking.shape);
    if (has_shape + has_mask + has_heightmap > 1)
        return APP_USAGE_ERROR(call, "%s and %s both say where the land is; give one",
                               has_shape ? "--shape" : "a mask",
                               has_heightmap ? "a heightmap" : "a mask");
    if (has_heightmap && (app_given(call, &cli_baking.mountains) || world->mountain_mask.uplift))
        return APP_USAGE_ERROR(call, "a heightmap has its own mountains; give it or --mountains");
    return !app_given(call, &cli_baking.land) || app_given(call, &cli_baking.mask) ||
           APP_USAGE_ERROR(call, "--land says how to read a mask, so it needs --mask");
}

static bool show_warning(const io_error *warning)
{
    if (warning->message[0]) app_warn("%s", warning->message);
    return true;
}

static bool read_pictures(app_call *call, bake_settings *settings)
{
    const char *mask = app_text_or(call, &cli_baking.mask, NULL);
    const char *heightmap = app_text_or(call, &cli_baking.heightmap, NULL);
    const char *mountains = app_text_or(call, &cli_baking.mountains, NULL);
    const bake_land_rule rule =
        (bake_land_rule)app_number_or(call, &cli_baking.land, BAKE_LAND_BY_COLOURS);
    io_error warning, *error = &call->error;
    return (!mask || (bake_read_mask(mask, rule, &settings->world.land_mask, &warning, error) &&
                      show_warning(&warning))) &&
           (!mountains || (bake_read_mountains(mountains, settings, &warning, error) &&
                           show_warning(&warning))) &&
           (!heightmap || bake_read_heightmap(heightmap, settings, error));
}

// To within a pixel.
static bool has_proportions(vf_pixel_grid picture, double width, double height)
{
    const double stretch = fabs(log(width / picture.width * picture.height / height));
    return stretch <= fmax(UNSEEN_STRETCH, 0.5 / fmin(picture.width, picture.height));
}

// The first picture shapes a world that has no extent yet, if --size agrees. No picture is
// stretched unless that is asked for, or the settings had it so.
static bool fit_pictures(app_call *call, bake_settings *settings)
{
    vf_terrain_options *world = &settings->world;
    const struct {
        const app_option *option;
        vf_pixel_grid grid;
    } pictures[] = {{&cli_baking.mask, world->land_mask.grid},
                    {&cli_baking.heightmap, world->heightmap.grid},
                    {&cli_baking.mountains, world->mountain_mask.grid}};
    if (app_given(call, &cli_baking.stretch)) return true;

    const bool has_new_extent = app_given(call, &cli_baking.extent);
    bool is_shaped = has_new_extent || app_given(call, &cli_baking.settings);
    for (size_t i = 0; i < sizeof pictures / sizeof *pictures; i++) {
        const vf_pixel_grid grid = pictures[i].grid;
        const char *path = app_text_or(call, pictures[i].option, NULL);
        if (grid.width == 0 || !(path || has_new_extent)) continue;

        const double scale =
            fmaxf(world->extent.x, world->extent.y) / fmax(grid.width, grid.height);
        const vf_point fitting = {(float)(grid.width * scale), (float)(grid.height * scale)};
        if (!is_shaped && has_proportions(grid, settings->width, settings->height))
            world->extent = fitting;
        is_shaped = true;
        if (!has_proportions(grid, world->extent.x, world->extent.y))
            return APP_USAGE_ERROR(
                call,
                "%s%s is %u by %u pixels, and would be stretched over a world of %g by %g m; give "
                "--extent %g,%g and a --size in those proportions, or else --stretch",
                path ? "" : "the stored ", path ? path : pictures[i].option->name, grid.width,
                grid.height, world->extent.x, world->extent.y, fitting.x, fitting.y);
    }
    return true;
}

static bool read_table(app_call *call, const app_option *option, bake_table_reader *read,
                       vf_terrain_options *world)
{
    const char *path = app_text_or(call, option, NULL);
    io_error warning;
    return !path ||
           (read(path, app_dialect(call), world, &warning, &call->error) && show_warning(&warning));
}

bool cli_read_bake_settings(app_call *call, bake_settings *settings)
{
    const char *manifest = app_text_or(call, &cli_baking.settings, NULL);
    if (manifest && !bake_read_manifest(manifest, settings, &call->error)) return false;
    if (settings->is_outdated)
        app_warn("%s is from an earlier generator, so its settings now give another world",
                 manifest);
    reset_derived(call, settings);
    apply_world(call, &settings->world);
    apply_output(call, settings);

    if (settings->width == 0)
        return APP_USAGE_ERROR(call, "bake needs --size WxH, such as --size 4096x4096");
    if (settings->world.variation > 0 && !settings->world.has_flat_tops)
        return APP_USAGE_ERROR(call, "--variation moves flat tops, so it needs --tops flat");
    return check_one_source_of_land(call, &settings->world) && read_pictures(call, settings) &&
           fit_pictures(call, settings) &&
           read_table(call, &cli_baking.sites, bake_read_terrain_sites, &settings->world) &&
           read_table(call, &cli_baking.town_sites, bake_read_town_sites, &settings->world);
}
