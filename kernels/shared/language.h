// The files in this folder are compiled both as C and as OpenCL C, so that the CPU and a device
// round alike. This one covers the differences between the two languages.
#ifndef VF_SHARED_LANGUAGE_H
#define VF_SHARED_LANGUAGE_H

#include "shared/floats.h"

#ifdef __OPENCL_VERSION__

#define VF_LANES 1
#define VF_GLOBAL __global
#define VF_CONSTANT __constant
#define VF_ALIGNED_16 __attribute__((aligned(16)))
// Oclgrind runs unoptimized kernels, and cannot run what inlining leaves in them.
#ifdef __OPTIMIZE__
#define VF_INLINE static inline __attribute__((always_inline))
#else
#define VF_INLINE static inline
#endif
// A call takes a stack on a GPU, so there only the exact arithmetic is kept out of line.
#define VF_OUT_OF_LINE static
#define VF_RARELY_CALLED static __attribute__((noinline))

// What the public headers give to C.
typedef int int32_t;
typedef uchar uint8_t;
typedef uint uint32_t;
typedef ulong uint64_t;
typedef struct vf_point {
    float x, y;
} vf_point;
typedef struct vf_rect {
    float min_x, min_y, max_x, max_y;
} vf_rect;
#define VF_NO_REGION 0xffffffffu
#define VF_MAX_COORDINATE 0x1p50f
#define VF_MIN_COORDINATE 0x1p-40f
#define VF_MAX_OCTAVES 12u
#define VF_MAX_TEAMS 32u
#define VF_NO_TEAM 0xffu
#define VF_MIN_CROWD_SCALE 0x1p-20f
#define VF_MAX_CROWD_SCALE 0x1p20f
#define VF_MAX_CROWD_STRIDE 64.0f

#define fabsf fabs
#define fmaf fma
#define vf_set_size(set) popcount(set)
#define vf_first_member(set) (31 - clz((set) & -(set)))

#else

#include <voroflood/crowd.h>
#include <voroflood/diagram.h>

#include <limits.h>
#include <math.h>

#define VF_LANES 8
#define VF_GLOBAL
#define VF_CONSTANT const
#define VF_ALIGNED_16 // The host only needs the size.
#define VF_RARELY_CALLED VF_OUT_OF_LINE

// A set of lanes has a bit for each.
#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define VF_INLINE static __forceinline
#define VF_OUT_OF_LINE static __declspec(noinline)
#if defined(_M_ARM64) || defined(_M_ARM64EC)
#define vf_prefetch(address) __prefetch(address)
#else
#define vf_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#endif

VF_INLINE uint32_t vf_set_size(uint32_t set)
{
#ifdef __AVX2__
    return __popcnt(set);
#else // MSVC would use that instruction even where the processor may lack it.
    uint32_t size = 0;
    for (; set; set &= set - 1) size++;
    return size;
#endif
}

VF_INLINE uint32_t vf_first_member(uint32_t set)
{
    unsigned long first;
    _BitScanForward(&first, set);
    return first;
}
#else
#ifdef VF_LANES_PORTABLE // Forcing these inline gains nothing, and takes a sanitizer build minutes.
#define VF_INLINE static inline
#else
#define VF_INLINE static inline __attribute__((always_inline))
#endif
#define VF_OUT_OF_LINE static __attribute__((noinline, unused))
#define vf_set_size(set) ((uint32_t)__builtin_popcount(set))
#define vf_first_member(set) ((uint32_t)__builtin_ctz(set))
#define vf_prefetch(address) __builtin_prefetch(address)
#endif

#endif

// The code for territory is compiled twice, and this is 1 the second time, for sites with radii.
#ifndef VF_WEIGHTED
#define VF_WEIGHTED 0
#endif

typedef union vf_word {
    float number;
    uint32_t bits;
} vf_word;

VF_INLINE uint32_t vf_float_bits(float number)
{
    const vf_word word = {.number = number};
    return word.bits;
}

VF_INLINE float vf_bits_float(uint32_t bits)
{
    const vf_word word = {.bits = bits};
    return word.number;
}

VF_INLINE float vf_lesser(float a, float b)
{
    return a < b ? a : b;
}

VF_INLINE float vf_greater(float a, float b)
{
    return a > b ? a : b;
}

#endif
