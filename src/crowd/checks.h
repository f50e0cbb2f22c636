// What a step asks of a crowd, whether that lies in memory or in buffers.
#ifndef VF_CROWD_CHECKS_H
#define VF_CROWD_CHECKS_H

#include "backend/context.h"
#include "operation/crowd.h"

/// The game's clock starts again from 0 after this many seconds, so that a float can hold it.
#define VF_CLOCK_PERIOD 65536

extern const char *const vf_crowd_column_names[VF_CROWD_COLUMN_COUNT];

/// Checks all but the agents' own values, and describes the map and the floods. `guides` has room
/// for VF_MAX_CROWD_FLOODS.
vf_status vf_check_crowd(const vf_context *context, const vf_crowd *crowd, double time,
                         float seconds, vf_guide *guides, vf_crowd_ground *ground);

/// A checked time as the back ends take it.
static inline float vf_clock_reading(double time)
{
    return vf_canonical((float)fmod(fabs(time), VF_CLOCK_PERIOD));
}

/// Reports an agent's fault, and returns its status.
vf_status vf_refuse_agent(const vf_host *host, size_t id, vf_agent_fault fault);

#endif
