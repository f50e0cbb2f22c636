#include "opencl/device.h"

#include "base/numbers.h"

// These vendors' compute units have 64 lanes or more.
enum {
    AMD = 0x1002,
    NVIDIA = 0x10de,
};

bool vf_check(vf_device_status *outcome, const char *function, cl_int error)
{
    if (error != CL_SUCCESS && outcome->status == VF_OK) {
        outcome->status = VF_ERROR_DEVICE;
        vf_opencl_explain(function, error, outcome->cause);
    }
    return outcome->status == VF_OK;
}

static void read_limits(vf_device *device, vf_device_status *outcome)
{
    cl_device_id id = device->found->id;
    cl_ulong size = 0;
    cl_uint units = 0, vendor = 0;
    cl_device_type type = 0;
    cl_device_fp_config floats = 0;
    VF_CALL(outcome, device, clGetDeviceInfo, id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof size, &size,
            NULL);
    VF_CALL(outcome, device, clGetDeviceInfo, id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units,
            NULL);
    VF_CALL(outcome, device, clGetDeviceInfo, id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    VF_CALL(outcome, device, clGetDeviceInfo, id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats,
            &floats, NULL);
    VF_CALL(outcome, device, clGetDeviceInfo, id, CL_DEVICE_VENDOR_ID, sizeof vendor, &vendor,
            NULL);
    if (vendor == AMD || vendor == NVIDIA) units *= 8;
    device->max_buffer_size = size < SIZE_MAX ? (size_t)size : SIZE_MAX;
    device->compute_units = type & CL_DEVICE_TYPE_GPU ? units : 0;
    device->rounds_correctly = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
}

void vf_device_open(vf_device *device, const vf_opencl *api, const vf_found_device *found,
                    vf_device_status *outcome)
{
    *device = (vf_device){.api = api, .found = found};
    vf_mutex_init(&device->lock);
    read_limits(device, outcome);

    cl_context context = NULL;
    if (found->host_queue) {
        VF_CALL(outcome, device, clGetCommandQueueInfo, found->host_queue, CL_QUEUE_CONTEXT,
                sizeof(cl_context), &context, NULL);
        VF_CALL(outcome, device, clRetainContext, context);
    } else if (outcome->status == VF_OK) {
        const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                    (cl_context_properties)found->platform_id, 0};
        cl_int error;
        context = api->clCreateContext(properties, 1, &found->id, NULL, NULL, &error);
        vf_check(outcome, "clCreateContext", error);
    }
    if (outcome->status == VF_OK) device->context = context;
    device->side_queue = vf_device_create_queue(device, outcome);
}

void vf_device_close(vf_device *device)
{
    if (!device->api) return;
    vf_device_release_queue(device, device->side_queue);
    if (device->context) device->api->clReleaseContext(device->context);
    vf_mutex_destroy(&device->lock);
    *device = (vf_device){.api = NULL};
}

cl_command_queue vf_device_create_queue(const vf_device *device, vf_device_status *outcome)
{
    if (outcome->status != VF_OK) return NULL;
    cl_int error;
    cl_command_queue queue =
        device->api->clCreateCommandQueue(device->context, device->found->id, 0, &error);
    return vf_check(outcome, "clCreateCommandQueue", error) ? queue : NULL;
}

// In Mesa 22.3, clFinish waits only if there are commands that have not been flushed.
cl_int vf_device_finish(const vf_device *device, cl_command_queue queue)
{
    const cl_int error = device->api->clEnqueueMarkerWithWaitList(queue, 0, NULL, NULL);
    const cl_int later_error = device->api->clFinish(queue);
    return error != CL_SUCCESS ? error : later_error;
}

void vf_device_release_queue(const vf_device *device, cl_command_queue queue)
{
    if (!queue) return;
    vf_device_finish(device, queue);
    device->api->clReleaseCommandQueue(queue);
}

bool vf_device_has_reached(const vf_device *device, cl_event event)
{
    cl_int state = CL_COMPLETE;
    device->api->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                                NULL);
    return state <= CL_COMPLETE;
}

uint32_t vf_device_read_word(const vf_device *device, cl_event after, cl_mem buffer,
                             vf_device_status *outcome)
{
    uint32_t word = 0;
    VF_CALL(outcome, device, clWaitForEvents, 1, &after);
    device->api->clReleaseEvent(after);
    VF_CALL(outcome, device, clEnqueueReadBuffer, device->side_queue, buffer, CL_TRUE, 0,
            sizeof word, &word, 0, NULL, NULL);
    return word;
}

static cl_mem create_buffer(const vf_device *device, cl_mem_flags flags, size_t size,
                            const void *contents, vf_device_status *outcome)
{
    if (size > device->max_buffer_size)
        VF_NOTE_FAILURE(outcome, VF_ERROR_LIMIT,
                        "this call needs a buffer of %zu bytes, and the device's limit is %zu",
                        size, device->max_buffer_size);
    if (outcome->status != VF_OK) return NULL;
    cl_int error;
    cl_mem buffer = device->api->clCreateBuffer(device->context, flags, vf_larger(size, 1),
                                                (void *)contents, &error);
    return vf_check(outcome, "clCreateBuffer", error) ? buffer : NULL;
}

cl_mem vf_device_reserve(const vf_device *device, vf_device_buffer *buffer, size_t size,
                         vf_device_status *outcome)
{
    if (outcome->status != VF_OK || (buffer->memory && size <= buffer->size)) return buffer->memory;

    // What has grown once gets some to spare, so that a growing army seldom allocates.
    const size_t ample = vf_smaller(buffer->size + buffer->size / 8, device->max_buffer_size);
    size = vf_larger(size, ample);
    vf_device_release_buffers(device, buffer, 1);
    cl_mem memory = create_buffer(device, CL_MEM_READ_WRITE, size, NULL, outcome);
    if (memory) *buffer = (vf_device_buffer){memory, size};
    return memory;
}

cl_mem vf_device_keep_constant(const vf_device *device, vf_device_buffer *buffer,
                               const void *contents, size_t size, vf_device_status *outcome)
{
    if (!buffer->memory)
        buffer->memory =
            create_buffer(device, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, size, contents, outcome);
    return buffer->memory;
}

void vf_device_release_buffers(const vf_device *device, vf_device_buffer *buffers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (buffers[i].memory) device->api->clReleaseMemObject(buffers[i].memory);
        buffers[i] = (vf_device_buffer){0};
    }
}

void vf_device_pin(vf_device *device, size_t size, vf_pinned *block, vf_device_status *outcome)
{
    *block = (vf_pinned){0};
    cl_mem buffer = create_buffer(device, CL_MEM_ALLOC_HOST_PTR, size, NULL, outcome);
    if (!buffer) return;
    cl_int error;
    char *memory =
        device->api->clEnqueueMapBuffer(device->side_queue, buffer, CL_TRUE,
                                        CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL, &error);
    if (!vf_check(outcome, "clEnqueueMapBuffer", error)) {
        device->api->clReleaseMemObject(buffer);
        return;
    }
    vf_mutex_lock(&device->lock);
    *block = (vf_pinned){buffer, memory, size, device->pinned};
    device->pinned = block;
    vf_mutex_unlock(&device->lock);
}

vf_pinned *vf_device_unpin(vf_device *device, const void *memory)
{
    vf_mutex_lock(&device->lock);
    vf_pinned **link = &device->pinned;
    while (*link && (*link)->memory != memory) link = &(*link)->next;
    vf_pinned *block = *link;
    if (block) *link = block->next;
    vf_mutex_unlock(&device->lock);
    if (!block) return NULL;

    device->api->clEnqueueUnmapMemObject(device->side_queue, block->buffer, block->memory, 0, NULL,
                                         NULL);
    device->api->clFinish(device->side_queue);
    device->api->clReleaseMemObject(block->buffer);
    return block;
}

bool vf_device_has_pinned(vf_device *device, const void *memory, size_t size)
{
    vf_mutex_lock(&device->lock);
    const vf_pinned *block = device->pinned;
    while (block && (size > block->size ||
                     (uintptr_t)memory - (uintptr_t)block->memory > block->size - size))
        block = block->next;
    vf_mutex_unlock(&device->lock);
    return block != NULL;
}
