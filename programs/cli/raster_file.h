// Writes a diagram's raster to a file. An exact raster is made in bands of rows, so it needs little
// memory at any size.
#ifndef PROGRAMS_CLI_RASTER_FILE_H
#define PROGRAMS_CLI_RASTER_FILE_H

#include "app/world.h"
#include "clip/shape.h"
#include "draw/raster.h"

typedef struct cli_raster_file {
    const char *path; ///< A picture if it ends in .png, and otherwise a .npy array.
    draw_field field;
    vf_raster_options options; ///< For the whole raster.
    bool is_organic;           ///< If so, `growth` takes the place of the options' method.
    vf_growth_options growth;
    clip_shape *shape; ///< If not NULL, a pixel whose centre is outside it has no region.
} cli_raster_file;

bool cli_render(app_call *call, const app_world *world, const cli_raster_file *file);

#endif
