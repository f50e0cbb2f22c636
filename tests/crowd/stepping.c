#include "crowd/stepping.h"

#include <math.h>
#include <string.h>

void take_checked_step(simulation *run, float seconds)
{
    scenario *plan = run->plan;
    walker *before = new_array(plan->count, sizeof *before);
    memcpy(before, plan->walkers, plan->count * sizeof *before);
    assert_ok(step_simulation(run, seconds));

    breaches found = {0};
    check_promise(plan, before, seconds, &found);
    assert_int_equal(found.overlaps, 0);
    assert_int_equal(found.wall_entries, 0);
    assert_int_equal(found.speedings, 0);
    free(before);
}

float walk_for(vf_context *context, scenario *plan, float most_seconds)
{
    const float seconds = 0.1f;
    simulation run = simulation_new(context, plan);
    int steps = 0;
    for (; (float)steps * seconds < most_seconds && count_walking(plan) > 0; steps++) {
        if (steps % 10 == 0)
            take_checked_step(&run, seconds);
        else
            assert_ok(step_simulation(&run, seconds));
    }
    simulation_free(&run);
    return (float)steps * seconds;
}

scenario random_crush(rng *seeded, size_t count, vf_point origin, float cell_size)
{
    const uint32_t width = 24, height = 20;
    scenario plan = scenario_new(count, width, height);
    plan.ground.origin = origin;
    plan.ground.cell_size = cell_size;
    for (uint32_t i = 0; i < width * height; i++) plan.walls[i] = rng_below(seeded, 25) == 0;

    const vf_rect area = {origin.x, origin.y, origin.x + (float)width * cell_size,
                          origin.y + (float)height * cell_size};
    const vf_point meeting = rng_point(seeded, area);
    static const float radii[] = {0.5f, 0.15f, 0.3f, 1.5f};
    for (size_t tries = 0; plan.count < count && tries < 50 * count; tries++) {
        const float radius = cell_size * radii[rng_below(seeded, COUNT_OF(radii))];
        const vf_point at = rng_point(seeded, area), goal = rng_point(seeded, area);
        if (!has_room(&plan, at, radius)) continue;
        walker *added = add_walker(&plan, at, tries % 4 ? meeting : goal);
        added->radius = radius;
        added->speed = cell_size * rng_between(seeded, 0.2f, 3);
        added->is_holding = rng_below(seeded, 20) == 0;
        added->is_active = rng_below(seeded, 20) != 0;
    }
    return plan;
}

float distance_of(vf_point a, vf_point b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}
