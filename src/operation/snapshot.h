// A diagram's sites as they were set. Operations only read a snapshot, but for the back ends'
// indexes, which are built by the first that needs them.
#ifndef VF_OPERATION_SNAPSHOT_H
#define VF_OPERATION_SNAPSHOT_H

#include "base/memory.h"
#include "operation/device_copy.h"
#include "shared/grids.h"

#include <voroflood/teams.h>

#include <stdatomic.h>

/// A set of ids has a bit for each, in words of this many.
#define VF_IDS_PER_WORD 32u

static inline uint32_t vf_id_words(size_t id_count)
{
    return (uint32_t)((id_count + VF_IDS_PER_WORD - 1) / VF_IDS_PER_WORD);
}

typedef struct vf_snapshot {
    vf_host *host;
    vf_noise noise;
    struct vf_snapshot *next; ///< Among its diagram's.
    atomic_uint readers;      ///< The requests that have yet to run on it.

    uint32_t site_count, active_count;
    vf_buffer sites; ///< Canonical vf_points by id, blank if inactive, and then one more blank.
    vf_buffer teams; ///< A byte by id. An inactive site's may be VF_NO_TEAM.
    /// The vf_points as they were given, and a bool for each. They are kept only while some sites
    /// are inactive, and might come back.
    vf_buffer given_sites, active;
    /// A float by id, which is canonical if the site is active. Each holds only if the roster had
    /// that column.
    vf_buffer radii, sizes;
    bool has_radii, has_sizes;
    bool is_weighted;  ///< The active sites' radii differ, or are only on a device.
    bool is_sized;     ///< An active site has a size above 0.
    vf_rect busy_area; ///< Where lookups are expected to land, and so are made fast.
    /// The set of the sites that moved, came, went or changed their radii when they were last set,
    /// and its size.
    vf_buffer changes;
    uint32_t change_count;

    struct vf_cpu_index *cpu;
    vf_device_copy device;
    /// The sites came from the host's buffers, and there is no copy of them here.
    bool is_on_device;
    /// The request that set such sites, or NULL if the device failed at that.
    _Atomic(const struct vf_request *) setting;
} vf_snapshot;

/// Takes the memory for `count` sites, and keeps the sites that there are.
vf_status vf_snapshot_reserve(vf_snapshot *snapshot, size_t count, vf_roster roster);

/// Frees the sites, but not the indexes.
void vf_snapshot_release(vf_snapshot *snapshot);

/// Whether the changes that copying `count` sites would mark are changes from the present sites.
bool vf_snapshot_can_compare(const vf_snapshot *snapshot, size_t count);

/// Copies sites and a roster that are known to be good, and may be the snapshot's own, into
/// reserved memory.
void vf_snapshot_copy_sites(vf_snapshot *snapshot, vf_rect bounds, vf_points sites,
                            vf_roster roster);

/// Copies teams that are known to be good, and leaves the sites as they are.
void vf_snapshot_copy_teams(vf_snapshot *snapshot, vf_column teams);

/// Notes that a request has the device index sites from the host's buffers.
void vf_snapshot_leave_on_device(vf_snapshot *snapshot, vf_rect bounds, uint32_t site_count,
                                 bool has_radii, const struct vf_request *setting);

/// The sites and the roster that would fill a snapshot like this one.
vf_points vf_snapshot_points(const vf_snapshot *snapshot);
vf_roster vf_snapshot_roster(const vf_snapshot *snapshot);

#endif
