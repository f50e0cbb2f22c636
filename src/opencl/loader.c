#include "opencl/loader.h"

#include "base/numbers.h"
#include "base/platform.h"
#include "base/status.h"

#include <stdio.h>
#include <string.h>

#ifdef __APPLE__
#include <TargetConditionals.h>
#endif

#if defined(_WIN32)
#define SYSTEM_LOADER "OpenCL.dll"
#elif defined(__APPLE__) && TARGET_OS_OSX
#define SYSTEM_LOADER "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#elif defined(__ANDROID__)
#define SYSTEM_LOADER "libOpenCL.so"
#else
#define SYSTEM_LOADER "libOpenCL.so.1"
#endif

#define FUNCTION(result, name, ...) {#name, offsetof(vf_opencl, name)},

static const struct {
    const char *name;
    size_t offset;
} functions[] = {VF_OPENCL_FUNCTIONS(FUNCTION)};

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
