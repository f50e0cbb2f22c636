// The tables in which a user gives a bake its regions and towns.
#ifndef PROGRAMS_BAKE_SITE_TABLE_H
#define PROGRAMS_BAKE_SITE_TABLE_H

#include "bake/settings.h"
#include "io/layout.h"

/// Replaces some of the world's places with those of a table, which must lie within its extent and
/// heights. If the table lacks a column and has unknown ones, `warning` lists them.
typedef bool bake_table_reader(const char *path, io_dialect dialect, vf_terrain_options *world,
                               io_error *warning, io_error *error);

/// The table has x and y, and may have height, biome and name.
bake_table_reader bake_read_terrain_sites;

/// The table has x and y, and may have name and realm.
bake_table_reader bake_read_town_sites;

#endif
