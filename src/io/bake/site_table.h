// The table in which a user gives a bake its regions.
#ifndef VF_IO_BAKE_SITE_TABLE_H
#define VF_IO_BAKE_SITE_TABLE_H

#include "io/bake/recipe.h"

/// Replaces the sites with a table's. It has x and y, and may have height, biome and name. The
/// sites must lie within the recipe's extent and heights. `warning` is left empty, unless the table
/// lacks one of those columns and has others, which may be meant for it. `decimal_mark` is as in
/// table.h.
bool io_read_terrain_sites(const char *path, char decimal_mark, io_recipe *recipe,
                           io_error *warning, io_error *error);

#endif
