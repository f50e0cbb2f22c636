// A level of detail: a rectangle of the ground, sampled and lit. The sun stands still, so its light
// and shadows are worked out once here, which leaves little for software OpenGL to do.
#ifndef PROGRAMS_VIEWER_TERRAIN_LEVEL_H
#define PROGRAMS_VIEWER_TERRAIN_LEVEL_H

#include "draw/colour.h"
#include "viewer/terrain/ground.h"

/// What a level is to hold. One with no width is none.
typedef struct level_spec {
    vf_pixel_grid grid; ///< Of vertices.
    float least_line;   ///< The narrowest that a river or a road is painted, in vertices.
    bool has_rivers, has_roads;
} level_spec;

/// All zero is an empty one.
typedef struct level {
    level_spec spec;
    list heights; ///< A float a vertex, of the ground or of the water over it.
    list colours; ///< Red, green, blue, and how much of it is water.
    uint64_t version;
} level;

#define LEVEL_DEEP_WATER ((draw_rgb){26, 76, 124})
#define LEVEL_TOWN ((draw_rgb){226, 206, 176})
#define LEVEL_SHALLOW_WATER ((draw_rgb){84, 186, 190})

bool level_fill(level *self, const ground *land, level_spec spec, io_error *error);

/// The colour of level, sunlit ground.
draw_rgb level_cover_colour(vf_cover cover);

/// Interpolates. Outside the level, it gives the height at the edge.
float level_height_at(const level *self, vf_point at);

/// The metres from one vertex to the next.
vf_point level_spacing(level_spec spec);

void level_free(level *self);

#endif
