// What a map maker adds to a terrain's relief.
#ifndef PROGRAMS_VIEWER_SCENES_TERRAIN_FEATURES_H
#define PROGRAMS_VIEWER_SCENES_TERRAIN_FEATURES_H

#include "viewer/render/overlay.h"

#include <voroflood/terrain.h>

void atlas_draw_rivers(sketch *page, const camera *eye, const vf_terrain_plan *plan);

/// And the towns that they join.
void atlas_draw_roads(sketch *page, const camera *eye, const vf_terrain_plan *plan);

/// As many as fit without touching, so zooming in shows more.
void atlas_draw_names(sketch *page, const camera *eye, const vf_terrain_plan *plan);

#endif
