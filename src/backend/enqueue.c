#include "backend/enqueue.h"

vf_status vf_check_queue(const vf_context *context)
{
    if (context->accelerator && context->accelerator->host_queue) return VF_OK;
    return VF_FAIL(&context->host, VF_ERROR_NO_DEVICE,
                   "an enqueue call needs a context from vf_context_create_on_queue");
}

float *vf_in_a_buffer(void)
{
    static float never_used;
    return &never_used;
}

static vf_status check_extent(const vf_context *context, const char *name, vf_array_view array,
                              uint64_t count)
{
    if (count == 0) return VF_OK;
    size_t size = 0;
    if (context->accelerator->device.api->clGetMemObjectInfo(array.buffer, CL_MEM_SIZE, sizeof size,
                                                             &size, NULL))
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the %s have no valid buffer", name);
    if (array.stride > UINT32_MAX)
        return VF_FAIL(&context->host, VF_ERROR_LIMIT, "the stride of the %s is past 4 GB", name);

    const uint64_t span = (count - 1) * array.stride + array.size;
    const uint64_t needed = array.offset > UINT64_MAX - span ? UINT64_MAX : array.offset + span;
    if (size >= needed) return VF_OK;
    return VF_FAIL(&context->host, VF_ERROR_ARGUMENT,
                   "the %s need %llu bytes, but their buffer has %zu", name,
                   (unsigned long long)needed, size);
}

vf_status vf_check_float_alignment(const vf_context *context, const char *name, size_t offset,
                                   size_t stride)
{
    if (offset % sizeof(float) || stride % sizeof(float))
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT,
                       "the %s have an offset of %zu and a stride of %zu, but both must count the "
                       "bytes of whole floats",
                       name, offset, stride);
    return VF_OK;
}

vf_status vf_read_cl_points(const vf_context *context, const char *name, vf_cl_points given,
                            size_t limit, vf_array_view *points)
{
    VF_TRY(vf_check_points(&context->host, name, vf_points_to_check(given), limit));
    VF_TRY(vf_check_float_alignment(context, name, given.offset, given.stride));
    *points = (vf_array_view){NULL, given.buffer, given.offset, sizeof(vf_point),
                              vf_stride_of(vf_points_to_check(given))};
    return check_extent(context, name, *points, given.count);
}

vf_status vf_read_cl_column(const vf_context *context, const char *name, vf_cl_column given,
                            size_t count, vf_array_view *column)
{
    VF_TRY(vf_check_column(&context->host, name, vf_column_to_check(given)));
    *column = (vf_array_view){NULL, given.buffer, given.offset, given.size,
                              given.stride ? given.stride : given.size};
    return given.buffer ? check_extent(context, name, *column, count) : VF_OK;
}

vf_status vf_read_cl_results(const vf_context *context, const char *name, cl_mem buffer,
                             size_t size, uint64_t count, vf_array_view *results)
{
    *results = vf_results_in(NULL, buffer, size);
    return buffer ? check_extent(context, name, *results, count) : VF_OK;
}

vf_status vf_begin_enqueue(const vf_context *context, unsigned kernels, const vf_cl_order *order,
                           vf_run *run)
{
    vf_accelerator *device = context->accelerator;
    VF_TRY(vf_accelerator_await(device, kernels));
    vf_accelerator_take(device, true);
    *run = vf_run_begin(&device->stream, NULL);
    vf_run_detach(run, order ? order->after_count : 0, order ? order->after : NULL);
    return VF_OK;
}

vf_status vf_end_enqueue(const vf_context *context, vf_run *run, const vf_cl_order *order)
{
    if (order && order->done) *order->done = vf_run_mark(run);
    const vf_status status = vf_run_end(run);
    vf_accelerator_give_back(context->accelerator);
    atomic_fetch_add(&context->accelerator->calls, status == VF_OK);
    if (status == VF_OK) return VF_OK;
    return VF_FAIL(&context->host, status, "%s: %s", run->device->found->name, run->outcome.cause);
}

static bool has_ended(const void *arguments)
{
    const vf_pending *pending = arguments;
    return vf_device_has_reached(&pending->context->accelerator->device, pending->done);
}

vf_status vf_open_pending(vf_context *context, vf_status (*work)(void *), vf_request **request,
                          vf_pending **pending)
{
    VF_TRY(vf_check_request(&context->host, request));
    VF_TRY(vf_request_take(&context->requests, request));
    (*request)->work = work;
    (*request)->has_ended = has_ended;
    *pending = (vf_pending *)(*request)->arguments;
    **pending = (vf_pending){.context = context, .request = *request};
    return VF_OK;
}

void vf_cancel_pending(vf_request **request)
{
    const vf_pending *pending = (const vf_pending *)(*request)->arguments;
    if (pending->done) pending->context->accelerator->device.api->clReleaseEvent(pending->done);
    vf_request_put_back(*request);
    *request = NULL;
}

cl_mem vf_fault_word(vf_run *run, const vf_pending *pending)
{
    return vf_run_reserve(run, &pending->request->word, sizeof(uint32_t));
}

vf_status vf_await_fault(const vf_pending *pending, const char *task, uint32_t *fault)
{
    const vf_device *device = &pending->context->accelerator->device;
    vf_device_status outcome = {0};
    *fault = vf_device_read_word(device, pending->done, pending->request->word.memory, &outcome);
    if (outcome.status == VF_OK) return VF_OK;
    return VF_FAIL(&pending->context->host, VF_ERROR_DEVICE, "%s: %s failed: %s",
                   device->found->name, task, outcome.cause);
}
