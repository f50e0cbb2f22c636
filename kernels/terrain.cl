// A terrain's heights, blend weights and water.
#include "items.cl"
#include "shared/surface.h"

/// An item walks `run` rows up one column. Scattered points are one row, with a y for each x.
/// All outputs but `heights` may be NULL.
__kernel void probe_ground(vf_ground_shape shape, __global const vf_pair *cells,
                           __global const vf_stroke *strokes, __global const uint *bins,
                           vf_part part, __global const float *xs, __global const float *ys,
                           uint are_scattered, uint run, __global float *heights,
                           __global uint *weights, __global float *flows, __global float *depths)
{
    const uint x = item_index() % part.width, first = item_index() / part.width * run;
    const uint end = min(first + run, part.count / part.width);
    if (first >= end) return;

    const vf_ground ground = {shape, cells, strokes, bins};
    vf_probe probe;
    vf_probe_start(&ground, &probe, xs[part.left + x],
                   vf_planes_for(weights != 0, flows != 0, depths != 0));
    for (uint y = first; y < end; y++) {
        vf_surface surface;
        vf_probe_read(&ground, &probe, ys[are_scattered ? part.left + x : part.top + y], 0,
                      &surface);
        heights[y * part.width + x] = surface.height;
        if (weights) vf_store_weights(weights + 2 * (y * part.width + x), &surface);
        if (flows) flows[y * part.width + x] = surface.flow;
        if (depths) depths[y * part.width + x] = surface.water_depth;
    }
}
