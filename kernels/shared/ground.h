// What a terrain's plan leaves for both back ends: a grid of cells, noise for all that is
// finer, and the rivers and roads as short strokes.
#ifndef VF_SHARED_GROUND_H
#define VF_SHARED_GROUND_H

#include "shared/grids.h"

#define VF_DETAIL_OCTAVES 5

/// Strokes are sorted into square bins of 2 to this power cells a side.
#define VF_BIN_BITS 2

/// The grid holds four planes of pairs, one after another. Most tiles read only the first.
typedef enum vf_plane {
    VF_RELIEF, ///< The height above the sea level, and the amplitude of the noise on it.
    VF_SOIL,   ///< Sand from 0 to 1, or marsh from 0 to -1; and forest.
    VF_CRAGS,  ///< Rock and snow.
    /// The flow; and the level of the still water between this cell and the next to the north-east,
    /// which is not interpolated.
    VF_WATER,
    VF_PLANE_COUNT
} vf_plane;

typedef struct vf_pair {
    float first, second;
} vf_pair;

typedef enum vf_stroke_kind {
    VF_STROKE_RIVER,
    VF_STROKE_ROAD,
    VF_STROKE_TOWN, ///< Levels the ground as a road does, but leaves its cover.
} vf_stroke_kind;

/// A straight piece of a river or a road, or a town's level ground.
typedef struct vf_stroke {
    vf_point start, step;
    float inverse_square; ///< Of its length.
    float half_width, inverse_half_width;
    float reach;     ///< How far beyond its sides it shapes the ground.
    float bed, fall; ///< Its height at the start, and how much lower it ends.
    /// No less than the line's grade nearby. A stroke's hold on the ground loosens at this rate, so
    /// that its round ends leave no steps in its neighbours.
    float grade;
    float depth, levee; ///< Above a river's bed: its water, and what low banks are raised to.
    uint32_t kind;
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

/// Above any ground.
#define VF_SKY 0x1p30f

/// The slope at which a road's cuttings and embankments start.
#define VF_ROAD_BANK 0.8f

/// Noise makes a river up to this many times as wide.
#define VF_MOST_SWELL 1.25f

#endif
