// Reads a crowd from a table headed x,y,goal_x,goal_y, which may also have a radius and a speed, or
// from a .npy array with its columns in that order.
#ifndef PROGRAMS_IO_AGENTS_H
#define PROGRAMS_IO_AGENTS_H

#include "io/points.h"

typedef struct io_agent {
    io_point start, goal;
    double radius, speed;
    size_t line; ///< 0 in an array.
} io_agent;

typedef struct io_agents {
    const char *file; ///< What messages call it.
    io_agent *at;
    size_t count, capacity;
} io_agents;

/// Reads `path`, or standard input for "-", and refuses an agent that vf_crowd_step would.
/// On failure there are no agents to free.
bool io_read_agents(const char *path, io_dialect dialect, io_agents *agents, io_error *error);

/// Such as "crowd.csv, line 3: agent 1".
io_error io_name_agent(const io_agents *agents, size_t id);

void io_free_agents(io_agents *agents);

#endif
