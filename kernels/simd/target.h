// The instruction sets that the library has for the compiler's target. The build asks this file
// too, and a universal build for Apple's systems gets another answer for each architecture.
#ifndef VF_SIMD_TARGET_H
#define VF_SIMD_TARGET_H

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define VF_HAS_AVX2
#ifndef __APPLE__ // macOS does not report the registers of AVX-512 until a thread has used them.
#define VF_HAS_AVX512
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
#define VF_HAS_NEON
#endif

#endif
