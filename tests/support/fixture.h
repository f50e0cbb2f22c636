// Contexts to test with, and a log and an allocator that keep a record.
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "support/cases.h"
#include "support/unit.h"

/// One context for each way to run: portable C on one thread, the fastest SIMD on three, and OpenCL
/// unless the build has it switched off. VOROFLOOD_TEST_AVX2 in the environment puts AVX2 in place
/// of the fastest.
#define BACKEND_COUNT (2 + TESTS_OPENCL)
extern vf_context *backends[BACKEND_COUNT];

/// A cmocka group's set-up and tear-down. With no OpenCL device the group fails.
int open_backends(void **state);
int close_backends(void **state);

void set_scene(vf_diagram *diagram, const scene *world);
vf_diagram *diagram_of(vf_context *context, const scene *world, vf_warp warp);

#define NO_WARP ((vf_warp){0})

typedef struct recorder {
    char message[1024]; ///< The last one.
    size_t errors, warnings;
    size_t allocations, bytes, peak_bytes;
    size_t failing_allocation; ///< Counted from 1; 0 fails none.
} recorder;

/// Options for a CPU context that `record` watches.
vf_context_options watched_by(recorder *record);

/// Checks that there was one error since the last check, and that its message has `words` in it.
void assert_error_says(recorder *record, const char *words);

#endif
