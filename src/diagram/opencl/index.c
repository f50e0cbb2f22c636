// Builds a diagram's index on the device, with nothing read back.
#include "diagram/diagram.h"
#include "diagram/opencl/program.h"

void vf_device_index_release(const vf_device *device, vf_device_index *index)
{
    vf_device_release_buffer(device, &index->sites);
    vf_device_release_buffer(device, &index->blocks);
    vf_device_release_buffer(device, &index->nodes);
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

const vf_device_index *vf_device_index_require(vf_run *run, vf_diagram *diagram)
{
    vf_device_index *index = &diagram->device;
    if (index->is_built) return index;

    const vf_tree_shape shape = index->shape = vf_tree_shape_for(diagram->site_count);
    const size_t sites_size = ((size_t)shape.site_count + 1) * sizeof(vf_point);
    cl_mem sites = vf_run_reserve(run, &index->sites, sites_size);
    cl_mem blocks = vf_run_reserve(run, &index->blocks, shape.block_count * sizeof(vf_block));
    vf_run_reserve(run, &index->nodes, shape.node_count * sizeof(vf_node));
    vf_run_upload(run, sites, diagram->sites.data, sites_size);

    cl_mem sorted = sort_sites(run, sites, shape.site_count);
    const uint32_t slots = shape.block_count * VF_LANES;
    VF_LAUNCH(run, VF_FILL_SLOTS, vf_items_for(slots), VF_BUFFER(sorted), VF_ARG(slots),
              VF_BUFFER(blocks));
    for (vf_tree_level level = vf_leaves(shape); level.first > 0; level = vf_level_above(level))
        VF_LAUNCH(run, VF_FIT_LEVEL, vf_items_for(level.count), VF_TREE_ARGS(index), VF_ARG(level));

    vf_run_vouch(run, &index->is_built);
    return index;
}
