// It links the system's loader, which supplies every function that is not defined here.
#include "faulty_loader.h"
#include "shared/launch.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

loader_faults faults;

static void *system_function(const char *name)
{
    return dlsym(dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL), name);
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

static void note_greatest(atomic_size_t *greatest, size_t value)
{
    if (value > *greatest) *greatest = value;
}

static void note_transfer(const void *memory, size_t size)
{
    faults.bytes_moved += size;
    if ((uintptr_t)memory - (uintptr_t)faults.watched < faults.watched_size)
        faults.watched_bytes_moved += size;
}

static bool is_long_loop(cl_kernel kernel)
{
    char name[64] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    return strcmp(name, "run_long_loop") == 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

// Only one, so that a test does not depend on how many the machine has.
cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id *ids, cl_uint *count)
{
    faults.listings++;
    cl_platform_id all[16];
    cl_uint found = 0, devices;
    if (!faults.has_no_platform) REAL(clGetPlatformIDs)(16, all, &found);
    for (cl_uint i = 0; i < found && i < 16 && capacity > 0; i++) {
        char name[256] = "";
        clGetPlatformInfo(all[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (!strstr(name, faults.platform ? faults.platform : "") ||
            REAL(clGetDeviceIDs)(all[i], CL_DEVICE_TYPE_ALL, 0, NULL, &devices) || devices == 0)
            continue;
        *ids = all[i];
        *count = 1;
        return CL_SUCCESS;
    }
    return CL_PLATFORM_NOT_FOUND_KHR;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                      cl_device_id *ids, cl_uint *count)
{
    const cl_int error = REAL(clGetDeviceIDs)(platform, type, 1, ids, NULL);
    for (*count = 1; *count <= faults.extra_devices && *count < capacity; ++*count)
        ids[*count] = *ids;
    return error;
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info what, size_t capacity, void *to,
                       size_t *size)
{
    const cl_int error = REAL(clGetDeviceInfo)(id, what, capacity, to, size);
    if (what == CL_DEVICE_TYPE)
        *(cl_device_type *)to = faults.is_a_cpu ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
    if (what == CL_DEVICE_MAX_COMPUTE_UNITS)
        *(cl_uint *)to = faults.compute_units ? faults.compute_units : 132;
    if (what == CL_DEVICE_VENDOR_ID) *(cl_uint *)to = faults.compute_units ? 0 : 0x10de;
    if (what == CL_DRIVER_VERSION && faults.driver_version)
        snprintf(to, capacity, "%s", faults.driver_version);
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
    faults.source_builds++;
    static char text[1 << 17];
    snprintf(text, sizeof text, "%s",
             faults.cannot_build ? "#error this compiler is broken" : *sources);
    char *victim = faults.miscompiles[0] ? strstr(text, faults.miscompiles[0]) : NULL;
    if (victim) memcpy(victim, faults.miscompiles[1], strlen(faults.miscompiles[1]));
    const char *source = text;
    CREATE(clCreateProgramWithSource, context, count, &source, lengths);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *ids,
                                     const size_t *sizes, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *error)
{
    faults.binary_builds++;
    CREATE(clCreateProgramWithBinary, context, count, ids, sizes, binaries, statuses);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id id, cl_kernel_work_group_info what,
                                size_t capacity, void *to, size_t *size)
{
    const cl_int error = REAL(clGetKernelWorkGroupInfo)(kernel, id, what, capacity, to, size);
    if (what == CL_KERNEL_WORK_GROUP_SIZE && faults.max_group_size)
        *(size_t *)to = faults.max_group_size;
    return error;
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
    while (faults.holds_builds) usleep(1000);
    WORK(clBuildProgram, program, count, ids, options, notify, user);
}

// The long loop's true answer, which the next read-back gives in the place of the device's.
static uint32_t loop_state;
static bool has_loop_state;

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (faults.hides_loop_limit && index == 0 && is_long_loop(kernel)) {
        loop_state = 1;
        for (uint32_t i = 0; i < *(const uint32_t *)value; i++)
            loop_state = vf_loop_step(loop_state);
        has_loop_state = true;
    }
    WORK(clSetKernelArg, kernel, index, size, value);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t size, const void *from, cl_uint count, const cl_event *after,
                            cl_event *event)
{
    note_transfer(from, size);
    ENQUEUE(clEnqueueWriteBuffer, queue, buffer, blocks, offset, size, from);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *origin,
                               const size_t *to_origin, const size_t *region, size_t pitch,
                               size_t slice, size_t to_pitch, size_t to_slice, cl_uint count,
                               const cl_event *after, cl_event *event)
{
    ENQUEUE(clEnqueueCopyBufferRect, queue, from, to, origin, to_origin, region, pitch, slice,
            to_pitch, to_slice);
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
    note_greatest(&faults.most_items, items[0] * (dimensions > 1 ? items[1] : 1));
    note_greatest(&faults.largest_group, group[0]);
    ENQUEUE(clEnqueueNDRangeKernel, queue, kernel, dimensions, offset, items, group);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                               const size_t *origin, const size_t *host_origin,
                               const size_t *region, size_t pitch, size_t slice, size_t host_pitch,
                               size_t host_slice, void *to, cl_uint count, const cl_event *after,
                               cl_event *event)
{
    note_transfer(to, region[0] * region[1]);
    ENQUEUE(clEnqueueReadBufferRect, queue, buffer, blocks, origin, host_origin, region, pitch,
            slice, host_pitch, host_slice, to);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, void *to, cl_uint count, const cl_event *after,
                           cl_event *event)
{
    note_transfer(to, size);
    if (has_loop_state || (faults.garbles_results && size > sizeof loop_state)) {
        memcpy(to, &loop_state, sizeof loop_state);
        has_loop_state = false;
        ENQUEUE(clEnqueueMarkerWithWaitList, queue);
    }
    ENQUEUE(clEnqueueReadBuffer, queue, buffer, blocks, offset, size, to);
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
