// Work that goes on after its call has returned: in turn on a thread of the context's, or on a
// device.
#ifndef VF_BACKEND_REQUEST_H
#define VF_BACKEND_REQUEST_H

#include "base/host.h"
#include "base/status.h"

#include <voroflood/request.h>

#include <stdatomic.h>

/// Work on a request's copy of its arguments.
typedef vf_status vf_errand(void *arguments);

struct vf_request {
    vf_context *context;
    vf_request *next;      ///< In the line, or among the spares.
    vf_request *next_made; ///< Among all that the context has.

    vf_errand *errand;
    /// NULL for work on the thread. For work on a device, this polls it, and the errand is left for
    /// whoever waits.
    bool (*has_ended)(const void *arguments);
    _Alignas(16) char arguments[256];

    atomic_bool is_done;
    vf_status status;
    char messages[VF_LOG_WARNING + 1][VF_MESSAGE_SIZE]; ///< The last of each level, or empty.
};

typedef struct vf_dispatcher {
    vf_log log; ///< The host's own.
    vf_mutex lock;
    vf_signal changed;
    vf_thread thread;
    atomic_bool has_thread;
    bool is_stopping;
    vf_request *first_in_line, *last_in_line, *spares, *made;
} vf_dispatcher;

/// Takes over the host's log, so that a request's messages wait for the thread that waits for it.
void vf_dispatcher_init(vf_context *context);

/// Finishes the line, and frees every request.
void vf_dispatcher_stop(vf_context *context);

static inline vf_status vf_check_request(const vf_host *host, vf_request *const *request)
{
    return request ? VF_OK : VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the request is NULL");
}

/// Gives a request for the caller to fill in, and then to submit or to put back.
vf_status vf_request_take(vf_context *context, vf_request **request);
void vf_request_put_back(vf_request *request);

/// Puts a request in line. It is put back if that fails.
vf_status vf_request_submit(vf_request *request);

#endif
