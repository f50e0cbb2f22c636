// Draws the terrain's layer, and the sea and the sky round it.
#ifndef PROGRAMS_VIEWER_RENDER_TERRAIN_PASS_H
#define PROGRAMS_VIEWER_RENDER_TERRAIN_PASS_H

#include "viewer/render/pass.h"

/// All zero until it is built.
typedef struct terrain_pass {
    render_pass ground, horizon;
    struct {
        GLuint heights, colours;
        uint64_t version;
    } levels[TERRAIN_LEVELS];
} terrain_pass;

bool terrain_pass_build(terrain_pass *self, io_error *error);
void terrain_pass_upload(terrain_pass *self, const terrain_layer *terrain);
void terrain_pass_draw(const terrain_pass *self, const terrain_layer *terrain, screen window);

#endif
