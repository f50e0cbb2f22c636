#include "backend/opencl/device.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

// Kernels correct their own roots and quotients unless VF_ROUNDS_CORRECTLY is defined.
#define PLAIN_OPTIONS "-cl-std=CL1.2 -w"
#define ROUNDING_OPTIONS " -cl-fp32-correctly-rounded-divide-sqrt -D VF_ROUNDS_CORRECTLY"

static vf_status check(vf_found_device *found, const char *function, cl_int error)
{
    if (error == CL_SUCCESS) return VF_OK;
    vf_opencl_explain(function, error, found->verdict);
    return VF_ERROR_DEVICE;
}

static vf_status adopt(vf_device *device, vf_found_device *found)
{
    const vf_opencl *api = device->api;
    cl_context context;
    VF_TRY(check(found, "clGetCommandQueueInfo",
                 api->clGetCommandQueueInfo(found->host_queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                                            &context, NULL)));
    VF_TRY(check(found, "clRetainContext", api->clRetainContext(context)));
    device->context = context;
    VF_TRY(check(found, "clRetainCommandQueue", api->clRetainCommandQueue(found->host_queue)));
    device->channels[0].queue = found->host_queue;
    return VF_OK;
}

static vf_status open_queues(vf_device *device, vf_found_device *found)
{
    const vf_opencl *api = device->api;
    cl_ulong size;
    cl_int error =
        api->clGetDeviceInfo(found->id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof size, &size, NULL);
    VF_TRY(check(found, "clGetDeviceInfo", error));
    device->max_buffer_size = size < SIZE_MAX ? (size_t)size : SIZE_MAX;

    if (found->host_queue) {
        VF_TRY(adopt(device, found));
    } else {
        const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                    (cl_context_properties)found->platform_id, 0};
        device->context = api->clCreateContext(properties, 1, &found->id, NULL, NULL, &error);
        VF_TRY(check(found, "clCreateContext", error));
    }
    for (size_t i = found->host_queue ? 1 : 0; i < VF_COUNT_OF(device->channels); i++) {
        device->channels[i].queue =
            api->clCreateCommandQueue(device->context, found->id, 0, &error);
        VF_TRY(check(found, "clCreateCommandQueue", error));
    }
    return VF_OK;
}

static vf_status explain_failed_build(vf_host *host, const vf_device *device,
                                      vf_found_device *found)
{
    const vf_opencl *api = device->api;
    size_t size = 0;
    api->clGetProgramBuildInfo(device->program, found->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = vf_allocate(host, size + 1);
    if (!log) return VF_ERROR_MEMORY;

    api->clGetProgramBuildInfo(device->program, found->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    snprintf(found->verdict, sizeof found->verdict, "the kernels did not build%s%.*s",
             log[0] ? ": " : "", (int)strcspn(log, "\r\n"), log);
    vf_release(host, log, size + 1);
    return VF_ERROR_DEVICE;
}

static vf_status build(vf_host *host, vf_device *device, vf_found_device *found, vf_program program)
{
    const vf_opencl *api = device->api;
    cl_device_fp_config floats;
    cl_int error =
        api->clGetDeviceInfo(found->id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
    VF_TRY(check(found, "clGetDeviceInfo", error));
    const bool rounds_correctly = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    const char *options = rounds_correctly ? PLAIN_OPTIONS ROUNDING_OPTIONS : PLAIN_OPTIONS;

    device->program =
        api->clCreateProgramWithSource(device->context, 1, &program.source, NULL, &error);
    VF_TRY(check(found, "clCreateProgramWithSource", error));
    error = api->clBuildProgram(device->program, 1, &found->id, options, NULL, NULL);
    if (error == CL_BUILD_PROGRAM_FAILURE) return explain_failed_build(host, device, found);
    VF_TRY(check(found, "clBuildProgram", error));

    for (size_t i = 0; i < program.kernel_count; i++) {
        device->kernels[i] = api->clCreateKernel(device->program, program.kernels[i], &error);
        VF_TRY(check(found, "clCreateKernel", error));
    }
    return VF_OK;
}

vf_status vf_device_open(vf_host *host, const vf_opencl *api, vf_found_device *found,
                         vf_program program, vf_device **device)
{
    vf_device *opened = vf_allocate(host, sizeof *opened);
    if (!opened) return VF_ERROR_MEMORY;
    opened->api = api;
    opened->name = found->name;
    vf_mutex_init(&opened->lock);

    vf_status status = open_queues(opened, found);
    if (status == VF_OK) status = build(host, opened, found, program);
    if (status == VF_OK)
        *device = opened;
    else
        vf_device_close(host, opened);
    return status;
}

void vf_device_release_buffer(const vf_device *device, vf_device_buffer *buffer)
{
    if (buffer->memory) device->api->clReleaseMemObject(buffer->memory);
    *buffer = (vf_device_buffer){0};
}

void vf_device_release_shelf(const vf_device *device, vf_shelf *shelf)
{
    const vf_opencl *api = device->api;
    if (shelf->last_use) api->clReleaseEvent(shelf->last_use);
    if (shelf->memory)
        api->clEnqueueUnmapMemObject(device->channels[1].queue, shelf->buffer.memory, shelf->memory,
                                     0, NULL, NULL);
    vf_device_release_buffer(device, &shelf->buffer);
    *shelf = (vf_shelf){.memory = NULL};
}

static void close_channel(const vf_device *device, vf_channel *channel)
{
    for (size_t i = 0; i < VF_MAX_WORK_BUFFERS; i++)
        vf_device_release_buffer(device, &channel->work_buffers[i]);
    if (!channel->queue) return;
    device->api->clFinish(channel->queue);
    device->api->clReleaseCommandQueue(channel->queue);
}

void vf_device_close(const vf_host *host, vf_device *device)
{
    if (!device) return;

    const vf_opencl *api = device->api;
    if (device->channels[0].queue) api->clFinish(device->channels[0].queue);
    for (size_t i = 0; i < VF_COUNT_OF(device->shelves); i++)
        vf_device_release_shelf(device, &device->shelves[i]);
    for (size_t i = 0; i < VF_COUNT_OF(device->channels); i++)
        close_channel(device, &device->channels[i]);
    for (size_t i = 0; i < VF_MAX_KERNELS; i++)
        if (device->kernels[i]) api->clReleaseKernel(device->kernels[i]);
    if (device->program) api->clReleaseProgram(device->program);
    if (device->context) api->clReleaseContext(device->context);
    vf_mutex_destroy(&device->lock);
    vf_release(host, device, sizeof *device);
}
