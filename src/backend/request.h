// Work that goes on after its call has returned: in turn on a thread of the context's, or
// elsewhere, as on a device.
#ifndef VF_BACKEND_REQUEST_H
#define VF_BACKEND_REQUEST_H

#include "base/host.h"
#include "operation/device_copy.h"

#include <voroflood/request.h>

#include <stdatomic.h>

#define VF_REQUEST_ARGUMENTS_SIZE 1280

/// Work on a request's copy of its arguments.
typedef vf_status vf_request_work(void *arguments);

struct vf_request {
    struct vf_request_queue *queue;
    vf_request *next;      ///< In the queue, or among the spares.
    vf_request *next_made; ///< Among all that the context has.
    vf_device_buffer word; ///< Where a device reports. It is kept from one use to the next.

    vf_request_work *work;
    /// NULL for work on the thread. For work elsewhere, this polls it, and the work is left for
    /// whoever waits.
    bool (*has_ended)(const void *arguments);
    _Alignas(16) char arguments[VF_REQUEST_ARGUMENTS_SIZE];

    atomic_bool is_done;
    vf_status status;
    char messages[VF_LOG_WARNING + 1][VF_MESSAGE_SIZE]; ///< The last of each level, or empty.
};

typedef struct vf_request_queue {
    vf_host *host;
    vf_log log; ///< The host's own.
    vf_mutex lock;
    vf_condition changed;
    vf_thread thread;
    atomic_bool has_thread;
    bool is_stopping;
    vf_request *first, *last, *spares, *made;
} vf_request_queue;

/// Takes over the host's log, so that a request's messages wait for the thread that waits for it.
void vf_request_queue_init(vf_request_queue *queue, vf_host *host);

/// Finishes the queue, and frees every request.
void vf_request_queue_stop(vf_request_queue *queue);

static inline vf_status vf_check_request(const vf_host *host, vf_request *const *request)
{
    return request ? VF_OK : VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the request is NULL");
}

/// Gives a request for the caller to fill in, and then to submit or to put back.
vf_status vf_request_take(vf_request_queue *queue, vf_request **request);
void vf_request_put_back(vf_request *request);

/// Puts a request in the queue. It is put back if that fails.
vf_status vf_request_submit(vf_request *request);

#endif
