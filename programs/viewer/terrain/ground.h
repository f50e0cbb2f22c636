// The land that the terrain scene shows: a world that is planned from its settings, or the tiles of
// a bake by an earlier generator.
#ifndef PROGRAMS_VIEWER_TERRAIN_GROUND_H
#define PROGRAMS_VIEWER_TERRAIN_GROUND_H

#include "viewer/terrain/stored_bake.h"

/// All zero is none.
typedef struct ground {
    vf_terrain_plan plan;
    vf_context *context;
    vf_terrain *terrain; ///< NULL for a stored bake.
    stored_bake stored;
} ground;

/// `path` is the file that the settings are from. Free the ground even if this fails.
bool ground_create(ground *self, const vf_context_options *setup, const bake_settings *settings,
                   const char *path, io_error *error);

/// Fills the heights, the water's depths and the weights at a grid's vertices.
bool ground_fill(const ground *self, vf_pixel_grid grid, const vf_terrain_layers *out,
                 io_error *error);

vf_status ground_at(const ground *self, vf_point at, ground_sample *found);

void ground_free(ground *self);

#endif
