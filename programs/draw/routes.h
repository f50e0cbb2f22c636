// Draws routes over the sites that they go between, or over a map's walls and costs.
#ifndef PROGRAMS_DRAW_ROUTES_H
#define PROGRAMS_DRAW_ROUTES_H

#include "io/map.h"
#include "io/output.h"

#include <voroflood/voroflood.h>

typedef struct draw_routes_picture {
    vf_rect bounds;
    const vf_point *sites;
    size_t site_count;
    const vf_graph *graph; ///< Of the sites.
    const io_map *map;     ///< NULL for routes among the world's sites.
    const vf_route *routes;
    size_t route_count;
    bool is_png;
} draw_routes_picture;

bool draw_routes(const draw_routes_picture *picture, io_output *output, io_error *error);

#endif
