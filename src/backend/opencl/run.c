#include "backend/opencl/run.h"

#include <stdio.h>

static void check(vf_run *run, const char *function, cl_int error)
{
    if (error == CL_SUCCESS || run->status != VF_OK) return;
    run->status = VF_ERROR_DEVICE;
    vf_opencl_explain(function, error, run->cause);
}

#define CALL(run, function, ...)                                                                   \
    if ((run)->status == VF_OK) check(run, #function, (run)->device->api->function(__VA_ARGS__))

bool vf_run_begin(vf_context *context, vf_run *run)
{
    if (!vf_context_uses_device(context)) return false;

    vf_mutex_lock(&context->device->lock);
    if (!vf_context_uses_device(context)) { // The call before this one lost it.
        vf_mutex_unlock(&context->device->lock);
        return false;
    }
    *run = (vf_run){.context = context, .device = context->device};
    return true;
}

bool vf_run_end(vf_run *run)
{
    // Even after a failure: nothing queued may touch the caller's memory once the call goes on.
    check(run, "clFinish", run->device->api->clFinish(run->device->queue));
    if (run->progress && run->status == VF_OK) *run->progress = run->progress_made;

    vf_context *context = run->context;
    const bool may_fall_back = context->wanted == VF_BACKEND_AUTO;
    const char *name = run->device->name;
    if (run->status == VF_ERROR_DEVICE && may_fall_back) {
        snprintf(context->loss, sizeof context->loss, "%.200s failed: %.300s", name, run->cause);
        atomic_store(&context->has_lost_device, true);
    }
    vf_mutex_unlock(&run->device->lock);
    vf_scratch_return(&context->host, run->staging);

    if (run->status == VF_OK || run->status == VF_ERROR_MEMORY) return true;
    if (may_fall_back)
        vf_report(&context->host.log, VF_LOG_WARNING, "%s: %s; the CPU takes over", name,
                  run->cause);
    else
        vf_report(&context->host.log, VF_LOG_ERROR, "%s: %s", name, run->cause);
    return !may_fall_back;
}

void vf_run_vouch(vf_run *run, unsigned *progress, unsigned made)
{
    run->progress = progress;
    run->progress_made = made;
}

void *vf_run_staging(vf_run *run, size_t count, size_t element_size)
{
    if (run->status == VF_OK)
        run->status = vf_scratch_borrow(&run->context->host, count, element_size, &run->staging);
    return run->status == VF_OK ? run->staging->data : NULL;
}

cl_mem vf_run_reserve(vf_run *run, vf_device_buffer *buffer, size_t size)
{
    if (run->status != VF_OK || (buffer->memory && size <= buffer->size)) return buffer->memory;

    const vf_device *device = run->device;
    if (size > device->max_buffer_size) {
        run->status = VF_ERROR_LIMIT;
        snprintf(run->cause, sizeof run->cause,
                 "this call needs a buffer of %zu bytes, and the device's limit is %zu", size,
                 device->max_buffer_size);
        return NULL;
    }
    vf_device_release_buffer(device, buffer);
    cl_int error;
    cl_mem memory = device->api->clCreateBuffer(device->context, CL_MEM_READ_WRITE,
                                                vf_larger(size, 1), NULL, &error);
    check(run, "clCreateBuffer", error);
    if (error == CL_SUCCESS) *buffer = (vf_device_buffer){memory, size};
    return buffer->memory;
}

cl_mem vf_run_work_buffer(vf_run *run, unsigned slot, size_t size)
{
    return vf_run_reserve(run, &run->device->work_buffers[slot], size);
}

void vf_run_upload(vf_run *run, cl_mem to, const void *from, size_t size)
{
    CALL(run, clEnqueueWriteBuffer, run->device->queue, to, CL_FALSE, 0, size, from, 0, NULL, NULL);
}

void vf_run_fill(vf_run *run, cl_mem buffer, uint32_t word, size_t size)
{
    CALL(run, clEnqueueFillBuffer, run->device->queue, buffer, &word, sizeof word, 0, size, 0, NULL,
         NULL);
}

void vf_run_download(vf_run *run, void *to, cl_mem from, vf_rows rows)
{
    const size_t word = sizeof(uint32_t);
    const size_t origin[3] = {0, 0, 0}, region[3] = {rows.width * word, rows.count, 1};
    CALL(run, clEnqueueReadBufferRect, run->device->queue, from, CL_TRUE, origin, origin, region,
         rows.device_pitch * word, 0, rows.host_pitch * word, 0, to, 0, NULL, NULL);
}

void vf_run_launch(vf_run *run, unsigned kernel, vf_items items, const vf_argument *arguments,
                   size_t argument_count)
{
    if (items.count == 0) return;

    cl_kernel handle = run->device->kernels[kernel];
    for (cl_uint i = 0; i < argument_count; i++)
        CALL(run, clSetKernelArg, handle, i, arguments[i].size, arguments[i].value);
    const size_t total = vf_round_up(items.count, items.group_size);
    CALL(run, clEnqueueNDRangeKernel, run->device->queue, handle, 1, NULL, &total,
         &items.group_size, 0, NULL, NULL);
}
