// A context's OpenCL device, from finding it to losing it. A thread of its own loads the drivers,
// chooses the device and builds each family of kernels, when they are first wanted.
#ifndef VF_BACKEND_ACCELERATOR_H
#define VF_BACKEND_ACCELERATOR_H

#include "backend/workload.h"
#include "opencl/program.h"
#include "opencl/run.h"

typedef struct vf_accelerator {
    const vf_host *host;
    vf_simd simd;
    bool is_auto;
    uint32_t device_offset;
    cl_command_queue host_queue; ///< If the host brought its own.
    char loader[VF_PATH_SIZE], cache_folder[VF_PATH_SIZE], device_name[VF_PATH_SIZE]; ///< Or empty.

    long process; ///< A forked child has neither the thread nor the driver's.
    vf_mutex lock;
    vf_condition changed;
    vf_thread thread;
    bool has_thread, is_stopping;
    vf_exit_hook at_exit; ///< A driver crashes if it is torn down in the middle of a build.
    bool is_taken;        ///< A call is using the stream.
    /// Sets of families: those that were asked for, those that have had their self-test, those that
    /// passed it, and those that the thread is done with, having saved them if need be. A family's
    /// members below are set before it counts as tried.
    atomic_uint wanted, tried, ready, finished;
    char failures[VF_FAMILY_COUNT][VF_MESSAGE_SIZE];
    bool is_unsaved;                 ///< The latest family was compiled, and is not cached yet.
    vf_rates rates[VF_FAMILY_COUNT]; ///< Only under auto.
    atomic_uint calls;               ///< Those that the device has not failed.
    atomic_bool has_warning;
    char warning[VF_MESSAGE_SIZE]; ///< Waits for a thread that may log it.

    // These belong to the first family.
    vf_drivers drivers;
    vf_device_list list;
    char reason[VF_MESSAGE_SIZE]; ///< Why this device was chosen, or why none was.
    vf_device device;
    vf_stream stream;

    atomic_bool is_lost;        ///< Auto has given the device up.
    char loss[VF_MESSAGE_SIZE]; ///< Written once, before that is set.
} vf_accelerator;

/// Under auto this loads no driver, unless the options name a device. Otherwise it waits for a
/// device to be chosen, and fails if none is. `queue` may be NULL.
vf_status vf_accelerator_create(const vf_host *host, const vf_context_options *options,
                                vf_simd simd, cl_command_queue queue, vf_accelerator **accelerator);

/// Waits for the build in progress. Accepts NULL.
void vf_accelerator_destroy(vf_accelerator *accelerator);

/// Has the thread build these families, and returns at once.
void vf_accelerator_want(vf_accelerator *accelerator, unsigned families);

/// Waits until they have had their self-test. Under auto it succeeds even if they failed it.
vf_status vf_accelerator_await(vf_accelerator *accelerator, unsigned families);

/// Whether these families are built, tested and saved to the cache.
bool vf_accelerator_has_finished(const vf_accelerator *accelerator, unsigned families);

/// Waits until they are.
vf_status vf_accelerator_finish(vf_accelerator *accelerator, unsigned families);

static inline bool vf_accelerator_has(const vf_accelerator *accelerator, unsigned families)
{
    return (atomic_load(&accelerator->ready) & families) == families &&
           !atomic_load(&accelerator->is_lost);
}

/// Logs what the thread has left for a caller to log.
void vf_accelerator_report(vf_accelerator *accelerator);

/// Gives the device up for good, and returns false if that was done already.
bool vf_accelerator_lose(vf_accelerator *accelerator, const char *cause);

/// Takes the stream for one call. Returns false if another call has it, unless it `waits`.
bool vf_accelerator_take(vf_accelerator *accelerator, bool waits);
void vf_accelerator_give_back(vf_accelerator *accelerator);

#endif
