// world.json: a bake's settings, its world, its tiles and the numbers to type into the engine.
#ifndef PROGRAMS_BAKE_MANIFEST_H
#define PROGRAMS_BAKE_MANIFEST_H

#include "bake/tiling.h"
#include "io/output.h"

/// The version of world.json's layout.
enum {
    BAKE_MANIFEST_FORMAT = 1
};

#define BAKE_PREVIEW_NAME "preview.png"

/// Reads the settings from a bake's world.json. vf_terrain_create makes the same world again from
/// `settings->world`, unless `is_outdated` is set. Free the settings even if this fails.
bool bake_read_manifest(const char *path, bake_settings *settings, io_error *error);

/// Writes only the start of a manifest, with the versions and the settings.
bool bake_write_settings(io_output *output, const bake_settings *settings, io_error *error);

/// Checks that a manifest has these settings, or else names the first that differs.
bool bake_match_settings(const char *path, const bake_settings *settings, io_error *error);

bool bake_write_manifest(io_output *output, const bake_tiling *tiling, const vf_terrain_plan *plan,
                         io_error *error);

/// Writes the numbers to type into the engine, one to a line.
bool bake_print_import(io_output *output, const bake_tiling *tiling, io_error *error);

#endif
