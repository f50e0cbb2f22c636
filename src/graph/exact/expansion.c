#include "graph/exact/expansion.h"

static inline void add_double_double_product(vf_expansion *sum, vf_double_double a,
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

vf_expansion vf_exact_cross(vf_offset u, vf_offset v, double *storage)
{
    vf_expansion cross = {.parts = storage};
    add_double_double_product(&cross, u.x, v.y);
    add_double_double_product(&cross, vf_negated(u.y), v.x);
    return cross;
}

vf_expansion vf_exact_square(vf_offset u, double *storage)
{
    return vf_exact_cross(u, (vf_offset){vf_negated(u.y), u.x}, storage);
}

double vf_expansion_value(vf_expansion sum)
{
    double value = 0;
    for (uint32_t i = 0; i < sum.count; i++) value += sum.parts[i];
    return value;
}
