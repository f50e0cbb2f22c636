// A snapshot's life, with the CPU's index kept in step with its sites.
#ifndef VF_BACKEND_SNAPSHOTS_H
#define VF_BACKEND_SNAPSHOTS_H

#include "operation/snapshot.h"

/// Creates one with no memory for sites, or logs the failure and returns NULL.
vf_snapshot *vf_snapshot_create(vf_host *host, vf_simd simd, const vf_noise *noise);

/// Its copy on a device must have been released. Accepts NULL.
void vf_snapshot_destroy(vf_snapshot *snapshot);

/// Copies sites and a roster that are known to be good, and may be the snapshot's own. Unless it
/// `indexes_now`, that is left to the first operation. A failure changes nothing.
vf_status vf_snapshot_set_sites(vf_snapshot *snapshot, vf_rect bounds, vf_points sites,
                                vf_roster roster, bool indexes_now);

/// Copies teams that are known to be good, and leaves the sites as they are.
void vf_snapshot_set_teams(vf_snapshot *snapshot, vf_column teams);

#endif
