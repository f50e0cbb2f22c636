// Agents in a game's own structs, to give orders to.
#ifndef TESTS_FORMATION_TROOP_H
#define TESTS_FORMATION_TROOP_H

#include "route/maze.h"

typedef struct soldier {
    vf_point position;
    float radius;
    bool is_alive;
    vf_point goal;
} soldier;

typedef struct troop {
    soldier *soldiers;
    size_t count;
    vf_crowd crowd;
} troop;

/// The goal that a soldier starts with.
#define NO_GOAL ((vf_point){-777, -777})

/// They stand anywhere in `area`. The caller frees the soldiers.
troop troop_in(vf_rect area, size_t count, float radius, uint64_t seed);

vf_formation_options order_to(vf_point goal, vf_formation_shape shape);

/// Orders the whole troop, and checks by brute force that the places keep their gap.
void form_up(const troop *group, vf_formation_options order);
void assert_apart(const troop *group, float gap);

bool has_goal(const soldier *one);

#endif
