#include "operation/snapshot.h"

#include "base/input.h"
#include "operation/grids.h"

vf_status vf_snapshot_reserve(vf_snapshot *snapshot, size_t count, vf_roster roster)
{
    const vf_host *host = snapshot->host;
    VF_TRY(vf_buffer_reserve(host, &snapshot->sites, count + 1, sizeof(vf_point)));
    VF_TRY(vf_buffer_reserve(host, &snapshot->teams, count + 1, sizeof(uint8_t)));
    if (roster.radii.first)
        VF_TRY(vf_buffer_reserve(host, &snapshot->radii, count + 1, sizeof(float)));
    if (roster.sizes.first)
        VF_TRY(vf_buffer_reserve(host, &snapshot->sizes, count + 1, sizeof(float)));
    if (!roster.active.first) return VF_OK;
    VF_TRY(vf_buffer_reserve(host, &snapshot->given_sites, count, sizeof(vf_point)));
    return vf_buffer_reserve(host, &snapshot->active, count, sizeof(bool));
}

void vf_snapshot_release(vf_snapshot *snapshot)
{
    vf_buffer_release(snapshot->host, &snapshot->sizes);
    vf_buffer_release(snapshot->host, &snapshot->radii);
    vf_buffer_release(snapshot->host, &snapshot->active);
    vf_buffer_release(snapshot->host, &snapshot->given_sites);
    vf_buffer_release(snapshot->host, &snapshot->teams);
    vf_buffer_release(snapshot->host, &snapshot->sites);
}

void vf_snapshot_copy_teams(vf_snapshot *snapshot, vf_column teams)
{
    uint8_t *copy = snapshot->teams.data;
    if (!teams.first) memset(copy, 0, snapshot->site_count);
    for (size_t id = 0; teams.first && id < snapshot->site_count; id++) {
        const uint64_t team = vf_value_at(teams, id);
        copy[id] = team < VF_MAX_TEAMS ? (uint8_t)team : VF_NO_TEAM;
    }
    snapshot->device.is_current = false;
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
static void copy_points(vf_snapshot *snapshot, vf_rect bounds, vf_points sites, const bool *active)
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

// Copies the radii or the sizes of the sites, and a 0 for the blank after them. Returns whether
// those of the active sites differ.
static bool copy_lengths(const vf_snapshot *snapshot, vf_float_column lengths, float *copy)
{
    const vf_point *sites = snapshot->sites.data;
    float least = INFINITY, greatest = 0;
    for (size_t id = 0; id < snapshot->site_count; id++) {
        copy[id] = vf_float_in(lengths, id, 0);
        if (vf_is_blank(sites[id])) continue;
        copy[id] = vf_canonical(copy[id]);
        least = vf_lesser(least, copy[id]);
        greatest = vf_greater(greatest, copy[id]);
    }
    copy[snapshot->site_count] = 0;
    return least < greatest;
}

void vf_snapshot_copy_sites(vf_snapshot *snapshot, vf_rect bounds, vf_points sites,
                            vf_roster roster)
{
    const bool has_flags = roster.active.first != NULL;
    if (has_flags) keep_as_given(snapshot, sites, roster.active);
    copy_points(snapshot, bounds, sites, has_flags ? snapshot->active.data : NULL);
    vf_snapshot_copy_teams(snapshot, roster.teams);
    snapshot->has_radii = roster.radii.first != NULL;
    snapshot->has_sizes = roster.sizes.first != NULL;
    snapshot->is_weighted =
        snapshot->has_radii && copy_lengths(snapshot, roster.radii, snapshot->radii.data);
    if (snapshot->has_sizes) copy_lengths(snapshot, roster.sizes, snapshot->sizes.data);
    snapshot->is_on_device = false;
}

void vf_snapshot_leave_on_device(vf_snapshot *snapshot, vf_rect bounds, uint32_t site_count,
                                 const struct vf_request *setting)
{
    snapshot->is_on_device = true;
    snapshot->has_radii = snapshot->has_sizes = snapshot->is_weighted = false;
    snapshot->device.is_current = true;
    atomic_store(&snapshot->setting, setting);
    snapshot->site_count = snapshot->active_count = site_count;
    snapshot->busy_area = vf_grown_box(bounds, vf_noise_margin(&snapshot->noise));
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
        .active = {are_all_active(snapshot) ? NULL : snapshot->active.data, sizeof(bool), 0},
        .radii = {snapshot->has_radii ? snapshot->radii.data : NULL, 0},
        .sizes = {snapshot->has_sizes ? snapshot->sizes.data : NULL, 0}};
}
