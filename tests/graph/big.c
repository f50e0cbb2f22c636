#include "graph/big.h"

#include <math.h>

enum {
    DIGITS = sizeof(big) / sizeof(uint32_t)
};

big big_of(float coordinate)
{
    big number = {0};
    double left = fabsf(coordinate) / BIG_UNIT;
    for (int i = 0; left > 0; i++) {
        const double higher = floor(left * 0x1p-32);
        number.digit[i] = (uint32_t)(left - higher * 0x1p32);
        left = higher;
    }
    return coordinate < 0 ? big_negated(number) : number;
}

big big_sum(big a, big b)
{
    uint64_t carry = 0;
    for (int i = 0; i < DIGITS; i++, carry >>= 32) {
        carry += (uint64_t)a.digit[i] + b.digit[i];
        a.digit[i] = (uint32_t)carry;
    }
    return a;
}

big big_difference(big a, big b)
{
    uint64_t carry = 1;
    for (int i = 0; i < DIGITS; i++, carry >>= 32) {
        carry += (uint64_t)a.digit[i] + (uint32_t)~b.digit[i];
        a.digit[i] = (uint32_t)carry;
    }
    return a;
}

big big_negated(big a)
{
    return big_difference((big){0}, a);
}

big big_product(big a, big b)
{
    if (big_sign(a) < 0) return big_product(big_negated(a), big_negated(b));

    big product = {0};
    for (int i = 0; i < DIGITS; i++) {
        uint64_t carry = 0;
        for (int j = 0; a.digit[i] != 0 && i + j < DIGITS; j++, carry >>= 32) {
            carry += product.digit[i + j] + (uint64_t)a.digit[i] * b.digit[j];
            product.digit[i + j] = (uint32_t)carry;
        }
    }
    return product;
}

int big_sign(big a)
{
    if (a.digit[DIGITS - 1] >> 31) return -1;
    for (int i = 0; i < DIGITS; i++)
        if (a.digit[i] != 0) return 1;
    return 0;
}

double big_to_double(big a)
{
    if (big_sign(a) < 0) return -big_to_double(big_negated(a));
    double value = 0;
    for (int i = DIGITS - 1; i >= 0; i--) value = value * 0x1p32 + a.digit[i];
    return value;
}

big_vector big_between(vf_point from, vf_point to)
{
    return (big_vector){big_difference(big_of(to.x), big_of(from.x)),
                        big_difference(big_of(to.y), big_of(from.y))};
}

big big_dot(big_vector u, big_vector v)
{
    return big_sum(big_product(u.x, v.x), big_product(u.y, v.y));
}

big big_cross(big_vector u, big_vector v)
{
    return big_difference(big_product(u.x, v.y), big_product(u.y, v.x));
}

int big_turn(vf_point a, vf_point b, vf_point c)
{
    return big_sign(big_cross(big_between(a, b), big_between(a, c)));
}

// By the sine of the difference between the angles under which `c` and `d` see the chord.
int big_in_circle(vf_point a, vf_point b, vf_point c, vf_point d)
{
    const big_vector ca = big_between(c, a), cb = big_between(c, b);
    const big_vector da = big_between(d, a), db = big_between(d, b);
    return big_sign(big_difference(big_product(big_cross(da, db), big_dot(ca, cb)),
                                   big_product(big_dot(da, db), big_cross(ca, cb))));
}

big big_power(vf_point point, vf_point site, float radius)
{
    const big_vector gap = big_between(point, site);
    return big_difference(big_dot(gap, gap), big_product(big_of(radius), big_of(radius)));
}

int big_in_power_circle(const vf_point sites[4], const float radii[4])
{
    const big last = big_power(sites[3], sites[3], radii[3]);
    big sum = {0};
    for (size_t i = 0; i < 3; i++) {
        const big lift = big_difference(big_power(sites[3], sites[i], radii[i]), last);
        sum = big_sum(sum, big_product(lift, big_cross(big_between(sites[3], sites[(i + 1) % 3]),
                                                       big_between(sites[3], sites[(i + 2) % 3]))));
    }
    return big_sign(sum);
}

bool big_is_within(vf_point centre, float radius, vf_point point)
{
    const big_vector gap = big_between(centre, point);
    const big reach = big_of(radius);
    return big_sign(big_difference(big_dot(gap, gap), big_product(reach, reach))) <= 0;
}
