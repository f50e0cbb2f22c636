#include "backend/opencl/choice.h"

#include "base/memory.h"

#include <stdio.h>

static void take_as_verdict(void *user, vf_log_level level, const char *message)
{
    (void)level;
    vf_found_device *found = user;
    snprintf(found->verdict, sizeof found->verdict, "the known-answer test failed: %s", message);
}

// While a device is on trial the CPU must not cover for it, and its faults are no news to the user.
static vf_status put_on_trial(vf_context *context, vf_found_device *found, vf_device *device,
                              vf_device_test *test)
{
    const vf_backend wanted = context->wanted;
    const vf_log log = context->host.log;
    context->wanted = VF_BACKEND_OPENCL;
    context->host.log = (vf_log){take_as_verdict, found};
    const vf_status status = test(context, device);
    context->wanted = wanted;
    context->host.log = log;

    if (status != VF_ERROR_MEMORY) return status;
    return VF_FAIL(&context->host, status, "out of memory while testing %s", found->name);
}

static vf_status try_device(vf_context *context, vf_found_device *found, vf_program program,
                            vf_device_test *test)
{
    vf_device *device = NULL;
    vf_status status =
        vf_device_open(&context->host, &context->survey->api, found, program, &device);
    if (status == VF_OK) status = put_on_trial(context, found, device, test);
    if (status != VF_OK) vf_device_close(&context->host, device);
    context->device = status == VF_OK ? device : NULL;
    return status;
}

static void give_verdict(vf_found_device *found, const char *verdict)
{
    snprintf(found->verdict, sizeof found->verdict, "%s", verdict);
}

vf_status vf_choose_device(vf_context *context, const char *loader, cl_command_queue queue,
                           vf_program program, vf_device_test *test)
{
    vf_device_survey *survey = context->survey = vf_allocate(&context->host, sizeof *survey);
    if (!survey) return VF_ERROR_MEMORY;
    snprintf(context->reason, sizeof context->reason, "no GPU was found");
    vf_survey_devices(loader, queue, survey, context->reason);

    for (size_t i = 0; i < survey->count; i++) {
        vf_found_device *found = &survey->found[i];
        if (context->device) {
            give_verdict(found, "another device was chosen first");
        } else if (context->wanted == VF_BACKEND_AUTO && !survey->infos[i].is_gpu) {
            give_verdict(found, "it is not a GPU, and the CPU back end is faster");
        } else {
            const vf_status status = try_device(context, found, program, test);
            if (status == VF_ERROR_MEMORY) return status;
            if (status == VF_OK) give_verdict(found, "it passed the known-answer test");
            survey->infos[i].is_chosen = status == VF_OK;
            snprintf(context->reason, sizeof context->reason, "%.200s was %s: %.290s", found->name,
                     status == VF_OK ? "chosen" : "passed over", found->verdict);
        }
    }
    return VF_OK;
}
