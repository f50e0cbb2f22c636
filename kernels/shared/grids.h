// What the host works out for both back ends: the layout of the noise, and of the two
// kinds of grid that are laid over the plane.
#ifndef VF_SHARED_GRIDS_H
#define VF_SHARED_GRIDS_H

#include "shared/plane.h"

/// One layer of noise: its lattice coordinates are `point * frequency + offset`.
typedef struct vf_octave {
    float frequency;
    vf_point offset;
    uint32_t seed;
} vf_octave;

typedef struct vf_noise {
    uint32_t octave_count; ///< 0 if there is no warp.
    float amplitude;
    float gain; ///< From the octaves' sum to world units.
    vf_octave octaves[VF_MAX_OCTAVES];
} vf_noise;

/// Square cells for lookups. Points are scaled by a power of two to whole units, with no rounding,
/// so a point is always inside the box of its cell.
typedef struct vf_grid {
    float scale;
    int32_t origin_x, origin_y; ///< In units.
    uint32_t cell_bits;         ///< A cell's side is 2 to this power, in units.
    uint32_t columns, rows;
} vf_grid;

/// Pixels for a jump flood. The pixel of a point is `(point - origin) * scale`, rounded down.
typedef struct vf_pixel_transform {
    vf_point origin, scale;
    uint32_t width, height;
} vf_pixel_transform;

#endif
