// Jump flooding (Rong and Tan, 2006). Each site is seeded in its pixel. Then, with a step that
// halves down to 1, every pixel takes the nearest site known to itself or to the eight pixels a
// step away. A few pixels never learn of their nearest site.
#ifndef VF_SHARED_JUMP_FLOOD_H
#define VF_SHARED_JUMP_FLOOD_H

#include "shared/grids.h"
#include "shared/lanes.h"

/// The sites that a frame's pixels know of, in rows `pitch` apart.
typedef struct vf_jump_grid {
    VF_GLOBAL const uint32_t *known;
    uint32_t pitch;
    vf_pixel_transform frame;
    VF_GLOBAL const vf_point *sites; ///< By id, and then a blank.
    uint32_t site_count;
} vf_jump_grid;

/// The best site so far for each lane's point.
typedef struct vf_nearest_seeds {
    vf_point_lanes points;
    vf_floats squares;
    vf_uints regions;
} vf_nearest_seeds;

/// The column or row of a coordinate, moved by `nudge` pixels. One outside gets the nearest.
VF_INLINE uint32_t vf_pixel_along(float coordinate, float origin, float scale, float nudge,
                                  uint32_t count)
{
    return (uint32_t)vf_clamped((coordinate - origin) * scale + nudge, 0, (float)(count - 1));
}

VF_INLINE size_t vf_pixel_of(const vf_jump_grid *flood, vf_point point, vf_point nudge)
{
    const vf_pixel_transform *frame = &flood->frame;
    const size_t x =
        vf_pixel_along(point.x, frame->origin.x, frame->scale.x, nudge.x, frame->width);
    const size_t y =
        vf_pixel_along(point.y, frame->origin.y, frame->scale.y, nudge.y, frame->height);
    return y * flood->pitch + x;
}

VF_INLINE vf_nearest_seeds vf_no_seeds(vf_point_lanes points)
{
    return (vf_nearest_seeds){points, vf_splat(VF_HORIZON), vf_splat_uint(VF_NO_REGION)};
}

VF_INLINE void vf_offer_seeds(vf_nearest_seeds *best, const vf_jump_grid *flood, vf_uints ids)
{
    const vf_floats squares =
        vf_squares(best->points, vf_gather_sites(flood->sites, flood->site_count, ids));
    const vf_uints unless_nearer = vf_select_uints(vf_at_most(squares, best->squares),
                                                   vf_min_uints(ids, best->regions), best->regions);
    best->regions = vf_select_uints(vf_less(squares, best->squares), ids, unless_nearer);
    best->squares = vf_min(squares, best->squares);
}

/// What the lanes' pixels, from column `x` on, know. Those beyond the row's ends know nothing.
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

/// One pass for the lanes' pixels, from (x, y) on, whose centres are `points`.
VF_INLINE vf_uints vf_flood_step(const vf_jump_grid *flood, vf_point_lanes points, int32_t x,
                                 int32_t y, int32_t step)
{
    vf_nearest_seeds best = vf_no_seeds(points);
    for (int32_t row = y - step; row <= y + step; row += step) {
        if (row < 0 || row >= (int32_t)flood->frame.height) continue;
        for (int32_t column = x - step; column <= x + step; column += step) {
            const vf_uints ids = vf_known_at(flood, column, row);
            const vf_uints adds_nothing = vf_or(vf_equal_uints(ids, best.regions),
                                                vf_equal_uints(ids, vf_splat_uint(VF_NO_REGION)));
            if (vf_set_size(vf_lane_set(adds_nothing)) < VF_LANES)
                vf_offer_seeds(&best, flood, ids);
        }
    }
    return best.regions;
}

/// The regions of points that a warp has moved: the best that the nine pixels around each know.
VF_INLINE vf_uints vf_flood_sample(const vf_jump_grid *flood, vf_point_lanes points)
{
    float x[VF_LANES], y[VF_LANES];
    vf_store(x, points.x);
    vf_store(y, points.y);

    vf_nearest_seeds best = vf_no_seeds(points);
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const vf_point nudge = {(float)dx, (float)dy};
            uint32_t ids[VF_LANES];
            for (int i = 0; i < VF_LANES; i++)
                ids[i] = flood->known[vf_pixel_of(flood, (vf_point){x[i], y[i]}, nudge)];
            vf_offer_seeds(&best, flood, vf_load_uints(ids));
        }
    }
    return best.regions;
}

#endif
