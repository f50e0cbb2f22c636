// The nearest sites on the device: the agents go up in chunks, each with what it accepts.
#include "diagram/opencl/program.h"
#include "diagram/snapshot.h"

static vf_asker asker_of(const vf_snapshot *snapshot, const vf_query *query, size_t agent)
{
    const vf_point point = vf_point_at(query->agents, agent);
    if (!vf_is_point_in_range(point)) return (vf_asker){.teams = 0};
    const vf_wish wish = vf_wish_of(query, snapshot->teams.data, agent);
    return (vf_asker){vf_canonical_point(point), wish.teams, wish.skip, query->reach};
}

void vf_opencl_nearest(vf_run *run, vf_snapshot *snapshot, const vf_query *query, vf_ranks out)
{
    const size_t agent_count = query->agents.count;
    const vf_targets targets = {.arrays = {out.sites, out.distances, NULL}};
    const size_t limit =
        vf_smaller(vf_launch_limit(run, sizeof(vf_asker)) / VF_LANES / out.k,
                   vf_run_chunk_limit(run, sizeof(vf_asker) + out.k * vf_result_size(&targets)));
    const size_t chunk = vf_smaller(agent_count, vf_larger(limit, 1));
    vf_asker *staged = vf_run_staging(run, chunk, sizeof *staged);
    const vf_device_index *index = vf_device_index_require(run, snapshot, VF_HAS_TEAM_TREE);

    for (size_t first = 0; first < agent_count && run->status == VF_OK; first += chunk) {
        vf_run_next_chunk(run);
        const uint32_t count = (uint32_t)vf_smaller(chunk, agent_count - first);
        for (size_t i = 0; i < count; i++) staged[i] = asker_of(snapshot, query, first + i);
        cl_mem askers = vf_run_work_buffer(run, VF_AGENTS, count * sizeof *staged);
        vf_run_upload(run, askers, staged, count * sizeof *staged);

        const size_t ranks = (size_t)count * out.k;
        const vf_cl_fields results = vf_result_buffers(run, &targets, ranks);
        VF_LAUNCH(run, VF_RANK_NEAREST, vf_items_for(count), VF_TEAM_TREE_ARGS(index),
                  VF_BUFFER(askers), VF_ARG(count), VF_ARG(out.k), VF_BUFFER(results.regions),
                  VF_BUFFER(results.distances));
        vf_send_results(run, results, &targets, first * out.k, (vf_rows){ranks, 1, ranks, ranks});
    }
}
