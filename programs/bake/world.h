// What a bake's files are made from.
#ifndef PROGRAMS_BAKE_WORLD_H
#define PROGRAMS_BAKE_WORLD_H

#include "bake/tiling.h"
#include "io/output.h"

/// The name of the coordinate system in GIS files: metres east and north of the south-west corner.
#define BAKE_CRS_NAME "voroflood"

typedef struct bake_world {
    const bake_tiling *tiling;
    vf_context *context;
    const vf_terrain *terrain;
} bake_world;

/// Writes a file that covers the whole world. Many may run at once.
typedef bool bake_writer(io_output *output, const bake_world *world, io_error *error);

#endif
