// The exact raster.
#include "shared/noise.h"
#include "tiles.cl"

/// A group copies its tile's list to local memory, and each item races it at eight pixels.
__kernel __attribute__((reqd_work_group_size(VF_TILE_ITEMS, 1, 1))) void
scan_tiles(TREE_PARAMETERS, vf_noise noise, __global const float *xs, __global const float *ys,
           uint pitch, __global float *lists, __global const uint *counts, uint room,
           __global uint8 *regions)
{
    __local vf_site runners[VF_MAX_TILE_ROOM];
    const uint tile = get_group_id(0), item = get_local_id(0);
    const vf_candidates list = tile_list(lists, counts, room, tile);
    const uint count = list.count == VF_TOO_MANY ? 0 : max(list.count, 1u);
    for (uint i = item; i < count; i += VF_TILE_ITEMS)
        runners[i] = (vf_site){{list.x[i], list.y[i]}, list.id[i]};
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint tiles_across = pitch / VF_TILE_SIDE, items_across = VF_TILE_SIDE / VF_LANES;
    const int2 pixel = (int2)(tile % tiles_across * VF_TILE_SIDE + item % items_across * VF_LANES,
                              tile / tiles_across * VF_TILE_SIDE + item / items_across);
    __global uint8 *out = &regions[(pixel.y * pitch + pixel.x) / VF_LANES];
    if (count == 1) {
        *out = runners[0].id;
        return;
    }

    const vf_tree tree = TREE;
    const vf_point_lanes points = vf_warped(&noise, pixel_centres(xs, ys, pixel));
    if (count == 0) {
        *out = vf_regions_from_tree(&tree, points);
        return;
    }
    vf_race race = vf_race_start(points, runners[0]);
    for (uint i = 1; i < count; i++) vf_race_enter(&race, runners[i]);
    *out = vf_race_finish(&race, &tree, &list);
}

__kernel void measure_pixels(TREE_PARAMETERS, vf_noise noise, __global const float *xs,
                             __global const float *ys, uint pitch, uint height,
                             __global const uint8 *regions, __global float8 *distances,
                             __global float8 *borders)
{
    const int2 pixel = first_pixel(pitch);
    if (pixel.y >= height) return;
    const vf_tree tree = TREE;
    measure(&tree, vf_warped(&noise, pixel_centres(xs, ys, pixel)), regions, distances, borders);
}
