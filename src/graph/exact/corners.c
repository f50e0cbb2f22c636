#include "graph/exact/corners.h"

#include "base/numbers.h"
#include "graph/exact/expansion.h"
#include "graph/exact/predicates.h"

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

static double exact_centre_x(vf_point a, vf_point b, vf_point c)
{
    const vf_offset u = vf_offset_between(a, b), v = vf_offset_between(a, c);
    double storage[3][VF_SHORT_EXPANSION], dividend_storage[VF_LONG_EXPANSION];
    const vf_expansion cross = vf_exact_cross(u, v, storage[0]);
    const vf_expansion uu = vf_exact_square(u, storage[1]), vv = vf_exact_square(v, storage[2]);

    vf_expansion dividend = {.parts = dividend_storage};
    vf_expansion_add_multiple(&dividend, uu, v.y.value);
    vf_expansion_add_multiple(&dividend, uu, v.y.error);
    vf_expansion_add_multiple(&dividend, vv, -u.y.value);
    vf_expansion_add_multiple(&dividend, vv, -u.y.error);
    vf_expansion_add_multiple(&dividend, cross, 2.0 * a.x);
    return half_quotient(&dividend, cross);
}

static vf_point transposed(vf_point point)
{
    return (vf_point){point.y, point.x};
}

// In a formation a centre is usually right on a boundary. That is plain if two of the points are in
// a rank, and otherwise one comparison of products shows it.
static double settled_centre_x(vf_point a, vf_point b, vf_point c, vf_estimate x)
{
    const float one = a.y == b.y || a.y == c.y ? a.x : b.x, other = a.y == b.y ? b.x : c.x;
    const vf_double_double sum = vf_two_sum(one, other);
    if ((a.y == b.y || a.y == c.y || b.y == c.y) && sum.error == 0) return 0.5 * sum.value;

    const double boundary = fabs(x.value) <= x.error ? 0 : nearest_boundary(x.value);
    const vf_double_double to_a = vf_two_sum(a.x, -boundary), to_b = vf_two_sum(b.x, -boundary);
    const vf_double_double both = vf_two_sum(to_a.value, to_b.value);
    const vf_angle angle = vf_angle_at(c, a, b);
    const bool is_on_boundary =
        to_a.error == 0 && to_b.error == 0 && both.error == 0 && vf_share_a_grid(a, b, c, c) &&
        vf_compare_products(angle.sine, both.value, angle.cosine, (double)b.y - a.y) == 0;
    return is_on_boundary ? boundary : exact_centre_x(a, b, c);
}

vf_vec2 vf_circumcentre(vf_point a, vf_point b, vf_point c)
{
    const double ux = (double)b.x - a.x, uy = (double)b.y - a.y, uu = ux * ux + uy * uy;
    const double vx = (double)c.x - a.x, vy = (double)c.y - a.y, vv = vx * vx + vy * vy;
    const double cross = ux * vy - uy * vx;
    if (cross == 0)
        return (vf_vec2){exact_centre_x(a, b, c),
                         exact_centre_x(transposed(a), transposed(b), transposed(c))};

    const double scale = 0.5 / cross;
    const double dx = (uu * vy - vv * uy) * scale, dy = (vv * ux - uu * vx) * scale;
    vf_vec2 centre = {a.x + dx, a.y + dy};

    // The error bound: the magnitude of the dividends' terms, times the cancellation in the
    // divisor.
    const double terms = (uu * (fabs(vx) + fabs(vy)) + vv * (fabs(ux) + fabs(uy))) * fabs(scale);
    const double cancelling = (fabs(ux * vy) + fabs(uy * vx)) * fabs(2 * scale);
    const double error = 16 * VF_UNIT_ROUNDOFF * terms * cancelling;
    const bool is_close = error < 0x1p-32 * (fabs(dx) + fabs(dy));
    if (!is_close || !is_clear_of_boundaries(centre.x, error))
        centre.x = settled_centre_x(a, b, c, (vf_estimate){centre.x, error});
    if (!is_close || !is_clear_of_boundaries(centre.y, error))
        centre.y = settled_centre_x(transposed(a), transposed(b), transposed(c),
                                    (vf_estimate){centre.y, error});
    return centre;
}

vf_vec2 vf_bisector_at_x(vf_point a, vf_point b, float x)
{
    // A double holds the product of two floats.
    const double terms[] = {(double)b.x * b.x,  -(double)a.x * a.x, (double)b.y * b.y,
                            -(double)a.y * a.y, 2.0 * x * a.x,      -2.0 * x * b.x};
    double dividend_storage[VF_SHORT_EXPANSION], divisor_storage[2];
    vf_expansion dividend = {.parts = dividend_storage}, divisor = {.parts = divisor_storage};
    for (size_t i = 0; i < VF_COUNT_OF(terms); i++) vf_expansion_add(&dividend, terms[i]);
    vf_expansion_add(&divisor, b.y);
    vf_expansion_add(&divisor, -a.y);
    return (vf_vec2){x, half_quotient(&dividend, divisor)};
}

vf_vec2 vf_bisector_at_y(vf_point a, vf_point b, float y)
{
    return (vf_vec2){vf_bisector_at_x(transposed(a), transposed(b), y).y, y};
}
