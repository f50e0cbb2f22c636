// Puts a context together. This is where the back ends meet the subjects whose kernels they run.
#include "backend/context.h"

#include "base/memory.h"
#include "cpu/instruction_set.h"

#ifdef VF_HAS_OPENCL
#include "backend/opencl/choice.h"
#include "diagram/opencl/opencl.h"
#include "terrain/tile/opencl.h"

#include <voroflood/opencl.h>
#endif

#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_GPU_LATENCY = 300
};

const char *vf_version(void)
{
    return VF_VERSION;
}

vf_context_options vf_context_options_default(void)
{
    return (vf_context_options){.backend = VF_BACKEND_AUTO, .simd = VF_SIMD_AUTO};
}

#ifdef VF_HAS_OPENCL
static vf_status test_subjects(vf_context *context, vf_device *device)
{
    VF_TRY(vf_opencl_test_known_answers(context, device));
    return vf_terrain_test_known_answers(context, device);
}

// One program holds every subject's kernels, the diagram's first.
static vf_status choose_device(vf_context *context, const char *loader, cl_command_queue queue)
{
    const vf_program diagram = vf_opencl_program();
    const char *kernels[] = {[VF_KERNEL_COUNT] = VF_TERRAIN_KERNELS};
    memcpy(kernels, diagram.kernels, diagram.kernel_count * sizeof *kernels);
    const vf_program all = {diagram.source, kernels, VF_COUNT_OF(kernels)};
    return vf_choose_device(context, loader, queue, all, test_subjects);
}
#endif

static vf_status choose_backend(vf_context *context, const vf_context_options *options, void *queue)
{
    context->wanted = options->backend;
    context->gpu_latency = options->gpu_latency ? options->gpu_latency : DEFAULT_GPU_LATENCY;
    if (options->backend == VF_BACKEND_CPU) {
        snprintf(context->reason, sizeof context->reason, "the CPU was asked for");
        return VF_OK;
    }
    if (options->backend != VF_BACKEND_AUTO && options->backend != VF_BACKEND_OPENCL)
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "%d is not a vf_backend",
                       (int)options->backend);

#ifdef VF_HAS_OPENCL
    VF_TRY(choose_device(context, options->opencl_loader, queue));
#else
    (void)queue;
    snprintf(context->reason, sizeof context->reason, "this build has OpenCL switched off");
#endif
    if (options->backend == VF_BACKEND_OPENCL && !context->device)
        return VF_FAIL(&context->host, VF_ERROR_NO_DEVICE, "OpenCL was asked for, but %s",
                       context->reason);
    return VF_OK;
}

// `queue` is the host's cl_command_queue, or NULL.
static vf_status create(vf_context_options setup, void *queue, vf_context **context)
{
    if (context) *context = NULL;
    vf_host host;
    VF_TRY(vf_host_prepare(&setup, &host));
    if (!context) return VF_FAIL(&host, VF_ERROR_ARGUMENT, "the place for the context is NULL");

    vf_context *made = vf_allocate(&host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->host = host;
    vf_dispatcher_init(made);

    vf_status status = vf_host_start(&made->host);
    if (status == VF_OK) status = vf_simd_choose(&made->host, setup.simd, &made->simd);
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

    vf_dispatcher_stop(context);
#ifdef VF_HAS_OPENCL
    vf_device_close(&context->host, context->device);
    vf_release(&context->host, context->survey, sizeof *context->survey);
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
                            .reason = context->reason};
#ifdef VF_HAS_OPENCL
    if (vf_context_uses_device(context)) {
        info.backend = VF_BACKEND_OPENCL;
        info.name = context->device->name;
    } else if (context->device) {
        info.reason = context->loss;
    }
#endif
    return info;
}

const vf_device_info *vf_context_devices(const vf_context *context, size_t *count)
{
    *count = 0;
    if (!context->survey) return NULL;
#ifdef VF_HAS_OPENCL
    *count = context->survey->count;
    return context->survey->infos;
#else
    return NULL;
#endif
}
