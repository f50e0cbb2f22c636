// Paints a terrain as a shaded relief map.
#ifndef PROGRAMS_DRAW_RELIEF_H
#define PROGRAMS_DRAW_RELIEF_H

#include "draw/colour.h"

#include <voroflood/terrain.h>

/// The terrain to shade, as vf_terrain_tile fills it.
typedef struct draw_relief {
    const vf_terrain_options *options; ///< The plan's.
    const float *heights;
    const vf_weights *weights;
    uint32_t width, height;
    vf_point pixel_size; ///< In metres.
} draw_relief;

/// The colour of the ground itself, with no light and no water over it.
draw_rgb draw_cover_colour(vf_weights weights);

/// The colour of rivers, for lines that are drawn over the shading.
draw_rgb draw_river_colour(void);

/// Paints one row, lit from the north-west. It reads the rows beside it, and changes nothing else,
/// so threads may share the rows of a picture.
void draw_shade_row(const draw_relief *relief, uint32_t row, draw_rgb *pixels);

#endif
