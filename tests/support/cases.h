// The hard cases in tests/cases/, and other sets of sites to test with.
#ifndef TESTS_SUPPORT_CASES_H
#define TESTS_SUPPORT_CASES_H

#include "support/layouts.h"

typedef struct scene {
    char name[64];
    vf_rect bounds;
    vf_point *sites;
    size_t count;
    float *radii; ///< May be NULL.
} scene;

static inline vf_points packed(const vf_point *points, size_t count)
{
    return (vf_points){.xy = (const float *)points, .count = count};
}

/// `file` is a name in the manifest, such as "one_site.csv".
scene scene_from_case(const char *file);
scene scene_from_layout(layout kind, size_t count);
void scene_free(scene *world);

typedef enum radius_mix {
    RADII_RANDOM,
    RADII_TYING,         ///< 0, 3, 4 or 5 times a power of two.
    RADII_WITH_GIANTS,   ///< A few are eight times as large.
    RADII_AT_THE_LIMITS, ///< Some are about the least that count, and a few about the greatest.
    RADII_ALL_LARGE,     ///< Their weights differ as random ones do, but are a thousand times that.
    RADIUS_MIX_COUNT
} radius_mix;

/// Gives the sites seeded radii, most of them up to about `scale`, in place of any that they have.
void give_radii(scene *world, radius_mix mix, float scale);

/// Calls `check` for each case that is to be answered exactly.
void for_each_exact_case(void (*check)(const scene *world));

#endif
