// The CPU back end.
#ifndef VF_CPU_BACKEND_H
#define VF_CPU_BACKEND_H

#include "operation/operation.h"

vf_status vf_cpu_run(vf_host *host, vf_simd simd, const vf_operation *operation);

#endif
