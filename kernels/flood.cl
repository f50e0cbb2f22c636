// The jump flood, over a raster's pixels or over a coarse grid of tiles.
#include "common.cl"
#include "shared/flood.h"
#include "shared/noise.h"

__kernel void plant_sites(TREE_PARAMETERS, __global uint *known, uint pitch, vf_frame frame)
{
    const uint id = get_global_id(0);
    if (id >= shape.site_count || vf_is_blank(sites[id])) return;
    const vf_jump_grid flood = {known, pitch, frame};
    atomic_min(&known[vf_pixel_of(&flood, sites[id], (vf_point){0, 0})], id);
}

__kernel void flood_pass(TREE_PARAMETERS, __global const uint *known, uint pitch, vf_frame frame,
                         __global const float *xs, __global const float *ys, uint first_y, int step,
                         __global uint8 *next)
{
    const int2 pixel = first_pixel(pitch);
    if (pixel.y >= frame.height) return;
    const vf_tree tree = TREE;
    const vf_jump_grid flood = {known, pitch, frame};
    next[get_global_id(0)] = vf_flood_step(&tree, &flood, pixel_centres(xs, ys + first_y, pixel),
                                           pixel.x, pixel.y, step);
}

__kernel void sample_flood(TREE_PARAMETERS, __global const uint *known, uint pitch, vf_frame frame,
                           vf_noise noise, __global const float *xs, __global const float *ys,
                           __global uint8 *regions)
{
    const int2 pixel = first_pixel(pitch);
    if (pixel.y >= frame.height) return;
    const vf_tree tree = TREE;
    const vf_jump_grid flood = {known, pitch, frame};
    regions[get_global_id(0)] =
        vf_flood_sample(&tree, &flood, vf_warped(&noise, pixel_centres(xs, ys, pixel)));
}
