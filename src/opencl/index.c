#include "opencl/index.h"

// The buffers of a snapshot's copy on the device.
enum {
    SITES,
    TEAMS,
    RECORDS,
    LOOKUP_BOXES,
    NEARBY_BOXES,
    CONTENTS,
    NOISE,
    SITE_RADII,
    RADII,
};

enum {
    SMALLEST_BUCKET = 128,
    MOST_SHARES = 256,
    SITES_IN_A_SMALL_TREE = 10000,
};

static uint32_t power_of_two_up_to(size_t limit)
{
    uint32_t power = 1;
    while (power <= limit / 2) power *= 2;
    return power;
}

static vf_device_index reserve_index(vf_run *run, vf_snapshot *snapshot, uint32_t site_count,
                                     bool is_weighted)
{
    const size_t blocks = vf_larger(vf_groups(site_count, VF_LEAF_SIZE), 1);
    const uint32_t leaves = vf_leaves_for(site_count, VF_LEAF_SIZE);
    const size_t nodes = 2 * (size_t)leaves;
    vf_device_buffer *buffers = snapshot->device.buffers;
    vf_device_index index = {.site_count = site_count, .leaves = leaves};
    index.sites = vf_run_reserve(run, &buffers[SITES], ((size_t)site_count + 1) * sizeof(vf_point));
    index.teams = vf_run_reserve(run, &buffers[TEAMS], site_count);
    index.records =
        vf_run_reserve(run, &buffers[RECORDS], blocks * VF_LEAF_SIZE * sizeof(vf_record));
    index.lookup_boxes = vf_run_reserve(run, &buffers[LOOKUP_BOXES], nodes * sizeof(vf_rect));
    index.nearby_boxes = vf_run_reserve(run, &buffers[NEARBY_BOXES], nodes * sizeof(vf_rect));
    index.contents = vf_run_reserve(run, &buffers[CONTENTS], nodes * sizeof(cl_uint[2]));
    index.noise = vf_device_keep_constant(run->device, &buffers[NOISE], &snapshot->noise,
                                          sizeof(vf_noise), &run->outcome);
    if (!is_weighted) return index;
    index.site_radii = vf_run_reserve(run, &buffers[SITE_RADII], site_count * sizeof(float));
    index.radii =
        vf_run_reserve(run, &buffers[RADII], (nodes + blocks * VF_LEAF_SIZE) * sizeof(float));
    return index;
}

static void sort_sites(vf_run *run, vf_device_index index, vf_device_sites sites,
                       cl_mem first_fault)
{
    const uint32_t count = sites.count;
    const uint32_t buckets =
        power_of_two_up_to(vf_smaller(count / SMALLEST_BUCKET, VF_MAX_BUCKETS));
    const uint32_t shares = (uint32_t)vf_smaller(buckets, MOST_SHARES);
    const uint32_t share = (uint32_t)vf_groups(count, shares);
    cl_mem partitioned = vf_run_work_buffer(run, VF_PING, count * sizeof(vf_record));
    cl_mem spare = vf_run_work_buffer(run, VF_PONG, count * sizeof(vf_record));
    cl_mem offsets = vf_run_work_buffer(run, VF_OFFSETS, sizeof(uint32_t) * shares * (buckets + 1));
    cl_mem faults = vf_run_work_buffer(run, VF_FAULTS, sizeof(uint32_t) * shares);
    VF_LAUNCH_GROUPS(run, vf_kernel_for(&index, VF_PARTITION_SITES), shares,
                     VF_COLUMN_ARGS(sites.points), VF_COLUMN_ARGS(sites.teams),
                     VF_COLUMN_ARGS(sites.active), VF_COLUMN_ARGS(sites.radii), VF_ARG(count),
                     VF_ARG(share), VF_ARG(buckets), VF_BUFFER(index.sites), VF_BUFFER(index.teams),
                     VF_BUFFER(index.site_radii), VF_BUFFER(spare), VF_BUFFER(partitioned),
                     VF_BUFFER(offsets), VF_BUFFER(faults));

    const size_t affordable = vf_launch_limit(run, 1) / (count / buckets + 1);
    const uint32_t groups = power_of_two_up_to(vf_smaller(buckets, affordable));
    for (uint32_t first = 0; first < buckets; first += groups)
        VF_LAUNCH_GROUPS(run, vf_kernel_for(&index, VF_SORT_BUCKETS), groups,
                         VF_COLUMN_ARGS(sites.radii), VF_BUFFER(partitioned), VF_BUFFER(offsets),
                         VF_ARG(shares), VF_ARG(share), VF_ARG(first), VF_ARG(buckets),
                         VF_ARG(run->stream->tile_size), VF_BUFFER(spare), VF_BUFFER(index.records),
                         VF_BUFFER(faults), VF_BUFFER(first_fault));
}

cl_mem vf_sort_points(vf_run *run, vf_device_sites sites)
{
    const size_t count = sites.count;
    const vf_device_index unkept = {
        .sites = vf_run_work_buffer(run, VF_SITE_POINTS, (count + 1) * sizeof(vf_point)),
        .teams = vf_run_work_buffer(run, VF_SITE_TEAMS, count),
        .records = vf_run_work_buffer(run, VF_SORTED, count * sizeof(vf_record))};
    sort_sites(run, unkept, sites, NULL);
    return unkept.records;
}

static void fit_subtrees(vf_run *run, vf_device_index index, uint32_t width, uint32_t span)
{
    VF_LAUNCH_GROUPS(run, vf_kernel_for(&index, VF_FIT_SUBTREES), width / span,
                     VF_BUFFER(index.records), VF_ARG(index.site_count), VF_BUFFER(index.teams),
                     VF_BUFFER(index.site_radii), VF_ARG(index.leaves), VF_ARG(width), VF_ARG(span),
                     VF_BUFFER(index.lookup_boxes), VF_BUFFER(index.nearby_boxes),
                     VF_BUFFER(index.contents), VF_BUFFER(index.radii));
}

void vf_build_index(vf_run *run, vf_snapshot *snapshot, vf_device_sites sites, cl_mem first_fault)
{
    const vf_device_index index =
        reserve_index(run, snapshot, sites.count, sites.radii.buffer != NULL);
    run->stream->grid.snapshot = NULL;
    sort_sites(run, index, sites, first_fault);

    const uint32_t span = (uint32_t)vf_smaller(index.leaves, run->stream->tile_size / 4);
    const uint32_t subtrees = index.leaves / span;
    fit_subtrees(run, index, index.leaves, span);
    if (subtrees > 1) fit_subtrees(run, index, subtrees, subtrees);
}

vf_device_index vf_require_index(vf_run *run, vf_snapshot *snapshot)
{
    const uint32_t count = snapshot->site_count;
    if (snapshot->is_on_device && !atomic_load(&snapshot->setting))
        VF_NOTE_FAILURE(&run->outcome, VF_ERROR_DEVICE,
                        "the sites were lost when setting them failed; set them again");
    if (!snapshot->device.is_current) {
        // An inactive site is a blank here. That is out of range, so it stays inactive.
        const vf_array_view points = {snapshot->sites.data, .size = sizeof(vf_point),
                                      .stride = sizeof(vf_point)};
        const vf_array_view teams = {snapshot->teams.data, .size = 1, .stride = 1};
        vf_device_sites sites = {.count = count};
        sites.points = vf_run_input(run, VF_SITE_POINTS, points, 0, count);
        sites.teams = vf_run_input(run, VF_SITE_TEAMS, teams, 0, count);
        if (snapshot->is_weighted) {
            const vf_array_view radii = {snapshot->radii.data, .size = sizeof(float),
                                         .stride = sizeof(float)};
            sites.radii = vf_run_input(run, VF_SITE_RADII, radii, 0, count);
        }
        vf_build_index(run, snapshot, sites, NULL);
        vf_run_note_filled(run, &snapshot->device);
    }
    return reserve_index(run, snapshot, count, snapshot->is_weighted);
}

double vf_search_cost(uint32_t site_count)
{
    return sqrt(fmax((double)site_count / SITES_IN_A_SMALL_TREE, 1));
}
