#include "backend/opencl/run.h"

#include <stdio.h>

void vf_run_check(vf_run *run, const char *function, cl_int error)
{
    if (error == CL_SUCCESS || run->status != VF_OK) return;
    run->status = VF_ERROR_DEVICE;
    vf_opencl_explain(function, error, run->cause);
}

void vf_run_fail(vf_run *run, const char *cause)
{
    if (run->status != VF_OK) return;
    run->status = VF_ERROR_DEVICE;
    snprintf(run->cause, sizeof run->cause, "%s", cause);
}

bool vf_run_begin(vf_context *context, vf_run *run)
{
    if (!vf_context_uses_device(context)) return false;

    vf_mutex_lock(&context->device->lock);
    if (!vf_context_uses_device(context)) { // The call before this one lost it.
        vf_mutex_unlock(&context->device->lock);
        return false;
    }
    *run = (vf_run){
        .context = context, .device = context->device, .channel = context->device->channels};
    return true;
}

void vf_run_detach(vf_run *run, cl_uint after_count, const cl_event *after)
{
    run->is_detached = true;
    if (after_count > 0)
        VF_STEP(run, clEnqueueBarrierWithWaitList, run->channel->queue, after_count, after, NULL);
}

cl_event vf_run_mark(vf_run *run)
{
    cl_event event = NULL;
    VF_STEP(run, clEnqueueMarkerWithWaitList, run->channel->queue, 0, NULL, &event);
    VF_STEP(run, clFlush, run->channel->queue); // Or another queue might wait for it for ever.
    if (run->status == VF_OK) return event;
    if (event) run->device->api->clReleaseEvent(event);
    return NULL;
}

void vf_run_next_chunk(vf_run *run)
{
    if (run->is_detached) return;

    const size_t chunk = run->chunk_count++;
    if (chunk == 0) {
        run->prepared = vf_run_mark(run);
        return;
    }
    vf_run_turn_shelves(run);
    run->channel = &run->device->channels[chunk % 2];
    if (chunk == 1)
        VF_STEP(run, clEnqueueBarrierWithWaitList, run->channel->queue, 1, &run->prepared, NULL);
}

// Even after a failure, nothing may be left that uses the shelves.
static void finish(vf_run *run)
{
    vf_device *device = run->device;
    for (size_t i = 0; i < (run->chunk_count > 1 ? 2 : 1); i++)
        vf_run_check(run, "clFinish", device->api->clFinish(device->channels[i].queue));
    for (size_t i = 0; i < VF_COUNT_OF(device->shelves); i++)
        vf_run_clear_shelf(run, &device->shelves[i]);
    if (run->prepared) device->api->clReleaseEvent(run->prepared);
}

bool vf_run_end(vf_run *run)
{
    if (!run->is_detached) finish(run);
    if (run->progress && run->status == VF_OK) *run->progress = run->progress_made;

    vf_context *context = run->context;
    const bool may_fall_back = context->wanted == VF_BACKEND_AUTO && !run->is_detached;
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
    vf_run_check(run, "clCreateBuffer", error);
    if (error == CL_SUCCESS) *buffer = (vf_device_buffer){memory, size};
    return buffer->memory;
}

cl_mem vf_run_work_buffer(vf_run *run, unsigned slot, size_t size)
{
    return vf_run_reserve(run, &run->channel->work_buffers[slot], size);
}

void vf_run_fill(vf_run *run, cl_mem buffer, uint32_t word, size_t size)
{
    VF_STEP(run, clEnqueueFillBuffer, run->channel->queue, buffer, &word, sizeof word, 0, size, 0,
            NULL, NULL);
}

void vf_run_launch(vf_run *run, unsigned kernel, vf_items items, const vf_argument *arguments,
                   size_t argument_count)
{
    if (items.count == 0) return;

    cl_kernel handle = run->device->kernels[kernel];
    for (cl_uint i = 0; i < argument_count; i++)
        VF_STEP(run, clSetKernelArg, handle, i, arguments[i].size, arguments[i].value);
    const size_t total = vf_round_up(items.count, items.group_size);
    VF_STEP(run, clEnqueueNDRangeKernel, run->channel->queue, handle, 1, NULL, &total,
            &items.group_size, 0, NULL, NULL);
}
