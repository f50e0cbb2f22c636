// Lanes in OpenCL C. A GPU spreads work items over its own lanes, so here there is only one.
// simd/portable.h says what each operation means.
#include "shared/rounding.h"

typedef float vf_floats;
typedef uint vf_uints;

// Macros, since a pointer may be to any address space.
#define vf_load(from) (*(from))
#define vf_store(to, a) (*(to) = (a))
#define vf_load_uints vf_load
#define vf_store_uints vf_store

// clang-format off
VF_INLINE vf_uints vf_to_ints(vf_floats a) { return (int)a; }
VF_INLINE vf_floats vf_from_ints(vf_uints a) { return (int)a; }
VF_INLINE vf_uints vf_as_uints(vf_floats a) { return as_uint(a); }
VF_INLINE vf_floats vf_as_floats(vf_uints a) { return as_float(a); }

VF_INLINE vf_floats vf_splat(float value) { return value; }
VF_INLINE vf_floats vf_add(vf_floats a, vf_floats b) { return a + b; }
VF_INLINE vf_floats vf_sub(vf_floats a, vf_floats b) { return a - b; }
VF_INLINE vf_floats vf_mul(vf_floats a, vf_floats b) { return a * b; }
VF_INLINE vf_floats vf_min(vf_floats a, vf_floats b) { return vf_lesser(a, b); }
VF_INLINE vf_floats vf_max(vf_floats a, vf_floats b) { return vf_greater(a, b); }
VF_INLINE vf_uints vf_less(vf_floats a, vf_floats b) { return -(a < b); }
VF_INLINE vf_uints vf_at_most(vf_floats a, vf_floats b) { return -(a <= b); }
VF_INLINE vf_floats vf_select(vf_uints mask, vf_floats yes, vf_floats no) { return mask ? yes : no; }
VF_INLINE vf_floats vf_least(vf_floats a) { return a; }
VF_INLINE float vf_first(vf_floats a) { return a; }

VF_INLINE vf_uints vf_splat_uint(uint value) { return value; }
VF_INLINE vf_uints vf_add_uints(vf_uints a, vf_uints b) { return a + b; }
VF_INLINE vf_uints vf_mul_uints(vf_uints a, vf_uints b) { return a * b; }
VF_INLINE vf_uints vf_min_uints(vf_uints a, vf_uints b) { return a < b ? a : b; }
VF_INLINE vf_uints vf_equal_uints(vf_uints a, vf_uints b) { return -(a == b); }
VF_INLINE vf_uints vf_and(vf_uints a, vf_uints b) { return a & b; }
VF_INLINE vf_uints vf_or(vf_uints a, vf_uints b) { return a | b; }
VF_INLINE vf_uints vf_xor(vf_uints a, vf_uints b) { return a ^ b; }
VF_INLINE vf_uints vf_shift_left(vf_uints a, uint bits) { return a << bits; }
VF_INLINE vf_uints vf_shift_right(vf_uints a, uint bits) { return a >> bits; }
VF_INLINE vf_uints vf_select_uints(vf_uints mask, vf_uints yes, vf_uints no) { return mask ? yes : no; }
VF_INLINE uint vf_lane_set(vf_uints mask) { return mask & 1; }
// clang-format on

VF_INLINE void vf_load_pairs(__global const void *const *pairs, vf_floats *first, vf_floats *second)
{
    const float2 pair = *(__global const float2 *)pairs[0];
    *first = pair.x;
    *second = pair.y;
}

VF_INLINE vf_floats vf_sqrt(vf_floats a)
{
#ifdef VF_ROUNDS_CORRECTLY
    return sqrt(a);
#else
    const bool is_tiny = a < VF_LEAST_OPERAND;
    const float square = is_tiny ? a * 0x1p66f : a;
    return vf_correct_root(square, sqrt(square)) * (is_tiny ? 0x1p-33f : 1);
#endif
}

VF_INLINE vf_floats vf_div(vf_floats a, vf_floats b)
{
#ifdef VF_ROUNDS_CORRECTLY
    return a / b;
#else
    const bool is_tiny = a < VF_LEAST_OPERAND;
    const float dividend = is_tiny ? a * 0x1p66f : a;
    return vf_correct_quotient(dividend, b, dividend / b) * (is_tiny ? 0x1p-66f : 1);
#endif
}
