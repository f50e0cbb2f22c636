#include "walkers.h"

#include <algorithm>
#include <cmath>

namespace bench
{

Scenario::Scenario(const scenario &made) : scenario(made)
{
}

Scenario::~Scenario()
{
    scenario_free(this);
}

Simulation::Simulation(const Context &owner, Scenario &given)
    : simulation(simulation_new(owner.get(), &given))
{
}

Simulation::~Simulation()
{
    simulation_free(this);
}

void Simulation::step()
{
    check(step_simulation(this, TICK));
}

scenario cross_plaza(size_t count)
{
    constexpr float radius = 0.5f, spacing = 1.5f, jitter = spacing / 2 - radius;
    constexpr uint32_t block = 24, pillar = 3;
    const double covered = static_cast<double>(count) * M_PI * radius * radius;
    const auto files = static_cast<uint32_t>(std::ceil(std::sqrt(3 * covered) / spacing));
    const auto side = static_cast<uint32_t>(std::ceil(static_cast<float>(files) * spacing));
    scenario plan = scenario_new(count, side, side);
    plan.uses_floods = true;
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++)
            plan.walls[y * side + x] = std::min(x % block, y % block) >= block - pillar;

    rng seeded = {1};
    const auto jittered = [&](uint32_t file) {
        return (static_cast<float>(file) + 0.5f) * spacing + rng_between(&seeded, -jitter, jitter);
    };
    Points spots;
    for (uint32_t i = 0; i < files * files; i++) {
        const vf_point at = {jittered(i % files), jittered(i / files)};
        if (wall_distance(&plan, at.x, at.y, radius) >= radius) spots.push_back(at);
    }
    require(spots.size() >= count, "the plaza is too small");

    const uint32_t between_pillars = side / 2 / block * block + (block - pillar) / 2;
    const float middle = static_cast<float>(between_pillars) + 0.5f;
    for (size_t i = 0; i < count; i++) {
        std::swap(spots[i], spots[i + rng_below(&seeded, spots.size() - i)]);
        add_walker(&plan, spots[i], {middle, middle});
    }
    return plan;
}

double median_tick(const Work &tick)
{
    for (int i = 0; i < 10; i++) tick();
    std::vector<double> times(21);
    for (double &time : times) time = milliseconds_for(tick);
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

} // namespace bench
