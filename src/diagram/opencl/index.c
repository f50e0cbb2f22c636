// Builds a diagram's index on the device, with nothing read back.
#include "diagram/opencl/program.h"
#include "diagram/snapshot.h"

void vf_device_index_release(const vf_device *device, vf_device_index *index)
{
    vf_device_release_buffer(device, &index->sites);
    vf_device_release_buffer(device, &index->blocks);
    vf_device_release_buffer(device, &index->nodes);
    vf_device_release_buffer(device, &index->site_teams);
    vf_device_release_buffer(device, &index->team_nodes);
    vf_device_release_buffer(device, &index->slot_teams);
    vf_device_release_buffer(device, &index->branch_teams);
}

static cl_mem sort_sites(vf_run *run, cl_mem sites, uint32_t count)
{
    const uint32_t padded = (uint32_t)vf_round_up(vf_larger(count, 1), VF_SORTED_RUN);
    cl_mem sorted = vf_run_work_buffer(run, VF_PING, padded * sizeof(vf_site));
    cl_mem spare = vf_run_work_buffer(run, VF_PONG, padded * sizeof(vf_site));
    VF_LAUNCH(run, VF_SORT_GROUPS, vf_items_for(padded / 2), VF_BUFFER(sites), VF_ARG(count),
              VF_BUFFER(sorted));

    for (uint32_t length = VF_SORTED_RUN; length < padded; length *= 2) {
        VF_LAUNCH(run, VF_MERGE_RUNS, vf_items_for(padded / VF_MERGED_AN_ITEM), VF_BUFFER(sorted),
                  VF_ARG(padded), VF_ARG(length), VF_BUFFER(spare));
        cl_mem merged = spare;
        spare = sorted;
        sorted = merged;
    }
    return sorted;
}

void vf_queue_tree(vf_run *run, vf_device_index *index, uint32_t site_count)
{
    // Inactive sites sort last, and have slots so that the buffers' sizes do not vary with them.
    const vf_tree_shape shape = index->shape = vf_tree_shape_for(site_count, site_count);
    cl_mem blocks = vf_run_reserve(run, &index->blocks, shape.block_count * sizeof(vf_block));
    vf_run_reserve(run, &index->nodes, shape.node_count * sizeof(vf_node));

    cl_mem sorted = sort_sites(run, index->sites.memory, shape.site_count);
    const uint32_t slots = shape.block_count * VF_LANES;
    VF_LAUNCH(run, VF_FILL_SLOTS, vf_items_for(slots), VF_BUFFER(sorted), VF_ARG(slots),
              VF_BUFFER(blocks));
    for (vf_tree_level level = vf_leaves(shape); level.first > 0; level = vf_level_above(level))
        VF_LAUNCH(run, VF_FIT_LEVEL, vf_items_for(level.count), VF_TREE_ARGS(index), VF_ARG(level));
}

static void build_tree(vf_run *run, vf_snapshot *snapshot)
{
    vf_device_index *index = &snapshot->device;
    const size_t size = ((size_t)snapshot->site_count + 1) * sizeof(vf_point);
    vf_run_upload(run, vf_run_reserve(run, &index->sites, size), snapshot->sites.data, size);
    vf_queue_tree(run, index, snapshot->site_count);
}

static void build_team_tree(vf_run *run, vf_snapshot *snapshot)
{
    vf_device_index *index = &snapshot->device;
    const vf_tree_shape shape = index->shape;
    cl_mem teams = vf_run_reserve(run, &index->site_teams, shape.site_count);
    vf_run_reserve(run, &index->team_nodes, shape.node_count * sizeof(vf_node));
    vf_run_reserve(run, &index->slot_teams, (size_t)shape.block_count * VF_LANES);
    vf_run_reserve(run, &index->branch_teams, vf_branch_count(shape) * sizeof(uint32_t));
    vf_run_upload(run, teams, snapshot->teams.data, shape.site_count);

    for (vf_tree_level level = vf_leaves(shape); level.first > 0; level = vf_level_above(level))
        VF_LAUNCH(run, VF_FIT_TEAM_LEVEL, vf_items_for(level.count), VF_TEAM_TREE_ARGS(index),
                  VF_BUFFER(teams), VF_ARG(level));
}

const vf_device_index *vf_device_index_require(vf_run *run, vf_snapshot *snapshot,
                                               vf_index_stage stage)
{
    vf_device_index *index = &snapshot->device;
    if (vf_snapshot_is_lost(snapshot))
        vf_run_fail(run, "the sites were lost when setting them failed; set them again");
    if (index->stage >= stage) return index;

    if (index->stage == VF_HAS_NOTHING) build_tree(run, snapshot);
    if (stage == VF_HAS_TEAM_TREE) build_team_tree(run, snapshot);
    vf_run_vouch(run, &index->stage, stage);
    return index;
}
