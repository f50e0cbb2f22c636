// Reading a terrain while it is still being planned.
#ifndef VF_TERRAIN_TILE_H
#define VF_TERRAIN_TILE_H

#include "terrain/terrain.h"

/// The region of each point. This needs only the diagram, and the grown raster if there is one.
vf_status vf_terrain_locate(const vf_terrain *terrain, vf_points points, uint32_t *regions);

#endif
