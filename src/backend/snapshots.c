#include "backend/snapshots.h"

#include "cpu/index.h"

vf_snapshot *vf_snapshot_create(vf_host *host, vf_simd simd, const vf_noise *noise)
{
    vf_snapshot *made = vf_allocate(host, sizeof *made);
    if (!made) return NULL;
    made->host = host;
    made->noise = *noise;
    made->cpu = vf_cpu_index_create(host, simd);
    if (made->cpu) return made;
    vf_snapshot_destroy(made);
    return NULL;
}

void vf_snapshot_destroy(vf_snapshot *snapshot)
{
    if (!snapshot) return;
    vf_cpu_index_destroy(snapshot->host, snapshot->cpu);
    vf_snapshot_release(snapshot);
    vf_release(snapshot->host, snapshot, sizeof *snapshot);
}

vf_status vf_snapshot_set_sites(vf_snapshot *snapshot, vf_rect bounds, vf_points sites,
                                vf_roster roster, bool indexes_now)
{
    vf_cpu_index *index = snapshot->cpu;
    const bool may_update =
        atomic_load(&index->stage) >= VF_HAS_TREE && vf_snapshot_can_compare(snapshot, sites.count);
    vf_scratch *scratch = NULL;
    VF_TRY(vf_snapshot_reserve(snapshot, sites.count, roster));
    if (indexes_now || may_update)
        VF_TRY(vf_cpu_index_reserve(snapshot, (uint32_t)sites.count, roster.radii.first != NULL,
                                    &scratch));

    const bool was_weighted = snapshot->is_weighted;
    vf_snapshot_copy_sites(snapshot, bounds, sites, roster);
    if (!may_update || snapshot->is_weighted != was_weighted ||
        !vf_cpu_index_update(snapshot, scratch)) {
        vf_cpu_index_keep_only(index, VF_HAS_NOTHING);
        if (indexes_now) vf_cpu_index_build(snapshot, snapshot->host, scratch);
    }
    // Counts that ran on through still frames would build the cache, and so allocate, once warm.
    atomic_store(&index->cache.agents_seen, 0);
    atomic_store(&index->agents_searched, 0);
    vf_scratch_return(snapshot->host, scratch);
    return VF_OK;
}

void vf_snapshot_set_teams(vf_snapshot *snapshot, vf_column teams)
{
    vf_snapshot_copy_teams(snapshot, teams);
    vf_cpu_index_keep_only(snapshot->cpu, VF_HAS_TREE);
}
