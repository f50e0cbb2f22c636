// The one place that chooses a back end for an operation, and that falls back to the CPU.
#ifndef VF_BACKEND_DISPATCH_H
#define VF_BACKEND_DISPATCH_H

#include "backend/context.h"
#include "operation/operation.h"
#include "record/recorder.h"

vf_status vf_dispatch(vf_context *context, const vf_operation *operation);

/// Runs an operation as the work of a call that has begun, and ends that call.
vf_status vf_dispatch_call(vf_context *context, vf_operation operation, vf_draft *draft);

/// Runs a copy of an operation as a request, and keeps its snapshot as it is until then. Returns
/// `scratch`, which may be NULL, to the pool once it is over. `draft` may be NULL too, or is a call
/// to end then.
vf_status vf_dispatch_later(vf_context *context, const vf_operation *operation, vf_scratch *scratch,
                            vf_draft *draft, vf_request **request);

/// Whether operations may go to a device now.
bool vf_uses_device(const vf_context *context);

void vf_release_device_copy(const vf_context *context, vf_device_copy *copy);

#endif
