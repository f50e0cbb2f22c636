#include "backend/context.h"

#include "base/host_setup.h"
#include "base/memory.h"
#include "cpu/float_check.h"
#include "cpu/instruction_set.h"

#ifdef VF_HAS_OPENCL
#include "backend/accelerator.h"

#include <voroflood/opencl.h>
#endif

const char *vf_version(void)
{
    return VF_VERSION;
}

vf_context_options vf_context_options_default(void)
{
    return (vf_context_options){.backend = VF_BACKEND_AUTO, .simd = VF_SIMD_AUTO};
}

static vf_status choose_backend(vf_context *context, const vf_context_options *options, void *queue)
{
    const vf_host *host = &context->host;
    context->gpu_latency = options->gpu_latency;
    context->cpu_reason = "the CPU was asked for";
    if (options->backend == VF_BACKEND_CPU) return VF_OK;
    if (options->backend != VF_BACKEND_AUTO && options->backend != VF_BACKEND_OPENCL)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "%d is not a vf_backend", (int)options->backend);

#ifdef VF_HAS_OPENCL
    return vf_accelerator_create(host, options, context->simd, queue, &context->accelerator);
#else
    (void)queue;
    context->cpu_reason = "this build has OpenCL switched off";
    if (options->backend == VF_BACKEND_AUTO && !(options->device && *options->device)) return VF_OK;
    return VF_FAIL(host, VF_ERROR_NO_DEVICE, "OpenCL was asked for, but %s", context->cpu_reason);
#endif
}

// `queue` is the host's cl_command_queue, or NULL.
static vf_status create(vf_context_options setup, void *queue, vf_context **context)
{
    if (context) *context = NULL;
    vf_host host;
    VF_TRY(vf_host_prepare(&setup, &host));
    if (!context) return VF_FAIL(&host, VF_ERROR_ARGUMENT, "the place for the context is NULL");
    const uint32_t runnable = vf_simd_runnable();
    VF_TRY(vf_check_floats(&host, runnable));

    vf_context *made = vf_allocate(&host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->host = host;
    vf_request_queue_init(&made->requests, &made->host);

    vf_status status = vf_host_start(&made->host);
    if (status == VF_OK) status = vf_simd_choose(&made->host, runnable, setup.simd, &made->simd);
    if (status == VF_OK) status = choose_backend(made, &setup, queue);
    if (status == VF_OK)
        *context = made;
    else
        vf_context_destroy(made);
    return status;
}

vf_status vf_context_create(const vf_context_options *options, vf_context **context)
{
    return create(options ? *options : vf_context_options_default(), NULL, context);
}

#ifdef VF_HAS_OPENCL
vf_status vf_context_create_on_queue(const vf_context_options *options, cl_command_queue queue,
                                     vf_context **context)
{
    vf_context_options setup = options ? *options : vf_context_options_default();
    setup.backend = VF_BACKEND_OPENCL;
    if (context) *context = NULL;
    if (!queue) return VF_FAIL(&setup, VF_ERROR_ARGUMENT, "the queue is NULL");
    return create(setup, queue, context);
}
#endif

void vf_context_destroy(vf_context *context)
{
    if (!context) return;

#ifdef VF_HAS_OPENCL
    for (vf_request *made = context->requests.made; made && context->accelerator;
         made = made->next_made)
        vf_device_release_buffers(&context->accelerator->device, &made->word, 1);
#endif
    vf_request_queue_stop(&context->requests);
#ifdef VF_HAS_OPENCL
    vf_accelerator_destroy(context->accelerator);
#endif
    vf_host_stop(&context->host);
    vf_release(&context->host, context, sizeof *context);
}

vf_backend_info vf_context_backend(const vf_context *context)
{
    vf_backend_info info = {.backend = VF_BACKEND_CPU,
                            .simd = context->simd,
                            .threads = context->host.threads,
                            .name = vf_simd_name(context->simd),
                            .reason = context->cpu_reason};
#ifdef VF_HAS_OPENCL
    const vf_accelerator *device = context->accelerator;
    if (!device) return info;
    if (!atomic_load(&device->tried)) {
        info.reason = atomic_load(&device->wanted) ? "a GPU is being looked for and prepared"
                                                   : "no call has been large enough for a GPU";
    } else if (vf_accelerator_has(device, VF_LOOKUP_KERNELS)) {
        info.backend = VF_BACKEND_OPENCL;
        info.name = device->device.found->name;
        info.reason = device->reason;
    } else {
        info.reason = atomic_load(&device->is_lost) ? device->loss : device->reason;
    }
#endif
    return info;
}

uint32_t vf_context_device_calls(const vf_context *context)
{
#ifdef VF_HAS_OPENCL
    if (context && context->accelerator) return atomic_load(&context->accelerator->calls);
#else
    (void)context;
#endif
    return 0;
}

vf_status vf_context_devices(const vf_context *context, vf_device_info *devices, size_t capacity,
                             size_t *count)
{
    if (!context) return VF_FAIL_NULL("context");
    const vf_host *host = &context->host;
    if (!count) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the count is NULL");
    const vf_device_info *found = NULL;
    *count = 0;
#ifdef VF_HAS_OPENCL
    if (context->accelerator) {
        VF_TRY(vf_accelerator_await(context->accelerator, VF_LOOKUP_KERNELS));
        found = context->accelerator->list.infos;
        *count = context->accelerator->list.count;
    }
#endif
    if (!devices || !found) return VF_OK;
    if (*count > capacity)
        return VF_FAIL(host, VF_ERROR_LIMIT, "there are %zu devices, but the capacity is %zu",
                       *count, capacity);
    for (size_t i = 0; i < *count; i++) devices[i] = found[i];
    return VF_OK;
}

static vf_status check_kernels(const vf_context *context, uint32_t kernels)
{
    if (!context) return VF_FAIL_NULL("context");
    if (kernels != 0 && kernels <= VF_ALL_KERNELS) return VF_OK;
    return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "%u is not a set of vf_kernels", kernels);
}

vf_status vf_context_prepare(vf_context *context, uint32_t kernels)
{
    VF_TRY(check_kernels(context, kernels));
#ifdef VF_HAS_OPENCL
    if (context->accelerator) return vf_accelerator_finish(context->accelerator, kernels);
#endif
    return VF_OK;
}

typedef struct preparation {
    vf_context *context;
    uint32_t kernels;
} preparation;

static vf_status await_preparation(void *arguments)
{
    const preparation *awaited = arguments;
    return vf_context_prepare(awaited->context, awaited->kernels);
}

static bool is_prepared(const void *arguments)
{
#ifdef VF_HAS_OPENCL
    const preparation *awaited = arguments;
    const vf_accelerator *device = awaited->context->accelerator;
    return !device || vf_accelerator_has_finished(device, awaited->kernels);
#else
    (void)arguments;
    return true;
#endif
}

vf_status vf_context_submit_prepare(vf_context *context, uint32_t kernels, vf_request **request)
{
    if (request) *request = NULL;
    VF_TRY(check_kernels(context, kernels));
    if (!request)
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the place for the request is NULL");
    VF_TRY(vf_check_request(&context->host, request));
    VF_TRY(vf_request_take(&context->requests, request));
    *(preparation *)(*request)->arguments = (preparation){context, kernels};
    (*request)->work = await_preparation;
    (*request)->has_ended = is_prepared;
#ifdef VF_HAS_OPENCL
    if (context->accelerator) vf_accelerator_want(context->accelerator, kernels);
#endif
    return VF_OK;
}
