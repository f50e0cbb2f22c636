#include "diagram/snapshot.h"

#include "base/input.h"
#include "diagram/frames.h"

vf_snapshot *vf_snapshot_create(vf_context *context, const vf_noise *noise)
{
    vf_snapshot *made = vf_allocate(&context->host, sizeof *made);
    if (!made) return NULL;
    made->context = context;
    made->noise = *noise;
    vf_cpu_index_init(&made->cpu);
    return made;
}

void vf_snapshot_destroy(vf_snapshot *snapshot)
{
    const vf_host *host = &snapshot->context->host;
#ifdef VF_HAS_OPENCL
    vf_device_index_release(snapshot->context->device, &snapshot->device);
#endif
    vf_cpu_index_release(host, &snapshot->cpu);
    vf_buffer_release(host, &snapshot->active);
    vf_buffer_release(host, &snapshot->given_sites);
    vf_buffer_release(host, &snapshot->teams);
    vf_buffer_release(host, &snapshot->sites);
    vf_release(host, snapshot, sizeof *snapshot);
}

// Marks the indexes as out of date beyond a stage, and keeps their memory.
static void keep_only(vf_snapshot *snapshot, vf_index_stage stage)
{
    vf_cpu_index_keep_only(&snapshot->cpu, stage);
#ifdef VF_HAS_OPENCL
    if (snapshot->device.stage > stage) snapshot->device.stage = stage;
#endif
}

void vf_snapshot_set_teams(vf_snapshot *snapshot, vf_column teams)
{
    uint8_t *copy = snapshot->teams.data;
    if (!teams.first) memset(copy, 0, snapshot->site_count);
    for (size_t id = 0; teams.first && id < snapshot->site_count; id++) {
        const uint64_t team = vf_value_at(teams, id);
        copy[id] = team < VF_MAX_TEAMS ? (uint8_t)team : VF_NO_TEAM;
    }
    keep_only(snapshot, VF_HAS_TREE);
}

static void keep_as_given(vf_snapshot *snapshot, vf_points sites, vf_column active)
{
    vf_point *given = snapshot->given_sites.data;
    bool *flags = snapshot->active.data;
    for (size_t id = 0; id < sites.count; id++) {
        given[id] = vf_point_at(sites, id);
        flags[id] = vf_value_at(active, id) != 0;
    }
}

// `active` is NULL if all are.
static void copy_sites(vf_snapshot *snapshot, vf_rect bounds, vf_points sites, const bool *active)
{
    vf_point *copy = snapshot->sites.data;
    vf_rect box = vf_no_box();
    uint32_t count = 0, inside = 0;
    for (size_t id = 0; id < sites.count; id++) {
        vf_point site = vf_no_site().point;
        if (!active || active[id]) {
            site = vf_canonical_point(vf_point_at(sites, id));
            box = vf_box_with(box, site);
            inside += vf_box_holds(bounds, site);
            count++;
        }
        copy[id] = site;
    }
    copy[sites.count] = vf_no_site().point;
    snapshot->site_count = (uint32_t)sites.count;
    snapshot->active_count = count;

    // A game that only looks agents up may never set the bounds, and should be just as fast.
    const vf_rect world = 2 * inside >= count ? bounds : box;
    snapshot->busy_area = vf_grown_box(world, vf_noise_margin(&snapshot->noise));
}

static vf_status reserve(vf_snapshot *snapshot, size_t count, bool has_flags)
{
    const vf_host *host = &snapshot->context->host;
    VF_TRY(vf_buffer_reserve(host, &snapshot->sites, count + 1, sizeof(vf_point)));
    VF_TRY(vf_buffer_reserve(host, &snapshot->teams, count + 1, sizeof(uint8_t)));
    if (!has_flags) return VF_OK;
    VF_TRY(vf_buffer_reserve(host, &snapshot->given_sites, count, sizeof(vf_point)));
    return vf_buffer_reserve(host, &snapshot->active, count, sizeof(bool));
}

vf_status vf_snapshot_fill(vf_snapshot *snapshot, vf_rect bounds, vf_points sites, vf_roster roster)
{
    const bool has_flags = roster.active.first != NULL;
    VF_TRY(reserve(snapshot, sites.count, has_flags));

    // A device indexes the sites itself, in the queue of the first query.
    vf_scratch *scratch = NULL;
    if (!vf_context_uses_device(snapshot->context))
        VF_TRY(vf_cpu_index_reserve(snapshot, (uint32_t)sites.count, &scratch));

    if (has_flags) keep_as_given(snapshot, sites, roster.active);
    copy_sites(snapshot, bounds, sites, has_flags ? snapshot->active.data : NULL);
    vf_snapshot_set_teams(snapshot, roster.teams);
    keep_only(snapshot, VF_HAS_NOTHING);
    snapshot->is_on_device = false;
    if (scratch) vf_cpu_index_build(snapshot, &snapshot->context->host, scratch);
    return VF_OK;
}

#ifdef VF_HAS_OPENCL
void vf_snapshot_leave_on_device(vf_snapshot *snapshot, vf_rect bounds, uint32_t site_count,
                                 const vf_request *setting)
{
    keep_only(snapshot, VF_HAS_NOTHING);
    snapshot->device.stage = VF_HAS_TREE;
    snapshot->is_on_device = true;
    atomic_store(&snapshot->setting, setting);
    snapshot->site_count = snapshot->active_count = site_count;
    snapshot->busy_area = vf_grown_box(bounds, vf_noise_margin(&snapshot->noise));
}

void vf_snapshot_note_loss(vf_snapshot *snapshot, const vf_request *setting)
{
    atomic_compare_exchange_strong(&snapshot->setting, &setting, NULL);
}

bool vf_snapshot_is_lost(const vf_snapshot *snapshot)
{
    return snapshot->is_on_device && !atomic_load(&snapshot->setting);
}
#endif

double vf_snapshot_cpu_debt(const vf_snapshot *snapshot)
{
    // A late build has one thread.
    const double each = 20.0 * snapshot->context->host.threads;
    return atomic_load(&snapshot->cpu.stage) == VF_HAS_NOTHING ? each * snapshot->site_count : 0;
}

static bool are_all_active(const vf_snapshot *snapshot)
{
    return snapshot->active_count == snapshot->site_count;
}

vf_points vf_snapshot_points(const vf_snapshot *snapshot)
{
    const vf_buffer points = are_all_active(snapshot) ? snapshot->sites : snapshot->given_sites;
    return (vf_points){.xy = points.data, .count = snapshot->site_count};
}

vf_roster vf_snapshot_roster(const vf_snapshot *snapshot)
{
    return (vf_roster){
        .teams = {snapshot->teams.data, sizeof(uint8_t), 0},
        .active = {are_all_active(snapshot) ? NULL : snapshot->active.data, sizeof(bool), 0}};
}
