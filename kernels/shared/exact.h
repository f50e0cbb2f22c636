// Which of two sites is nearer, in exact arithmetic. It takes only floats, as a device may have no
// doubles: a product is kept as its rounded value and its error, and a sum as a list of such parts
// (Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates").
#ifndef VF_SHARED_EXACT_H
#define VF_SHARED_EXACT_H

#include "shared/plane.h"

/// A squared distance in float is off by less than 2^-22 of itself. So one that is more than this
/// many times another is truly the larger, and anything closer is a near-tie.
#define VF_TIE_MARGIN (1 + 0x1p-20f)

/// An exact sum of eight products, and two for radii. Its parts do not overlap, and the last is the
/// largest.
typedef struct vf_exact_sum {
    float parts[16 + 4 * VF_WEIGHTED];
    uint32_t count;
} vf_exact_sum;

VF_INLINE void vf_exact_add(vf_exact_sum *sum, float carry)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sum->count; i++) {
        const float part = sum->parts[i];
        const float total = carry + part;
        const float part_added = total - carry;
        const float error = (carry - (total - part_added)) + (part - part_added);
        if (error != 0) sum->parts[kept++] = error;
        carry = total;
    }
    if (carry != 0) sum->parts[kept++] = carry;
    sum->count = kept;
}

/// The upper 12 bits of a float's 24. Products of such halves need no rounding.
VF_INLINE float vf_upper_half(float value)
{
    const float spread = value * 4097;
    return spread - (spread - value);
}

VF_RARELY_CALLED void vf_exact_add_product(vf_exact_sum *sum, float a, float b)
{
    const float a_high = vf_upper_half(a), a_low = a - a_high;
    const float b_high = vf_upper_half(b), b_low = b - b_high;
    const float product = a * b;
    const float error =
        a_low * b_low - (((product - a_high * b_high) - a_low * b_high) - a_high * b_low);
    if (error != 0) vf_exact_add(sum, error);
    vf_exact_add(sum, product);
}

/// Whether `a + b` needs no rounding. If it does, taking the larger from it is exact, and shows
/// that.
VF_INLINE bool vf_adds_exactly(float a, float b)
{
    return (a + b) - a == b && (a + b) - b == a;
}

/// Adds (p - a)^2 - (p - b)^2.
VF_INLINE void vf_exact_add_axis(vf_exact_sum *sum, float p, float a, float b)
{
    if (a == b) return;
    // The differences between neighbours are seldom rounded, and then one product is enough.
    const bool is_unrounded = vf_adds_exactly(p, -a) && vf_adds_exactly(p, -b) &&
                              vf_adds_exactly(b, -a) && vf_adds_exactly(p - a, p - b);
    if (is_unrounded && p - a == b - p) return;
    vf_exact_add_product(sum, is_unrounded ? b - a : a, is_unrounded ? (p - a) + (p - b) : a);
    if (is_unrounded) return;
    vf_exact_add_product(sum, -b, b);
    vf_exact_add_product(sum, -2 * p, a);
    vf_exact_add_product(sum, 2 * p, b);
}

VF_RARELY_CALLED float vf_compare_exactly(vf_point p, vf_point a, vf_point b, float a_radius,
                                          float b_radius)
{
    vf_exact_sum sum;
    sum.count = 0;
    vf_exact_add_axis(&sum, p.x, a.x, b.x);
    vf_exact_add_axis(&sum, p.y, a.y, b.y);
    if (VF_WEIGHTED) vf_exact_add_axis(&sum, 0, b_radius, a_radius);
    return sum.count > 0 ? sum.parts[sum.count - 1] : 0;
}

/// Negative if `a` has less power at `p` than `b` has, 0 for a true tie, and positive otherwise.
/// power.h says what that is.
VF_OUT_OF_LINE float vf_power_order(vf_point p, vf_weighted_site a, vf_weighted_site b)
{
    // The squares differ by (b - a) . ((p - a) + (p - b)), whose error shrinks with the gap between
    // the sites. That settles most near-ties, which come from close sites seen from afar.
    const vf_point gap = {b.point.x - a.point.x, b.point.y - a.point.y};
    const vf_point from_a = {p.x - a.point.x, p.y - a.point.y};
    const vf_point from_b = {p.x - b.point.x, p.y - b.point.y};
    float estimate = gap.x * (from_a.x + from_b.x) + gap.y * (from_a.y + from_b.y);
    float magnitude = fabsf(gap.x) * (fabsf(from_a.x) + fabsf(from_b.x)) +
                      fabsf(gap.y) * (fabsf(from_a.y) + fabsf(from_b.y));
    if (VF_WEIGHTED) {
        const float weight_gap = (b.radius - a.radius) * (b.radius + a.radius);
        estimate += weight_gap;
        magnitude += fabsf(weight_gap);
    }
    return fabsf(estimate) * 0x1p21f >= magnitude
               ? estimate
               : vf_compare_exactly(p, a.point, b.point, a.radius, b.radius);
}

/// The same for the distances to two points.
VF_INLINE float vf_compare_distances(vf_point p, vf_point a, vf_point b)
{
    return vf_power_order(p, (vf_weighted_site){a, 0, 0}, (vf_weighted_site){b, 0, 0});
}

VF_INLINE float vf_square_between(vf_point a, vf_point b)
{
    const float dx = a.x - b.x, dy = a.y - b.y;
    return dx * dx + dy * dy;
}

/// Whether `a` rather than `b` owns `p`.
VF_INLINE bool vf_beats(vf_point p, vf_weighted_site a, vf_weighted_site b)
{
    const float order = vf_power_order(p, a, b);
    return order < 0 || (order == 0 && a.id < b.id);
}

#endif
