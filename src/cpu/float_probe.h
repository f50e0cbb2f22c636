// Arithmetic that comes out wrong if the compiler takes liberties with floats. It speaks for the
// files that have the same options as the one that includes it.
#ifndef VF_CPU_FLOAT_PROBE_H
#define VF_CPU_FLOAT_PROBE_H

#include "shared/language.h"

// Hides a number from the optimizer, which would otherwise work the probes out exactly.
static inline float vf_opaque(float number)
{
    const volatile float hidden = number;
    return hidden;
}

/// What the compiler does to floats, or NULL if it leaves them as they are written.
static inline const char *vf_probe_floats(void)
{
#if defined(__clang__) && defined(__aarch64__) && !defined(__OPTIMIZE__)
    // Clang then fuses only in functions that GlobalISel cannot compile, as for an asm goto.
    __asm__ goto("" : : : : start);
start:;
#endif
    const float factor = vf_opaque(1 + 0x1p-12f), large = vf_opaque(0x1p24f);
    // Unoptimized, Clang fuses only in some blocks, such as those that end in a switch.
    switch ((int)((factor * factor - vf_opaque(1)) * 0x1p24f)) {
    case 0x2000: break;
    default: return "fuses multiplies with adds";
    }
    if (large + vf_opaque(1) - large != 0) return "reorders sums";
    if (vf_opaque(vf_opaque(5) / 3) != 0x1.aaaaaap0f) return "divides by reciprocals";
    if (vf_float_bits(vf_opaque(vf_opaque(-0.0f) + 0.0f)) != 0) return "ignores the sign of zero";
    if (!isnan(vf_opaque(vf_bits_float(0x7fc00000)))) return "assumes that there is no NaN";
    if (!isinf(vf_opaque(vf_bits_float(0x7f800000)))) return "assumes that there is no infinity";
    return NULL;
}

#endif
