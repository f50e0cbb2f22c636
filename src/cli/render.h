// Writes a diagram's raster to a file. An exact raster is made in bands of rows, so its size is no
// burden on memory.
#ifndef VF_CLI_RENDER_H
#define VF_CLI_RENDER_H

#include "cli/world.h"
#include "io/picture.h"

typedef struct cli_raster_file {
    const char *path; ///< A picture if it ends in .png, and otherwise a .npy array.
    io_field field;
    vf_raster_options options; ///< For the whole raster.
    bool is_organic;           ///< If so, `growth` takes the place of the options' method.
    vf_growth_options growth;
} cli_raster_file;

bool cli_render(cli_call *call, const cli_world *world, const cli_raster_file *file);

#endif
