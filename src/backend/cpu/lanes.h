// Eight numbers that are worked on at once, in the instruction set that this file is compiled for.
// lanes_portable.h says what each operation means. kernels/lanes.cl has those that kernels use.
#ifndef VF_BACKEND_CPU_LANES_H
#define VF_BACKEND_CPU_LANES_H

#if defined(VF_LANES_AVX2)
#include "backend/cpu/lanes_avx2.h"
#define VF_TWIN(name) name##_avx2
#elif defined(VF_LANES_NEON)
#include "backend/cpu/lanes_neon.h"
#define VF_TWIN(name) name##_neon
#else
#include "backend/cpu/lanes_portable.h"
#define VF_TWIN(name) name##_portable
#endif

#endif
