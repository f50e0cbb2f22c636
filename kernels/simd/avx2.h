// Lanes in AVX2, or in the 256-bit forms of AVX-512, which has twice the registers and more to do
// with them. simd/portable.h says what each operation means.
#ifndef VF_SIMD_AVX2_H
#define VF_SIMD_AVX2_H

#include "shared/language.h"

#include <immintrin.h>

typedef __m256 vf_floats;
typedef __m256i vf_uints;

// clang-format off
VF_INLINE vf_uints vf_to_ints(vf_floats a) { return _mm256_cvttps_epi32(a); }
VF_INLINE vf_floats vf_from_ints(vf_uints a) { return _mm256_cvtepi32_ps(a); }
VF_INLINE vf_uints vf_as_uints(vf_floats a) { return _mm256_castps_si256(a); }
VF_INLINE vf_floats vf_as_floats(vf_uints a) { return _mm256_castsi256_ps(a); }

VF_INLINE vf_floats vf_splat(float value) { return _mm256_set1_ps(value); }
VF_INLINE vf_floats vf_load(const float *from) { return _mm256_loadu_ps(from); }
VF_INLINE void vf_store(float *to, vf_floats a) { _mm256_storeu_ps(to, a); }
VF_INLINE vf_floats vf_add(vf_floats a, vf_floats b) { return _mm256_add_ps(a, b); }
VF_INLINE vf_floats vf_sub(vf_floats a, vf_floats b) { return _mm256_sub_ps(a, b); }
VF_INLINE vf_floats vf_mul(vf_floats a, vf_floats b) { return _mm256_mul_ps(a, b); }
VF_INLINE vf_floats vf_div(vf_floats a, vf_floats b) { return _mm256_div_ps(a, b); }
VF_INLINE vf_floats vf_sqrt(vf_floats a) { return _mm256_sqrt_ps(a); }
VF_INLINE vf_floats vf_min(vf_floats a, vf_floats b) { return _mm256_min_ps(a, b); }
VF_INLINE vf_floats vf_max(vf_floats a, vf_floats b) { return _mm256_max_ps(a, b); }
VF_INLINE vf_uints vf_less(vf_floats a, vf_floats b) { return vf_as_uints(_mm256_cmp_ps(a, b, _CMP_LT_OQ)); }
VF_INLINE vf_uints vf_at_most(vf_floats a, vf_floats b) { return vf_as_uints(_mm256_cmp_ps(a, b, _CMP_LE_OQ)); }
VF_INLINE vf_floats vf_select(vf_uints mask, vf_floats yes, vf_floats no) { return _mm256_blendv_ps(no, yes, vf_as_floats(mask)); }
VF_INLINE float vf_first(vf_floats a) { return _mm256_cvtss_f32(a); }

VF_INLINE vf_uints vf_splat_uint(uint32_t value) { return _mm256_set1_epi32((int)value); }
VF_INLINE vf_uints vf_load_uints(const uint32_t *from) { return _mm256_loadu_si256((const void *)from); }
VF_INLINE void vf_store_uints(uint32_t *to, vf_uints a) { _mm256_storeu_si256((void *)to, a); }
VF_INLINE vf_uints vf_add_uints(vf_uints a, vf_uints b) { return _mm256_add_epi32(a, b); }
VF_INLINE vf_uints vf_sub_uints(vf_uints a, vf_uints b) { return _mm256_sub_epi32(a, b); }
VF_INLINE vf_uints vf_mul_uints(vf_uints a, vf_uints b) { return _mm256_mullo_epi32(a, b); }
VF_INLINE vf_uints vf_min_uints(vf_uints a, vf_uints b) { return _mm256_min_epu32(a, b); }
VF_INLINE vf_uints vf_equal_uints(vf_uints a, vf_uints b) { return _mm256_cmpeq_epi32(a, b); }
VF_INLINE vf_uints vf_and(vf_uints a, vf_uints b) { return _mm256_and_si256(a, b); }
VF_INLINE vf_uints vf_or(vf_uints a, vf_uints b) { return _mm256_or_si256(a, b); }
VF_INLINE vf_uints vf_xor(vf_uints a, vf_uints b) { return _mm256_xor_si256(a, b); }
VF_INLINE vf_uints vf_shift_left(vf_uints a, uint32_t bits) { return _mm256_slli_epi32(a, (int)bits); }
VF_INLINE vf_uints vf_shift_right(vf_uints a, uint32_t bits) { return _mm256_srli_epi32(a, (int)bits); }
VF_INLINE vf_uints vf_pick(vf_uints table, vf_uints lanes) { return _mm256_permutevar8x32_epi32(table, lanes); }
VF_INLINE uint32_t vf_lane_set(vf_uints mask) { return (uint32_t)_mm256_movemask_ps(vf_as_floats(mask)); }

VF_INLINE void vf_stream(void *to, vf_uints a) { _mm256_stream_si256(to, a); }
VF_INLINE void vf_finish_streams(void) { _mm_sfence(); }
// clang-format on

VF_INLINE vf_uints vf_select_uints(vf_uints mask, vf_uints yes, vf_uints no)
{
    return vf_as_uints(vf_select(mask, vf_as_floats(yes), vf_as_floats(no)));
}

VF_INLINE __m128 vf_two_pairs(const void *const *pairs)
{
    return _mm_castsi128_ps(_mm_unpacklo_epi64(_mm_loadu_si64(pairs[0]), _mm_loadu_si64(pairs[1])));
}

VF_INLINE void vf_load_pairs(const void *const *pairs, vf_floats *firsts, vf_floats *seconds)
{
    const vf_floats a = _mm256_setr_m128(vf_two_pairs(pairs), vf_two_pairs(pairs + 4));
    const vf_floats b = _mm256_setr_m128(vf_two_pairs(pairs + 2), vf_two_pairs(pairs + 6));
    *firsts = _mm256_shuffle_ps(a, b, _MM_SHUFFLE(2, 0, 2, 0));
    *seconds = _mm256_shuffle_ps(a, b, _MM_SHUFFLE(3, 1, 3, 1));
}

VF_INLINE vf_floats vf_least(vf_floats a)
{
    a = vf_min(a, _mm256_permute2f128_ps(a, a, 1));
    a = vf_min(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return vf_min(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
}

#ifdef VF_LANES_AVX512
VF_INLINE vf_uints vf_compress(vf_uints a, uint32_t set)
{
    return _mm256_mask_compress_epi32(a, (__mmask8)set, a);
}
#else
// The numbers of the lanes in `set`, lowest first.
VF_INLINE vf_uints vf_members(uint32_t set)
{
    // The members of each set of four lanes, one to a hex digit.
    static const uint16_t quartets[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                          0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    const uint32_t low = set & 15, high = set >> 4;
    const uint32_t digits = quartets[low] | (quartets[high] + 0x4444u) << 4 * vf_set_size(low);
    return _mm256_srlv_epi32(vf_splat_uint(digits), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
}

VF_INLINE vf_uints vf_compress(vf_uints a, uint32_t set)
{
    return vf_pick(a, vf_members(set));
}
#endif

VF_INLINE void vf_store_set(float *to, vf_floats a, uint32_t set)
{
    vf_store(to, vf_as_floats(vf_compress(vf_as_uints(a), set)));
}

VF_INLINE void vf_store_uint_set(uint32_t *to, vf_uints a, uint32_t set)
{
    vf_store_uints(to, vf_compress(a, set));
}

#endif
