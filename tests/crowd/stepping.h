// Steps that are checked against the promise.
#ifndef TESTS_CROWD_STEPPING_H
#define TESTS_CROWD_STEPPING_H

#include "support/answers.h"
#include "support/crowds.h"

/// Steps a scenario's own walkers.
void take_checked_step(simulation *run, float seconds);

/// Steps until all have arrived or the time is up, checks every tenth step, and returns the time.
float walk_for(vf_context *context, scenario *plan, float most_seconds);

/// A crush of walkers, of radii up to tenfold apart, among random walls. Some hold their ground or
/// are inactive. The map has `cell_size` and lies at `origin`.
scenario random_crush(rng *seeded, size_t count, vf_point origin, float cell_size);

float distance_of(vf_point a, vf_point b);

#endif
