// The map of a whole bake: shaded relief, with its rivers, roads, towns and names.
#ifndef VF_IO_BAKE_PREVIEW_H
#define VF_IO_BAKE_PREVIEW_H

#include "io/bake/recipe.h"
#include "io/output.h"

/// Writes a PNG of the terrain that was made from the recipe.
bool io_write_preview(io_output *output, const vf_terrain *terrain, const io_recipe *recipe,
                      io_error *error);

#endif
