// Paints a terrain as a shaded relief map.
#ifndef VF_IO_SHADING_H
#define VF_IO_SHADING_H

#include "io/colour.h"

#include <voroflood/terrain.h>

/// Some ground that is to be painted, as vf_terrain_tile fills it.
typedef struct io_relief {
    const vf_terrain_options *options; ///< The plan's.
    const float *heights;
    const vf_weights *weights;
    uint32_t width, height;
    vf_point pixel_size; ///< In metres.
} io_relief;

/// The colour of the ground itself, with no light and no water over it.
io_rgb io_cover_colour(vf_weights weights);

/// The colour of rivers, for lines that are drawn over the shading.
io_rgb io_river_colour(void);

/// Paints one row, lit from the north-west. It reads the rows beside it, and changes nothing else,
/// so threads may share the rows of a picture.
void io_shade_row(const io_relief *relief, uint32_t row, io_rgb *pixels);

#endif
