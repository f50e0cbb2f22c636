// Correctly rounded roots and quotients, for devices whose own may be up to 3 ulp off. OpenCL's fma
// is always exact, so it can tell which of the floats near an estimate is the right one.
#ifndef VF_SHARED_ROUNDING_H
#define VF_SHARED_ROUNDING_H

#include "shared/language.h"

#define VF_ESTIMATE_ULPS 4u

/// A smaller operand must be scaled up first, or the remainders below could be denormals.
#define VF_LEAST_OPERAND 0x1p-60f

/// The root of `square`, which is 0 or at least VF_LEAST_OPERAND.
VF_INLINE float vf_correct_root(float square, float estimate)
{
    if (square == 0) return 0;

    // Tuckerman's test: the root is the first float whose product with the next reaches the square.
    uint32_t root = vf_float_bits(estimate) - VF_ESTIMATE_ULPS;
    for (uint32_t i = 0; i < 2 * VF_ESTIMATE_ULPS; i++)
        root += fmaf(vf_bits_float(root), vf_bits_float(root + 1), -square) < 0;
    return vf_bits_float(root);
}

/// The quotient of `dividend`, which is 0 or at least VF_LEAST_OPERAND, and a positive `divisor`.
VF_INLINE float vf_correct_quotient(float dividend, float divisor, float estimate)
{
    if (dividend == 0) return 0;

    float best = estimate, least_remainder = INFINITY;
    for (uint32_t i = 0; i <= 2 * VF_ESTIMATE_ULPS; i++) {
        const float quotient = vf_bits_float(vf_float_bits(estimate) - VF_ESTIMATE_ULPS + i);
        const float remainder = fabsf(fmaf(quotient, divisor, -dividend));
        if (remainder < least_remainder) {
            best = quotient;
            least_remainder = remainder;
        }
    }
    return best;
}

#endif
