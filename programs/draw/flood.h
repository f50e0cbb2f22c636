// Draws a flood as a PNG, with the map's first row at the top.
#ifndef PROGRAMS_DRAW_FLOOD_H
#define PROGRAMS_DRAW_FLOOD_H

#include "io/map.h"
#include "io/output.h"

#include <voroflood/voroflood.h>

typedef enum draw_flood_field {
    DRAW_FLOOD_REGIONS,
    DRAW_FLOOD_COST,
    DRAW_FLOOD_DIRECTION,
} draw_flood_field;

typedef struct draw_flood_picture {
    vf_rect bounds;
    const vf_point *sites;
    size_t site_count;
    const io_map *map;
    vf_flood_fields cells; ///< All three, for the whole map.
    draw_flood_field field;
    uint32_t scale; ///< Pixels along a cell's side.
} draw_flood_picture;

bool draw_flood(const draw_flood_picture *picture, io_output *output, io_error *error);

#endif
