// Symbolic perturbation for sites, radii and pixels that lie on a grid, where exact ties are the
// rule.
//
// There, any two powers differ by a multiple of some step. Adding less than that step to each
// site's, and more to those of higher ids, keeps every order and gives every tie to the lowest id.
#ifndef VF_CPU_SIMD_PERTURBATION_H
#define VF_CPU_SIMD_PERTURBATION_H

#include "cpu/simd/candidates.h"

/// A smaller step than this share of a box's area would be lost in rounding.
#define VF_LEAST_STEP 0x1p-16f

/// The greatest power of two that each coordinate is a multiple of, and a blank for 0.
VF_INLINE vf_floats vf_grid_spacings(vf_floats coordinates)
{
    const vf_floats sizes = vf_select(vf_less(vf_splat(0), vf_abs(coordinates)),
                                      vf_abs(coordinates), vf_splat(VF_BLANK));
    const vf_uints bits = vf_as_uints(sizes);
    const vf_uints is_power = vf_equal_uints(vf_shift_left(bits, 9), vf_splat_uint(0));
    const vf_floats rest = vf_as_floats(vf_and(bits, vf_sub_uints(bits, vf_splat_uint(1))));
    return vf_sub(sizes, vf_keep(vf_not(is_power), rest));
}

/// The same for all of an array, which can be read up to a multiple of eight.
VF_INLINE float vf_grid_spacing(const float *coordinates, uint32_t count)
{
    vf_floats least = vf_splat(VF_BLANK);
    for (uint32_t i = 0; i < count; i += VF_LANES)
        least = vf_min(least, vf_grid_spacings(vf_load(coordinates + i)));
    return vf_least_of(least);
}

/// The step for a list and the points in `box`, whose coordinates are multiples of `point_spacing`.
/// It is 0 if there is none of use.
VF_INLINE float vf_tie_step(const vf_candidates *list, vf_rect box, float point_spacing)
{
    if (point_spacing == 0) return 0;
    const float too_small = VF_LEAST_STEP * (box.max_x - box.min_x) * (box.max_y - box.min_y);
    vf_floats steps = vf_splat(INFINITY);
    for (uint32_t i = 0; i < list->count; i += VF_LANES) {
        const vf_site_lanes sites = vf_candidate_sites(list, i);
        vf_floats spacings =
            vf_min(vf_grid_spacings(sites.points.x), vf_grid_spacings(sites.points.y));
        if (VF_WEIGHTED) spacings = vf_min(spacings, vf_grid_spacings(sites.radii));
        steps = vf_min(steps, vf_mul(spacings, vf_min(spacings, vf_splat(2 * point_spacing))));
        if (vf_lane_set(vf_at_most(steps, vf_splat(too_small)))) return 0;
    }
    return vf_least_of(steps);
}

/// What to add to the powers of the eight candidates from place `first`.
VF_INLINE vf_floats vf_tie_biases(const vf_candidates *list, uint32_t first, float step)
{
    if (step == 0) return vf_splat(0);
    const vf_uints ids = vf_load_uints(list->id + first);
    vf_uints ranks = vf_splat_uint(list->count);
    for (uint32_t i = 0; i < list->count; i++) // A mask is -1.
        ranks =
            vf_add_uints(ranks, vf_equal_uints(ids, vf_min_uints(ids, vf_splat_uint(list->id[i]))));
    return vf_scale(vf_from_ints(ranks), step / (float)list->count);
}

#endif
