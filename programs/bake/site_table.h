// The table in which a user gives a bake its regions.
#ifndef PROGRAMS_BAKE_SITE_TABLE_H
#define PROGRAMS_BAKE_SITE_TABLE_H

#include "bake/settings.h"

/// Replaces the sites with a table's. It has x and y, and may have height, biome and name. The
/// sites must lie within the recipe's extent and heights. `warning` is left empty, unless the table
/// lacks one of those columns and has others, which may be meant for it. `decimal_mark` is as in
/// table.h.
bool bake_read_terrain_sites(const char *path, char decimal_mark, bake_recipe *recipe,
                             io_error *warning, io_error *error);

#endif
