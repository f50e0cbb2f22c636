#include "viewer/demo/demo.h"

#include <math.h>

enum {
    CAMP_COUNT = 14
};

// Knuth's linear congruential generator, whose top bits are good enough to look at.
float luck_share(luck *seeded)
{
    seeded->state = seeded->state * 6364136223846793005u + 1442695040888963407u;
    return (float)(seeded->state >> 40) * 0x1p-24f;
}

float luck_bell(luck *seeded)
{
    float sum = -1.5f;
    for (int i = 0; i < 3; i++) sum += luck_share(seeded);
    return 2 * sum;
}

vf_point luck_point(luck *seeded, vf_rect area)
{
    const float x = area.min_x + luck_share(seeded) * (area.max_x - area.min_x);
    return (vf_point){x, area.min_y + luck_share(seeded) * (area.max_y - area.min_y)};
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

vf_status setup_random_sites(vf_context *context, vf_rect bounds, vf_point *sites, size_t count)
{
    return lay_out(context, bounds, 0, sites, count);
}

vf_status setup_even_sites(vf_context *context, vf_rect bounds, vf_point *sites, size_t count)
{
    return lay_out(context, bounds, 1, sites, count);
}

vf_status setup_camps(vf_context *context, vf_rect bounds, vf_point *sites, size_t count)
{
    const vf_status status = setup_random_sites(context, bounds, sites, count);
    const float width = bounds.max_x - bounds.min_x, edge = width / 10;
    const vf_rect inland = {bounds.min_x + edge, bounds.min_y + edge, bounds.max_x - edge,
                            bounds.max_y - edge};
    luck seeded = {14};
    vf_point camps[CAMP_COUNT];
    for (size_t i = 0; i < CAMP_COUNT; i++) camps[i] = luck_point(&seeded, inland);

    for (size_t id = count / 6; id < count; id++) {
        const size_t camp = (size_t)(CAMP_COUNT * luck_share(&seeded));
        const float spread = width * (0.018f + 0.002f * (float)camp);
        sites[id].x = camps[camp].x + spread * luck_bell(&seeded);
        sites[id].y = camps[camp].y + spread * luck_bell(&seeded);
    }
    return status;
}

vf_point setup_wander(uint32_t id, double seconds)
{
    luck seeded = {(id + 1) * 0x9e3779b97f4a7c15u};
    const double rate = 0.5 * luck_bell(&seeded);
    const double angle = 2 * M_PI * luck_share(&seeded) + rate * seconds;
    return (vf_point){(float)cos(angle), (float)sin(angle)};
}
