// What the files of this folder share.
#ifndef PROGRAMS_VIEWER_GPU_OPENCL_H
#define PROGRAMS_VIEWER_GPU_OPENCL_H

#include "viewer/gpu/sharing.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_gl.h>
#include <voroflood/opencl.h>

// clang-format off
#define OPENCL_FUNCTIONS(X)                                                                        \
    X(clGetPlatformIDs) X(clGetDeviceIDs) X(clGetDeviceInfo)                                       \
    X(clGetExtensionFunctionAddressForPlatform) X(clCreateContext) X(clReleaseContext)             \
    X(clCreateCommandQueue) X(clReleaseCommandQueue) X(clCreateProgramWithSource)                  \
    X(clBuildProgram) X(clReleaseProgram) X(clCreateKernel) X(clSetKernelArg) X(clReleaseKernel)   \
    X(clCreateBuffer) X(clCreateFromGLBuffer) X(clReleaseMemObject) X(clEnqueueAcquireGLObjects)   \
    X(clEnqueueReleaseGLObjects) X(clEnqueueNDRangeKernel) X(clEnqueueReadBuffer) X(clFinish)
// clang-format on

enum {
    POINTS,
    REGIONS,
    SHARED_COUNT,
    ORBITERS = SHARED_COUNT,
    BUFFER_COUNT
};

struct sharing {
#define DECLARE(name) __typeof__(name) *(name);
    OPENCL_FUNCTIONS(DECLARE)
#undef DECLARE
    io_error *reason;
    cl_context context;
    cl_command_queue queue;
    cl_kernel steer, recolour; ///< From crowd.cl.
    vf_context *library;

    cl_uint count;
    agent_buffers drawn;
    cl_mem buffers[BUFFER_COUNT]; ///< The first two are those that are drawn.
};

static inline bool opencl_check(const sharing *self, cl_int code, const char *work)
{
    return code == CL_SUCCESS || IO_FAIL(self->reason, "OpenCL cannot %s (error %d)", work, code);
}

static inline bool library_check(const sharing *self, vf_status status)
{
    return status == VF_OK || IO_FAIL(self->reason, "%s", vf_last_error());
}

void sharing_drop_agents(sharing *self);

#endif
