// What a map maker adds to a terrain's relief.
#ifndef VIEWER_SCENES_ATLAS_H
#define VIEWER_SCENES_ATLAS_H

#include "draw/sketch.h"

#include <voroflood/terrain.h>

void atlas_draw_rivers(sketch *page, const camera *eye, const vf_terrain_plan *plan);

/// And the towns that they join.
void atlas_draw_roads(sketch *page, const camera *eye, const vf_terrain_plan *plan);

/// As many as fit without touching, so zooming in shows more.
void atlas_draw_names(sketch *page, const camera *eye, const vf_terrain_plan *plan);

#endif
