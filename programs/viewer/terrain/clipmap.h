// Nested levels of detail round the camera's focus, as in a clipmap (Tanner, Migdal and Jones,
// 1998), and the patches of a quadtree that are drawn from them.
#ifndef PROGRAMS_VIEWER_TERRAIN_CLIPMAP_H
#define PROGRAMS_VIEWER_TERRAIN_CLIPMAP_H

#include "viewer/render/layers.h"
#include "viewer/terrain/level.h"

/// The detail that a view needs.
typedef struct clipmap_demand {
    vf_point focus;
    float span;     ///< The metres across the view there.
    uint32_t quads; ///< Along a level's side.
    float least_line;
    bool has_rivers, has_roads;
} clipmap_demand;

/// It starts as all zero but for `world`.
typedef struct clipmap {
    vf_terrain_options world;
    level levels[TERRAIN_LEVELS]; ///< The first has the whole world, and any other may be empty.
    list patches[TERRAIN_LEVELS];
} clipmap;

/// Finds the next level to fill, and returns its place. Once there is none, this drops the levels
/// that are not needed, and returns NULL.
level *clipmap_next_level(clipmap *self, clipmap_demand demand, level_spec *spec);

/// Whether a point is over or under the world.
bool clipmap_has(const clipmap *self, vec3 at);

/// Of the ground or the water, and the sea level outside the world.
double clipmap_height_at(const clipmap *self, vec3 at);

/// The depth at which a ray meets that surface, or INFINITY.
double clipmap_cast(const clipmap *self, ray line);

terrain_layer clipmap_layer(clipmap *self, const projection *view);

void clipmap_free(clipmap *self);

#endif
