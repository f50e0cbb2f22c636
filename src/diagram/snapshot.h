// A diagram's sites as they were set, with an index of them for each back end. Queries only read a
// snapshot, but for the indexes, which are built by the first that needs them.
#ifndef VF_DIAGRAM_SNAPSHOT_H
#define VF_DIAGRAM_SNAPSHOT_H

#include "backend/context.h"
#include "cpu/index.h"
#include "shared/frames.h"

#ifdef VF_HAS_OPENCL
#include "diagram/opencl/opencl.h"
#endif

#include <voroflood/teams.h>

struct vf_snapshot {
    vf_context *context;
    vf_noise noise;
    vf_snapshot *next;   ///< Among its diagram's.
    atomic_uint readers; ///< The requests that have yet to run on it.
    /// The sites came from the host's buffer, and there is no copy of them here.
    bool is_on_device;

    uint32_t site_count, active_count;
    vf_buffer sites; ///< Canonical vf_points by id, blank if inactive, and then one more blank.
    vf_buffer teams; ///< A byte by id. An inactive site's may be VF_NO_TEAM.
    /// The vf_points as they were given, and a bool for each. They are kept only while some sites
    /// are inactive, and might come back.
    vf_buffer given_sites, active;
    vf_rect busy_area; ///< Where lookups are expected to land, and so are made fast.

    vf_cpu_index cpu;
#ifdef VF_HAS_OPENCL
    vf_device_index device;
    /// For sites that are on the device: the request that set them, or NULL if they were lost.
    _Atomic(const vf_request *) setting;
#endif
};

/// Creates one with no memory for sites, or logs the failure and returns NULL.
vf_snapshot *vf_snapshot_create(vf_context *context, const vf_noise *noise);

void vf_snapshot_destroy(vf_snapshot *snapshot);

/// Copies sites and a roster that are known to be good, and may be the snapshot's own. A failure
/// changes nothing.
vf_status vf_snapshot_fill(vf_snapshot *snapshot, vf_rect bounds, vf_points sites,
                           vf_roster roster);

#ifdef VF_HAS_OPENCL
/// Notes that a request has the device index sites of its own.
void vf_snapshot_leave_on_device(vf_snapshot *snapshot, vf_rect bounds, uint32_t site_count,
                                 const vf_request *setting);

/// Notes that the device failed at that, unless the snapshot has been given other sites since. Any
/// thread may call this.
void vf_snapshot_note_loss(vf_snapshot *snapshot, const vf_request *setting);
bool vf_snapshot_is_lost(const vf_snapshot *snapshot);
#endif

/// About how long the CPU would take to build the index that it lacks, in nanoseconds.
double vf_snapshot_cpu_debt(const vf_snapshot *snapshot);

/// Copies teams that are known to be good, and leaves the sites as they are.
void vf_snapshot_set_teams(vf_snapshot *snapshot, vf_column teams);

/// The sites and the roster that would fill a snapshot like this one.
vf_points vf_snapshot_points(const vf_snapshot *snapshot);
vf_roster vf_snapshot_roster(const vf_snapshot *snapshot);

#endif
