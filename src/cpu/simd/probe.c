#include "cpu/float_probe.h"
#include "cpu/simd/variant.h"

const char *VF_TERRITORY_VARIANT(vf_probe_floats)(void)
{
    return vf_probe_floats();
}
