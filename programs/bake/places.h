// What world.json and the GeoJSON files say of each place, as a JSON object. Each is NULL if memory
// runs out.
#ifndef PROGRAMS_BAKE_PLACES_H
#define PROGRAMS_BAKE_PLACES_H

#include <voroflood/terrain.h>

#include <jansson.h>

// In the order of vf_feature_kind.
#define BAKE_FEATURE_KINDS "ocean|lake|island|range"

typedef json_t *bake_describer(const vf_terrain_plan *plan, size_t index);

bake_describer bake_describe_region, bake_describe_realm, bake_describe_feature, bake_describe_town;

/// These leave out the points.
bake_describer bake_describe_river, bake_describe_road;

#endif
