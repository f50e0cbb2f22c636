// Eight numbers that are worked on at once, in the instruction set that this file is compiled for.
// simd/portable.h says what each operation means.
#ifndef VF_SIMD_LANES_H
#define VF_SIMD_LANES_H

#include "shared/language.h"
#include "simd/target.h"

#if defined(VF_LANES_AVX512)
#include "simd/avx2.h"
#define VF_VARIANT(name) name##_avx512
#elif defined(VF_LANES_VECTOR) && defined(VF_HAS_AVX2)
#include "simd/avx2.h"
#define VF_VARIANT(name) name##_avx2
#elif defined(VF_LANES_VECTOR)
#include "simd/neon.h"
#define VF_VARIANT(name) name##_neon
#else
#include "simd/portable.h"
#define VF_VARIANT(name) name##_portable
#endif

/// For the files that are also compiled with VF_WEIGHTED.
#if VF_WEIGHTED
#define VF_TERRITORY_VARIANT(name) VF_VARIANT(name##_weighted)
#else
#define VF_TERRITORY_VARIANT(name) VF_VARIANT(name)
#endif

#endif
