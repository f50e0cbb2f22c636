#include "cpu/instruction_set.h"

#ifdef _MSC_VER
#include <windows.h>
#endif

static bool can_run(vf_simd simd)
{
#if defined(VF_HAS_AVX2) && defined(_MSC_VER)
    // Of the processors with AVX-512, only the Xeon Phi lacks the rest of x86-64-v4.
    if (simd == VF_SIMD_AVX512) return IsProcessorFeaturePresent(PF_AVX512F_INSTRUCTIONS_AVAILABLE);
    if (simd == VF_SIMD_AVX2) return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE);
#elif defined(VF_HAS_AVX2)
    __builtin_cpu_init(); // The host may call from a constructor that runs before the runtime's.
    if (simd == VF_SIMD_AVX512)
        return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("bmi2");
    if (simd == VF_SIMD_AVX2) return __builtin_cpu_supports("avx2");
#elif defined(VF_HAS_NEON)
    if (simd == VF_SIMD_NEON) return true;
#endif
    return simd == VF_SIMD_PORTABLE;
}

vf_status vf_simd_choose(const vf_host *host, vf_simd wanted, vf_simd *chosen)
{
    if ((unsigned)wanted > VF_SIMD_AVX512)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "%d is not a vf_simd", (int)wanted);
    if (wanted != VF_SIMD_AUTO && !can_run(wanted))
        return VF_FAIL(host, VF_ERROR_NO_DEVICE, "this processor has no %s", vf_simd_name(wanted));

    // Of those that one processor can have, the last is the fastest.
    *chosen = wanted == VF_SIMD_AUTO ? VF_SIMD_AVX512 : wanted;
    while (!can_run(*chosen)) --*chosen;
    return VF_OK;
}

const char *vf_simd_name(vf_simd simd)
{
    static const char *const names[] = {[VF_SIMD_PORTABLE] = "portable C",
                                        [VF_SIMD_AVX2] = "AVX2",
                                        [VF_SIMD_NEON] = "NEON",
                                        [VF_SIMD_AVX512] = "AVX-512"};
    return names[simd];
}
