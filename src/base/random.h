// Seeded random numbers that are the same on every platform: SplitMix64 (Steele, Lea and Flood).
#ifndef VF_BASE_RANDOM_H
#define VF_BASE_RANDOM_H

#include "shared/floats.h"

#include <stdint.h>

/// Any value is a good seed. C leaves the order of operands open, so draw once in an expression.
typedef struct vf_random {
    uint64_t state;
} vf_random;

static inline uint32_t vf_random_bits(vf_random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

/// From 0 up to, but not including, 1.
static inline float vf_random_fraction(vf_random *random)
{
    return (float)(vf_random_bits(random) >> 8) * 0x1p-24f;
}

#endif
