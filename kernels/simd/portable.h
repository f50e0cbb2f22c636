// Lanes in plain C, which compilers turn into whatever vectors the target has.
#ifndef VF_SIMD_PORTABLE_H
#define VF_SIMD_PORTABLE_H

#include "shared/language.h"

#include <string.h>

typedef struct vf_floats {
    float lane[VF_LANES];
} vf_floats;

/// A comparison gives one of these as a mask: all ones where it holds, and 0 elsewhere.
typedef struct vf_uints {
    uint32_t lane[VF_LANES];
} vf_uints;

// The body of a function whose result has `expression` in each lane `i`.
#define VF_EACH_LANE(type, expression)                                                             \
    type result;                                                                                   \
    for (int i = 0; i < VF_LANES; i++) result.lane[i] = (expression);                              \
    return result

#define VF_MASK(holds) ((holds) ? UINT32_MAX : 0)

// clang-format off
VF_INLINE vf_floats vf_splat(float value) { VF_EACH_LANE(vf_floats, value); }
VF_INLINE vf_floats vf_load(const float *from) { VF_EACH_LANE(vf_floats, from[i]); }
VF_INLINE void vf_store(float *to, vf_floats a) { memcpy(to, &a, sizeof a); }
VF_INLINE vf_floats vf_add(vf_floats a, vf_floats b) { VF_EACH_LANE(vf_floats, a.lane[i] + b.lane[i]); }
VF_INLINE vf_floats vf_sub(vf_floats a, vf_floats b) { VF_EACH_LANE(vf_floats, a.lane[i] - b.lane[i]); }
VF_INLINE vf_floats vf_mul(vf_floats a, vf_floats b) { VF_EACH_LANE(vf_floats, a.lane[i] * b.lane[i]); }
VF_INLINE vf_floats vf_div(vf_floats a, vf_floats b) { VF_EACH_LANE(vf_floats, a.lane[i] / b.lane[i]); }
VF_INLINE vf_floats vf_sqrt(vf_floats a) { VF_EACH_LANE(vf_floats, sqrtf(a.lane[i])); }
VF_INLINE vf_floats vf_min(vf_floats a, vf_floats b) { VF_EACH_LANE(vf_floats, vf_lesser(a.lane[i], b.lane[i])); }
VF_INLINE vf_floats vf_max(vf_floats a, vf_floats b) { VF_EACH_LANE(vf_floats, vf_greater(a.lane[i], b.lane[i])); }
VF_INLINE vf_uints vf_less(vf_floats a, vf_floats b) { VF_EACH_LANE(vf_uints, VF_MASK(a.lane[i] < b.lane[i])); }
VF_INLINE vf_uints vf_at_most(vf_floats a, vf_floats b) { VF_EACH_LANE(vf_uints, VF_MASK(a.lane[i] <= b.lane[i])); }

VF_INLINE vf_uints vf_splat_uint(uint32_t value) { VF_EACH_LANE(vf_uints, value); }
VF_INLINE vf_uints vf_load_uints(const uint32_t *from) { VF_EACH_LANE(vf_uints, from[i]); }
VF_INLINE void vf_store_uints(uint32_t *to, vf_uints a) { memcpy(to, &a, sizeof a); }
VF_INLINE vf_uints vf_add_uints(vf_uints a, vf_uints b) { VF_EACH_LANE(vf_uints, a.lane[i] + b.lane[i]); }
VF_INLINE vf_uints vf_sub_uints(vf_uints a, vf_uints b) { VF_EACH_LANE(vf_uints, a.lane[i] - b.lane[i]); }
VF_INLINE vf_uints vf_mul_uints(vf_uints a, vf_uints b) { VF_EACH_LANE(vf_uints, a.lane[i] * b.lane[i]); }
VF_INLINE vf_uints vf_min_uints(vf_uints a, vf_uints b) { VF_EACH_LANE(vf_uints, a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]); }
VF_INLINE vf_uints vf_equal_uints(vf_uints a, vf_uints b) { VF_EACH_LANE(vf_uints, VF_MASK(a.lane[i] == b.lane[i])); }
VF_INLINE vf_uints vf_and(vf_uints a, vf_uints b) { VF_EACH_LANE(vf_uints, a.lane[i] & b.lane[i]); }
VF_INLINE vf_uints vf_or(vf_uints a, vf_uints b) { VF_EACH_LANE(vf_uints, a.lane[i] | b.lane[i]); }
VF_INLINE vf_uints vf_xor(vf_uints a, vf_uints b) { VF_EACH_LANE(vf_uints, a.lane[i] ^ b.lane[i]); }
VF_INLINE vf_uints vf_shift_left(vf_uints a, uint32_t bits) { VF_EACH_LANE(vf_uints, a.lane[i] << bits); }
VF_INLINE vf_uints vf_shift_right(vf_uints a, uint32_t bits) { VF_EACH_LANE(vf_uints, a.lane[i] >> bits); }

/// The lane of `table` that the lowest three bits of each of `lanes` name.
VF_INLINE vf_uints vf_pick(vf_uints table, vf_uints lanes) { VF_EACH_LANE(vf_uints, table.lane[lanes.lane[i] % VF_LANES]); }

/// To and from signed integers, which travel as vf_uints. Fractions are cut off.
VF_INLINE vf_uints vf_to_ints(vf_floats a) { VF_EACH_LANE(vf_uints, (uint32_t)(int32_t)a.lane[i]); }
VF_INLINE vf_floats vf_from_ints(vf_uints a) { VF_EACH_LANE(vf_floats, (float)(int32_t)a.lane[i]); }

/// The same bits as the other type.
VF_INLINE vf_uints vf_as_uints(vf_floats a) { VF_EACH_LANE(vf_uints, vf_float_bits(a.lane[i])); }
VF_INLINE vf_floats vf_as_floats(vf_uints a) { VF_EACH_LANE(vf_floats, vf_bits_float(a.lane[i])); }
// clang-format on

VF_INLINE vf_uints vf_select_uints(vf_uints mask, vf_uints yes, vf_uints no)
{
    return vf_xor(no, vf_and(mask, vf_xor(yes, no)));
}

VF_INLINE vf_floats vf_select(vf_uints mask, vf_floats yes, vf_floats no)
{
    return vf_as_floats(vf_select_uints(mask, vf_as_uints(yes), vf_as_uints(no)));
}

/// Loads eight pairs of floats from anywhere, with any alignment.
VF_INLINE void vf_load_pairs(const void *const *pairs, vf_floats *firsts, vf_floats *seconds)
{
    for (int i = 0; i < VF_LANES; i++) {
        memcpy(&firsts->lane[i], pairs[i], sizeof(float));
        memcpy(&seconds->lane[i], (const char *)pairs[i] + sizeof(float), sizeof(float));
    }
}

/// The least of the lanes, in every lane.
VF_INLINE vf_floats vf_least(vf_floats a)
{
    for (int half = VF_LANES / 2; half > 0; half /= 2)
        for (int i = 0; i < half; i++) a.lane[i] = vf_lesser(a.lane[i], a.lane[i + half]);
    return vf_splat(a.lane[0]);
}

VF_INLINE float vf_first(vf_floats a)
{
    return a.lane[0];
}

/// The set of a mask's lanes: bit `i` stands for lane `i`.
VF_INLINE uint32_t vf_lane_set(vf_uints mask)
{
    uint32_t set = 0;
    for (int i = 0; i < VF_LANES; i++) set |= mask.lane[i] & (1u << i);
    return set;
}

/// Stores the lanes in `set` side by side. It may write anything to the rest of eight elements.
VF_INLINE void vf_store_set(float *to, vf_floats a, uint32_t set)
{
    for (int i = 0; i < VF_LANES; i++) {
        *to = a.lane[i];
        to += set >> i & 1;
    }
}

VF_INLINE void vf_store_uint_set(uint32_t *to, vf_uints a, uint32_t set)
{
    for (int i = 0; i < VF_LANES; i++) {
        *to = a.lane[i];
        to += set >> i & 1;
    }
}

/// Stores to an address that 32 divides, past the caches if the processor can. Other threads see
/// such stores after `vf_finish_streams`.
VF_INLINE void vf_stream(void *to, vf_uints a)
{
    memcpy(to, &a, sizeof a);
}

VF_INLINE void vf_finish_streams(void)
{
}

#endif
