// Candidate lists for a grid of tiles, from the anchors that a jump flood found.
#include "common.cl"

VF_INLINE __global float *tile_memory(__global float *lists, uint room, uint tile)
{
    return lists + (size_t)tile * 3 * room;
}

VF_INLINE vf_candidates tile_list(__global float *lists, __global const uint *counts, uint room,
                                  uint tile)
{
    vf_candidates list = vf_candidates_in(tile_memory(lists, room, tile), room);
    list.count = counts[tile];
    return list;
}

__kernel void gather_tiles(TREE_PARAMETERS, __global const uint *anchors, uint pitch,
                           vf_frame frame, __global const float *lines, uint first_edge,
                           float margin, __global float *lists, __global uint *counts, uint room)
{
    const uint tile = get_global_id(0), column = tile % frame.width, row = tile / frame.width;
    if (row >= frame.height) return;
    const vf_tree tree = TREE;
    __global const float *xs = lines + first_edge, *ys = xs + frame.width + 1;
    const vf_rect box =
        vf_grown_box((vf_rect){xs[column], ys[row], xs[column + 1], ys[row + 1]}, margin);

    __global float *memory = tile_memory(lists, room, tile);
    const vf_point flooded = sites[min(anchors[row * pitch + column], shape.site_count)];
    uint count = vf_gather(&tree, box, flooded, memory, room).count;
    if (count == VF_TOO_MANY) { // The flood lost the best anchor, or the tile is crowded.
        const vf_point nearest = vf_nearest_in_tree(&tree, vf_centre(box)).point;
        if (!vf_same_point(nearest, flooded))
            count = vf_gather(&tree, box, nearest, memory, room).count;
    }
    counts[tile] = count;
}
