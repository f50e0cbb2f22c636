#include "graph/exact/corners.h"

#include "base/numbers.h"
#include "graph/exact/expansion.h"

// A boundary is a float or the midpoint of two: a value at which comparing or rounding can change.
// As doubles, boundaries have this many low bits at 0.
enum {
    BITS_BELOW_BOUNDARY = DBL_MANT_DIG - FLT_MANT_DIG - 1
};

typedef union double_word {
    double number;
    uint64_t bits;
} double_word;

// The number of boundaries from 0 to a number. Numbers of different signs never give the same.
static uint64_t boundary_index(double number)
{
    return (double_word){.number = number}.bits >> BITS_BELOW_BOUNDARY;
}

static double nearest_boundary(double number)
{
    const uint64_t half_step = (uint64_t)1 << (BITS_BELOW_BOUNDARY - 1);
    const uint64_t bits = (double_word){.number = number}.bits + half_step;
    return (double_word){.bits = bits >> BITS_BELOW_BOUNDARY << BITS_BELOW_BOUNDARY}.number;
}

static bool is_clear_of_boundaries(double estimate, double error)
{
    const double margin = error + 4 * VF_UNIT_ROUNDOFF * fabs(estimate);
    return estimate != 0 && boundary_index(estimate - margin) == boundary_index(estimate + margin);
}

// Half the quotient, adjusted to lie on the same side of every boundary as the exact value.
// Overwrites the dividend.
static double half_quotient(vf_expansion *dividend, vf_expansion divisor)
{
    if (dividend->count == 0) return 0;
    const double estimate = 0.5 * vf_expansion_value(*dividend) / vf_expansion_value(divisor);
    const double boundary = nearest_boundary(estimate);

    vf_expansion_add_multiple(dividend, divisor, -2 * boundary);
    const int side = vf_expansion_sign(*dividend) * vf_expansion_sign(divisor);
    if (side * (estimate - boundary) > 0) return estimate;
    return boundary + side * (2 * VF_UNIT_ROUNDOFF * fabs(boundary));
}

static double exact_centre_x(vf_weighted_site a, vf_weighted_site b, vf_weighted_site c)
{
    const vf_offset u = vf_offset_between(a.point, b.point),
                    v = vf_offset_between(a.point, c.point);
    double storage[3][VF_SHORT_EXPANSION], dividend_storage[VF_LONG_EXPANSION];
    const vf_expansion cross = vf_exact_cross(u, v, storage[0]);
    const vf_expansion uu = vf_exact_lift(a, b, storage[1]), vv = vf_exact_lift(a, c, storage[2]);

    vf_expansion dividend = {.parts = dividend_storage};
    vf_expansion_add_multiple(&dividend, uu, v.y.value);
    vf_expansion_add_multiple(&dividend, uu, v.y.error);
    vf_expansion_add_multiple(&dividend, vv, -u.y.value);
    vf_expansion_add_multiple(&dividend, vv, -u.y.error);
    vf_expansion_add_multiple(&dividend, cross, 2.0 * a.point.x);
    return half_quotient(&dividend, cross);
}

static vf_weighted_site transposed(vf_weighted_site site)
{
    return (vf_weighted_site){{site.point.y, site.point.x}, site.id, site.radius};
}

// Whether two sites stand in a rank, so that their bisector has one x, which a double holds.
static inline bool is_upright_bisector(vf_weighted_site a, vf_weighted_site b, double *x)
{
    if (a.point.y != b.point.y || a.radius != b.radius) return false;
    const vf_double_double sum = vf_two_sum(a.point.x, b.point.x);
    *x = 0.5 * sum.value;
    return sum.error == 0;
}

static bool has_centre_at_x(vf_point a, vf_point b, vf_point c, double x)
{
    const vf_double_double to_a = vf_two_sum(a.x, -x), to_b = vf_two_sum(b.x, -x);
    const vf_double_double both = vf_two_sum(to_a.value, to_b.value);
    const vf_angle angle = vf_angle_at(vf_to_vec2(c), vf_to_vec2(a), vf_to_vec2(b));
    return to_a.error == 0 && to_b.error == 0 && both.error == 0 && vf_share_a_grid(a, b, c, c) &&
           vf_compare_products(angle.sine, both.value, angle.cosine, (double)b.y - a.y) == 0;
}

// In a formation a centre is usually right on a boundary, which is far cheaper to confirm.
static double settled_centre_x(vf_weighted_site a, vf_weighted_site b, vf_weighted_site c,
                               vf_estimate estimate)
{
    double x;
    if (is_upright_bisector(a, b, &x) || is_upright_bisector(a, c, &x) ||
        is_upright_bisector(b, c, &x))
        return x;
    x = fabs(estimate.value) <= estimate.error ? 0 : nearest_boundary(estimate.value);
    const bool is_plain = a.radius == b.radius && a.radius == c.radius;
    return is_plain && has_centre_at_x(a.point, b.point, c.point, x) ? x : exact_centre_x(a, b, c);
}

vf_vec2 vf_circumcentre(vf_weighted_site a, vf_weighted_site b, vf_weighted_site c)
{
    const vf_vec2 origin = vf_to_vec2(a.point);
    const vf_vec2 u = vf_vector_to(origin, vf_to_vec2(b.point));
    const vf_vec2 v = vf_vector_to(origin, vf_to_vec2(c.point));
    const double cross = u.x * v.y - u.y * v.x;
    if (cross == 0)
        return (vf_vec2){exact_centre_x(a, b, c),
                         exact_centre_x(transposed(a), transposed(b), transposed(c))};

    const double uu = vf_dot(u, u), u_gain = vf_weight_of(b) - vf_weight_of(a),
                 u_lift = uu - u_gain;
    const double vv = vf_dot(v, v), v_gain = vf_weight_of(c) - vf_weight_of(a),
                 v_lift = vv - v_gain;
    const double scale = 0.5 / cross;
    const double dx = (u_lift * v.y - v_lift * u.y) * scale;
    const double dy = (v_lift * u.x - u_lift * v.x) * scale;
    vf_vec2 centre = {origin.x + dx, origin.y + dy};

    // The error bound: the magnitude of the dividends' terms, times the cancellation in the
    // divisor.
    const double terms = (uu + fabs(u_gain)) * (fabs(v.x) + fabs(v.y)) +
                         (vv + fabs(v_gain)) * (fabs(u.x) + fabs(u.y));
    const double cancelling = (fabs(u.x * v.y) + fabs(u.y * v.x)) * fabs(2 * scale);
    const double error = 16 * VF_UNIT_ROUNDOFF * (terms * fabs(scale)) * cancelling;
    const bool is_close = error < 0x1p-32 * (fabs(dx) + fabs(dy));
    if (!is_close || !is_clear_of_boundaries(centre.x, error))
        centre.x = settled_centre_x(a, b, c, (vf_estimate){centre.x, error});
    if (!is_close || !is_clear_of_boundaries(centre.y, error))
        centre.y = settled_centre_x(transposed(a), transposed(b), transposed(c),
                                    (vf_estimate){centre.y, error});
    return centre;
}

vf_vec2 vf_bisector_at_x(vf_weighted_site one, vf_weighted_site other, float x)
{
    double y;
    if (is_upright_bisector(transposed(one), transposed(other), &y)) return (vf_vec2){x, y};

    // A double holds the product of two floats.
    const vf_point a = one.point, b = other.point;
    const double terms[] = {(double)b.x * b.x,  -(double)a.x * a.x, (double)b.y * b.y,
                            -(double)a.y * a.y, 2.0 * x * a.x,      -2.0 * x * b.x};
    double dividend_storage[VF_SHORT_EXPANSION], divisor_storage[2];
    vf_expansion dividend = {.parts = dividend_storage}, divisor = {.parts = divisor_storage};
    for (size_t i = 0; i < VF_COUNT_OF(terms); i++) vf_expansion_add(&dividend, terms[i]);
    if (one.radius != other.radius) {
        vf_expansion_add(&dividend, vf_weight_of(one));
        vf_expansion_add(&dividend, -vf_weight_of(other));
    }
    vf_expansion_add(&divisor, b.y);
    vf_expansion_add(&divisor, -a.y);
    return (vf_vec2){x, half_quotient(&dividend, divisor)};
}

vf_vec2 vf_bisector_at_y(vf_weighted_site a, vf_weighted_site b, float y)
{
    return (vf_vec2){vf_bisector_at_x(transposed(a), transposed(b), y).y, y};
}
