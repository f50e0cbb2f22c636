// Leads a crowd round a map's walls. Agents that share a goal follow a flood from it, and the rest
// follow routes of their own.
#ifndef PROGRAMS_CLI_NAVIGATION_H
#define PROGRAMS_CLI_NAVIGATION_H

#include "cli/map.h"

#define CLI_NO_FLOOD (-1)

typedef struct cli_agent {
    vf_point position, velocity, goal;
    float radius, speed;
    bool is_active;

    // Navigation sets these, which start as CLI_NO_FLOOD, 0 and the goal.
    int16_t flood;
    vf_point wanted;
    vf_point destination; ///< The goal, or the nearest point to it that the agent can reach.
} cli_agent;

/// Set the first three members and zero the rest. Destroy it even after a failure.
typedef struct cli_navigation {
    const cli_map *level;
    cli_agent *agents;
    size_t count;

    vf_search *search;
    struct cli_plan *plans; ///< One for each agent.
    vf_map *flood_map;      ///< A copy of the level's, on which queues make the ground dearer.
    vf_flood *floods[VF_MAX_CROWD_FLOODS];
    size_t flood_count;
    float until_queue_review; ///< In radii, as the first flood's agents walk them.
    float radii_per_second;
} cli_navigation;

/// Makes the floods, and finds each agent's first way.
bool cli_start_navigation(app_call *call, cli_navigation *navigation);

/// Sets each active agent's flood or wanted velocity for a step of `crowd`.
bool cli_navigate(app_call *call, cli_navigation *navigation, const vf_crowd *crowd, float seconds);

void cli_destroy_navigation(cli_navigation *navigation);

/// In float, as the library measures it.
float cli_distance(vf_point a, vf_point b);

#endif
