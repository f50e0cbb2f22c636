// What a terrain holds. plan/ fills it in once, and tile.c reads it.
#ifndef VF_TERRAIN_TERRAIN_H
#define VF_TERRAIN_TERRAIN_H

#include "backend/dispatch.h"
#include "base/array.h"
#include "shared/ground.h"

#include <voroflood/regions.h>
#include <voroflood/terrain.h>

/// A region's two biomes. Its third is the sea.
typedef struct vf_habitat {
    uint8_t flatland, mountain;
} vf_habitat;

struct vf_terrain {
    vf_context *context;
    vf_terrain_options options;
    float cell_size;
    vf_array regions, habitats, features, rivers, towns, roads, points, realms;

    /// Warped. With organic borders it only moves points, which are then looked up in `grown`.
    vf_diagram *diagram;
    vf_buffer grown;

    bool is_levelled; ///< The regions have their flat tops.
    vf_ground_shape shape;
    vf_array cells, strokes, bins;
    bool is_planned; ///< The ground no longer changes.
    vf_device_copy on_device;
};

/// Checks options, and works out the defaults that depend on others.
vf_status vf_resolve_terrain_options(const vf_host *host, vf_terrain_options *options);

/// The height from the sea to the top at which a world's slopes are natural.
float vf_natural_relief(const vf_terrain_options *options);

static inline vf_ground vf_ground_of(const vf_terrain *terrain)
{
    return (vf_ground){terrain->shape, terrain->cells.buffer.data, terrain->strokes.buffer.data,
                       terrain->bins.buffer.data};
}

/// The cells, which may reach a little past the extent's shorter side.
static inline vf_pixel_grid vf_plan_grid(const vf_terrain *terrain)
{
    const uint32_t columns = terrain->shape.columns, rows = terrain->shape.rows;
    return (vf_pixel_grid){
        columns,
        rows,
        {0, 0, (float)columns * terrain->cell_size, (float)rows * terrain->cell_size}};
}

static inline vf_biome vf_biome_at(const vf_terrain *terrain, size_t region, float height)
{
    const vf_habitat habitat = ((const vf_habitat *)terrain->habitats.buffer.data)[region];
    if (height < terrain->options.sea_level) return VF_BIOME_SEA;
    return height < terrain->options.mountain_level ? habitat.flatland : habitat.mountain;
}

#endif
