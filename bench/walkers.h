// What the benchmarks of crowds share: owners for the tests' scenarios, and a crowd of any size.
#ifndef BENCH_WALKERS_H
#define BENCH_WALKERS_H

#include "harness.h"
#include "support/crowds.h"

namespace bench
{

constexpr float TICK = 0.1f; ///< In seconds.

struct Scenario : scenario {
    explicit Scenario(const scenario &made);
    Scenario(const Scenario &) = delete;
    ~Scenario();
};

struct Simulation : simulation {
    Simulation(const Context &owner, Scenario &given);
    Simulation(const Simulation &) = delete;
    ~Simulation();

    /// Moves the scenario's walkers on by a tick.
    void step();
};

/// Walkers in no order, who cover a third of a square with pillars, and follow a flood to its
/// middle.
scenario cross_plaza(size_t count);

/// Lets a crowd get under way for 10 ticks, and returns the median milliseconds of the next 21. The
/// counts are fixed so that every side is timed on the same stretch of the walk.
double median_tick(const Work &tick);

} // namespace bench

#endif
