#include "operation/snapshot.h"

#include "base/input.h"
#include "base/numbers.h"
#include "base/tasks.h"
#include "operation/grids.h"

enum {
    COPY_GRAIN = 256 * VF_IDS_PER_WORD,
    SAMPLE_SIZE = 100,
};

vf_status vf_snapshot_reserve(vf_snapshot *snapshot, size_t count, vf_roster roster)
{
    const vf_host *host = snapshot->host;
    VF_TRY(vf_buffer_reserve(host, &snapshot->sites, count + 1, sizeof(vf_point)));
    VF_TRY(vf_buffer_reserve(host, &snapshot->teams, count + 1, sizeof(uint8_t)));
    VF_TRY(vf_buffer_reserve(host, &snapshot->changes, vf_id_words(count), sizeof(uint32_t)));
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
    vf_buffer_release(snapshot->host, &snapshot->changes);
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

bool vf_snapshot_can_compare(const vf_snapshot *snapshot, size_t count)
{
    return !snapshot->is_on_device && snapshot->site_count == count;
}

typedef struct copying {
    vf_snapshot *snapshot;
    vf_points sites;
    vf_column active;
    bool compares; ///< Otherwise every site counts as changed.
    atomic_uint active_count, change_count;
} copying;

// Returns the set of the sites that are inactive, from `first` up to `end`.
static uint32_t keep_as_given(const copying *work, size_t first, size_t end)
{
    vf_point *given = work->snapshot->given_sites.data;
    bool *flags = work->snapshot->active.data;
    uint32_t inactive = 0;
    for (size_t id = first; id < end; id++) {
        given[id] = vf_point_at(work->sites, id);
        flags[id] = vf_value_at(work->active, id) != 0;
        inactive |= (uint32_t)!flags[id] << (id - first);
    }
    return inactive;
}

static uint64_t bits_of(vf_point point)
{
    uint64_t bits;
    memcpy(&bits, &point, sizeof bits);
    return bits;
}

// Copies the sites of one word of ids, and returns the set of those that changed.
static uint32_t copy_word(const copying *work, size_t first, size_t end, uint32_t inactive)
{
    vf_point *copy = work->snapshot->sites.data;
    const vf_points sites = work->sites;
    const bool compares = work->compares;
    uint32_t changes = 0;
    for (size_t id = first; id < end; id++) {
        const uint32_t bit = 1u << (id - first);
        vf_point site = inactive & bit ? vf_no_site().point : vf_point_at(sites, id);
        if (compares && bits_of(site) == bits_of(copy[id])) continue;
        copy[id] = vf_flushed_point(site);
        changes |= bit;
    }
    return changes;
}

static void copy_range(void *data, vf_range range)
{
    copying *work = data;
    uint32_t *changes = work->snapshot->changes.data;
    uint32_t active_count = (uint32_t)(range.end - range.begin), change_count = 0;
    for (size_t first = range.begin; first < range.end; first += VF_IDS_PER_WORD) {
        const size_t end = vf_smaller(first + VF_IDS_PER_WORD, range.end);
        const uint32_t inactive = work->active.first ? keep_as_given(work, first, end) : 0;
        changes[first / VF_IDS_PER_WORD] = copy_word(work, first, end, inactive);
        active_count -= vf_set_size(inactive);
        change_count += vf_set_size(changes[first / VF_IDS_PER_WORD]);
    }
    atomic_fetch_add(&work->active_count, active_count);
    atomic_fetch_add(&work->change_count, change_count);
}

static void copy_points(vf_snapshot *snapshot, vf_points sites, vf_column active)
{
    copying work = {snapshot, sites, active, vf_snapshot_can_compare(snapshot, sites.count), 0, 0};
    vf_parallel_for(snapshot->host, sites.count, COPY_GRAIN, copy_range, &work);
    ((vf_point *)snapshot->sites.data)[sites.count] = vf_no_site().point;
    snapshot->site_count = (uint32_t)sites.count;
    snapshot->active_count = atomic_load(&work.active_count);
    snapshot->change_count = atomic_load(&work.change_count);
}

typedef struct copying_radii {
    const vf_snapshot *snapshot;
    vf_float_column radii;
    atomic_uint change_count;
} copying_radii;

// The radius of a site that has changed is copied even if it is the same, as it may have just come
// to count.
static void copy_range_of_radii(void *data, vf_range range)
{
    copying_radii *work = data;
    const vf_point *sites = work->snapshot->sites.data;
    float *copy = work->snapshot->radii.data;
    const vf_float_column radii = work->radii;
    uint32_t *changes = work->snapshot->changes.data, change_count = 0;
    for (size_t first = range.begin; first < range.end; first += VF_IDS_PER_WORD) {
        const uint32_t known = changes[first / VF_IDS_PER_WORD],
                       stale = work->snapshot->has_radii ? known : UINT32_MAX;
        uint32_t set = known;
        for (size_t id = first; id < vf_smaller(first + VF_IDS_PER_WORD, range.end); id++) {
            const uint32_t bit = 1u << (id - first);
            const float radius = vf_float_in(radii, id, 0);
            if (!(stale & bit) && vf_float_bits(radius) == vf_float_bits(copy[id])) continue;
            copy[id] = vf_is_blank(sites[id]) ? radius : vf_canonical(radius);
            set |= bit;
        }
        changes[first / VF_IDS_PER_WORD] = set;
        if (set != known) change_count += vf_set_size(set ^ known);
    }
    atomic_fetch_add(&work->change_count, change_count);
}

// After the points, to whose changes this adds. A 0 follows the radii, for the blank.
static void copy_radii(vf_snapshot *snapshot, vf_float_column radii)
{
    copying_radii work = {snapshot, radii, 0};
    vf_parallel_for(snapshot->host, snapshot->site_count, COPY_GRAIN, copy_range_of_radii, &work);
    ((float *)snapshot->radii.data)[snapshot->site_count] = 0;
    snapshot->change_count += atomic_load(&work.change_count);
}

// The bounds, if a sample shows that they hold most sites. A game that only looks agents up may
// never set them, and should be just as fast.
static vf_rect world_of(const vf_snapshot *snapshot, vf_rect bounds)
{
    const vf_point *sites = snapshot->sites.data;
    int lead = 0;
    for (size_t id = 0; id < snapshot->site_count; id += snapshot->active_count / SAMPLE_SIZE + 1)
        if (!vf_is_blank(sites[id])) lead += vf_box_holds(bounds, sites[id]) ? 1 : -1;
    if (lead >= 0) return bounds;

    vf_rect box = vf_no_box();
    for (size_t id = 0; id < snapshot->site_count; id++)
        if (!vf_is_blank(sites[id])) box = vf_box_with(box, sites[id]);
    return box;
}

static bool do_radii_differ(const vf_snapshot *snapshot)
{
    const vf_point *sites = snapshot->sites.data;
    const float *radii = snapshot->radii.data, *last = NULL;
    for (size_t id = 0; id < snapshot->site_count; id++) {
        if (vf_is_blank(sites[id])) continue;
        if (last && *last != radii[id]) return true;
        last = &radii[id];
    }
    return false;
}

// A 0 follows them, for the blank.
static void copy_sizes(const vf_snapshot *snapshot, vf_float_column sizes)
{
    const vf_point *sites = snapshot->sites.data;
    float *copy = snapshot->sizes.data;
    for (size_t id = 0; id < snapshot->site_count; id++) {
        const float size = vf_float_in(sizes, id, 0);
        copy[id] = vf_is_blank(sites[id]) ? size : vf_canonical(size);
    }
    copy[snapshot->site_count] = 0;
}

static bool has_size_above_zero(const vf_snapshot *snapshot)
{
    const vf_point *sites = snapshot->sites.data;
    const float *sizes = snapshot->sizes.data;
    for (size_t id = 0; id < snapshot->site_count; id++)
        if (sizes[id] > 0 && !vf_is_blank(sites[id])) return true;
    return false;
}

void vf_snapshot_copy_sites(vf_snapshot *snapshot, vf_rect bounds, vf_points sites,
                            vf_roster roster)
{
    copy_points(snapshot, sites, roster.active);
    if (roster.radii.first) copy_radii(snapshot, roster.radii);
    snapshot->busy_area =
        vf_grown_box(world_of(snapshot, bounds), vf_noise_margin(&snapshot->noise));
    vf_snapshot_copy_teams(snapshot, roster.teams);
    snapshot->has_radii = roster.radii.first != NULL;
    snapshot->has_sizes = roster.sizes.first != NULL;
    snapshot->is_weighted = snapshot->has_radii && do_radii_differ(snapshot);
    if (snapshot->has_sizes) copy_sizes(snapshot, roster.sizes);
    snapshot->is_sized = snapshot->has_sizes && has_size_above_zero(snapshot);
    snapshot->is_on_device = false;
}

void vf_snapshot_leave_on_device(vf_snapshot *snapshot, vf_rect bounds, uint32_t site_count,
                                 bool has_radii, const struct vf_request *setting)
{
    snapshot->is_on_device = true;
    snapshot->is_sized = false;
    snapshot->has_radii = snapshot->has_sizes = false;
    snapshot->is_weighted = has_radii;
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
