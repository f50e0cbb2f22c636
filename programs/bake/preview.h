// The map of a whole bake: shaded relief, with its rivers, roads, towns and names.
#ifndef PROGRAMS_BAKE_PREVIEW_H
#define PROGRAMS_BAKE_PREVIEW_H

#include "bake/world.h"

#define BAKE_PREVIEW_NAME "preview.png"

bake_writer bake_write_preview;

#endif
