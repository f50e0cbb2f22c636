// The map of a whole bake: shaded relief, with its rivers, roads, towns and names.
#ifndef PROGRAMS_BAKE_PREVIEW_H
#define PROGRAMS_BAKE_PREVIEW_H

#include "bake/settings.h"
#include "io/output.h"

/// Writes a PNG of the terrain that was made from these settings.
bool bake_write_preview(io_output *output, const vf_terrain *terrain, const bake_settings *settings,
                        io_error *error);

#endif
