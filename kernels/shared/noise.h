// The warp: Perlin's gradient noise with two values at each point, one for each axis.
//
// It is interpolated along x first. What is left depends on y only through a few products, so a
// raster reuses the rest down its columns and still rounds as a lookup does.
#ifndef VF_SHARED_NOISE_H
#define VF_SHARED_NOISE_H

#include "shared/grids.h"
#include "shared/lanes.h"

/// Where coordinates lie between the lattice's lines, along one axis.
typedef struct vf_phase {
    vf_uints line; ///< The one below.
    vf_floats fraction, fade;
} vf_phase;

/// One value of the noise near one row of the lattice, as a line in the distance from that row.
typedef struct vf_ramp {
    vf_floats level, slope;
} vf_ramp;

/// The noise between two rows of the lattice, at fixed x.
typedef struct vf_strip {
    vf_ramp x_below, y_below, x_above, y_above;
} vf_strip;

/// Rounds a number from 0 to 1 to a multiple of 2^-23, so that its products are never denormals.
VF_INLINE vf_floats vf_coarsen(vf_floats a)
{
    return vf_sub(vf_add(a, vf_splat(1)), vf_splat(1));
}

VF_INLINE vf_floats vf_mix(vf_floats from, vf_floats to, vf_floats share)
{
    return vf_add(from, vf_mul(share, vf_sub(to, from)));
}

VF_INLINE vf_phase vf_phase_of(vf_floats coordinates, float frequency, float offset)
{
    const vf_floats place =
        vf_limit(vf_add(vf_scale(coordinates, frequency), vf_splat(offset)), 0x1p30f);
    const vf_uints line = vf_floor_to_ints(place);
    const vf_floats t = vf_coarsen(vf_sub(place, vf_from_ints(line)));

    // Perlin's fade, 6t^5 - 15t^4 + 10t^3.
    const vf_floats rest = vf_add(vf_mul(t, vf_sub(vf_scale(t, 6), vf_splat(15))), vf_splat(10));
    return (vf_phase){line, t, vf_coarsen(vf_mul(vf_mul(vf_mul(t, t), t), rest))};
}

VF_INLINE vf_uints vf_scramble(vf_uints bits)
{
    bits = vf_mul_uints(vf_xor(bits, vf_shift_right(bits, 15)), vf_splat_uint(0x2c1b3c6du));
    bits = vf_mul_uints(vf_xor(bits, vf_shift_right(bits, 13)), vf_splat_uint(0x297a2d39u));
    return vf_xor(bits, vf_shift_right(bits, 16));
}

/// A gradient on the diamond |x| + |y| = 1, from the upper 16 bits of a hash.
VF_INLINE vf_point_lanes vf_gradient(vf_uints hash)
{
    const vf_floats x = vf_scale(vf_from_ints(vf_and(hash, vf_splat_uint(0xfffe0000u))), 0x1p-31f);
    const vf_uints sign = vf_and(vf_shift_left(hash, 15), vf_splat_uint(VF_SIGN_BIT));
    return (vf_point_lanes){x,
                            vf_as_floats(vf_or(vf_as_uints(vf_sub(vf_splat(1), vf_abs(x))), sign))};
}

VF_INLINE vf_ramp vf_ramp_between(vf_uints left_hash, vf_uints right_hash, const vf_phase *x)
{
    const vf_point_lanes left = vf_gradient(left_hash), right = vf_gradient(right_hash);
    const vf_floats from_right = vf_sub(x->fraction, vf_splat(1));
    return (vf_ramp){vf_mix(vf_mul(left.x, x->fraction), vf_mul(right.x, from_right), x->fade),
                     vf_mix(left.y, right.y, x->fade)};
}

VF_INLINE vf_strip vf_strip_at(const vf_phase *x, vf_uints row, uint32_t seed)
{
    const vf_uints column_step = vf_splat_uint(0x9e3779b1u), row_step = vf_splat_uint(0x85ebca77u);
    const vf_uints left = vf_add_uints(vf_mul_uints(x->line, column_step), vf_splat_uint(seed));
    const vf_uints right = vf_add_uints(left, column_step);
    const vf_uints below = vf_mul_uints(row, row_step), above = vf_add_uints(below, row_step);

    // Each half of a corner's hash serves one axis.
    const vf_uints a = vf_scramble(vf_xor(left, below)), b = vf_scramble(vf_xor(right, below));
    const vf_uints c = vf_scramble(vf_xor(left, above)), d = vf_scramble(vf_xor(right, above));
    return (vf_strip){
        vf_ramp_between(a, b, x), vf_ramp_between(vf_shift_left(a, 16), vf_shift_left(b, 16), x),
        vf_ramp_between(c, d, x), vf_ramp_between(vf_shift_left(c, 16), vf_shift_left(d, 16), x)};
}

VF_INLINE vf_floats vf_between_ramps(vf_ramp below, vf_ramp above, vf_floats fraction,
                                     vf_floats fade)
{
    return vf_mix(vf_add(below.level, vf_mul(below.slope, fraction)),
                  vf_add(above.level, vf_mul(above.slope, vf_sub(fraction, vf_splat(1)))), fade);
}

/// Adds an octave to the sum of the finer ones, which count half as much.
VF_INLINE vf_point_lanes vf_add_octave(vf_point_lanes finer, const vf_strip *strip,
                                       vf_floats fraction, vf_floats fade)
{
    const vf_floats x = vf_between_ramps(strip->x_below, strip->x_above, fraction, fade);
    const vf_floats y = vf_between_ramps(strip->y_below, strip->y_above, fraction, fade);
    return (vf_point_lanes){vf_add(x, vf_scale(finer.x, 0.5f)), vf_add(y, vf_scale(finer.y, 0.5f))};
}

VF_INLINE vf_floats vf_move_along_axis(VF_CONSTANT vf_noise *noise, vf_floats from, vf_floats sum)
{
    // Where floats are sparse, rounding could carry a point past the amplitude. It stays put there.
    const vf_floats to = vf_canonicals(vf_add(from, vf_scale(sum, noise->gain)));
    return vf_select(vf_at_most(vf_abs(vf_sub(to, from)), vf_splat(noise->amplitude)), to, from);
}

VF_INLINE vf_point_lanes vf_move(VF_CONSTANT vf_noise *noise, vf_point_lanes points,
                                 vf_point_lanes sum)
{
    return (vf_point_lanes){vf_move_along_axis(noise, points.x, sum.x),
                            vf_move_along_axis(noise, points.y, sum.y)};
}

VF_INLINE vf_point_lanes vf_warped(VF_CONSTANT vf_noise *noise, vf_point_lanes points)
{
    if (noise->octave_count == 0) return points;

    vf_point_lanes sum = {vf_splat(0), vf_splat(0)};
    for (uint32_t i = noise->octave_count; i-- > 0;) {
        const vf_octave octave = noise->octaves[i];
        const vf_phase x = vf_phase_of(points.x, octave.frequency, octave.offset.x);
        const vf_phase y = vf_phase_of(points.y, octave.frequency, octave.offset.y);
        const vf_strip strip = vf_strip_at(&x, y.line, octave.seed);
        sum = vf_add_octave(sum, &strip, y.fraction, y.fade);
    }
    return vf_move(noise, points, sum);
}

#endif
