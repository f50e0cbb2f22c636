#include "diagram/call.h"

_Static_assert(sizeof(vf_call) <= sizeof((vf_request *)0)->arguments, "a request holds a call");

vf_status vf_call_now(const vf_call *call)
{
    const vf_status status = call->run(call);
    vf_scratch_return(&call->snapshot->context->host, call->scratch);
    return status;
}

static vf_status run_requested(void *arguments)
{
    const vf_call *call = arguments;
    const vf_status status = vf_call_now(call);
    atomic_fetch_sub(&call->snapshot->readers, 1);
    return status;
}

vf_status vf_call_later(const vf_call *call, vf_request **request)
{
    vf_context *context = call->snapshot->context;
    atomic_fetch_add(&call->snapshot->readers, 1);
    vf_status status = vf_check_request(&context->host, request);
    if (status == VF_OK) status = vf_request_take(context, request);
    if (status == VF_OK) {
        (*request)->errand = run_requested;
        memcpy((*request)->arguments, call, sizeof *call);
        status = vf_request_submit(*request);
    }
    if (status == VF_OK) return VF_OK;

    if (request) *request = NULL;
    atomic_fetch_sub(&call->snapshot->readers, 1);
    vf_scratch_return(&context->host, call->scratch);
    return status;
}
