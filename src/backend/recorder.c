// The calls of a recorder that need its context.
#include "record/recorder.h"

#include "backend/context.h"

_Static_assert(offsetof(vf_context, host) == 0, "a host leads back to its context");

vf_status vf_recorder_create(vf_context *context, const vf_recorder_options *options,
                             vf_recorder **recorder)
{
    if (recorder) *recorder = NULL;
    if (!context) return VF_FAIL_NULL("context");
    return vf_recorder_start(&context->host, options, recorder);
}

vf_status vf_recorder_end_frame(vf_recorder *recorder, uint64_t number)
{
    if (!recorder) return VF_FAIL_NULL("recorder");
    return vf_end_frame(recorder, number,
                        vf_context_backend((vf_context *)vf_recorded_host(recorder)));
}
