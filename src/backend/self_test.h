// The known-answer test that a family of kernels must pass before it is trusted, and the timing of
// it. A self-test has its own queues, memory and thread, so frames go on meanwhile.
#ifndef VF_BACKEND_SELF_TEST_H
#define VF_BACKEND_SELF_TEST_H

#include "backend/workload.h"
#include "opencl/device.h"

/// Runs every kernel of the family on awkward input, and wants the CPU's bytes. It then measures
/// `rates`, unless that is NULL.
void vf_run_self_test(vf_device *device, vf_family family, vf_simd simd, vf_rates *rates,
                      vf_device_status *outcome);

#endif
