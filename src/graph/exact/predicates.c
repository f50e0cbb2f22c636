#include "graph/exact/predicates.h"

#include "graph/exact/expansion.h"
#include "shared/exact.h"

int vf_exact_orient(vf_point a, vf_point b, vf_point c)
{
    const vf_offset u = vf_offset_between(a, b), v = vf_offset_between(a, c);
    if (u.x.error == 0 && u.y.error == 0 && v.x.error == 0 && v.y.error == 0)
        return vf_compare_products(u.x.value, v.y.value, u.y.value, v.x.value);
    double storage[VF_SHORT_EXPANSION];
    return vf_expansion_sign(vf_exact_cross(u, v, storage));
}

// Adds the lift of `b` times the cross product of the ways to `c` and `d`, all as seen from `a`.
static void add_circle_term(vf_expansion *sum, vf_weighted_site a, vf_weighted_site b, vf_point c,
                            vf_point d)
{
    double lift_storage[VF_SHORT_EXPANSION], cross_storage[VF_SHORT_EXPANSION];
    const vf_expansion lift = vf_exact_lift(a, b, lift_storage);
    const vf_expansion cross =
        vf_exact_cross(vf_offset_between(a.point, c), vf_offset_between(a.point, d), cross_storage);
    for (uint32_t i = 0; i < cross.count; i++) vf_expansion_add_multiple(sum, lift, cross.parts[i]);
}

static int exact_circle_side(vf_weighted_site a, vf_weighted_site b, vf_weighted_site c,
                             vf_weighted_site d)
{
    double storage[VF_LONG_EXPANSION];
    vf_expansion sum = {.parts = storage};
    add_circle_term(&sum, a, b, d.point, c.point);
    add_circle_term(&sum, a, c, b.point, d.point);
    add_circle_term(&sum, a, d, c.point, b.point);
    return vf_expansion_sign(sum);
}

int vf_circle_side(vf_weighted_site a, vf_weighted_site b, vf_weighted_site c, vf_weighted_site d)
{
    const vf_vec2 tail = vf_to_vec2(a.point), head = vf_to_vec2(b.point);
    const bool is_plain = a.radius == b.radius && a.radius == c.radius && a.radius == d.radius;
    vf_angle at_c, at_d;
    if (is_plain) {
        at_c = vf_angle_at(vf_to_vec2(c.point), tail, head);
        at_d = vf_angle_at(vf_to_vec2(d.point), tail, head);
    } else {
        const vf_ramp ramp = vf_ramp_between(a, b);
        at_c = vf_weighted_angle_at(c, tail, head, ramp);
        at_d = vf_weighted_angle_at(d, tail, head, ramp);
    }
    const vf_estimate side = vf_compare_angles(at_c, at_d);
    if (fabs(side.value) > side.error) return side.value > 0 ? 1 : -1;
    if (is_plain && vf_share_a_grid(a.point, b.point, c.point, d.point))
        return vf_compare_products(at_d.sine, at_c.cosine, at_d.cosine, at_c.sine);
    return exact_circle_side(a, b, c, d);
}

bool vf_in_circle(vf_weighted_site a, vf_weighted_site b, vf_weighted_site c, vf_weighted_site d)
{
    int side = vf_circle_side(a, b, c, d);
    if (side != 0) return side > 0;

    // Simulation of simplicity: the sign is that of the lowest id's cofactor that is not 0.
    static const uint8_t others[4][3] = {{1, 3, 2}, {0, 2, 3}, {0, 3, 1}, {0, 1, 2}};
    const vf_point points[] = {a.point, b.point, c.point, d.point};
    uint32_t ids[] = {a.id, b.id, c.id, d.id};
    for (size_t tried = 0; side == 0 && tried < VF_COUNT_OF(ids); tried++) {
        size_t lowest = 0;
        for (size_t i = 1; i < VF_COUNT_OF(ids); i++) lowest = ids[i] < ids[lowest] ? i : lowest;
        const uint8_t *three = others[lowest];
        side = vf_orient(points[three[0]], points[three[1]], points[three[2]]);
        ids[lowest] = UINT32_MAX;
    }
    return side > 0;
}

// Every circle through the two ends gives the same answer, so any third site off their line will
// do.
bool vf_is_hidden_between(vf_weighted_site middle, vf_weighted_site a, vf_weighted_site b)
{
    if (!vf_is_between(middle.point, a.point, b.point) ||
        vf_orient(a.point, b.point, middle.point) != 0)
        return false;
    vf_weighted_site aside = {a.point, VF_NO_REGION, a.radius};
    float *across = a.point.y == b.point.y ? &aside.point.y : &aside.point.x;
    *across = *across == 0 ? 1 : 0;
    const bool turns_left = vf_orient(a.point, b.point, aside.point) > 0;
    return !vf_in_circle(turns_left ? a : b, turns_left ? b : a, aside, middle);
}

int vf_compare_powers(vf_point point, vf_weighted_site a, vf_weighted_site b)
{
    if (a.radius == b.radius) {
        const float order = vf_compare_distances(point, a.point, b.point);
        return (order > 0) - (order < 0);
    }
    const vf_weighted_site from = {.point = point};
    double storage[2 * VF_SHORT_EXPANSION], other_storage[VF_SHORT_EXPANSION];
    vf_expansion gap = vf_exact_lift(from, a, storage);
    const vf_expansion other = vf_exact_lift(from, b, other_storage);
    for (uint32_t i = 0; i < other.count; i++) vf_expansion_add(&gap, -other.parts[i]);
    return vf_expansion_sign(gap);
}
