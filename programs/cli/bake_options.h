// The options that say what to bake.
#ifndef PROGRAMS_CLI_BAKE_OPTIONS_H
#define PROGRAMS_CLI_BAKE_OPTIONS_H

#include "app/world.h"
#include "bake/settings.h"

typedef struct cli_bake_options {
    app_option size, preset, tile, layers, preview, settings;
    app_option seed, shape, mask, land, heightmap, mountains, stretch, sites, town_sites;
    app_option extent, heights, sea_level, mountain_level, region_size;
    app_option borders, tops, variation, towns, realms, plan_size;
} cli_bake_options;

extern const cli_bake_options cli_baking;

#define CLI_BAKE_SETTINGS                                                                          \
    &cli_baking.size, &cli_baking.preset, &cli_baking.tile, &cli_baking.layers,                    \
        &cli_baking.preview, &cli_baking.settings, &cli_baking.seed, &cli_baking.shape,            \
        &cli_baking.mask, &cli_baking.land, &cli_baking.heightmap, &cli_baking.mountains,          \
        &cli_baking.stretch, &cli_baking.sites, &cli_baking.town_sites, APP_DIALECT_OPTIONS,       \
        &cli_baking.extent, &cli_baking.heights, &cli_baking.sea_level,                            \
        &cli_baking.mountain_level, &cli_baking.region_size, &cli_baking.borders,                  \
        &cli_baking.tops, &cli_baking.variation, &cli_baking.towns, &cli_baking.realms,            \
        &cli_baking.plan_size

/// Applies the options to default settings. Free the settings even if this fails.
bool cli_read_bake_settings(app_call *call, bake_settings *settings);

#endif
