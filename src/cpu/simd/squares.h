// The squares into which a patch is quartered. One of level n has 8 * 2^n pixels a side.
#ifndef VF_CPU_SIMD_SQUARES_H
#define VF_CPU_SIMD_SQUARES_H

#include "base/numbers.h"
#include "cpu/simd/patch.h"

#include <string.h>

/// A patch's pixels from `left` up to `right`, which are multiples of VF_LANES, and from `top` up
/// to `bottom`.
typedef struct vf_pixels {
    uint32_t left, top, right, bottom;
} vf_pixels;

VF_INLINE vf_pixels vf_all_pixels(const vf_patch *patch)
{
    return (vf_pixels){0, 0, patch->width, patch->height};
}

VF_INLINE vf_pixels vf_square_within(vf_pixels part, uint32_t left, uint32_t top, uint32_t side)
{
    return (vf_pixels){left, top, (uint32_t)vf_smaller(left + side, part.right),
                       (uint32_t)vf_smaller(top + side, part.bottom)};
}

/// The box around the points that the pixels look up.
VF_INLINE vf_rect vf_box_of_pixels(const vf_patch *patch, vf_pixels part)
{
    if (!patch->is_warped)
        return (vf_rect){patch->xs[part.left], patch->ys[part.top], patch->xs[part.right - 1],
                         patch->ys[part.bottom - 1]};

    vf_box_lanes boxes = vf_no_boxes();
    for (uint32_t y = part.top; y < part.bottom; y++)
        for (uint32_t x = part.left; x < part.right; x += VF_LANES)
            boxes = vf_boxes_with(boxes, vf_patch_points(patch, x, y));
    return vf_box_around(boxes);
}

VF_INLINE bool vf_are_all_equal(const float *coordinates, uint32_t count)
{
    for (uint32_t i = 0; i < count; i += VF_LANES) {
        const vf_uints these = vf_as_uints(vf_load(coordinates + i));
        const vf_uints are_equal = vf_equal_uints(these, vf_as_uints(vf_splat(coordinates[0])));
        const vf_uints are_blank = vf_equal_uints(these, vf_as_uints(vf_splat(VF_BLANK)));
        if (vf_lane_set(vf_or(are_equal, are_blank)) != VF_ALL_LANES) return false;
    }
    return true;
}

/// The pixels that must be worked out. Sites that stand in one rank or file have parallel
/// bisectors, so every row or column has the same regions and border distances as the first.
VF_INLINE vf_pixels vf_distinct_pixels(const vf_patch *patch, vf_pixels part,
                                       const vf_candidates *list)
{
    if (patch->is_warped || list->count == VF_TOO_MANY) return part;
    if (vf_are_all_equal(list->y, list->count))
        part.bottom = part.top + 2; // A scan takes two rows at a time.
    else if (vf_are_all_equal(list->x, list->count))
        part.right = part.left + VF_LANES;
    return part;
}

/// Copies the distinct pixels of a patch's regions or field over the rest of a square.
VF_INLINE void vf_repeat_pixels(void *array, vf_pixels distinct, vf_pixels part)
{
    uint32_t(*rows)[VF_PATCH_SIDE] = array;
    for (uint32_t x = distinct.right; x < part.right; x += VF_LANES)
        for (uint32_t y = part.top; y < part.bottom; y++)
            memcpy(&rows[y][x], &rows[y][part.left], sizeof(vf_uints));
    for (uint32_t y = distinct.bottom; y < part.bottom; y++)
        for (uint32_t x = part.left; x < part.right; x += VF_LANES)
            memcpy(&rows[y][x], &rows[part.top][x], sizeof(vf_uints));
}

#endif
