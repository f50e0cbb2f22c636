// Units on teams, and checks of what a diagram says about them against brute force.
#ifndef TESTS_SUPPORT_ARMY_H
#define TESTS_SUPPORT_ARMY_H

#include "support/answers.h"

typedef struct unit {
    vf_point at;
    int team;
    bool is_alive;
    uint32_t accepts, skips; ///< For when it asks as an agent.
    float reach, size, radius;
} unit;

typedef struct army {
    unit *units;
    size_t count;
} army;

/// Units at these points, on seeded teams and with seeded filters. One in eight is dead, and has
/// neither a place nor a team. The caller frees the units.
army army_at(const vf_point *points, size_t count, uint32_t team_count, rng *seeded);

/// Gives the living seeded reaches of up to `scale`, and the dead a reach that is not allowed.
void give_reaches(army all, float scale, rng *seeded);

/// The same for sizes. Most are of a few decimal kinds, some are all different, and a few are
/// giants.
void give_sizes(army all, float scale, rng *seeded);

vf_points army_points(army all);
void set_army(vf_diagram *diagram, army all);

/// A query in which each of `agents` accepts and skips what it says.
vf_query query_of(army agents);

/// Checks the `k` nearest, the counts, the lists and the pairs of a sample of the agents, and that
/// `diagrams`, one for each back end, all give the same bytes. `agents` are ignored if there is a
/// relation.
void assert_true_nearby(vf_diagram *const *diagrams, army sites, army agents, const vf_query *query,
                        uint32_t k);

/// The same for each kind of query, with seeded teams and sizes, reaches on which sites lie, and
/// awkward agents.
void assert_exact_nearby(const scene *world, uint32_t team_count);

#endif
