// Launches the search for the k nearest sites: kernels/nearby.cl.
#include "opencl/backend.h"

// The agents of one chunk, and its results.
typedef struct chunk {
    vf_query_part part;
    vf_device_column agents, agent_teams, skips, reaches;
    cl_mem ids, distances;
} chunk;

static void rank(vf_run *run, vf_device_index index, const chunk *job)
{
    const vf_query_part part = job->part;
    cl_mem marks = NULL;
#define ARGS                                                                                       \
    VF_TREE_ARGS(index, nearby_boxes), VF_ARG(part), VF_COLUMN_ARGS(job->agents),                  \
        VF_COLUMN_ARGS(job->agent_teams), VF_COLUMN_ARGS(job->skips),                              \
        VF_COLUMN_ARGS(job->reaches), VF_BUFFER(index.teams), VF_BUFFER(job->ids),                 \
        VF_BUFFER(job->distances), VF_BUFFER(marks)

    if (part.k <= VF_REGISTER_RANKS) {
        marks = vf_run_work_buffer(run, VF_MARKS, part.count);
        VF_LAUNCH(run, part.k == 1 ? VF_RANK_ONE : VF_RANK_FEW, part.count, ARGS);
    }
    VF_LAUNCH(run, VF_RANK_EXACTLY, part.count, ARGS);
}

// Sites in sorted order write all over the results, so they are all one chunk, of several launches.
static void rank_in_sorted_order(vf_run *run, vf_device_index index, chunk job, size_t limit)
{
    job.part.is_in_sorted_order = true;
    for (; job.part.first < index.site_count; job.part.first += job.part.count) {
        job.part.count = (uint32_t)vf_smaller(limit, index.site_count - job.part.first);
        rank(run, index, &job);
    }
}

void vf_opencl_nearest(vf_run *run, vf_snapshot *snapshot, const vf_device_query *query, uint32_t k,
                       vf_array_view sites, vf_array_view distances)
{
    const vf_device_index index = vf_require_index(run, snapshot);
    const double searches = vf_search_cost(index.site_count) * k;
    const size_t bytes = vf_bytes_moved(run, query->agents) +
                         vf_bytes_moved(run, query->agent_teams) +
                         vf_bytes_moved(run, query->skips) + vf_bytes_moved(run, query->reaches) +
                         k * (vf_bytes_moved(run, sites) + vf_bytes_moved(run, distances));
    // Sorted order is faster, unless all the results would take much of the device's memory.
    const bool is_sorted = query->relation != VF_UNRELATED &&
                           bytes <= run->device->max_buffer_size / 4 / vf_larger(query->count, 1);
    const size_t limit = is_sorted ? query->count : vf_chunk_limit(run, searches, bytes);

    for (size_t first = 0; first < query->count && run->outcome.status == VF_OK; first += limit) {
        vf_run_next_chunk(run);
        const size_t count = vf_smaller(limit, query->count - first), ranks = count * k;
        chunk job = {
            .part = {.count = (uint32_t)count,
                     .k = k,
                     .first = (uint32_t)first,
                     .teams = query->teams,
                     .accepts_own_team = query->relation == VF_ENEMIES ? 0 : VF_ALL_TEAMS,
                     .accepts_other_teams = query->relation == VF_FRIENDS ? 0 : VF_ALL_TEAMS,
                     .reach = query->reach,
                     .first_row = run->is_detached ? first : 0}};
        job.agents = vf_run_input(run, VF_AGENTS, query->agents, first, count);
        job.agent_teams = vf_run_input(run, VF_AGENT_TEAMS, query->agent_teams, first, count);
        job.skips = vf_run_input(run, VF_SKIPS, query->skips, first, count);
        job.reaches = vf_run_input(run, VF_REACHES, query->reaches, first, count);
        job.ids = vf_run_output(run, VF_REGIONS, sites, ranks);
        job.distances = vf_run_output(run, VF_DISTANCES, distances, ranks);
        if (is_sorted)
            rank_in_sorted_order(run, index, job, vf_launch_limit(run, searches));
        else
            rank(run, index, &job);

        const vf_placement place = {first * k, ranks, 1, ranks};
        vf_run_deliver(run, sites, job.ids, place);
        vf_run_deliver(run, distances, job.distances, place);
    }
}
