// Sums and products of doubles with no rounding (Shewchuk, "Adaptive Precision Floating-Point
// Arithmetic and Fast Robust Geometric Predicates"). The limits on coordinates keep every product
// far from overflow and from denormals.
#ifndef VF_GRAPH_EXACT_EXPANSION_H
#define VF_GRAPH_EXACT_EXPANSION_H

#include "base/numbers.h"
#include "graph/exact/weighted_site.h"

enum {
    /// The capacity for a sum of eight products of doubles, and two weights.
    VF_SHORT_EXPANSION = 18,
    /// The capacity for any polynomial of degree four in coordinates. Its value spans fewer than
    /// 512 bits, and there is a zero bit between any two parts.
    VF_LONG_EXPANSION = 256,
};

/// A number held as the sum of its parts, of which none is 0 and the last is the largest. `{.parts
/// = storage}` is 0.
typedef struct vf_expansion {
    double *parts;
    uint32_t count;
} vf_expansion;

/// A rounded value, and what the rounding lost.
typedef struct vf_double_double {
    double value, error;
} vf_double_double;

/// The vector from one point to another.
typedef struct vf_offset {
    vf_double_double x, y;
} vf_offset;

static inline vf_double_double vf_two_sum(double a, double b)
{
    const double sum = a + b, b_added = sum - a;
    return (vf_double_double){sum, (a - (sum - b_added)) + (b - b_added)};
}

static inline vf_double_double vf_negated(vf_double_double number)
{
    return (vf_double_double){-number.value, -number.error};
}

static inline vf_offset vf_offset_between(vf_point from, vf_point to)
{
    return (vf_offset){vf_two_sum(to.x, -from.x), vf_two_sum(to.y, -from.y)};
}

static inline void vf_expansion_add(vf_expansion *sum, double carry)
{
    if (carry == 0) return;

    uint32_t kept = 0;
    for (uint32_t i = 0; i < sum->count; i++) {
        const vf_double_double total = vf_two_sum(carry, sum->parts[i]);
        if (total.error != 0) sum->parts[kept++] = total.error;
        carry = total.value;
    }
    if (carry != 0) sum->parts[kept++] = carry;
    sum->count = kept;
}

/// Dekker's split: the upper 26 of a double's 53 bits. Products of such halves are exact.
static inline double vf_upper_bits(double value)
{
    const double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
}

static inline vf_double_double vf_two_product(double a, double b)
{
    const double a_high = vf_upper_bits(a), a_low = a - a_high;
    const double b_high = vf_upper_bits(b), b_low = b - b_high;
    const double product = a * b;
    return (vf_double_double){
        product, a_low * b_low - (((product - a_high * b_high) - a_low * b_high) - a_high * b_low)};
}

/// The sign of `a * b - c * d`.
static inline int vf_compare_products(double a, double b, double c, double d)
{
    if (a * b != c * d) return a * b > c * d ? 1 : -1;
    if (a * b == 0) return 0;
    const double left = vf_two_product(a, b).error, right = vf_two_product(c, d).error;
    return (left > right) - (left < right);
}

/// Whether the points lie on a grid that is at most 2^26 steps across them. Doubles then hold the
/// dot and cross products of their offsets exactly. Ties come from formations, whose neighbours
/// nearly always pass, so few ties need expansions.
static inline bool vf_share_a_grid(vf_point a, vf_point b, vf_point c, vf_point d)
{
    const vf_rect box = vf_box_with(vf_box_with(vf_box_with(vf_box_at(a), b), c), d);
    const double shift = 0x1.1p28 * vf_greater(box.max_x - box.min_x, box.max_y - box.min_y);
    const double coordinates[] = {a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y};
    double lost = 0;
    for (size_t i = 0; i < VF_COUNT_OF(coordinates); i++)
        lost += fabs((coordinates[i] + shift) - shift - coordinates[i]);
    return lost == 0;
}

static inline void vf_expansion_add_product(vf_expansion *sum, double a, double b)
{
    const vf_double_double product = vf_two_product(a, b);
    vf_expansion_add(sum, product.error);
    vf_expansion_add(sum, product.value);
}

static inline void vf_expansion_add_multiple(vf_expansion *sum, vf_expansion term, double factor)
{
    if (factor == 0) return;
    for (uint32_t i = 0; i < term.count; i++) vf_expansion_add_product(sum, term.parts[i], factor);
}

static inline void vf_expansion_add_wide_product(vf_expansion *sum, vf_double_double a,
                                                 vf_double_double b)
{
    // Only floats of very different sizes have a difference that a double cannot hold.
    if (a.error != 0 || b.error != 0) {
        vf_expansion_add_product(sum, a.error, b.error);
        vf_expansion_add_product(sum, a.error, b.value);
        vf_expansion_add_product(sum, a.value, b.error);
    }
    vf_expansion_add_product(sum, a.value, b.value);
}

/// `storage` holds VF_SHORT_EXPANSION parts, here and below.
static inline vf_expansion vf_exact_cross(vf_offset u, vf_offset v, double *storage)
{
    vf_expansion cross = {.parts = storage};
    vf_expansion_add_wide_product(&cross, u.x, v.y);
    vf_expansion_add_wide_product(&cross, vf_negated(u.y), v.x);
    return cross;
}

/// The height of `to` on the paraboloid of powers, as seen from `from`.
static inline vf_expansion vf_exact_lift(vf_weighted_site from, vf_weighted_site to,
                                         double *storage)
{
    const vf_offset u = vf_offset_between(from.point, to.point);
    vf_expansion lift = vf_exact_cross(u, (vf_offset){vf_negated(u.y), u.x}, storage);
    if (from.radius == to.radius) return lift;
    vf_expansion_add(&lift, vf_weight_of(from));
    vf_expansion_add(&lift, -vf_weight_of(to));
    return lift;
}

static inline int vf_expansion_sign(vf_expansion sum)
{
    if (sum.count == 0) return 0;
    return sum.parts[sum.count - 1] > 0 ? 1 : -1;
}

/// The value, to within a few ulp.
static inline double vf_expansion_value(vf_expansion sum)
{
    double value = 0;
    for (uint32_t i = 0; i < sum.count; i++) value += sum.parts[i];
    return value;
}

#endif
