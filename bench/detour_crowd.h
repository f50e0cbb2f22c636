// DetourCrowd, moving a scenario's walkers.
#ifndef BENCH_DETOUR_CROWD_H
#define BENCH_DETOUR_CROWD_H

#include "navmesh.h"
#include "walkers.h"

#include <DetourCrowd.h>

namespace bench
{

class DetourCrowd
{
  public:
    /// The pattern in which obstacle avoidance samples velocities.
    struct Quality {
        const char *name;
        uint8_t divisions, rings, depth;
    };

    /// The least and the greatest of the four in Recast's demo.
    static constexpr Quality LOW = {"low", 5, 2, 1}, HIGH = {"high", 7, 3, 3};

    /// Builds a mesh for the widest walker, moves each onto it, and gives each its whole path.
    DetourCrowd(Scenario &given, Quality quality);

    /// Moves the walkers on by a tick, after removing those that have become inactive.
    void step();

  private:
    void add(walker &agent);

    scenario &plan;
    Navmesh navmesh;
    std::unique_ptr<dtCrowd, void (*)(dtCrowd *)> crowd;
};

} // namespace bench

#endif
