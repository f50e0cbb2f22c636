// Points and boxes, one to a lane. The CPU has eight lanes, and a work item on a device has one.
#ifndef VF_SHARED_LANES_H
#define VF_SHARED_LANES_H

#include "shared/plane.h"

#ifdef __OPENCL_VERSION__
#include "lanes.cl"
#else
#include "simd/lanes.h"
#endif

// The correctly rounded root of one float, and the quotient of two that are not negative.
#ifdef __OPENCL_VERSION__
#define vf_root vf_sqrt
#define vf_quotient vf_div
#else
#define vf_root sqrtf
#define vf_quotient(a, b) ((a) / (b))
#endif

#define VF_SIGN_BIT 0x80000000u
#define VF_ALL_LANES ((1u << VF_LANES) - 1)

typedef struct vf_point_lanes {
    vf_floats x, y;
} vf_point_lanes;

typedef struct vf_box_lanes {
    vf_point_lanes min, max;
} vf_box_lanes;

VF_INLINE vf_floats vf_abs(vf_floats a)
{
    return vf_as_floats(vf_and(vf_as_uints(a), vf_splat_uint(~VF_SIGN_BIT)));
}

VF_INLINE vf_floats vf_scale(vf_floats a, float factor)
{
    return vf_mul(a, vf_splat(factor));
}

VF_INLINE vf_floats vf_clamp(vf_floats a, vf_floats low, vf_floats high)
{
    return vf_min(vf_max(a, low), high);
}

VF_INLINE vf_floats vf_limit(vf_floats a, float magnitude)
{
    return vf_clamp(a, vf_splat(-magnitude), vf_splat(magnitude));
}

/// Clamps to the range from 0 to 1.
VF_INLINE vf_floats vf_saturate(vf_floats a)
{
    return vf_clamp(a, vf_splat(0), vf_splat(1));
}

/// `offset + factor * a`, in two roundings.
VF_INLINE vf_floats vf_linear(float offset, float factor, vf_floats a)
{
    return vf_add(vf_splat(offset), vf_scale(a, factor));
}

VF_INLINE vf_floats vf_inverse(vf_floats a)
{
    return vf_div(vf_splat(1), a);
}

VF_INLINE vf_uints vf_not(vf_uints mask)
{
    return vf_xor(mask, vf_splat_uint(~0u));
}

/// `a` where the mask holds, and 0 elsewhere.
VF_INLINE vf_floats vf_keep(vf_uints mask, vf_floats a)
{
    return vf_as_floats(vf_and(mask, vf_as_uints(a)));
}

/// Rounds down to signed integers, which must hold the result.
VF_INLINE vf_uints vf_floor_to_ints(vf_floats a)
{
    const vf_uints whole = vf_to_ints(a);
    return vf_add_uints(whole, vf_less(a, vf_from_ints(whole))); // A mask is -1.
}

VF_INLINE float vf_least_of(vf_floats a)
{
    return vf_first(vf_least(a));
}

VF_INLINE float vf_greatest_of(vf_floats a)
{
    return -vf_least_of(vf_scale(a, -1));
}

VF_INLINE vf_point_lanes vf_splat_point(vf_point point)
{
    return (vf_point_lanes){vf_splat(point.x), vf_splat(point.y)};
}

VF_INLINE vf_point_lanes vf_select_points(vf_uints mask, vf_point_lanes yes, vf_point_lanes no)
{
    return (vf_point_lanes){vf_select(mask, yes.x, no.x), vf_select(mask, yes.y, no.y)};
}

VF_INLINE vf_point_lanes vf_add_points(vf_point_lanes a, vf_point_lanes b)
{
    return (vf_point_lanes){vf_add(a.x, b.x), vf_add(a.y, b.y)};
}

VF_INLINE vf_point_lanes vf_sub_points(vf_point_lanes a, vf_point_lanes b)
{
    return (vf_point_lanes){vf_sub(a.x, b.x), vf_sub(a.y, b.y)};
}

VF_INLINE vf_point_lanes vf_mul_points(vf_point_lanes a, vf_floats factor)
{
    return (vf_point_lanes){vf_mul(a.x, factor), vf_mul(a.y, factor)};
}

VF_INLINE vf_floats vf_dots(vf_point_lanes a, vf_point_lanes b)
{
    return vf_add(vf_mul(a.x, b.x), vf_mul(a.y, b.y));
}

/// A quarter turn clockwise, if y points up.
VF_INLINE vf_point_lanes vf_to_the_right(vf_point_lanes a)
{
    return (vf_point_lanes){a.y, vf_scale(a.x, -1)};
}

/// The sites with these ids. A blank follows the last site, and stands for VF_NO_REGION.
VF_INLINE vf_point_lanes vf_gather_sites(VF_GLOBAL const vf_point *sites, uint32_t count,
                                         vf_uints ids)
{
    uint32_t id[VF_LANES];
    vf_store_uints(id, vf_min_uints(ids, vf_splat_uint(count)));
    VF_GLOBAL const void *places[VF_LANES];
    for (int i = 0; i < VF_LANES; i++) places[i] = &sites[id[i]];
    vf_point_lanes gathered;
    vf_load_pairs(places, &gathered.x, &gathered.y);
    return gathered;
}

/// vf_canonical in each lane.
VF_INLINE vf_floats vf_canonicals(vf_floats a)
{
    const vf_uints counts = vf_at_most(vf_splat(VF_MIN_COORDINATE), vf_abs(a));
    return vf_keep(counts, vf_limit(a, VF_MAX_COORDINATE));
}

/// Makes a caller's points canonical, and returns the mask of those in range. The rest become 0.
VF_INLINE vf_uints vf_sanitize(vf_point_lanes *points)
{
    const vf_floats limit = vf_splat(VF_MAX_COORDINATE);
    const vf_uints in_range =
        vf_and(vf_at_most(vf_abs(points->x), limit), vf_at_most(vf_abs(points->y), limit));
    points->x = vf_canonicals(vf_keep(in_range, points->x));
    points->y = vf_canonicals(vf_keep(in_range, points->y));
    return in_range;
}

/// Squared distances.
VF_INLINE vf_floats vf_squares(vf_point_lanes a, vf_point_lanes b)
{
    const vf_floats dx = vf_sub(a.x, b.x), dy = vf_sub(a.y, b.y);
    return vf_add(vf_mul(dx, dx), vf_mul(dy, dy));
}

VF_INLINE vf_point_lanes vf_nearest_in_boxes(vf_box_lanes boxes, vf_point_lanes points)
{
    return (vf_point_lanes){vf_clamp(points.x, boxes.min.x, boxes.max.x),
                            vf_clamp(points.y, boxes.min.y, boxes.max.y)};
}

/// Rounding keeps order, so this is never more than vf_squares gives for points in the boxes.
VF_INLINE vf_floats vf_squares_between_boxes(vf_box_lanes a, vf_box_lanes b)
{
    const vf_floats none = vf_splat(0);
    const vf_floats dx = vf_max(vf_max(vf_sub(a.min.x, b.max.x), vf_sub(b.min.x, a.max.x)), none);
    const vf_floats dy = vf_max(vf_max(vf_sub(a.min.y, b.max.y), vf_sub(b.min.y, a.max.y)), none);
    return vf_add(vf_mul(dx, dx), vf_mul(dy, dy));
}

VF_INLINE vf_box_lanes vf_splat_box(vf_rect box)
{
    return (vf_box_lanes){{vf_splat(box.min_x), vf_splat(box.min_y)},
                          {vf_splat(box.max_x), vf_splat(box.max_y)}};
}

VF_INLINE vf_box_lanes vf_no_boxes(void)
{
    return vf_splat_box(vf_no_box());
}

VF_INLINE vf_box_lanes vf_boxes_with(vf_box_lanes boxes, vf_point_lanes points)
{
    return (vf_box_lanes){{vf_min(boxes.min.x, points.x), vf_min(boxes.min.y, points.y)},
                          {vf_max(boxes.max.x, points.x), vf_max(boxes.max.y, points.y)}};
}

/// The one box around them all.
VF_INLINE vf_rect vf_box_around(vf_box_lanes boxes)
{
    return (vf_rect){vf_least_of(boxes.min.x), vf_least_of(boxes.min.y),
                     vf_greatest_of(boxes.max.x), vf_greatest_of(boxes.max.y)};
}

#endif
