// The data that the scenes make up. It needs only the library, so tests and benchmarks can use it.
#ifndef PROGRAMS_VIEWER_DEMO_DEMO_H
#define PROGRAMS_VIEWER_DEMO_DEMO_H

#include <voroflood/voroflood.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SETUP_BOUNDS ((vf_rect){0, 0, 5000, 4000})

/// Seeded random numbers.
typedef struct luck {
    uint64_t state;
} luck;

/// From 0 up to 1.
float luck_share(luck *seeded);

/// About normal, with a deviation of 1.
float luck_bell(luck *seeded);

vf_point luck_point(luck *seeded, vf_rect area);

vf_status setup_random_sites(vf_context *context, vf_rect bounds, vf_point *sites, size_t count);

/// Random, but with no two very near.
vf_status setup_even_sites(vf_context *context, vf_rect bounds, vf_point *sites, size_t count);

/// Camps of different sizes, and stragglers between them.
vf_status setup_camps(vf_context *context, vf_rect bounds, vf_point *sites, size_t count);

/// Writes 1 for each cell of rock, and 0 for each of the caves and the tunnels that join them.
void setup_caves(uint8_t *cells, uint32_t width, uint32_t height);

/// How far a wandering site has strayed from its home at a time, within a circle of radius 1.
vf_point setup_wander(uint32_t id, double seconds);

/// Streams of agents that march along twisting ribbons.
typedef struct march march;

/// Returns NULL if there is no memory. Free it with free.
march *setup_march(vf_rect bounds, size_t agent_count);

/// Writes where each agent is at a time.
void march_place(const march *streams, double seconds, vf_point *agents);

#ifdef __cplusplus
}
#endif

#endif
