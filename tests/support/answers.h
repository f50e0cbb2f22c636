// Asking a diagram for all its fields, and checking what it says.
#ifndef TESTS_SUPPORT_ANSWERS_H
#define TESTS_SUPPORT_ANSWERS_H

#include "support/fixture.h"

typedef struct answers {
    vf_fields fields;
    size_t count;
} answers;

answers answers_new(size_t count);
void answers_free(answers *given);

answers answers_of_lookup(vf_diagram *diagram, const vf_point *agents, size_t count);
answers answers_of_raster(vf_diagram *diagram, const vf_raster_options *raster);

vf_raster_options raster_of(uint32_t width, uint32_t height);

void assert_same_bytes(const answers *a, const answers *b);

/// Checks the answers for `points`, after any warp, against the oracle.
void assert_true_answers(const scene *world, const vf_point *points, const answers *given);

/// Agents all over the bounds and far outside, on sites, and on or an ulp beside borders and
/// vertices. The caller frees them.
vf_point *awkward_agents(const scene *world, size_t count);

/// Checks awkward agents and a raster on the first back end against the oracle, and that the others
/// give the same bytes.
void assert_exact_lookups(const scene *world, vf_warp warp, size_t agent_count);
void assert_exact_raster(const scene *world, vf_warp warp, uint32_t width, uint32_t height);

/// For too many sites to check every answer by brute force: looks up enough agents to repay a
/// cache, wants the same regions from every back end, and checks a sample against the oracle.
void assert_exact_in_bulk(const scene *world);

/// FNV-1a, going on from `hash`, which starts as HASH_START.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
#define HASH_START 0xcbf29ce484222325u

#endif
