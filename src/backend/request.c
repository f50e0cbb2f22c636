#include "backend/context.h"

#include "base/memory.h"

#include <stdio.h>

static void relay_message(void *user, vf_log_level level, const char *message)
{
    vf_dispatcher *dispatcher = user;
    if (!atomic_load(&dispatcher->has_thread) || !vf_thread_is_current(&dispatcher->thread)) {
        vf_report(&dispatcher->log, level, "%s", message);
        return;
    }
    vf_mutex_lock(&dispatcher->lock);
    snprintf(dispatcher->first_in_line->messages[level], VF_MESSAGE_SIZE, "%s", message);
    vf_mutex_unlock(&dispatcher->lock);
}

static void run_the_line(void *data)
{
    vf_dispatcher *dispatcher = data;
    vf_mutex_lock(&dispatcher->lock);
    while (dispatcher->first_in_line || !dispatcher->is_stopping) {
        vf_request *request = dispatcher->first_in_line;
        if (!request) {
            vf_signal_wait(&dispatcher->changed, &dispatcher->lock);
            continue;
        }
        vf_mutex_unlock(&dispatcher->lock);
        request->status = request->errand(request->arguments);
        vf_mutex_lock(&dispatcher->lock);
        dispatcher->first_in_line = request->next;
        atomic_store(&request->is_done, true);
        vf_signal_wake_all(&dispatcher->changed);
    }
    vf_mutex_unlock(&dispatcher->lock);
}

void vf_dispatcher_init(vf_context *context)
{
    vf_dispatcher *dispatcher = &context->dispatcher;
    vf_mutex_init(&dispatcher->lock);
    vf_signal_init(&dispatcher->changed);
    dispatcher->thread = (vf_thread){.main = run_the_line, .data = dispatcher};
    dispatcher->log = context->host.log;
    context->host.log = (vf_log){relay_message, dispatcher};
}

void vf_dispatcher_stop(vf_context *context)
{
    vf_dispatcher *dispatcher = &context->dispatcher;
    vf_mutex_lock(&dispatcher->lock);
    dispatcher->is_stopping = true;
    vf_signal_wake_all(&dispatcher->changed);
    vf_mutex_unlock(&dispatcher->lock);
    if (atomic_exchange(&dispatcher->has_thread, false)) vf_thread_join(&dispatcher->thread);

    for (vf_request *request; (request = dispatcher->made) != NULL;) {
        dispatcher->made = request->next_made;
        vf_release(&context->host, request, sizeof *request);
    }
    vf_signal_destroy(&dispatcher->changed);
    vf_mutex_destroy(&dispatcher->lock);
}

vf_status vf_request_take(vf_context *context, vf_request **request)
{
    vf_dispatcher *dispatcher = &context->dispatcher;
    vf_mutex_lock(&dispatcher->lock);
    vf_request *taken = dispatcher->spares;
    if (taken) dispatcher->spares = taken->next;
    vf_mutex_unlock(&dispatcher->lock);

    if (!taken) {
        taken = vf_allocate(&context->host, sizeof *taken);
        if (!taken) return VF_ERROR_MEMORY;
        vf_mutex_lock(&dispatcher->lock);
        taken->next_made = dispatcher->made;
        dispatcher->made = taken;
        vf_mutex_unlock(&dispatcher->lock);
    }
    *taken = (vf_request){.context = context, .next_made = taken->next_made};
    *request = taken;
    return VF_OK;
}

void vf_request_put_back(vf_request *request)
{
    vf_dispatcher *dispatcher = &request->context->dispatcher;
    vf_mutex_lock(&dispatcher->lock);
    request->next = dispatcher->spares;
    dispatcher->spares = request;
    vf_mutex_unlock(&dispatcher->lock);
}

vf_status vf_request_submit(vf_request *request)
{
    vf_context *context = request->context;
    vf_dispatcher *dispatcher = &context->dispatcher;
    vf_mutex_lock(&dispatcher->lock);
    const bool has_thread =
        atomic_load(&dispatcher->has_thread) || vf_thread_start(&dispatcher->thread);
    if (has_thread) {
        atomic_store(&dispatcher->has_thread, true);
        *(dispatcher->first_in_line ? &dispatcher->last_in_line->next
                                    : &dispatcher->first_in_line) = request;
        dispatcher->last_in_line = request;
        vf_signal_wake_all(&dispatcher->changed);
    }
    vf_mutex_unlock(&dispatcher->lock);
    if (has_thread) return VF_OK;

    vf_request_put_back(request);
    return VF_FAIL(&context->host, VF_ERROR_MEMORY, "the system would not start a thread");
}

bool vf_request_is_done(const vf_request *request)
{
    if (!request) return true;
    return request->has_ended ? request->has_ended(request->arguments)
                              : atomic_load(&request->is_done);
}

vf_status vf_request_wait(vf_request *request)
{
    if (!request) return VF_OK;

    vf_dispatcher *dispatcher = &request->context->dispatcher;
    if (request->has_ended) {
        request->status = request->errand(request->arguments);
    } else {
        vf_mutex_lock(&dispatcher->lock);
        while (!atomic_load(&request->is_done))
            vf_signal_wait(&dispatcher->changed, &dispatcher->lock);
        vf_mutex_unlock(&dispatcher->lock);
    }

    for (int level = VF_LOG_WARNING; level >= VF_LOG_ERROR; level--)
        if (request->messages[level][0])
            vf_report(&dispatcher->log, (vf_log_level)level, "%s", request->messages[level]);
    const vf_status status = request->status;
    vf_request_put_back(request);
    return status;
}
