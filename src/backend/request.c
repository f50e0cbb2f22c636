#include "backend/request.h"

#include "base/memory.h"

#include <stdio.h>

static void relay_message(void *user, vf_log_level level, const char *message)
{
    vf_request_queue *queue = user;
    if (!atomic_load(&queue->has_thread) || !vf_thread_is_current(&queue->thread)) {
        vf_report(&queue->log, level, "%s", message);
        return;
    }
    vf_mutex_lock(&queue->lock);
    snprintf(queue->first->messages[level], VF_MESSAGE_SIZE, "%s", message);
    vf_mutex_unlock(&queue->lock);
}

static void run_requests(void *data)
{
    vf_request_queue *queue = data;
    vf_mutex_lock(&queue->lock);
    while (queue->first || !queue->is_stopping) {
        vf_request *request = queue->first;
        if (!request) {
            vf_condition_wait(&queue->changed, &queue->lock);
            continue;
        }
        vf_mutex_unlock(&queue->lock);
        request->status = request->work(request->arguments);
        vf_mutex_lock(&queue->lock);
        queue->first = request->next;
        atomic_store(&request->is_done, true);
        vf_condition_wake_all(&queue->changed);
    }
    vf_mutex_unlock(&queue->lock);
}

void vf_request_queue_init(vf_request_queue *queue, vf_host *host)
{
    vf_mutex_init(&queue->lock);
    vf_condition_init(&queue->changed);
    queue->thread = (vf_thread){.main = run_requests, .data = queue};
    queue->host = host;
    queue->log = host->log;
    host->log = (vf_log){relay_message, queue};
}

void vf_request_queue_stop(vf_request_queue *queue)
{
    vf_mutex_lock(&queue->lock);
    queue->is_stopping = true;
    vf_condition_wake_all(&queue->changed);
    vf_mutex_unlock(&queue->lock);
    if (atomic_exchange(&queue->has_thread, false)) vf_thread_join(&queue->thread);

    for (vf_request *request; (request = queue->made) != NULL;) {
        queue->made = request->next_made;
        vf_release(queue->host, request, sizeof *request);
    }
    vf_condition_destroy(&queue->changed);
    vf_mutex_destroy(&queue->lock);
}

vf_status vf_request_take(vf_request_queue *queue, vf_request **request)
{
    vf_mutex_lock(&queue->lock);
    vf_request *taken = queue->spares;
    if (taken) queue->spares = taken->next;
    vf_mutex_unlock(&queue->lock);

    if (!taken) {
        taken = vf_allocate(queue->host, sizeof *taken);
        if (!taken) return VF_ERROR_MEMORY;
        vf_mutex_lock(&queue->lock);
        taken->next_made = queue->made;
        queue->made = taken;
        vf_mutex_unlock(&queue->lock);
    }
    *taken = (vf_request){.queue = queue, .next_made = taken->next_made, .word = taken->word};
    *request = taken;
    return VF_OK;
}

void vf_request_put_back(vf_request *request)
{
    vf_request_queue *queue = request->queue;
    vf_mutex_lock(&queue->lock);
    request->next = queue->spares;
    queue->spares = request;
    vf_mutex_unlock(&queue->lock);
}

vf_status vf_request_submit(vf_request *request)
{
    vf_request_queue *queue = request->queue;
    vf_mutex_lock(&queue->lock);
    const bool has_thread = atomic_load(&queue->has_thread) || vf_thread_start(&queue->thread);
    if (has_thread) {
        atomic_store(&queue->has_thread, true);
        *(queue->first ? &queue->last->next : &queue->first) = request;
        queue->last = request;
        vf_condition_wake_all(&queue->changed);
    }
    vf_mutex_unlock(&queue->lock);
    if (has_thread) return VF_OK;

    vf_request_put_back(request);
    return VF_FAIL(queue->host, VF_ERROR_MEMORY, "the system would not start a thread");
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

    vf_request_queue *queue = request->queue;
    if (request->has_ended) {
        request->status = request->work(request->arguments);
    } else {
        vf_mutex_lock(&queue->lock);
        while (!atomic_load(&request->is_done)) vf_condition_wait(&queue->changed, &queue->lock);
        vf_mutex_unlock(&queue->lock);
    }

    for (int level = VF_LOG_WARNING; level >= VF_LOG_ERROR; level--)
        if (request->messages[level][0])
            vf_report(&queue->log, (vf_log_level)level, "%s", request->messages[level]);
    const vf_status status = request->status;
    vf_request_put_back(request);
    return status;
}
