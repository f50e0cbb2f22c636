// A raster is made in square patches that fit in a core's cache.
#ifndef VF_CPU_SIMD_PATCH_H
#define VF_CPU_SIMD_PATCH_H

#include "cpu/simd/narrow.h"

#define VF_PATCH_SIDE 64
#define VF_QUARTER_SIDE (VF_PATCH_SIDE / 2)

/// How many sizes of square there are from a patch down to VF_LANES pixels.
#define VF_PATCH_LEVELS 4

typedef struct vf_patch {
    /// The canvas's pixel at the patch's corner. A patch may start left of the canvas.
    int32_t left, top;
    uint32_t width, height; ///< In multiples of VF_LANES, which may run past the canvas.
    const float *xs, *ys;   ///< The centres of its columns and rows.
    bool is_warped;
    float grid_spacing;       ///< Its points' coordinates are multiples of this, which may be 0.
    vf_candidates candidates; ///< For a box around it, if the raster is exact.

    /// If nothing needs the regions but the output, and they can be streamed, its pixel for the
    /// patch's corner. A method may then stream a quarter itself, and add that to `streamed`.
    uint32_t *output;
    size_t row_stride;
    uint32_t streamed;

    _Alignas(64) uint32_t regions[VF_PATCH_SIDE][VF_PATCH_SIDE];
    float moved_x[VF_PATCH_SIDE][VF_PATCH_SIDE], moved_y[VF_PATCH_SIDE][VF_PATCH_SIDE];
    float field[VF_PATCH_SIDE][VF_PATCH_SIDE];
    vf_list_memory block_list, lists[VF_PATCH_LEVELS][4];
} vf_patch;

/// The points that the eight pixels from (x, y) look up.
VF_INLINE vf_point_lanes vf_patch_points(const vf_patch *patch, uint32_t x, uint32_t y)
{
    if (patch->is_warped)
        return (vf_point_lanes){vf_load(&patch->moved_x[y][x]), vf_load(&patch->moved_y[y][x])};
    return (vf_point_lanes){vf_load(patch->xs + x), vf_splat(patch->ys[y])};
}

VF_INLINE vf_point vf_patch_point(const vf_patch *patch, uint32_t x, uint32_t y)
{
    if (patch->is_warped) return (vf_point){patch->moved_x[y][x], patch->moved_y[y][x]};
    return (vf_point){patch->xs[x], patch->ys[y]};
}

/// The member of `streamed` for the quarter with this corner.
VF_INLINE uint32_t vf_quarter_bit(uint32_t left, uint32_t top)
{
    return 1u << (left / VF_QUARTER_SIDE + top / VF_QUARTER_SIDE * 2);
}

#endif
