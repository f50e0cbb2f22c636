// Pinned memory for the host, or ordinary memory where there is no device to pin it.
#include "backend/dispatch.h"

#ifdef VF_HAS_OPENCL
#include "backend/accelerator.h"

// Leaves `*memory` NULL if the device would not pin so much.
static vf_status pin(vf_context *context, size_t size, void **memory)
{
    if (!context->accelerator) return VF_OK;
    VF_TRY(vf_accelerator_await(context->accelerator, VF_LOOKUP_KERNELS));
    if (!vf_uses_device(context)) return VF_OK;

    vf_pinned *block = vf_allocate(&context->host, sizeof *block);
    if (!block) return VF_ERROR_MEMORY;
    vf_device_status outcome = {0};
    vf_device_pin(&context->accelerator->device, vf_larger(size, 1), block, &outcome);
    *memory = block->memory;
    if (*memory) return VF_OK;

    vf_release(&context->host, block, sizeof *block);
    vf_report(&context->host.log, VF_LOG_WARNING,
              "%zu bytes could not be pinned, so calls will copy them: %s", size, outcome.cause);
    return VF_OK;
}

// Returns false if the memory was not pinned.
static bool unpin(vf_context *context, void *memory)
{
    vf_accelerator *device = context->accelerator;
    vf_pinned *block =
        device && atomic_load(&device->ready) ? vf_device_unpin(&device->device, memory) : NULL;
    vf_release(&context->host, block, sizeof *block);
    return block != NULL;
}
#endif

vf_status vf_context_allocate_pinned(vf_context *context, size_t size, void **memory)
{
    if (memory) *memory = NULL;
    if (!context) return VF_FAIL_NULL("context");
    const vf_host *host = &context->host;
    if (!memory) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the memory is NULL");
    if (size > SIZE_MAX / 2)
        return VF_FAIL(host, VF_ERROR_MEMORY, "out of memory: needed %zu bytes", size);
#ifdef VF_HAS_OPENCL
    VF_TRY(pin(context, size, memory));
#endif
    if (!*memory) *memory = vf_allocate(host, size);
    return *memory ? VF_OK : VF_ERROR_MEMORY;
}

void vf_context_release_pinned(vf_context *context, void *memory, size_t size)
{
    if (!context || !memory) return;
#ifdef VF_HAS_OPENCL
    if (unpin(context, memory)) return;
#endif
    vf_release(&context->host, memory, size);
}
