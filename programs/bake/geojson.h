// A world's places as GeoJSON, in metres. A feature's id is its index in world.json.
#ifndef PROGRAMS_BAKE_GEOJSON_H
#define PROGRAMS_BAKE_GEOJSON_H

#include "bake/world.h"

/// Points and lines have their heights as a third coordinate.
bake_writer bake_write_towns, bake_write_rivers, bake_write_roads;

/// Valid polygons that cover the world, the same at every size of bake.
bake_writer bake_write_regions;

#endif
