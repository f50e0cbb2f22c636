#include "cpu/instruction_set.h"

#ifdef VF_HAS_AVX2
// The processor is asked directly, since __builtin_cpu_supports needs a runtime library that not
// every toolchain links.
typedef struct registers {
    uint32_t eax, ebx, ecx, edx;
} registers;

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

static registers cpuid(int leaf)
{
    int words[4];
    __cpuidex(words, leaf, 0);
    return (registers){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2],
                       (uint32_t)words[3]};
}

static uint32_t saved_state(void)
{
    return (uint32_t)_xgetbv(0);
}
#else
#include <cpuid.h>

static registers cpuid(int leaf)
{
    registers answer;
    __cpuid_count(leaf, 0, answer.eax, answer.ebx, answer.ecx, answer.edx);
    return answer;
}

static uint32_t saved_state(void)
{
    uint32_t state;
    __asm__ volatile("xgetbv" : "=a"(state) : "c"(0) : "edx");
    return state;
}
#endif

// The bits of CPUID's leaves 1 and 7, and of the registers that the system saves for a thread.
#define OSXSAVE_AND_AVX (1u << 27 | 1u << 28)
#define AVX2_AND_BMI (1u << 5 | 1u << 3 | 1u << 8)
#define AVX512_F_DQ_CD_BW_VL (1u << 16 | 1u << 17 | 1u << 28 | 1u << 30 | 1u << 31)
#define AVX_STATE 0x06u
#define AVX512_STATE 0xe0u

static bool has_all(uint32_t bits, uint32_t wanted)
{
    return (bits & wanted) == wanted;
}

uint32_t vf_simd_runnable(void)
{
    uint32_t runnable = 1u << VF_SIMD_PORTABLE;
    if (cpuid(0).eax < 7 || !has_all(cpuid(1).ecx, OSXSAVE_AND_AVX)) return runnable;

    const uint32_t features = cpuid(7).ebx, state = saved_state();
    if (!has_all(features, AVX2_AND_BMI) || !has_all(state, AVX_STATE)) return runnable;
    runnable |= 1u << VF_SIMD_AVX2;
#ifdef VF_HAS_AVX512
    if (has_all(features, AVX512_F_DQ_CD_BW_VL) && has_all(state, AVX512_STATE))
        runnable |= 1u << VF_SIMD_AVX512;
#endif
    return runnable;
}
#else
uint32_t vf_simd_runnable(void)
{
#ifdef VF_HAS_NEON
    return 1u << VF_SIMD_PORTABLE | 1u << VF_SIMD_NEON;
#else
    return 1u << VF_SIMD_PORTABLE;
#endif
}
#endif

vf_status vf_simd_choose(const vf_host *host, uint32_t runnable, vf_simd wanted, vf_simd *chosen)
{
    if ((unsigned)wanted > VF_SIMD_AVX512)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "%d is not a vf_simd", (int)wanted);
    if (wanted != VF_SIMD_AUTO && !(runnable >> wanted & 1))
        return VF_FAIL(host, VF_ERROR_NO_DEVICE, "this processor has no %s", vf_simd_name(wanted));

    // Of those that one processor can have, the last is the fastest.
    *chosen = wanted == VF_SIMD_AUTO ? VF_SIMD_AVX512 : wanted;
    while (!(runnable >> *chosen & 1)) --*chosen;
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
