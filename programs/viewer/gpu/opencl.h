// What the files of this folder share.
#ifndef PROGRAMS_VIEWER_GPU_OPENCL_H
#define PROGRAMS_VIEWER_GPU_OPENCL_H

#include "io/error.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_gl.h>
#include <voroflood/opencl.h>

#define OPENCL_FUNCTIONS(X)                                                                        \
    X(clGetPlatformIDs)                                                                            \
    X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetExtensionFunctionAddressForPlatform)               \
        X(clCreateContext) X(clReleaseContext) X(clCreateCommandQueue) X(clReleaseCommandQueue)    \
            X(clCreateProgramWithSource) X(clBuildProgram) X(clReleaseProgram) X(clCreateKernel)   \
                X(clSetKernelArg) X(clReleaseKernel) X(clCreateBuffer) X(clCreateFromGLBuffer)     \
                    X(clReleaseMemObject) X(clEnqueueAcquireGLObjects)                             \
                        X(clEnqueueReleaseGLObjects) X(clEnqueueNDRangeKernel)                     \
                            X(clEnqueueReadBuffer) X(clFinish)

struct sharing {
#define DECLARE(name) __typeof__(name) *(name);
    OPENCL_FUNCTIONS(DECLARE)
#undef DECLARE
    cl_context context;
    cl_command_queue queue;
    cl_kernel steer; ///< From steer.cl.
};

static inline bool opencl_check(cl_int code, const char *work, io_error *error)
{
    return code == CL_SUCCESS || IO_FAIL(error, "OpenCL cannot %s (error %d)", work, code);
}

#endif
