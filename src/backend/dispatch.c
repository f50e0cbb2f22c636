#include "backend/dispatch.h"

#include "backend/workload.h"
#include "base/tasks.h"
#include "cpu/backend.h"

#ifdef VF_HAS_OPENCL
#include "backend/accelerator.h"
#include "opencl/backend.h"
#endif

static vf_status run_on_cpu(vf_context *context, const vf_operation *operation)
{
    return vf_cpu_run(&context->host, context->simd, operation);
}

#ifdef VF_HAS_OPENCL

/// No GPU answers a call sooner than the CPU does this much work, so less is no reason to load one.
#define LEAST_WORK_PER_THREAD 100e3

// The stream is taken already.
static vf_device_status run_on_device(vf_accelerator *device, const vf_host *threads,
                                      const vf_operation *operation)
{
    vf_run run = vf_run_begin(&device->stream, threads);
    vf_opencl_run(&run, operation);
    vf_run_end(&run);
    vf_accelerator_give_back(device);
    if (run.outcome.status != VF_OK) return run.outcome;
    atomic_fetch_add(&device->calls, 1);
    if (operation->ran_on) *operation->ran_on = VF_BACKEND_OPENCL;
    return run.outcome;
}

static vf_status dispatch_to_device(vf_context *context, const vf_operation *operation,
                                    unsigned kernels)
{
    vf_accelerator *device = context->accelerator;
    const vf_host *host = &context->host;
    VF_TRY(vf_accelerator_await(device, kernels));

    // The host's job system may start this call in the middle of one that has the device, so then
    // it must not wait. Sites in the host's buffers leave no choice, so there no jobs are used.
    const bool waits = device->host_queue || !host->jobs.run || vf_threads_under_lock(host);
    if (!vf_accelerator_take(device, waits)) return run_on_cpu(context, operation);
    const vf_device_status outcome =
        run_on_device(device, waits ? vf_threads_under_lock(host) : host, operation);
    if (outcome.status == VF_OK) return VF_OK;
    return VF_FAIL(host, outcome.status, "%s: %s", device->device.found->name, outcome.cause);
}

// A call that is too large for the device is no fault of the device's.
static vf_status fall_back(vf_context *context, const vf_operation *operation,
                           const vf_device_status *failure)
{
    vf_accelerator *device = context->accelerator;
    if (failure->status == VF_ERROR_LIMIT || vf_accelerator_lose(device, failure->cause))
        vf_report(&context->host.log, VF_LOG_WARNING, "%s: %s; the CPU takes over",
                  device->device.found->name, failure->cause);
    return run_on_cpu(context, operation);
}

static vf_status dispatch_to_faster(vf_context *context, const vf_operation *operation,
                                    unsigned kernels, vf_workload work)
{
    vf_accelerator *device = context->accelerator;
    const uint32_t threads = context->host.threads;
    vf_accelerator_report(device);
    // While any family is being built, the driver may hold a launch up.
    if (!vf_accelerator_has(device, kernels) ||
        !vf_accelerator_has_finished(device, VF_ALL_KERNELS)) {
        if (work.cpu_work >= LEAST_WORK_PER_THREAD * threads) vf_accelerator_want(device, kernels);
        return run_on_cpu(context, operation);
    }

    // Of two families, the later does most of the work, unless it only builds the index.
    vf_family family = kernels & VF_NEARBY_KERNELS ? VF_NEARBY_FAMILY : VF_FAMILY_COUNT - 1;
    while (!(kernels >> family & 1)) family--;
    vf_rates *rates = &device->rates[family];
    const double cpu_time = vf_cpu_time(rates, work, threads);
    const double device_time = context->gpu_latency
                                   ? 1e3 * context->gpu_latency + work.bytes * rates->device_byte
                                   : vf_device_time(rates, work);
    const bool is_on_device = device_time < cpu_time && vf_accelerator_take(device, false);

    const double start = vf_nanoseconds();
    if (is_on_device) {
        const vf_device_status outcome = run_on_device(device, &context->host, operation);
        if (outcome.status != VF_OK) return fall_back(context, operation, &outcome);
    } else {
        VF_TRY(run_on_cpu(context, operation));
    }
    // A small call's time is mostly overhead, which says nothing of the rates.
    if (work.cpu_work >= LEAST_WORK_PER_THREAD * threads && !context->gpu_latency)
        vf_note_time(rates, is_on_device, is_on_device ? device_time : cpu_time,
                     vf_nanoseconds() - start);
    return VF_OK;
}

#endif

vf_status vf_dispatch(vf_context *context, const vf_operation *operation)
{
    const vf_workload work = vf_workload_of(operation);
    if (work.items == 0) return VF_OK;
#ifdef VF_HAS_OPENCL
    const unsigned kernels = vf_kernels_for(operation);
    if (context->accelerator && kernels)
        return context->accelerator->is_auto ? dispatch_to_faster(context, operation, kernels, work)
                                             : dispatch_to_device(context, operation, kernels);
#endif
    return run_on_cpu(context, operation);
}

vf_status vf_dispatch_call(vf_context *context, vf_operation operation, vf_draft *draft)
{
    operation.ran_on = &draft->backend;
    if (operation.kind == VF_LOCATE && draft->recorder) {
        vf_open_call(draft);
        if (draft->record) operation.lookup.draft = draft;
    }
    return vf_end_call(draft, vf_dispatch(context, &operation));
}

#ifdef VF_HAS_OPENCL
bool vf_uses_device(const vf_context *context)
{
    return context->accelerator && vf_accelerator_has(context->accelerator, VF_LOOKUP_KERNELS);
}

void vf_release_device_copy(const vf_context *context, vf_device_copy *copy)
{
    if (context->accelerator)
        vf_device_release_buffers(&context->accelerator->device, copy->buffers,
                                  VF_COUNT_OF(copy->buffers));
}
#else
bool vf_uses_device(const vf_context *context)
{
    (void)context;
    return false;
}

void vf_release_device_copy(const vf_context *context, vf_device_copy *copy)
{
    (void)context;
    (void)copy;
}
#endif

typedef struct later {
    vf_context *context;
    vf_operation operation;
    vf_scratch *scratch;
    vf_draft draft;
} later;

_Static_assert(sizeof(later) <= VF_REQUEST_ARGUMENTS_SIZE, "a request holds an operation");

static vf_status finish_later(const later *call, vf_status status)
{
    vf_scratch_return(&call->context->host, call->scratch);
    atomic_fetch_sub(&call->operation.snapshot->readers, 1);
    return status;
}

static vf_status run_later(void *arguments)
{
    later *call = arguments;
    call->draft.start = vf_nanoseconds();
    return finish_later(call, vf_dispatch_call(call->context, call->operation, &call->draft));
}

vf_status vf_dispatch_later(vf_context *context, const vf_operation *operation, vf_scratch *scratch,
                            vf_draft *draft, vf_request **request)
{
    later call = {context, *operation, scratch, .draft.recorder = NULL};
    if (draft && draft->recorder) {
        vf_open_call(draft);
        call.draft = *draft;
    }
    atomic_fetch_add(&operation->snapshot->readers, 1);
    vf_status status = vf_check_request(&context->host, request);
    if (status == VF_OK) status = vf_request_take(&context->requests, request);
    if (status == VF_OK) {
        (*request)->work = run_later;
        memcpy((*request)->arguments, &call, sizeof call);
        status = vf_request_submit(*request);
    }
    if (status == VF_OK) return VF_OK;
    if (request) *request = NULL;
    return finish_later(&call, vf_end_call(&call.draft, status));
}
