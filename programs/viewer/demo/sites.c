#include "viewer/demo/demo.h"

#include <math.h>

enum {
    CLUSTER_COUNT = 14
};

// Knuth's linear congruential generator, whose top bits are good enough to look at.
float rng_uniform(rng *generator)
{
    generator->state = generator->state * 6364136223846793005u + 1442695040888963407u;
    return (float)(generator->state >> 40) * 0x1p-24f;
}

float rng_normal(rng *generator)
{
    float sum = -1.5f;
    for (int i = 0; i < 3; i++) sum += rng_uniform(generator);
    return 2 * sum;
}

vf_point rng_point(rng *generator, vf_rect area)
{
    const float x = area.min_x + rng_uniform(generator) * (area.max_x - area.min_x);
    return (vf_point){x, area.min_y + rng_uniform(generator) * (area.max_y - area.min_y)};
}

static vf_status lay_out(vf_context *context, vf_rect bounds, uint32_t relax_steps, vf_point *sites,
                         size_t count)
{
    vf_layout_options options = vf_layout_options_default();
    options.bounds = bounds;
    options.seed = 3;
    options.relax_steps = relax_steps;
    return vf_layout_sites(context, &options, sites, count);
}

vf_status demo_random_sites(vf_context *context, vf_rect bounds, vf_point *sites, size_t count)
{
    return lay_out(context, bounds, 0, sites, count);
}

vf_status demo_even_sites(vf_context *context, vf_rect bounds, vf_point *sites, size_t count)
{
    return lay_out(context, bounds, 1, sites, count);
}

vf_status demo_clustered_sites(vf_context *context, vf_rect bounds, vf_point *sites, size_t count)
{
    const vf_status status = demo_random_sites(context, bounds, sites, count);
    const float width = bounds.max_x - bounds.min_x, edge = width / 10;
    const vf_rect inland = {bounds.min_x + edge, bounds.min_y + edge, bounds.max_x - edge,
                            bounds.max_y - edge};
    rng generator = {14};
    vf_point centres[CLUSTER_COUNT];
    for (size_t i = 0; i < CLUSTER_COUNT; i++) centres[i] = rng_point(&generator, inland);

    for (size_t id = count / 6; id < count; id++) {
        const size_t cluster = (size_t)(CLUSTER_COUNT * rng_uniform(&generator));
        const float spread = width * (0.018f + 0.002f * (float)cluster);
        sites[id].x = centres[cluster].x + spread * rng_normal(&generator);
        sites[id].y = centres[cluster].y + spread * rng_normal(&generator);
    }
    return status;
}

vf_point demo_wander(uint32_t id, double seconds)
{
    rng generator = {(id + 1) * 0x9e3779b97f4a7c15u};
    const double rate = 0.5 * rng_normal(&generator);
    const double angle = 2 * M_PI * rng_uniform(&generator) + rate * seconds;
    return (vf_point){(float)cos(angle), (float)sin(angle)};
}
