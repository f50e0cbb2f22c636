#include "viewer/demo/demo.h"

#include <math.h>

enum {
    RING_COUNT = 5
};

// The rings' centres and sizes, as parts of the bounds. The middle one turns against the others,
// like a gear.
static const vf_point ring_centres[RING_COUNT] = {
    {0.2f, 0.25f}, {0.8f, 0.25f}, {0.2f, 0.75f}, {0.8f, 0.75f}, {0.5f, 0.5f}};
static const float inner_radius = 0.14f, outer_radius = 0.235f;

float demo_spread_agents(vf_rect bounds, vf_point *agents, size_t count)
{
    const float width = bounds.max_x - bounds.min_x, height = bounds.max_y - bounds.min_y;
    const float columns = floorf(sqrtf((float)count * width / height)) + 1;
    const vf_point pitch = {width / columns, height / fmaxf(ceilf((float)count / columns), 1)};
    const vf_rect jitter = {0.25f, 0.25f, 0.75f, 0.75f};
    rng generator = {5};
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / (size_t)columns, column = i % (size_t)columns;
        const vf_point within = rng_point(&generator, jitter);
        agents[i] = (vf_point){bounds.min_x + pitch.x * ((float)column + within.x),
                               bounds.min_y + pitch.y * ((float)row + within.y)};
    }
    return fminf(pitch.x, pitch.y) / 2;
}

orbit demo_orbit_near(vf_rect bounds, vf_point at, rng *generator)
{
    const float width = bounds.max_x - bounds.min_x, height = bounds.max_y - bounds.min_y;
    const float lane = inner_radius + (outer_radius - inner_radius) * rng_uniform(generator);
    orbit nearest = {.radius = lane * fminf(width, height)};
    float least = INFINITY;
    for (int ring = 0; ring < RING_COUNT; ring++) {
        const vf_point centre = {bounds.min_x + width * ring_centres[ring].x,
                                 bounds.min_y + height * ring_centres[ring].y};
        const float distance = hypotf(at.x - centre.x, at.y - centre.y);
        if (distance >= least) continue;
        least = distance;
        nearest.centre = centre;
        nearest.is_clockwise = ring == RING_COUNT - 1;
    }
    return nearest;
}
