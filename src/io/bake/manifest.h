// world.json: a bake's settings, its world, its tiles and the numbers to type into the engine.
#ifndef VF_IO_BAKE_MANIFEST_H
#define VF_IO_BAKE_MANIFEST_H

#include "io/bake/tiling.h"
#include "io/output.h"

/// The version of world.json's layout.
enum {
    IO_MANIFEST_FORMAT = 1
};

#define IO_PREVIEW_NAME "preview.png"

/// Reads the settings from a bake's world.json. vf_terrain_create makes the same world again from
/// `recipe->world`, unless the recipe is dated. Free the recipe even if this fails.
bool io_read_manifest(const char *path, io_recipe *recipe, io_error *error);

/// Writes only the start of a manifest, with the versions and the settings.
bool io_write_settings(io_output *output, const io_recipe *recipe, io_error *error);

/// Checks that a manifest has these settings, or else names the first that differs.
bool io_match_settings(const char *path, const io_recipe *recipe, io_error *error);

bool io_write_manifest(io_output *output, const io_tiling *tiling, const vf_terrain_plan *plan,
                       io_error *error);

/// Writes the numbers to type into the engine, one to a line.
bool io_print_import(io_output *output, const io_tiling *tiling, io_error *error);

#endif
