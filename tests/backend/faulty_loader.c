#include "faulty_loader.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>

#include <dlfcn.h>

loader_faults faults;

static void *system_function(const char *name)
{
    static void *system_loader;
    if (!system_loader) system_loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    return dlsym(system_loader, name);
}

#define REAL(name) (__extension__(__typeof__(&(name))) system_function(#name))

static bool fails_now(void)
{
    return ++faults.calls == faults.failing_call;
}

// The bodies of the functions that create an object, release one, or only do work.
#define CREATE(name, ...)                                                                          \
    if (fails_now()) {                                                                             \
        *error = CL_OUT_OF_RESOURCES;                                                              \
        return NULL;                                                                               \
    }                                                                                              \
    faults.live_objects++;                                                                         \
    return REAL(name)(__VA_ARGS__, error)

#define RELEASE(name, ...)                                                                         \
    faults.live_objects--;                                                                         \
    return REAL(name)(__VA_ARGS__)

#define WORK(name, ...) return fails_now() ? CL_OUT_OF_RESOURCES : REAL(name)(__VA_ARGS__)

// The same for those that also give an event, if there is a place for one.
#define ENQUEUE(name, ...)                                                                         \
    if (fails_now()) return CL_OUT_OF_RESOURCES;                                                   \
    faults.live_objects += event != NULL;                                                          \
    return REAL(name)(__VA_ARGS__, count, after, event)

#define RETAIN(name, object)                                                                       \
    if (fails_now()) return CL_OUT_OF_RESOURCES;                                                   \
    faults.live_objects++;                                                                         \
    return REAL(name)(object)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *ids, cl_uint *count)
{
    if (faults.has_no_platform) return CL_PLATFORM_NOT_FOUND_KHR;
    return REAL(clGetPlatformIDs)(room, ids, count);
}

cl_int clGetPlatformInfo(cl_platform_id id, cl_platform_info what, size_t room, void *to,
                         size_t *size)
{
    return REAL(clGetPlatformInfo)(id, what, room, to, size);
}

// Only one, so that a test does not depend on how many the machine has.
cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *ids,
                      cl_uint *count)
{
    cl_platform_id first;
    REAL(clGetPlatformIDs)(1, &first, NULL);
    if (platform != first) return CL_DEVICE_NOT_FOUND;
    *count = 1;
    return REAL(clGetDeviceIDs)(platform, type, room, ids, NULL);
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info what, size_t room, void *to, size_t *size)
{
    const cl_int error = REAL(clGetDeviceInfo)(id, what, room, to, size);
    if (what == CL_DEVICE_TYPE)
        *(cl_device_type *)to = faults.is_a_cpu ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
    if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE && faults.max_buffer_size)
        *(cl_ulong *)to = faults.max_buffer_size;
    if (what == CL_DEVICE_SINGLE_FP_CONFIG && faults.rounds_loosely)
        *(cl_device_fp_config *)to &= ~(cl_device_fp_config)CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    return error;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                           const cl_device_id *ids,
                           void (*notify)(const char *, const void *, size_t, void *), void *user,
                           cl_int *error)
{
    CREATE(clCreateContext, properties, count, ids, notify, user);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id id,
                                      cl_command_queue_properties properties, cl_int *error)
{
    CREATE(clCreateCommandQueue, context, id, properties);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **sources,
                                     const size_t *lengths, cl_int *error)
{
    const char *nonsense = "#error this compiler is broken";
    CREATE(clCreateProgramWithSource, context, count, faults.cannot_build ? &nonsense : sources,
           lengths);
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *error)
{
    CREATE(clCreateKernel, program, name);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *from,
                      cl_int *error)
{
    if (faults.max_buffer_size && size > faults.max_buffer_size) {
        *error = CL_INVALID_BUFFER_SIZE;
        return NULL;
    }
    CREATE(clCreateBuffer, context, flags, size, from);
}

cl_int clReleaseContext(cl_context context)
{
    RELEASE(clReleaseContext, context);
}

cl_int clReleaseCommandQueue(cl_command_queue queue)
{
    RELEASE(clReleaseCommandQueue, queue);
}

cl_int clReleaseProgram(cl_program program)
{
    RELEASE(clReleaseProgram, program);
}

cl_int clReleaseKernel(cl_kernel kernel)
{
    RELEASE(clReleaseKernel, kernel);
}

cl_int clReleaseMemObject(cl_mem buffer)
{
    RELEASE(clReleaseMemObject, buffer);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *ids,
                      const char *options, void (*notify)(cl_program, void *), void *user)
{
    WORK(clBuildProgram, program, count, ids, options, notify, user);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id id, cl_program_build_info what,
                             size_t room, void *to, size_t *size)
{
    return REAL(clGetProgramBuildInfo)(program, id, what, room, to, size);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    WORK(clSetKernelArg, kernel, index, size, value);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t size, const void *from, cl_uint count, const cl_event *after,
                            cl_event *event)
{
    ENQUEUE(clEnqueueWriteBuffer, queue, buffer, blocks, offset, size, from);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint count,
                           const cl_event *after, cl_event *event)
{
    ENQUEUE(clEnqueueFillBuffer, queue, buffer, pattern, pattern_size, offset, size);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *items, const size_t *group,
                              cl_uint count, const cl_event *after, cl_event *event)
{
    faults.launches++;
    ENQUEUE(clEnqueueNDRangeKernel, queue, kernel, dimensions, offset, items, group);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                               const size_t *origin, const size_t *host_origin,
                               const size_t *region, size_t pitch, size_t slice, size_t host_pitch,
                               size_t host_slice, void *to, cl_uint count, const cl_event *after,
                               cl_event *event)
{
    if (faults.garbles_results) {
        *(unsigned char *)to = 77;
        return CL_SUCCESS;
    }
    ENQUEUE(clEnqueueReadBufferRect, queue, buffer, blocks, origin, host_origin, region, pitch,
            slice, host_pitch, host_slice, to);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to,
                               const size_t *from_origin, const size_t *to_origin,
                               const size_t *region, size_t from_pitch, size_t from_slice,
                               size_t to_pitch, size_t to_slice, cl_uint count,
                               const cl_event *after, cl_event *event)
{
    ENQUEUE(clEnqueueCopyBufferRect, queue, from, to, from_origin, to_origin, region, from_pitch,
            from_slice, to_pitch, to_slice);
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                         size_t offset, size_t size, cl_uint count, const cl_event *after,
                         cl_event *event, cl_int *error)
{
    CREATE(clEnqueueMapBuffer, queue, buffer, blocks, flags, offset, size, count, after, event);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void *mapped, cl_uint count,
                               const cl_event *after, cl_event *event)
{
    RELEASE(clEnqueueUnmapMemObject, queue, buffer, mapped, count, after, event);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event *after,
                                   cl_event *event)
{
    ENQUEUE(clEnqueueMarkerWithWaitList, queue);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint count, const cl_event *after,
                                    cl_event *event)
{
    ENQUEUE(clEnqueueBarrierWithWaitList, queue);
}

cl_int clRetainContext(cl_context context)
{
    RETAIN(clRetainContext, context);
}

cl_int clRetainCommandQueue(cl_command_queue queue)
{
    RETAIN(clRetainCommandQueue, queue);
}

cl_int clReleaseEvent(cl_event event)
{
    RELEASE(clReleaseEvent, event);
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info what, size_t room,
                             void *to, size_t *size)
{
    return REAL(clGetCommandQueueInfo)(queue, what, room, to, size);
}

cl_int clGetMemObjectInfo(cl_mem buffer, cl_mem_info what, size_t room, void *to, size_t *size)
{
    return REAL(clGetMemObjectInfo)(buffer, what, room, to, size);
}

cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t room, void *to, size_t *size)
{
    return REAL(clGetEventInfo)(event, what, room, to, size);
}

cl_int clFlush(cl_command_queue queue)
{
    WORK(clFlush, queue);
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    const cl_int error = REAL(clWaitForEvents)(count, events);
    return fails_now() ? CL_OUT_OF_RESOURCES : error;
}

cl_int clFinish(cl_command_queue queue)
{
    const cl_int error = REAL(clFinish)(queue);
    return fails_now() ? CL_OUT_OF_RESOURCES : error;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
