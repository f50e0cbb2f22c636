// Draws a terrain's rivers, roads, towns and names over its relief.
#ifndef PROGRAMS_VIEWER_SCENES_TERRAIN_FEATURES_H
#define PROGRAMS_VIEWER_SCENES_TERRAIN_FEATURES_H

#include "viewer/render/overlay.h"

#include <voroflood/terrain.h>

void terrain_draw_rivers(overlay *shapes, const camera *cam, const vf_terrain_plan *plan);

/// Draws the roads and the towns that they join.
void terrain_draw_roads(overlay *shapes, const camera *cam, const vf_terrain_plan *plan);

/// Draws as many names as fit without overlapping, so zooming in shows more.
void terrain_draw_names(overlay *shapes, const camera *cam, const vf_terrain_plan *plan);

#endif
