// The hard cases in tests/cases/, and other sets of sites to test with.
#ifndef TESTS_SUPPORT_CASES_H
#define TESTS_SUPPORT_CASES_H

#include "support/layouts.h"

typedef struct scene {
    char name[64];
    vf_rect bounds;
    vf_point *sites;
    size_t count;
} scene;

static inline vf_points packed(const vf_point *points, size_t count)
{
    return (vf_points){.xy = (const float *)points, .count = count};
}

/// `file` is a name in the manifest, such as "one_site.csv".
scene scene_from_case(const char *file);
scene scene_from_layout(layout kind, size_t count);
void scene_free(scene *world);

/// Calls `check` for each case that is to be answered exactly.
void for_each_exact_case(void (*check)(const scene *world));

#endif
