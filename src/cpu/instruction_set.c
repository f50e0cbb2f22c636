#include "cpu/instruction_set.h"

#ifdef _MSC_VER
#include <windows.h>
#endif

static vf_simd fastest(void)
{
#if defined(VF_HAS_AVX2) && defined(_MSC_VER)
    return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE) ? VF_SIMD_AVX2
                                                                     : VF_SIMD_PORTABLE;
#elif defined(VF_HAS_AVX2)
    __builtin_cpu_init(); // The host may call from a constructor that runs before the runtime's.
    return __builtin_cpu_supports("avx2") ? VF_SIMD_AVX2 : VF_SIMD_PORTABLE;
#elif defined(VF_HAS_NEON)
    return VF_SIMD_NEON;
#else
    return VF_SIMD_PORTABLE;
#endif
}

vf_status vf_simd_choose(const vf_host *host, vf_simd wanted, vf_simd *chosen)
{
    if ((unsigned)wanted > VF_SIMD_NEON)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "%d is not a vf_simd", (int)wanted);

    *chosen = wanted == VF_SIMD_AUTO ? fastest() : wanted;
    if (*chosen != VF_SIMD_PORTABLE && *chosen != fastest())
        return VF_FAIL(host, VF_ERROR_NO_DEVICE, "this processor has no %s", vf_simd_name(wanted));
    return VF_OK;
}

const char *vf_simd_name(vf_simd simd)
{
    return simd == VF_SIMD_AVX2 ? "AVX2" : simd == VF_SIMD_NEON ? "NEON" : "portable C";
}
