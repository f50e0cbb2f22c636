// The library's own declarations of OpenCL follow those of Khronos here. C lets a type or a macro
// be defined again only in the same way, so one that differs does not compile.
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include "opencl/api.h"

// The type includes the calling convention, which matters on 32-bit Windows.
#define COMPARE(result, name, ...)                                                                 \
    _Static_assert(_Generic(&(name), __typeof__(((vf_opencl *)0)->name) : 1, default : 0), #name);

VF_OPENCL_FUNCTIONS(COMPARE)
