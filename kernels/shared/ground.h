// What a terrain's plan leaves for both back ends: a grid of cells, noise for all that is
// finer, and the rivers and roads as short strokes.
#ifndef VF_SHARED_GROUND_H
#define VF_SHARED_GROUND_H

#include "shared/grids.h"

#define VF_DETAIL_OCTAVES 5

/// Strokes are sorted into square bins of 2 to this power cells a side.
#define VF_BIN_BITS 2

/// The grid holds three planes of pairs, one after another. Most tiles read only the first.
typedef enum vf_plane {
    VF_RELIEF, ///< The height above the sea level, and the amplitude of the noise on it.
    VF_SOIL,   ///< Sand from 0 to 1, or marsh from 0 to -1; and forest.
    VF_CRAGS,  ///< Rock and snow.
    VF_PLANE_COUNT
} vf_plane;

typedef struct vf_pair {
    float first, second;
} vf_pair;

/// A straight piece of a river or a road.
typedef struct vf_stroke {
    vf_point start, step;
    float inverse_square; ///< Of its length.
    float half_width;
    float bed, fall; ///< A river's height at the start, and how much lower it ends.
    uint32_t is_road;
} vf_stroke;

typedef struct vf_ground_shape {
    uint32_t columns, rows, bin_columns;
    float cells_per_metre;
    float sea_level, min_height, max_height;
    float inverse_beach; ///< Of the height above the sea level where beaches end.
    vf_octave octaves[VF_DETAIL_OCTAVES];
} vf_ground_shape;

typedef struct vf_ground {
    vf_ground_shape shape;
    VF_GLOBAL const vf_pair *cells;
    VF_GLOBAL const vf_stroke *strokes;
    /// Bin `b` lists its strokes from `bins[bins[b]]` up to `bins[bins[b + 1]]`.
    VF_GLOBAL const uint32_t *bins;
} vf_ground;

/// How far beyond its sides a stroke shapes the ground, in cells.
#define VF_VERGE 0.8f

/// Noise makes a stroke up to this many times as wide.
#define VF_MOST_SWELL 1.25f

#endif
