// The numbers that make an engine show a bake at its true size, under the engine's own names.
#ifndef PROGRAMS_BAKE_ENGINE_H
#define PROGRAMS_BAKE_ENGINE_H

#include "bake/tiling.h"

#include <jansson.h>

/// Those that all tiles share; NULL if memory runs out.
json_t *bake_engine_numbers(const bake_tiling *tiling);

/// Where a tile goes, in the engine's axes and units; NULL if memory runs out.
json_t *bake_engine_position(const bake_tiling *tiling, uint32_t index);

#endif
