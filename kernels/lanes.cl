// Lanes in OpenCL C. simd/portable.h says what each operation means.
#include "shared/rounding.h"

typedef float8 vf_floats;
typedef uint8 vf_uints;

// Macros, since a pointer may be to any address space.
#define vf_load(from) vload8(0, from)
#define vf_store(to, a) vstore8(a, 0, to)
#define vf_load_uints vf_load
#define vf_store_uints vf_store

// clang-format off
VF_INLINE vf_uints vf_to_ints(vf_floats a) { return as_uint8(convert_int8(a)); }
VF_INLINE vf_floats vf_from_ints(vf_uints a) { return convert_float8(as_int8(a)); }
VF_INLINE vf_uints vf_as_uints(vf_floats a) { return as_uint8(a); }
VF_INLINE vf_floats vf_as_floats(vf_uints a) { return as_float8(a); }

VF_INLINE vf_floats vf_splat(float value) { return value; }
VF_INLINE vf_floats vf_add(vf_floats a, vf_floats b) { return a + b; }
VF_INLINE vf_floats vf_sub(vf_floats a, vf_floats b) { return a - b; }
VF_INLINE vf_floats vf_mul(vf_floats a, vf_floats b) { return a * b; }
VF_INLINE vf_floats vf_min(vf_floats a, vf_floats b) { return a < b ? a : b; }
VF_INLINE vf_floats vf_max(vf_floats a, vf_floats b) { return a > b ? a : b; }
VF_INLINE vf_uints vf_less(vf_floats a, vf_floats b) { return as_uint8(a < b); }
VF_INLINE vf_uints vf_at_most(vf_floats a, vf_floats b) { return as_uint8(a <= b); }
VF_INLINE vf_floats vf_select(vf_uints mask, vf_floats yes, vf_floats no) { return as_int8(mask) < 0 ? yes : no; }
VF_INLINE float vf_first(vf_floats a) { return a.s0; }

VF_INLINE vf_uints vf_splat_uint(uint value) { return value; }
VF_INLINE vf_uints vf_add_uints(vf_uints a, vf_uints b) { return a + b; }
VF_INLINE vf_uints vf_mul_uints(vf_uints a, vf_uints b) { return a * b; }
VF_INLINE vf_uints vf_min_uints(vf_uints a, vf_uints b) { return a < b ? a : b; }
VF_INLINE vf_uints vf_equal_uints(vf_uints a, vf_uints b) { return as_uint8(a == b); }
VF_INLINE vf_uints vf_and(vf_uints a, vf_uints b) { return a & b; }
VF_INLINE vf_uints vf_or(vf_uints a, vf_uints b) { return a | b; }
VF_INLINE vf_uints vf_xor(vf_uints a, vf_uints b) { return a ^ b; }
VF_INLINE vf_uints vf_shift_left(vf_uints a, uint bits) { return a << bits; }
VF_INLINE vf_uints vf_shift_right(vf_uints a, uint bits) { return a >> bits; }
VF_INLINE vf_uints vf_select_uints(vf_uints mask, vf_uints yes, vf_uints no) { return as_int8(mask) < 0 ? yes : no; }
// clang-format on

VF_INLINE void vf_load_pairs(__global const void *const *pairs, vf_floats *firsts,
                             vf_floats *seconds)
{
    __global const float2 *const *at = (__global const float2 *const *)pairs;
    const float16 all = (float16)(*at[0], *at[1], *at[2], *at[3], *at[4], *at[5], *at[6], *at[7]);
    *firsts = all.even;
    *seconds = all.odd;
}

VF_INLINE vf_floats vf_least(vf_floats a)
{
    const float4 four = a.lo < a.hi ? a.lo : a.hi;
    const float2 two = four.lo < four.hi ? four.lo : four.hi;
    return vf_lesser(two.x, two.y);
}

VF_INLINE uint vf_lane_set(vf_uints mask)
{
    const uint8 eight = mask & (uint8)(1, 2, 4, 8, 16, 32, 64, 128);
    const uint4 four = eight.lo | eight.hi;
    const uint2 two = four.lo | four.hi;
    return two.x | two.y;
}

VF_INLINE void vf_store_uint_set(__global uint *to, vf_uints a, uint set)
{
    uint lanes[VF_LANES];
    vf_store(lanes, a);
    for (; set; set &= set - 1) *to++ = lanes[vf_first_member(set)];
}

VF_INLINE void vf_store_set(__global float *to, vf_floats a, uint set)
{
    float lanes[VF_LANES];
    vf_store(lanes, a);
    for (; set; set &= set - 1) *to++ = lanes[vf_first_member(set)];
}

#ifdef VF_ROUNDS_CORRECTLY

VF_INLINE vf_floats vf_sqrt(vf_floats a)
{
    return sqrt(a);
}

VF_INLINE vf_floats vf_div(vf_floats a, vf_floats b)
{
    return a / b;
}

#else

VF_INLINE vf_floats vf_sqrt(vf_floats a)
{
    float lanes[VF_LANES];
    vf_store(lanes, a);
    for (int i = 0; i < VF_LANES; i++) {
        const bool is_tiny = lanes[i] < VF_LEAST_OPERAND;
        const float square = is_tiny ? lanes[i] * 0x1p66f : lanes[i];
        lanes[i] = vf_correct_root(square, sqrt(square)) * (is_tiny ? 0x1p-33f : 1);
    }
    return vf_load(lanes);
}

VF_INLINE vf_floats vf_div(vf_floats a, vf_floats b)
{
    float lanes[VF_LANES], divisors[VF_LANES];
    vf_store(lanes, a);
    vf_store(divisors, b);
    for (int i = 0; i < VF_LANES; i++) {
        const bool is_tiny = lanes[i] < VF_LEAST_OPERAND;
        const float dividend = is_tiny ? lanes[i] * 0x1p66f : lanes[i];
        lanes[i] = vf_correct_quotient(dividend, divisors[i], dividend / divisors[i]) *
                   (is_tiny ? 0x1p-66f : 1);
    }
    return vf_load(lanes);
}

#endif
