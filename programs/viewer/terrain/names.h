// Draws a terrain's towns and names over its ground.
#ifndef PROGRAMS_VIEWER_TERRAIN_NAMES_H
#define PROGRAMS_VIEWER_TERRAIN_NAMES_H

#include "viewer/terrain/preview.h"

typedef struct named_place {
    const char *name, *kind;
    vf_point at;
    float span; ///< The metres across a view that suits it.
} named_place;

/// Counts through the towns, features, rivers and regions, and returns false after the last.
bool place_at(const vf_terrain_plan *plan, size_t index, named_place *found);

/// Marks the towns that the ground does not hide, and draws as many names as fit without
/// overlapping, so coming near shows more.
void draw_places(overlay *shapes, const projection *view, const preview *shown, bool has_towns,
                 bool has_names);

#endif
