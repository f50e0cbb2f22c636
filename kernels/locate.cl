// Lookups.
#include "shared/grid.h"
#include "shared/noise.h"
#include "tiles.cl"

/// An item's eight agents, in one wide load. Past the last agent they are NaN, and so not admitted.
VF_INLINE vf_point_lanes item_agents(__global const float16 *agents, uint count)
{
    const uint item = get_global_id(0), first = item * VF_LANES;
    if (first + VF_LANES <= count) {
        const float16 pairs = agents[item];
        return (vf_point_lanes){pairs.even, pairs.odd};
    }

    __global const vf_point *points = (__global const vf_point *)agents;
    float x[VF_LANES], y[VF_LANES];
    for (uint i = 0; i < VF_LANES; i++) {
        x[i] = first + i < count ? points[first + i].x : NAN;
        y[i] = first + i < count ? points[first + i].y : NAN;
    }
    return (vf_point_lanes){vf_load(x), vf_load(y)};
}

__kernel void locate_agents(TREE_PARAMETERS, vf_noise noise, __global const float16 *agents,
                            uint count, vf_grid grid, __global float *lists,
                            __global const uint *counts, uint room, __global uint8 *regions)
{
    if (get_global_id(0) * VF_LANES >= count) return;
    const vf_tree tree = TREE;
    vf_point_lanes points = item_agents(agents, count);
    const vf_uints admitted = vf_admit(&points);
    points = vf_warped(&noise, points);

    float x[VF_LANES], y[VF_LANES];
    uint cell[VF_LANES], region[VF_LANES];
    vf_store(x, points.x);
    vf_store(y, points.y);
    vf_store(cell, vf_grid_places_of(&grid, points).cell);
    for (uint i = 0; i < VF_LANES; i++) {
        const vf_candidates list = cell[i] < grid.columns * grid.rows
                                       ? tile_list(lists, counts, room, cell[i])
                                       : (vf_candidates){.count = VF_TOO_MANY};
        const vf_point agent = {x[i], y[i]};
        if (list.count <= VF_LANES &&
            vf_has_clear_winner(list.x, list.y, list.id, agent, &region[i]))
            continue;
        const vf_candidates in_memory = list;
        region[i] = vf_region_at(&tree, &in_memory, agent);
    }
    regions[get_global_id(0)] = vf_select_uints(admitted, vf_load(region), VF_NO_REGION);
}

__kernel void measure_agents(TREE_PARAMETERS, vf_noise noise, __global const float16 *agents,
                             uint count, __global const uint8 *regions, __global float8 *distances,
                             __global float8 *borders)
{
    if (get_global_id(0) * VF_LANES >= count) return;
    const vf_tree tree = TREE;
    vf_point_lanes points = item_agents(agents, count);
    vf_admit(&points);
    measure(&tree, vf_warped(&noise, points), regions, distances, borders);
}
