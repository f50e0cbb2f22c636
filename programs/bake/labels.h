// Places a terrain's labels greedily, the most important first, and leaves out those that do not
// fit.
#ifndef PROGRAMS_BAKE_LABELS_H
#define PROGRAMS_BAKE_LABELS_H

#include "draw/canvas.h"

#include <voroflood/terrain.h>

/// A canvas that shows a whole world.
typedef struct bake_map {
    draw_canvas canvas;
    const vf_terrain_plan *plan;
    float unit; ///< Pixels per unit of line width and font size.
} bake_map;

static inline vf_point bake_pixel_of(const bake_map *map, vf_point metres)
{
    const vf_point extent = map->plan->options.extent;
    return (vf_point){metres.x / extent.x * (float)map->canvas.width,
                      (1 - metres.y / extent.y) * (float)map->canvas.height};
}

/// Also draws the towns and a scale bar. `sites` are the caller's own, whose names go first.
void bake_draw_labels(const bake_map *map, const vf_terrain_site *sites, size_t site_count);

#endif
