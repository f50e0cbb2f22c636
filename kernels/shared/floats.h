// Every operation on floats must be rounded once, as it is written, or machines would disagree.
// This turns fusing off and refuses the options that a macro reveals, whatever the build system. So
// it must come before any arithmetic. cpu/float_probe.h finds the other options at run time.
#ifndef VF_SHARED_FLOATS_H
#define VF_SHARED_FLOATS_H

#ifdef __OPENCL_VERSION__
#pragma OPENCL FP_CONTRACT OFF
#else

#include <float.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || __FINITE_MATH_ONLY__
#error "voroflood needs exact floats: use -fno-fast-math -ffp-contract=off, or /fp:precise"
#elif FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16 // 16 only concerns half floats.
#error "voroflood needs exact floats, without excess precision: on x86, use -msse2 -mfpmath=sse"
#endif

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__)
// GCC has no such pragma. It fuses by default in its own dialects, and only tells in ISO C.
#if __GCC_IEC_559 == 0 || (defined(__FP_FAST_FMAF) && !defined(__STRICT_ANSI__))
#error "voroflood needs exact floats: use -std=c17 -fno-fast-math -ffp-contract=off"
#endif
#endif

#endif

#endif
