#include "viewer/core/task.h"

#include <stdlib.h>

static void *run_thread(void *data)
{
    task *const self = data;
    self->has_failed = !self->run(self->data, &self->error);
    self->has_ended = true;
    host_wake(self->host);
    return NULL;
}

void task_start(task *self, scene_host *host, bool (*run)(void *data, io_error *error), void *data)
{
    *self = (task){host, run, data, .is_busy = true};
    if (pthread_create(&self->thread, NULL, run_thread, self) == 0) return;
    app_warn("cannot start a thread");
    exit(APP_FAILED);
}

bool task_collect(task *self, bool waits)
{
    if (!self->is_busy || !(waits || self->has_ended)) return false;
    pthread_join(self->thread, NULL);
    self->is_busy = false;
    return true;
}

vf_context_options task_context_options(scene_host *host)
{
    vf_context_options options = app_context_options(host->call);
    options.log = (vf_log){0};
    options.cache_folder = NULL;
    options.backend = VF_BACKEND_CPU;
    options.device = NULL;
    return options;
}

bool task_check(vf_status status, io_error *error)
{
    return status == VF_OK || IO_FAIL(error, "%s", vf_last_error());
}
