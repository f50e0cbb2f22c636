// Seeded sets of points, from the ordinary to the hostile, at any size.
#ifndef TESTS_SUPPORT_LAYOUTS_H
#define TESTS_SUPPORT_LAYOUTS_H

#include <voroflood/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Layouts lie around the square from 0 to this.
#define LAYOUT_SIDE 4096

typedef struct rng {
    uint64_t state;
} rng;

uint32_t rng_below(rng *seeded, size_t limit);
float rng_between(rng *seeded, float low, float high);
vf_point rng_point(rng *seeded, vf_rect area);

typedef enum layout {
    LAYOUT_UNIFORM,
    LAYOUT_CLUSTERED, ///< 32 Gaussian clusters, each with a deviation of 1% of the side.
    LAYOUT_CIRCLE,
    LAYOUT_CIRCLE_AND_CENTRE,
    LAYOUT_ROW,
    LAYOUT_DIAGONAL,
    LAYOUT_TWO_ROWS,
    LAYOUT_PARABOLA,
    LAYOUT_SPIRAL,
    LAYOUT_LATTICE,
    LAYOUT_TURNED_LATTICE,
    LAYOUT_ONE_PIXEL,
    LAYOUT_ULP_BLOCK,
    LAYOUT_ULP_PAIRS,
    LAYOUT_CLUSTER_AND_OUTLIER,
    LAYOUT_REPEATS, ///< Each point about 50 times.
    LAYOUT_ALL_EQUAL,
    LAYOUT_OUTSIDE,      ///< All beyond the square.
    LAYOUT_DECIMAL_GRID, ///< A lattice whose spacing, in thousandths, is not a float.
    LAYOUT_LINE,         ///< One evenly spaced rank.
    LAYOUT_COLUMN,       ///< Four abreast.
    LAYOUT_STACKS,       ///< All on four spots.
    LAYOUT_FRONT, ///< Two blocks face each other: even ids on the left, and odd on the right.
    LAYOUT_COUNT
} layout;

/// The layouts in which armies stand.
#define FORMATION_COUNT 7
extern const layout formations[FORMATION_COUNT];

const char *layout_name(layout kind);

/// The clusters lie in the same places whatever the seed.
void layout_fill(layout kind, uint64_t seed, vf_point *points, size_t count);

#ifdef __cplusplus
}
#endif

#endif
