// What a scene shows in one frame, as plain data, from the back to the front. The arrays are the
// scene's, and a layer whose first array is NULL is left out.
#ifndef PROGRAMS_VIEWER_RENDER_LAYERS_H
#define PROGRAMS_VIEWER_RENDER_LAYERS_H

#include "viewer/base/orbit_camera.h"
#include "viewer/render/overlay.h"

#include <math.h>

/// As a region or a colour, stands for an answer that is wrong.
#define WRONG_REGION (VF_NO_REGION - 1)

/// The size of a texture and the area of the world that it covers, laid out as in raster.h.
typedef struct texture_grid {
    uint32_t width, height;
    vf_rect area;
    uint64_t version; ///< Changes whenever the pixels do, so that they are uploaded only then.
} texture_grid;

enum {
    TERRAIN_LEVELS = 4
};

/// A rectangle of ground, sampled at vertices of which the first and last are on its edges.
typedef struct terrain_level {
    const float *heights;
    const uint8_t *colours; ///< Red, green, blue, and how much of it is water.
    texture_grid grid;
    const vf_rect *patches; ///< The parts that are drawn from this level, each as a small mesh.
    size_t patch_count;
} terrain_level;

typedef struct terrain_layer {
    terrain_level levels[TERRAIN_LEVELS]; ///< The first has the whole world.
    projection view;
    float sea_level;
    draw_rgb sea; ///< Round the world.
} terrain_layer;

typedef struct field_layer {
    const uint32_t *regions;
    const float *distances; ///< May be NULL.
    const float *borders;   ///< Without these, lines follow the pixels' sides.
    texture_grid grid;
    float brightness; ///< Of the regions' colours, or 0 for none.
    float full_scale; ///< The distance at the end of the colour scale, or 0 to show none.
    float growth;     ///< Hides the pixels that are farther than this, unless it is 0.
    float glow;       ///< How far light spreads from a border, in world units.
    bool has_lines;
    uint32_t highlight; ///< A region, or VF_NO_REGION.
} field_layer;

typedef struct wall_layer {
    const uint8_t *cells; ///< From wall_layer_cell.
    texture_grid grid;
} wall_layer;

/// OpenGL's names for two buffers, which hold the arrays of an agent_layer.
typedef struct agent_buffers {
    unsigned points, regions;
} agent_buffers;

static inline uint8_t wall_layer_cell(float cost)
{
    return cost == 1 ? 0 : cost == INFINITY ? 1 : (uint8_t)(128 + 10 * log2f(cost));
}

typedef struct agent_layer {
    const vf_point *points;
    const uint32_t *regions; ///< Which colour each has.
    size_t count;
    uint64_t version;
    vf_rect bounds; ///< Dots get smaller as the agents get denser in this area.
    float radius; ///< Unless it is 0, agents are drawn at this size in the world, and not as dots.
    agent_buffers shared; ///< Unless they are 0, these are drawn, and the arrays are not read.
} agent_layer;

typedef struct scene_layers {
    terrain_layer terrain;
    field_layer field;
    wall_layer walls;
    agent_layer agents;
} scene_layers;

/// Region ids that differ by this much have the same colour.
enum {
    PALETTE_SIZE = 1024
};

/// As region_colour in common.glsl has it.
static inline rgba region_rgba(uint32_t region)
{
    const draw_rgb soft = draw_distinct_colour(region % PALETTE_SIZE);
    const int most = (int)fmax(soft.red, fmax(soft.green, soft.blue));
    return rgba_of((draw_rgb){(uint8_t)(soft.red * soft.red / most),
                              (uint8_t)(soft.green * soft.green / most),
                              (uint8_t)(soft.blue * soft.blue / most)});
}

#endif
