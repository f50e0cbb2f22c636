#include "graph/exact/predicates.h"

#include "graph/exact/expansion.h"

int vf_exact_orient(vf_point a, vf_point b, vf_point c)
{
    const vf_offset u = vf_offset_between(a, b), v = vf_offset_between(a, c);
    if (u.x.error == 0 && u.y.error == 0 && v.x.error == 0 && v.y.error == 0)
        return vf_compare_products(u.x.value, v.y.value, u.y.value, v.x.value);
    double storage[VF_SHORT_EXPANSION];
    return vf_expansion_sign(vf_exact_cross(u, v, storage));
}

// Adds the square of `u` times the cross product of `v` and `w`.
static void add_circle_term(vf_expansion *sum, vf_offset u, vf_offset v, vf_offset w)
{
    double square_storage[VF_SHORT_EXPANSION], cross_storage[VF_SHORT_EXPANSION];
    const vf_expansion square = vf_exact_square(u, square_storage);
    const vf_expansion cross = vf_exact_cross(v, w, cross_storage);
    for (uint32_t i = 0; i < cross.count; i++)
        vf_expansion_add_multiple(sum, square, cross.parts[i]);
}

int vf_circle_side(vf_point a, vf_point b, vf_point c, vf_point d)
{
    const vf_angle at_c = vf_angle_at(c, a, b), at_d = vf_angle_at(d, a, b);
    const vf_estimate side = vf_compare_angles(at_c, at_d);
    if (fabs(side.value) > side.error) return side.value > 0 ? 1 : -1;
    if (vf_share_a_grid(a, b, c, d))
        return vf_compare_products(at_d.sine, at_c.cosine, at_d.cosine, at_c.sine);

    const vf_offset u = vf_offset_between(a, b);
    const vf_offset v = vf_offset_between(a, c);
    const vf_offset w = vf_offset_between(a, d);
    double storage[VF_LONG_EXPANSION];
    vf_expansion sum = {.parts = storage};
    add_circle_term(&sum, u, w, v);
    add_circle_term(&sum, v, u, w);
    add_circle_term(&sum, w, v, u);
    return vf_expansion_sign(sum);
}

bool vf_in_circle(const vf_site *a, const vf_site *b, const vf_site *c, const vf_site *d)
{
    const int side = vf_circle_side(a->point, b->point, c->point, d->point);
    if (side != 0) return side > 0;

    // Simulation of simplicity: the sign is that of the lowest id's cofactor.
    if (a->id < b->id && a->id < c->id && a->id < d->id)
        return vf_orient(b->point, d->point, c->point) > 0;
    if (b->id < c->id && b->id < d->id) return vf_orient(a->point, c->point, d->point) > 0;
    if (c->id < d->id) return vf_orient(a->point, d->point, b->point) > 0;
    return vf_orient(a->point, b->point, c->point) > 0;
}
