// 512-bit integers, for checking the graph in exact arithmetic. This shares no code and no method
// with the library.
#ifndef TESTS_GRAPH_BIG_H
#define TESTS_GRAPH_BIG_H

#include <voroflood/types.h>

/// In two's complement. It holds anything of degree four in coordinates.
typedef struct big {
    uint32_t digit[16];
} big;

/// A coordinate is a whole number of these.
#define BIG_UNIT 0x1p-63

big big_of(float coordinate);
big big_sum(big a, big b);
big big_difference(big a, big b);
big big_negated(big a);
big big_product(big a, big b);
int big_sign(big a);
double big_to_double(big a);

typedef struct big_vector {
    big x, y;
} big_vector;

big_vector big_between(vf_point from, vf_point to);
big big_dot(big_vector u, big_vector v);
big big_cross(big_vector u, big_vector v);

/// Positive for a left turn.
int big_turn(vf_point a, vf_point b, vf_point c);

/// Positive if `d` is inside the circle of three counter-clockwise points, and 0 if it is on it.
int big_in_circle(vf_point a, vf_point b, vf_point c, vf_point d);

/// A site's squared distance from a point, less its squared radius.
big big_power(vf_point point, vf_point site, float radius);

/// As big_in_circle, for sites with radii: positive if the last has the least power where the
/// others' powers are equal.
int big_in_power_circle(const vf_point sites[4], const float radii[4]);

bool big_is_within(vf_point centre, float radius, vf_point point);

#endif
