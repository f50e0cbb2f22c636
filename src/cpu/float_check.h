// The check, as a context is made, that this build gives the same bytes as every other.
#ifndef VF_CPU_FLOAT_CHECK_H
#define VF_CPU_FLOAT_CHECK_H

#include "base/host.h"

/// Probes each instruction set in `runnable`, and not only the one that the context will use.
vf_status vf_check_floats(const vf_host *host, uint32_t runnable);

#endif
