// Puts a terrain's names on its map, the most important first, and leaves out those with no room.
#ifndef PROGRAMS_BAKE_LABELS_H
#define PROGRAMS_BAKE_LABELS_H

#include "draw/canvas.h"

#include <voroflood/terrain.h>

/// A canvas that shows a whole world.
typedef struct bake_atlas {
    draw_canvas canvas;
    const vf_terrain_plan *plan;
    float pen; ///< The pixels that lines and letters are measured in.
} bake_atlas;

static inline vf_point bake_pixel_of(const bake_atlas *atlas, vf_point metres)
{
    const vf_point extent = atlas->plan->options.extent;
    return (vf_point){metres.x / extent.x * (float)atlas->canvas.width,
                      (1 - metres.y / extent.y) * (float)atlas->canvas.height};
}

/// Also draws the towns and a scale bar. `sites` are the caller's own, whose names go first.
void bake_label_atlas(const bake_atlas *atlas, const vf_terrain_site *sites, size_t site_count);

#endif
