// Choosing a context's OpenCL device.
#ifndef VF_BACKEND_OPENCL_CHOICE_H
#define VF_BACKEND_OPENCL_CHOICE_H

#include "backend/context.h"
#include "backend/opencl/device.h"

/// Tests `device` through a context that runs on the CPU until it is given the device. A failure of
/// the device, or a wrong answer, is VF_ERROR_DEVICE.
typedef vf_status vf_device_test(vf_context *context, vf_device *device);

/// Gives the context the first device that it may use, that builds `program` and that passes
/// `test`, and writes every device's verdict and the context's reason. Finding none is no error.
vf_status vf_choose_device(vf_context *context, const char *loader, cl_command_queue queue,
                           vf_program program, vf_device_test *test);

#endif
