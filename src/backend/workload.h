// How long an operation would take on each back end, from its size and from measured rates.
#ifndef VF_BACKEND_WORKLOAD_H
#define VF_BACKEND_WORKLOAD_H

#include "operation/operation.h"

/// A unit of work is about a nanosecond of one CPU thread. That only weighs operations against each
/// other: what a unit takes is measured.
typedef struct vf_workload {
    double items;                 ///< The agents or pixels that have something to write.
    double cpu_work, device_work; ///< Each includes indexing, if that back end has no index yet.
    double bytes;                 ///< To a device and back.
} vf_workload;

vf_workload vf_workload_of(const vf_operation *operation);

/// What one family of kernels takes on this machine, in nanoseconds.
typedef struct vf_rates {
    double cpu_unit; ///< On one thread.
    double device_unit, device_byte, device_call;
    /// How many times as long as those rates predict the latest calls have taken.
    _Atomic float cpu_drift, device_drift;
} vf_rates;

double vf_cpu_time(const vf_rates *rates, vf_workload work, uint32_t threads);
double vf_device_time(const vf_rates *rates, vf_workload work);

/// Moves the drift of the back end that ran a call towards what the call showed, by a small step so
/// that one slow call does not decide. The other's fades, so that it gets another try in time.
void vf_note_time(vf_rates *rates, bool was_on_device, double predicted, double taken);

#endif
