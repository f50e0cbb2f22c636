// The import settings that give a bake its true size in an engine, under the engine's own names.
#ifndef PROGRAMS_BAKE_ENGINE_H
#define PROGRAMS_BAKE_ENGINE_H

#include "bake/tiling.h"

#include <jansson.h>

/// The settings that all tiles share; NULL if memory runs out.
json_t *bake_engine_numbers(const bake_tiling *tiling);

/// Where a tile goes, in the engine's axes and units; NULL if memory runs out.
json_t *bake_engine_position(const bake_tiling *tiling, uint32_t index);

#endif
