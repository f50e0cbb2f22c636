#include "cpu/float_check.h"

#include "cpu/float_probe.h"
#include "cpu/routines.h"

static bool rounds_to_nearest(void)
{
    return vf_opaque(vf_opaque(1) + 0x1p-25f) == 1 && vf_opaque(vf_opaque(1) - 0x1p-26f) == 1;
}

static vf_status report(const vf_host *host, const char *part, const char *fault)
{
    if (!fault) return VF_OK;
    return VF_FAIL(host, VF_ERROR_NO_DEVICE,
                   "this build of voroflood would not agree with others, since the compiler %s in "
                   "its %s code: use -fno-fast-math -ffp-contract=off, or /fp:precise",
                   fault, part);
}

vf_status vf_check_floats(const vf_host *host, uint32_t runnable)
{
    if (!rounds_to_nearest())
        return VF_FAIL(host, VF_ERROR_NO_DEVICE, "this thread's floats do not round to nearest");

    VF_TRY(report(host, "scalar", vf_probe_floats()));
    for (vf_simd simd = VF_SIMD_PORTABLE; simd <= VF_SIMD_AVX512; simd++) {
        if (!(runnable >> simd & 1)) continue;
        const vf_routines *routines = vf_routines_for(simd);
        VF_TRY(report(host, vf_simd_name(simd), routines->probe_floats()));
        VF_TRY(report(host, vf_simd_name(simd), routines->probe_floats_weighted()));
    }
    return VF_OK;
}
