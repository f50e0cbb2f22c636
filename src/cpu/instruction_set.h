// The choice of instruction set. Code over lanes is compiled once for each that the build has.
#ifndef VF_CPU_INSTRUCTION_SET_H
#define VF_CPU_INSTRUCTION_SET_H

#include "base/host.h"
#include "simd/target.h"

/// The bit `1u << simd` for each instruction set that both this build and this processor have.
uint32_t vf_simd_runnable(void);

/// Resolves VF_SIMD_AUTO, and refuses what is not in `runnable`.
vf_status vf_simd_choose(const vf_host *host, uint32_t runnable, vf_simd wanted, vf_simd *chosen);

const char *vf_simd_name(vf_simd simd);

// VF_VARIANTS declares the builds of an object that is defined as VF_VARIANT(name), and
// VF_CHOOSE_VARIANT points to one of them.
#if defined(VF_HAS_AVX512)
#define VF_VARIANTS(name) name##_portable, name##_avx2, name##_avx512
#define VF_CHOOSE_VARIANT(name, simd)                                                              \
    ((simd) == VF_SIMD_AVX512 ? &name##_avx512                                                     \
     : (simd) == VF_SIMD_AVX2 ? &name##_avx2                                                       \
                              : &name##_portable)
#elif defined(VF_HAS_AVX2)
#define VF_VARIANTS(name) name##_portable, name##_avx2
#define VF_CHOOSE_VARIANT(name, simd) ((simd) == VF_SIMD_AVX2 ? &name##_avx2 : &name##_portable)
#elif defined(VF_HAS_NEON)
#define VF_VARIANTS(name) name##_portable, name##_neon
#define VF_CHOOSE_VARIANT(name, simd) ((simd) == VF_SIMD_NEON ? &name##_neon : &name##_portable)
#else
#define VF_VARIANTS(name) name##_portable
#define VF_CHOOSE_VARIANT(name, simd) ((void)(simd), &name##_portable)
#endif

#endif
