// The table in which a user gives a bake its regions.
#ifndef PROGRAMS_BAKE_SITE_TABLE_H
#define PROGRAMS_BAKE_SITE_TABLE_H

#include "bake/settings.h"
#include "io/layout.h"

/// Replaces the sites with those of a table that has x and y, and may have height, biome and name.
/// They must lie within the settings' extent and heights. If the table lacks one of those columns
/// and has unknown ones, `warning` lists them.
bool bake_read_terrain_sites(const char *path, io_dialect dialect, bake_settings *settings,
                             io_error *warning, io_error *error);

#endif
