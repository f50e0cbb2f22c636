// A terrain's heights and blend weights.
#include "shared/surface.h"

/// An item walks `run` rows up eight columns. Scattered points are one row, with a y for each x.
/// `weights` may be NULL.
__kernel void probe_ground(vf_ground_shape shape, __global const vf_pair *cells,
                           __global const vf_stroke *strokes, __global const uint *bins,
                           __global const float *xs, __global const float *ys, uint are_scattered,
                           uint pitch, uint height, uint run, __global float *heights,
                           __global uint *weights)
{
    const uint across = pitch / VF_LANES, item = get_global_id(0);
    const uint x = item % across * VF_LANES, first = item / across * run;
    if (first >= height) return;

    const vf_ground ground = {shape, cells, strokes, bins};
    vf_probe probe;
    vf_probe_start(&ground, &probe, vf_load(xs + x), weights != 0);
    for (uint y = first; y < min(first + run, height); y++) {
        vf_surface surface;
        vf_probe_read(&ground, &probe, are_scattered ? vf_load(ys + x) : vf_splat(ys[y]), &surface);
        vf_store(heights + y * pitch + x, surface.height);
        if (weights) vf_store_weights(weights + 2 * (y * pitch + x), &surface);
    }
}
