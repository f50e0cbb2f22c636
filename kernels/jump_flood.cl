// The classic jump flood, with a work item for each pixel.
#include "fields.cl"
#include "shared/jump_flood.h"

#define FLOOD_PARAMETERS                                                                           \
    __global uint *known, vf_pixel_transform frame, __global const vf_point *sites, uint site_count
#define FLOOD ((vf_jump_grid){known, frame.width, frame, sites, site_count})

__kernel void seed_pixels(FLOOD_PARAMETERS)
{
    const uint id = item_index();
    if (id >= site_count || vf_is_blank(sites[id])) return;
    const vf_jump_grid flood = FLOOD;
    atomic_min(&known[vf_pixel_of(&flood, sites[id], (vf_point){0, 0})], id);
}

__kernel void flood_pass(FLOOD_PARAMETERS, vf_part part, __global const float *xs,
                         __global const float *ys, int step, __global uint *next)
{
    if (item_index() >= part.count) return;
    const vf_jump_grid flood = FLOOD;
    const uint2 pixel = pixel_of(part, item_index());
    next[(size_t)pixel.y * frame.width + pixel.x] =
        vf_flood_step(&flood, (vf_point_lanes){xs[pixel.x], ys[pixel.y]}, pixel.x, pixel.y, step);
}

__kernel void read_flood(FLOOD_PARAMETERS, POINTS_PARAMETERS, FIELDS_PARAMETERS)
{
    if (item_index() >= part.count) return;
    const vf_jump_grid flood = FLOOD;
    const uint2 pixel = pixel_of(part, item_index());
    const sample at = sample_of(POINTS, item_index());
    const uint region = noise->octave_count > 0 ? vf_flood_sample(&flood, vf_splat_point(at.point))
                                                : vf_known_at(&flood, pixel.x, pixel.y);
    write_fields(FIELDS, sites, at, region);
}
