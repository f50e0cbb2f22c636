// The data that the scenes generate when they have no file.
#ifndef PROGRAMS_VIEWER_DEMO_DEMO_H
#define PROGRAMS_VIEWER_DEMO_DEMO_H

#include "viewer/demo/orbiter.h"

#include <voroflood/voroflood.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DEMO_BOUNDS ((vf_rect){0, 0, 5000, 4000})

/// Seeded random numbers.
typedef struct rng {
    uint64_t state;
} rng;

/// From 0 up to 1.
float rng_uniform(rng *generator);

/// About normal, with a deviation of 1.
float rng_normal(rng *generator);

vf_point rng_point(rng *generator, vf_rect area);

vf_status demo_random_sites(vf_context *context, vf_rect bounds, vf_point *sites, size_t count);

/// Random, but with no two very near.
vf_status demo_even_sites(vf_context *context, vf_rect bounds, vf_point *sites, size_t count);

/// Clusters of different sizes, and scattered sites between them.
vf_status demo_clustered_sites(vf_context *context, vf_rect bounds, vf_point *sites, size_t count);

/// Writes 1 for each cell of rock, and 0 for each of the caves and the tunnels that join them.
void demo_caves(uint8_t *cells, uint32_t width, uint32_t height);

/// How far a wandering site has strayed from its home at a time, within a circle of radius 1.
vf_point demo_wander(uint32_t id, double seconds);

/// Spreads agents over the bounds on a jittered grid, and returns the least distance between two.
float demo_spread_agents(vf_rect bounds, vf_point *agents, size_t count);

/// An orbit in the ring that is nearest to a point.
orbit demo_orbit_near(vf_rect bounds, vf_point at, rng *generator);

#ifdef __cplusplus
}
#endif

#endif
