// What the kernels have in common: their parameters, and how an item finds and measures its pixels.
#include "shared/fields.h"
#include "shared/launch.h"

// A struct of pointers cannot be a kernel's parameter, so the tree is passed in its parts.
#define TREE_PARAMETERS                                                                            \
    __global const vf_point *sites, __global const vf_block *blocks, __global vf_node *nodes,      \
        vf_tree_shape shape
#define TREE ((vf_tree){sites, blocks, nodes, shape})

/// The first of an item's eight pixels, when the items run along the rows.
VF_INLINE int2 first_pixel(uint pitch)
{
    const uint across = pitch / VF_LANES, item = get_global_id(0);
    return (int2)(item % across * VF_LANES, item / across);
}

VF_INLINE vf_point_lanes pixel_centres(__global const float *xs, __global const float *ys,
                                       int2 pixel)
{
    return (vf_point_lanes){vf_load(xs + pixel.x), vf_splat(ys[pixel.y])};
}

/// Writes an item's distances and border distances, to those buffers that are not NULL.
VF_INLINE void measure(const vf_tree *tree, vf_point_lanes points, __global const uint8 *regions,
                       __global float8 *distances, __global float8 *borders)
{
    const size_t item = get_global_id(0);
    float x[VF_LANES], y[VF_LANES], field[VF_LANES];
    uint region[VF_LANES];
    vf_store(x, points.x);
    vf_store(y, points.y);
    vf_store(region, regions[item]);

    const vf_located batch = {x, y, region, VF_LANES};
    if (distances) {
        vf_measure_distances(tree, &batch, field);
        distances[item] = vf_load(field);
    }
    if (borders) {
        vf_measure_borders(tree, &batch, field);
        borders[item] = vf_load(field);
    }
}
