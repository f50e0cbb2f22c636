// The point that a work item looks up, and the fields that it writes. Agents and pixels differ only
// here, so one kernel serves both, and a raster cannot disagree with a lookup.
#include "items.cl"
#include "shared/exact.h"
#include "shared/noise.h"

typedef struct points {
    vf_part part;
    column agents;                 ///< Left out for a raster,
    __global const float *xs, *ys; ///< which has the centres of its columns and rows.
    __constant vf_noise *noise;
} points;

#define POINTS_PARAMETERS                                                                          \
    vf_part part, COLUMN_PARAMETERS(agent), __global const float *xs, __global const float *ys,    \
        __constant vf_noise *noise
#define POINTS ((points){part, COLUMN(agent), xs, ys, noise})

typedef struct sample {
    vf_point point; ///< Canonical, and where the warp has moved it.
    bool is_in_range;
    size_t element; ///< Of its results.
} sample;

VF_INLINE uint2 pixel_of(vf_part part, uint i)
{
    return (uint2)(part.left + i % part.width, part.top + i / part.width);
}

VF_INLINE size_t element_of(vf_part part, uint2 pixel)
{
    return part.start + (pixel.y - part.top) * part.pitch + (pixel.x - part.left);
}

VF_INLINE sample sample_of(points from, uint i)
{
    sample made = {.is_in_range = true, .element = from.part.start + i};
    vf_point_lanes point;
    if (from.agents.bytes) {
        point = vf_splat_point(column_point(from.agents, i));
        made.is_in_range = vf_sanitize(&point);
    } else {
        const uint2 pixel = pixel_of(from.part, i);
        point = (vf_point_lanes){from.xs[pixel.x], from.ys[pixel.y]};
        made.element = element_of(from.part, pixel);
    }
    point = vf_warped(from.noise, point);
    made.point = (vf_point){point.x, point.y};
    return made;
}

/// The caller's buffers. One that is NULL is not wanted.
typedef struct fields {
    __global uint *regions;
    __global float *distances;
    __global uint *borders; ///< Holds the region until measure_borders replaces it.
    __global uint *counts;  ///< Of the agents in each region.
    __global uchar *owners; ///< The site's team, if the site is within reach.
    __global const uchar *teams;
    float reach;
} fields;

#define FIELDS_PARAMETERS                                                                          \
    __global uint *regions, __global float *distances, __global uint *borders,                     \
        __global uint *counts, __global uchar *owners, __global const uchar *teams, float reach
#define FIELDS ((fields){regions, distances, borders, counts, owners, teams, reach})

VF_INLINE void write_fields(fields to, __global const vf_point *sites, sample at, uint region)
{
    const bool is_found = region != VF_NO_REGION;
    if (to.distances || to.owners) {
        const float distance =
            is_found ? vf_sqrt(vf_square_between(at.point, site_at(sites, region))) : INFINITY;
        if (to.owners) to.owners[at.element] = distance <= to.reach ? to.teams[region] : VF_NO_TEAM;
        if (to.distances) to.distances[at.element] = distance;
    }
    if (to.regions) to.regions[at.element] = region;
    if (to.borders) to.borders[at.element] = region;
    if (to.counts && is_found) atomic_inc(&to.counts[region]);
}
