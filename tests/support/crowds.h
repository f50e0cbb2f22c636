// Crowds to test and to time, and a brute-force check of what a step promises.
#ifndef TESTS_SUPPORT_CROWDS_H
#define TESTS_SUPPORT_CROWDS_H

#include "support/layouts.h"

#include <voroflood/crowd.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An agent as a game might keep it.
typedef struct walker {
    vf_point at, velocity, wanted, goal;
    float radius, speed;
    uint8_t is_active, is_holding;
    int16_t flood;
} walker;

typedef struct scenario {
    walker *walkers;
    size_t count, capacity;
    vf_map_options ground; ///< Its width is 0 on open ground.
    uint8_t *walls;        ///< The ground's.
    bool uses_floods;      ///< There is then one for each radius, to the first walker's goal.
    bool avoids_queues;    ///< They are then led round queues, every 5 seconds.
    bool has_exit;         ///< A walker leaves once it is within its radius of its goal.
} scenario;

/// No walkers yet, on a map with no walls, or on open ground if `width` is 0.
scenario scenario_new(size_t capacity, uint32_t width, uint32_t height);
void scenario_free(scenario *plan);

/// Adds a walker with a radius of 0.5 and a speed of 1.
walker *add_walker(scenario *plan, vf_point at, vf_point goal);

/// Whether a disc is clear of the walls and of the walkers so far.
bool has_room(const scenario *plan, vf_point at, float radius);

/// Walkers on a circle round (0, 0), each bound for the point across from it.
scenario swap_across_circle(size_t count, float radius);

/// Two blocks that fill a corridor's width, `gap` apart, each bound for the other's places.
scenario cross_in_corridor(uint32_t ranks, uint32_t files, float spacing, float gap);

/// A square room with a door in its east wall, and an exit 10 beyond that.
scenario leave_by_door(size_t count, uint32_t door_width);

enum {
    MOST_FLOODS = 4
};

/// A scenario's map and floods in one context.
typedef struct simulation {
    scenario *plan;
    vf_context *context;
    vf_map *map;
    vf_flood *floods[MOST_FLOODS];
    size_t flood_count;
    double time;
} simulation;

simulation simulation_new(vf_context *context, scenario *plan);
void simulation_free(simulation *run);
vf_crowd crowd_of(const simulation *run, walker *walkers);

/// Moves the scenario's walkers and the clock on.
vf_status step_simulation(simulation *run, float seconds);

/// Counts the active walkers that are not within their radius of their goal. If the scenario has an
/// exit, the others become inactive.
size_t count_walking(scenario *plan);

/// From a point to the nearest wall, 0 inside one, or `limit` if that is less.
double wall_distance(const scenario *plan, double x, double y, double limit);

/// How often a step broke each part of the promise, by more than its tolerance.
typedef struct breaches {
    size_t overlaps;     ///< Pairs that were apart, and are not at some time in the step.
    size_t wall_entries; ///< Likewise.
    size_t speedings;
} breaches;

/// Checks the step from `before` to the scenario's walkers, and adds to `found`.
void check_promise(const scenario *plan, const walker *before, float seconds, breaches *found);

#ifdef __cplusplus
}
#endif

#endif
