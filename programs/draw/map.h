// Draws a map's walls and costs into a figure whose bounds are the map's.
#ifndef PROGRAMS_DRAW_MAP_H
#define PROGRAMS_DRAW_MAP_H

#include "draw/figure.h"
#include "io/map.h"

void draw_map(draw_figure *figure, const io_map *map);

/// Where a point is in the figure, as a map keeps its first row at the top. `map` may be NULL.
static inline vf_point draw_place_on(const io_map *map, vf_point point)
{
    return map ? (vf_point){point.x, (float)map->grid.height - point.y} : point;
}

#endif
