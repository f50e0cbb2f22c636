// The numbers that make an engine show a bake at its true size, under the engine's own names.
#ifndef VF_IO_BAKE_ENGINE_H
#define VF_IO_BAKE_ENGINE_H

#include "io/bake/tiling.h"

#include <jansson.h>

/// Those that all tiles share; NULL if memory runs out.
json_t *io_engine_numbers(const io_tiling *tiling);

/// Where a tile goes, in the engine's axes and units; NULL if memory runs out.
json_t *io_engine_position(const io_tiling *tiling, uint32_t index);

#endif
