// A small world, and contexts that reach their device through the faulty loader.
#ifndef TESTS_BACKEND_FAULTS_H
#define TESTS_BACKEND_FAULTS_H

#include "backend/faulty_loader.h"
#include "support/answers.h"

enum {
    AGENTS = 3000
};

/// What a frame asks of a diagram.
typedef enum query {
    LOOKUP,
    EXACT_RASTER,
    JUMP_FLOOD,
    NEAREST,
    QUERY_COUNT
} query;

extern const vf_warp bends;
extern loader_faults *faults;
extern recorder record;
extern scene world;
extern vf_context *cpu;

/// A cmocka group's set-up and tear-down.
int set_up_group(void **state);
int tear_down_group(void **state);

/// Plans the loader's faults, and starts its record and `record` afresh.
vf_context_options options_with(const loader_faults *planned, vf_backend backend);
#define PLAN(...) (&(loader_faults){__VA_ARGS__})

/// With every family of kernels built that comes before the crowd's.
vf_context *prepared_context(vf_context_options options);
void destroy_without_leaks(vf_context *context);

/// Fills AGENTS answers.
vf_status ask(vf_diagram *diagram, query asked, const answers *to);

/// The diagram is of `world`, with `bends`.
void assert_answers_as_the_cpu_does(vf_diagram *diagram, query asked);

/// The same for every query, on a new diagram.
void assert_works(vf_context *context);

void assert_runs_on(const vf_context *context, vf_backend backend, const char *because);

#endif
