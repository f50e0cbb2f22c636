// Jump flooding (Rong and Tan, 2006). Each site is planted in its pixel. Then, with a step that
// halves down to 1, every pixel takes the nearest site known to itself or to the eight pixels a
// step away. A few pixels never hear of their nearest site.
#ifndef VF_SHARED_FLOOD_H
#define VF_SHARED_FLOOD_H

#include "shared/frames.h"
#include "shared/tree.h"

/// The sites that a frame's pixels know of, in rows `pitch` apart.
typedef struct vf_jump_grid {
    VF_GLOBAL const uint32_t *known;
    uint32_t pitch;
    vf_frame frame;
} vf_jump_grid;

/// The best site so far for eight points.
typedef struct vf_claim {
    vf_point_lanes points;
    vf_floats squares;
    vf_uints regions;
} vf_claim;

/// The column or row of a coordinate, moved by `nudge` pixels. One outside gets the nearest.
VF_INLINE uint32_t vf_pixel_along(float coordinate, float origin, float scale, float nudge,
                                  uint32_t count)
{
    return (uint32_t)vf_clamped((coordinate - origin) * scale + nudge, 0, (float)(count - 1));
}

VF_INLINE size_t vf_pixel_of(const vf_jump_grid *flood, vf_point point, vf_point nudge)
{
    const vf_frame *frame = &flood->frame;
    const size_t x =
        vf_pixel_along(point.x, frame->origin.x, frame->scale.x, nudge.x, frame->width);
    const size_t y =
        vf_pixel_along(point.y, frame->origin.y, frame->scale.y, nudge.y, frame->height);
    return y * flood->pitch + x;
}

VF_INLINE vf_claim vf_no_claim(vf_point_lanes points)
{
    return (vf_claim){points, vf_splat(VF_HORIZON), vf_splat_uint(VF_NO_REGION)};
}

VF_INLINE void vf_challenge(vf_claim *claim, const vf_tree *tree, vf_uints ids)
{
    const vf_floats squares = vf_squares(claim->points, vf_sites_by_id(tree, ids));
    const vf_uints unless_nearer = vf_select_uints(
        vf_at_most(squares, claim->squares), vf_min_uints(ids, claim->regions), claim->regions);
    claim->regions = vf_select_uints(vf_less(squares, claim->squares), ids, unless_nearer);
    claim->squares = vf_min(squares, claim->squares);
}

/// What the eight pixels from column `x` know. Those beyond the row's ends know nothing.
VF_INLINE vf_uints vf_known_at(const vf_jump_grid *flood, int32_t x, int32_t y)
{
    VF_GLOBAL const uint32_t *row = flood->known + (size_t)y * flood->pitch;
    const int32_t width = (int32_t)flood->frame.width;
    if (x >= 0 && x + VF_LANES <= width) return vf_load_uints(row + x);

    uint32_t ids[VF_LANES];
    for (int32_t i = 0; i < VF_LANES; i++)
        ids[i] = x + i >= 0 && x + i < width ? row[x + i] : VF_NO_REGION;
    return vf_load_uints(ids);
}

/// One pass for the eight pixels from (x, y), whose centres are `points`.
VF_INLINE vf_uints vf_flood_step(const vf_tree *tree, const vf_jump_grid *flood,
                                 vf_point_lanes points, int32_t x, int32_t y, int32_t step)
{
    vf_claim claim = vf_no_claim(points);
    for (int32_t row = y - step; row <= y + step; row += step) {
        if (row < 0 || row >= (int32_t)flood->frame.height) continue;
        for (int32_t column = x - step; column <= x + step; column += step) {
            const vf_uints ids = vf_known_at(flood, column, row);
            const vf_uints is_old_news = vf_or(vf_equal_uints(ids, claim.regions),
                                               vf_equal_uints(ids, vf_splat_uint(VF_NO_REGION)));
            if (vf_set_size(vf_lane_set(is_old_news)) < VF_LANES) vf_challenge(&claim, tree, ids);
        }
    }
    return claim.regions;
}

/// The regions of points that a warp has moved: the best that the nine pixels around each know.
VF_INLINE vf_uints vf_flood_sample(const vf_tree *tree, const vf_jump_grid *flood,
                                   vf_point_lanes points)
{
    float x[VF_LANES], y[VF_LANES];
    vf_store(x, points.x);
    vf_store(y, points.y);

    vf_claim claim = vf_no_claim(points);
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const vf_point nudge = {(float)dx, (float)dy};
            uint32_t ids[VF_LANES];
            for (int i = 0; i < VF_LANES; i++)
                ids[i] = flood->known[vf_pixel_of(flood, (vf_point){x[i], y[i]}, nudge)];
            vf_challenge(&claim, tree, vf_load_uints(ids));
        }
    }
    return claim.regions;
}

#endif
