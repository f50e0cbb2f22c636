// Lanes in pairs of 64-bit Arm's NEON registers. simd/portable.h says what each operation means.
#ifndef VF_SIMD_NEON_H
#define VF_SIMD_NEON_H

#include "shared/language.h"

#include <arm_neon.h>
#include <string.h>

typedef struct vf_floats {
    float32x4_t low, high;
} vf_floats;

typedef struct vf_uints {
    uint32x4_t low, high;
} vf_uints;

// clang-format off
VF_INLINE vf_uints vf_as_uints(vf_floats a) { return (vf_uints){vreinterpretq_u32_f32(a.low), vreinterpretq_u32_f32(a.high)}; }
VF_INLINE vf_floats vf_as_floats(vf_uints a) { return (vf_floats){vreinterpretq_f32_u32(a.low), vreinterpretq_f32_u32(a.high)}; }

VF_INLINE vf_floats vf_splat(float value) { return (vf_floats){vdupq_n_f32(value), vdupq_n_f32(value)}; }
VF_INLINE vf_floats vf_load(const float *from) { return (vf_floats){vld1q_f32(from), vld1q_f32(from + 4)}; }
VF_INLINE void vf_store(float *to, vf_floats a) { vst1q_f32(to, a.low); vst1q_f32(to + 4, a.high); }
VF_INLINE vf_floats vf_add(vf_floats a, vf_floats b) { return (vf_floats){vaddq_f32(a.low, b.low), vaddq_f32(a.high, b.high)}; }
VF_INLINE vf_floats vf_sub(vf_floats a, vf_floats b) { return (vf_floats){vsubq_f32(a.low, b.low), vsubq_f32(a.high, b.high)}; }
VF_INLINE vf_floats vf_mul(vf_floats a, vf_floats b) { return (vf_floats){vmulq_f32(a.low, b.low), vmulq_f32(a.high, b.high)}; }
VF_INLINE vf_floats vf_div(vf_floats a, vf_floats b) { return (vf_floats){vdivq_f32(a.low, b.low), vdivq_f32(a.high, b.high)}; }
VF_INLINE vf_floats vf_sqrt(vf_floats a) { return (vf_floats){vsqrtq_f32(a.low), vsqrtq_f32(a.high)}; }
VF_INLINE vf_floats vf_min(vf_floats a, vf_floats b) { return (vf_floats){vminq_f32(a.low, b.low), vminq_f32(a.high, b.high)}; }
VF_INLINE vf_floats vf_max(vf_floats a, vf_floats b) { return (vf_floats){vmaxq_f32(a.low, b.low), vmaxq_f32(a.high, b.high)}; }
VF_INLINE vf_uints vf_less(vf_floats a, vf_floats b) { return (vf_uints){vcltq_f32(a.low, b.low), vcltq_f32(a.high, b.high)}; }
VF_INLINE vf_uints vf_at_most(vf_floats a, vf_floats b) { return (vf_uints){vcleq_f32(a.low, b.low), vcleq_f32(a.high, b.high)}; }
VF_INLINE vf_floats vf_least(vf_floats a) { return vf_splat(vminvq_f32(vminq_f32(a.low, a.high))); }
VF_INLINE float vf_first(vf_floats a) { return vgetq_lane_f32(a.low, 0); }

VF_INLINE vf_uints vf_splat_uint(uint32_t value) { return (vf_uints){vdupq_n_u32(value), vdupq_n_u32(value)}; }
VF_INLINE vf_uints vf_load_uints(const uint32_t *from) { return (vf_uints){vld1q_u32(from), vld1q_u32(from + 4)}; }
VF_INLINE void vf_store_uints(uint32_t *to, vf_uints a) { vst1q_u32(to, a.low); vst1q_u32(to + 4, a.high); }
VF_INLINE vf_uints vf_add_uints(vf_uints a, vf_uints b) { return (vf_uints){vaddq_u32(a.low, b.low), vaddq_u32(a.high, b.high)}; }
VF_INLINE vf_uints vf_sub_uints(vf_uints a, vf_uints b) { return (vf_uints){vsubq_u32(a.low, b.low), vsubq_u32(a.high, b.high)}; }
VF_INLINE vf_uints vf_mul_uints(vf_uints a, vf_uints b) { return (vf_uints){vmulq_u32(a.low, b.low), vmulq_u32(a.high, b.high)}; }
VF_INLINE vf_uints vf_min_uints(vf_uints a, vf_uints b) { return (vf_uints){vminq_u32(a.low, b.low), vminq_u32(a.high, b.high)}; }
VF_INLINE vf_uints vf_equal_uints(vf_uints a, vf_uints b) { return (vf_uints){vceqq_u32(a.low, b.low), vceqq_u32(a.high, b.high)}; }
VF_INLINE vf_uints vf_and(vf_uints a, vf_uints b) { return (vf_uints){vandq_u32(a.low, b.low), vandq_u32(a.high, b.high)}; }
VF_INLINE vf_uints vf_or(vf_uints a, vf_uints b) { return (vf_uints){vorrq_u32(a.low, b.low), vorrq_u32(a.high, b.high)}; }
VF_INLINE vf_uints vf_xor(vf_uints a, vf_uints b) { return (vf_uints){veorq_u32(a.low, b.low), veorq_u32(a.high, b.high)}; }

VF_INLINE void vf_stream(void *to, vf_uints a) { memcpy(to, &a, sizeof a); }
VF_INLINE void vf_finish_streams(void) {}
// clang-format on

VF_INLINE vf_uints vf_shift_left(vf_uints a, uint32_t bits)
{
    const int32x4_t by = vdupq_n_s32((int32_t)bits);
    return (vf_uints){vshlq_u32(a.low, by), vshlq_u32(a.high, by)};
}

VF_INLINE vf_uints vf_shift_right(vf_uints a, uint32_t bits)
{
    const int32x4_t by = vdupq_n_s32(-(int32_t)bits);
    return (vf_uints){vshlq_u32(a.low, by), vshlq_u32(a.high, by)};
}

VF_INLINE vf_uints vf_to_ints(vf_floats a)
{
    return (vf_uints){vreinterpretq_u32_s32(vcvtq_s32_f32(a.low)),
                      vreinterpretq_u32_s32(vcvtq_s32_f32(a.high))};
}

VF_INLINE vf_floats vf_from_ints(vf_uints a)
{
    return (vf_floats){vcvtq_f32_s32(vreinterpretq_s32_u32(a.low)),
                       vcvtq_f32_s32(vreinterpretq_s32_u32(a.high))};
}

VF_INLINE vf_uints vf_select_uints(vf_uints mask, vf_uints yes, vf_uints no)
{
    return (vf_uints){vbslq_u32(mask.low, yes.low, no.low),
                      vbslq_u32(mask.high, yes.high, no.high)};
}

VF_INLINE vf_floats vf_select(vf_uints mask, vf_floats yes, vf_floats no)
{
    return vf_as_floats(vf_select_uints(mask, vf_as_uints(yes), vf_as_uints(no)));
}

VF_INLINE float32x4_t vf_two_pairs(const void *const *pairs)
{
    return vreinterpretq_f32_u8(vcombine_u8(vld1_u8(pairs[0]), vld1_u8(pairs[1])));
}

VF_INLINE void vf_load_pairs(const void *const *pairs, vf_floats *firsts, vf_floats *seconds)
{
    const float32x4x2_t low = vuzpq_f32(vf_two_pairs(pairs), vf_two_pairs(pairs + 2));
    const float32x4x2_t high = vuzpq_f32(vf_two_pairs(pairs + 4), vf_two_pairs(pairs + 6));
    *firsts = (vf_floats){low.val[0], high.val[0]};
    *seconds = (vf_floats){low.val[1], high.val[1]};
}

VF_INLINE uint32_t vf_lane_set(vf_uints mask)
{
    static const uint32_t bits[VF_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    const vf_uints set = vf_and(mask, vf_load_uints(bits));
    return vaddvq_u32(vorrq_u32(set.low, set.high));
}

// The numbers of the bytes in the lanes that these name.
VF_INLINE uint8x16_t vf_bytes_of_lanes(uint32x4_t lanes)
{
    return vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(0x03020100), lanes, 0x04040404));
}

VF_INLINE vf_uints vf_pick(vf_uints table, vf_uints lanes)
{
    const uint8x16x2_t bytes = {
        {vreinterpretq_u8_u32(table.low), vreinterpretq_u8_u32(table.high)}};
    lanes = vf_and(lanes, vf_splat_uint(VF_LANES - 1));
    return (vf_uints){vreinterpretq_u32_u8(vqtbl2q_u8(bytes, vf_bytes_of_lanes(lanes.low))),
                      vreinterpretq_u32_u8(vqtbl2q_u8(bytes, vf_bytes_of_lanes(lanes.high)))};
}

// Moves the members of a set of four lanes to the front.
VF_INLINE uint32x4_t vf_pack_quartet(uint32x4_t a, uint32_t set)
{
    static const uint32_t members[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    const uint8x16_t bytes = vf_bytes_of_lanes(vld1q_u32(members[set]));
    return vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), bytes));
}

VF_INLINE void vf_store_uint_set(uint32_t *to, vf_uints a, uint32_t set)
{
    vst1q_u32(to, vf_pack_quartet(a.low, set & 15));
    vst1q_u32(to + vf_set_size(set & 15), vf_pack_quartet(a.high, set >> 4));
}

VF_INLINE void vf_store_set(float *to, vf_floats a, uint32_t set)
{
    const vf_uints bits = vf_as_uints(a);
    vst1q_f32(to, vreinterpretq_f32_u32(vf_pack_quartet(bits.low, set & 15)));
    vst1q_f32(to + vf_set_size(set & 15),
              vreinterpretq_f32_u32(vf_pack_quartet(bits.high, set >> 4)));
}

#endif
