// An OpenCL loader that shows each launch to a benchmark. It links the system's loader, which
// supplies every other function.
#include <CL/cl.h>

#include <dlfcn.h>

/// If it is set, it gets each kernel's name and event, which it releases.
void (*on_launch)(const char *name, cl_event event);

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *items, const size_t *group,
                              cl_uint count, const cl_event *after, cl_event *event)
{
    static __typeof__(&clEnqueueNDRangeKernel) launch;
    if (!launch) *(void **)&launch = dlsym(RTLD_NEXT, "clEnqueueNDRangeKernel");
    if (!on_launch || event)
        return launch(queue, kernel, dimensions, offset, items, group, count, after, event);

    char name[64] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    cl_event own;
    const cl_int error =
        launch(queue, kernel, dimensions, offset, items, group, count, after, &own);
    if (error == CL_SUCCESS) on_launch(name, own);
    return error;
}
