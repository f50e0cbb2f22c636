// Sums and products of doubles with no rounding (Shewchuk, "Adaptive Precision Floating-Point
// Arithmetic and Fast Robust Geometric Predicates"). The limits on coordinates keep every product
// far from overflow and from denormals.
#ifndef VF_GRAPH_EXACT_EXPANSION_H
#define VF_GRAPH_EXACT_EXPANSION_H

#include <voroflood/types.h>

enum {
    /// The capacity for a sum of eight products of doubles.
    VF_SHORT_EXPANSION = 16,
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

static inline void vf_expansion_add_product(vf_expansion *sum, double a, double b)
{
    const double a_high = vf_upper_bits(a), a_low = a - a_high;
    const double b_high = vf_upper_bits(b), b_low = b - b_high;
    const double product = a * b;
    vf_expansion_add(sum, a_low * b_low -
                              (((product - a_high * b_high) - a_low * b_high) - a_high * b_low));
    vf_expansion_add(sum, product);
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

static inline vf_expansion vf_exact_square(vf_offset u, double *storage)
{
    return vf_exact_cross(u, (vf_offset){vf_negated(u.y), u.x}, storage);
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
