#include "opencl/loader.h"

#include "base/numbers.h"
#include "base/platform.h"
#include "base/status.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#define SYSTEM_LOADER "OpenCL.dll"
#else
#define SYSTEM_LOADER "libOpenCL.so.1"
#endif

// clang-format off
#define FUNCTION(name) {#name, offsetof(vf_opencl, name)}
// clang-format on

static const struct {
    const char *name;
    size_t offset;
} functions[] = {
    FUNCTION(clGetPlatformIDs),
    FUNCTION(clGetPlatformInfo),
    FUNCTION(clGetDeviceIDs),
    FUNCTION(clGetDeviceInfo),
    FUNCTION(clCreateContext),
    FUNCTION(clRetainContext),
    FUNCTION(clReleaseContext),
    FUNCTION(clCreateCommandQueue),
    FUNCTION(clGetCommandQueueInfo),
    FUNCTION(clRetainCommandQueue),
    FUNCTION(clReleaseCommandQueue),
    FUNCTION(clCreateProgramWithSource),
    FUNCTION(clCreateProgramWithBinary),
    FUNCTION(clBuildProgram),
    FUNCTION(clGetProgramInfo),
    FUNCTION(clGetProgramBuildInfo),
    FUNCTION(clReleaseProgram),
    FUNCTION(clCreateKernel),
    FUNCTION(clGetKernelWorkGroupInfo),
    FUNCTION(clSetKernelArg),
    FUNCTION(clReleaseKernel),
    FUNCTION(clCreateBuffer),
    FUNCTION(clGetMemObjectInfo),
    FUNCTION(clReleaseMemObject),
    FUNCTION(clEnqueueMapBuffer),
    FUNCTION(clEnqueueUnmapMemObject),
    FUNCTION(clEnqueueWriteBuffer),
    FUNCTION(clEnqueueCopyBufferRect),
    FUNCTION(clEnqueueFillBuffer),
    FUNCTION(clEnqueueNDRangeKernel),
    FUNCTION(clEnqueueReadBufferRect),
    FUNCTION(clEnqueueReadBuffer),
    FUNCTION(clEnqueueMarkerWithWaitList),
    FUNCTION(clEnqueueBarrierWithWaitList),
    FUNCTION(clGetEventInfo),
    FUNCTION(clWaitForEvents),
    FUNCTION(clReleaseEvent),
    FUNCTION(clFlush),
    FUNCTION(clFinish),
};

bool vf_opencl_load(const char *file, vf_opencl *api, char *cause)
{
    if (!file) file = SYSTEM_LOADER;

    // Drivers start threads and install handlers that outlive their contexts, so it stays open.
    void *library = vf_library_open(file);
    if (!library) {
        snprintf(cause, VF_MESSAGE_SIZE, "the OpenCL loader %s could not be opened", file);
        return false;
    }
    for (size_t i = 0; i < VF_COUNT_OF(functions); i++) {
        vf_symbol *address = vf_library_symbol(library, functions[i].name);
        if (!address) {
            snprintf(cause, VF_MESSAGE_SIZE, "the OpenCL loader %s has no %s", file,
                     functions[i].name);
            return false;
        }
        memcpy((char *)api + functions[i].offset, &address, sizeof address);
    }
    return true;
}

static const char *meaning_of(cl_int error)
{
    switch (error) {
    case CL_DEVICE_NOT_AVAILABLE: return " (the device is not available)";
    case CL_COMPILER_NOT_AVAILABLE: return " (the driver has no compiler)";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE: return " (out of device memory)";
    case CL_OUT_OF_RESOURCES: return " (out of device resources)";
    case CL_OUT_OF_HOST_MEMORY: return " (out of host memory)";
    default: return "";
    }
}

void vf_opencl_explain(const char *function, cl_int error, char *cause)
{
    snprintf(cause, VF_MESSAGE_SIZE, "%s returned OpenCL error %d%s", function, error,
             meaning_of(error));
}
