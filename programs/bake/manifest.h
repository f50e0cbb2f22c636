// world.json: a bake's settings, its world, its tiles and the numbers to type into the engine.
#ifndef PROGRAMS_BAKE_MANIFEST_H
#define PROGRAMS_BAKE_MANIFEST_H

#include "bake/world.h"

/// The version of world.json's layout.
enum {
    BAKE_MANIFEST_FORMAT = 2
};

typedef enum bake_match {
    BAKE_SAME,
    BAKE_DIFFERENT,
    BAKE_EARLIER_VERSION,
} bake_match;

/// Reads the settings from a bake's world.json of any format so far, and the pictures beside it.
/// vf_terrain_create makes the same world again from `settings->world`, unless `is_outdated` is
/// set. Free the settings even if this fails.
bool bake_read_manifest(const char *path, bake_settings *settings, io_error *error);

/// Parses a manifest, unless it is from a later version. Release the root even if this fails.
bool bake_load_manifest(const char *path, struct json_t **root, io_error *error);

/// Writes only the start of a manifest, with the versions and the settings.
bool bake_write_settings(io_output *output, const bake_settings *settings, io_error *error);

/// Whether a manifest has these settings. If it is BAKE_DIFFERENT, the error names the first that
/// differs.
bake_match bake_match_settings(const char *path, const bake_settings *settings, io_error *error);

bake_writer bake_write_manifest;

/// Writes the numbers to type into the engine, one to a line.
bool bake_print_import(io_output *output, const bake_tiling *tiling, io_error *error);

#endif
