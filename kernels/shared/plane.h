// Points and sites as the library holds them.
//
// A coordinate is 0, or has a magnitude from 2^-40 to 2^50. Every sum of such numbers is a multiple
// of 2^-63, so the product of two sums neither overflows nor becomes a denormal, which some
// processors would flush to 0.
#ifndef VF_SHARED_PLANE_H
#define VF_SHARED_PLANE_H

#include "shared/language.h"

/// The coordinate of an empty slot. It is so far away that loops need not test for it.
#define VF_BLANK 0x1p60f

/// A squared distance above any between real points, and below any to a blank.
#define VF_HORIZON 0x1p110f

/// A reach that is as good as infinite.
#define VF_MAX_REACH 0x1p52f

typedef struct vf_site {
    vf_point point;
    uint32_t id;
} vf_site;

/// A site with a radius, which is canonical too. Its weight is the square of that.
typedef struct vf_weighted_site {
    vf_point point;
    uint32_t id;
    float radius;
} vf_weighted_site;

VF_INLINE vf_weighted_site vf_unweighted(vf_site site)
{
    return (vf_weighted_site){site.point, site.id, 0};
}

VF_INLINE vf_site vf_no_site(void)
{
    return (vf_site){{VF_BLANK, VF_BLANK}, VF_NO_REGION};
}

VF_INLINE bool vf_is_blank(vf_point point)
{
    return vf_float_bits(point.x) == vf_float_bits(VF_BLANK);
}

/// The box of no points.
VF_INLINE vf_rect vf_no_box(void)
{
    return (vf_rect){VF_BLANK, VF_BLANK, -VF_BLANK, -VF_BLANK};
}

VF_INLINE vf_rect vf_box_at(vf_point point)
{
    return (vf_rect){point.x, point.y, point.x, point.y};
}

VF_INLINE bool vf_same_point(vf_point a, vf_point b)
{
    return a.x == b.x && a.y == b.y;
}

/// False for NaN too.
VF_INLINE bool vf_is_in_range(float coordinate)
{
    return fabsf(coordinate) <= VF_MAX_COORDINATE;
}

VF_INLINE bool vf_is_point_in_range(vf_point point)
{
    return vf_is_in_range(point.x) && vf_is_in_range(point.y);
}

VF_INLINE float vf_clamped(float value, float low, float high)
{
    return vf_lesser(vf_greater(value, low), high);
}

/// The coordinate that a number counts as.
VF_INLINE float vf_canonical(float number)
{
    if (fabsf(number) < VF_MIN_COORDINATE) return 0;
    return vf_clamped(number, -VF_MAX_COORDINATE, VF_MAX_COORDINATE);
}

VF_INLINE vf_point vf_canonical_point(vf_point point)
{
    return (vf_point){vf_canonical(point.x), vf_canonical(point.y)};
}

VF_INLINE vf_rect vf_canonical_rect(vf_rect rect)
{
    return (vf_rect){vf_canonical(rect.min_x), vf_canonical(rect.min_y), vf_canonical(rect.max_x),
                     vf_canonical(rect.max_y)};
}

/// As vf_canonical_point, but what is out of range stays so.
VF_INLINE vf_point vf_flushed_point(vf_point point)
{
    return (vf_point){fabsf(point.x) < VF_MIN_COORDINATE ? 0 : point.x,
                      fabsf(point.y) < VF_MIN_COORDINATE ? 0 : point.y};
}

VF_INLINE vf_point vf_centre(vf_rect box)
{
    return (vf_point){vf_canonical(0.5f * (box.min_x + box.max_x)),
                      vf_canonical(0.5f * (box.min_y + box.max_y))};
}

VF_INLINE vf_point vf_nearest_in_box(vf_rect box, vf_point point)
{
    return (vf_point){vf_clamped(point.x, box.min_x, box.max_x),
                      vf_clamped(point.y, box.min_y, box.max_y)};
}

/// Along each axis, how far the box's farther side is from a point.
VF_INLINE vf_point vf_farthest_offset(vf_rect box, vf_point point)
{
    return (vf_point){vf_greater(point.x - box.min_x, box.max_x - point.x),
                      vf_greater(point.y - box.min_y, box.max_y - point.y)};
}

VF_INLINE bool vf_box_holds(vf_rect box, vf_point point)
{
    return vf_same_point(vf_nearest_in_box(box, point), point);
}

VF_INLINE vf_rect vf_box_with(vf_rect box, vf_point point)
{
    return (vf_rect){vf_lesser(box.min_x, point.x), vf_lesser(box.min_y, point.y),
                     vf_greater(box.max_x, point.x), vf_greater(box.max_y, point.y)};
}

VF_INLINE vf_rect vf_box_union(vf_rect a, vf_rect b)
{
    return (vf_rect){vf_lesser(a.min_x, b.min_x), vf_lesser(a.min_y, b.min_y),
                     vf_greater(a.max_x, b.max_x), vf_greater(a.max_y, b.max_y)};
}

VF_INLINE vf_rect vf_grown_box(vf_rect box, float margin)
{
    return (vf_rect){box.min_x - margin, box.min_y - margin, box.max_x + margin,
                     box.max_y + margin};
}

#endif
