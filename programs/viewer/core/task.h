// Work on a thread of its own, so that the window never waits for it.
#ifndef PROGRAMS_VIEWER_CORE_TASK_H
#define PROGRAMS_VIEWER_CORE_TASK_H

#include "viewer/core/host.h"

#include <pthread.h>

/// All zero is an idle one.
typedef struct task {
    scene_host *host;
    bool (*run)(void *data, io_error *error);
    void *data;
    pthread_t thread;
    bool is_busy; ///< From its start until it is collected. Meanwhile the data are the thread's.
    atomic_bool has_ended;
    bool has_failed;
    io_error error;
} task;

/// The host draws a frame when the task ends.
void task_start(task *self, scene_host *host, bool (*run)(void *data, io_error *error), void *data);

/// Returns true once for each start, when the task has ended.
bool task_collect(task *self, bool waits);

/// The options for a context of a task's own, since the host's logs into the host. Its errors are
/// in vf_last_error.
vf_context_options task_context_options(scene_host *host);

/// Whether a library call on such a context succeeded.
bool task_check(vf_status status, io_error *error);

#endif
