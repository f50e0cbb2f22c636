// Nearby queries: checks them, and sends them to a back end.
#include "cpu/routines.h"
#include "diagram/call.h"

vf_query vf_query_from(vf_points agents)
{
    return (vf_query){.agents = agents, .reach = INFINITY, .teams = VF_ALL_TEAMS};
}

vf_query vf_query_among_sites(vf_relation relation)
{
    return (vf_query){.relation = relation, .reach = INFINITY, .teams = VF_ALL_TEAMS};
}

static vf_status check_query(const vf_diagram *diagram, const vf_query *given, vf_query *query)
{
    if (!diagram) return VF_ERROR_ARGUMENT;
    const vf_host *host = &diagram->context->host;
    if (!given) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the query is NULL");
    VF_TRY(vf_check_host_sites(diagram));

    *query = *given;
    if ((unsigned)query->relation > VF_ENEMIES)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "%d is not a vf_relation", (int)query->relation);
    if (query->relation != VF_UNRELATED) {
        if (query->skips.first)
            return VF_FAIL(host, VF_ERROR_ARGUMENT,
                           "in a query among the sites each skips itself, so it takes no skips");
        query->agents = (vf_points){&vf_sites_of(diagram)->x, vf_site_count_of(diagram), 0};
    }
    VF_TRY(vf_check_points(host, "agents", query->agents, VF_MAX_AGENTS));
    VF_TRY(vf_check_column(host, "agents' teams", query->agent_teams));
    VF_TRY(vf_check_column(host, "sites to skip", query->skips));
    return vf_check_reach(host, given->reach, &query->reach);
}

static vf_status run_nearest(const vf_call *call)
{
    vf_snapshot *snapshot = call->snapshot;
    const vf_query *query = &call->nearest.query;
    const vf_ranks out = call->nearest.out;
    if (query->agents.count == 0 || !(out.sites || out.distances)) return VF_OK;

#ifdef VF_HAS_OPENCL
    // The nanoseconds are rounded from the benchmarks.
    const double agents = (double)query->agents.count;
    const vf_workload work = {agents * (60 + 15 * out.k) + vf_snapshot_cpu_debt(snapshot),
                              agents * (double)(sizeof(vf_asker) + 2 * sizeof(float) * out.k)};
    vf_run run;
    if (vf_suits_device(snapshot->context, work) && vf_run_begin(snapshot->context, &run)) {
        vf_opencl_nearest(&run, snapshot, query, out);
        if (vf_run_end(&run)) return run.status;
    }
#endif
    VF_TRY(vf_cpu_index_require(snapshot, VF_HAS_TEAM_TREE));
    return vf_routines_of(snapshot->context)->nearest(snapshot, query, out);
}

static vf_status check_nearest(const vf_diagram *diagram, const vf_query *query, vf_ranks out,
                               vf_call *call)
{
    vf_query checked;
    VF_TRY(check_query(diagram, query, &checked));
    if (out.k == 0 || out.k > VF_MAX_NEAREST)
        return VF_FAIL(&diagram->context->host, out.k == 0 ? VF_ERROR_ARGUMENT : VF_ERROR_LIMIT,
                       "k is %u, but must be from 1 to %u", out.k, VF_MAX_NEAREST);
    *call = (vf_call){.snapshot = diagram->snapshot, .run = run_nearest, .nearest = {checked, out}};
    return VF_OK;
}

vf_status vf_diagram_nearest(vf_diagram *diagram, const vf_query *query, uint32_t k,
                             uint32_t *sites, float *distances)
{
    vf_call call;
    VF_TRY(check_nearest(diagram, query, (vf_ranks){k, sites, distances}, &call));
    return vf_call_now(&call);
}

vf_status vf_diagram_submit_nearest(vf_diagram *diagram, const vf_query *query, uint32_t k,
                                    uint32_t *sites, float *distances, vf_request **request)
{
    if (request) *request = NULL;
    vf_call call;
    VF_TRY(check_nearest(diagram, query, (vf_ranks){k, sites, distances}, &call));
    return vf_call_later(&call, request);
}

static vf_status search_within(vf_diagram *diagram, const vf_query *query, vf_lists out)
{
    if (query->agents.count == 0) return VF_OK;
    VF_TRY(vf_cpu_index_require(diagram->snapshot, VF_HAS_TEAM_TREE));
    return vf_routines_of(diagram->context)->within(diagram->snapshot, query, out);
}

vf_status vf_diagram_count_within(vf_diagram *diagram, const vf_query *query, uint32_t *counts)
{
    vf_query checked;
    VF_TRY(check_query(diagram, query, &checked));
    if (!counts && checked.agents.count > 0)
        return VF_FAIL(&diagram->context->host, VF_ERROR_ARGUMENT, "the array of counts is NULL");
    return search_within(diagram, &checked, (vf_lists){.counts = counts});
}

static vf_status place_lists(vf_diagram *diagram, const vf_query *query, size_t *starts)
{
    vf_host *host = &diagram->context->host;
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, query->agents.count, sizeof(uint32_t), &scratch));
    uint32_t *counts = scratch->data;
    const vf_status status = search_within(diagram, query, (vf_lists){.counts = counts});
    starts[0] = 0;
    for (size_t i = 0; i < query->agents.count && status == VF_OK; i++)
        starts[i + 1] = starts[i] + counts[i];
    vf_scratch_return(host, scratch);
    return status;
}

vf_status vf_diagram_within(vf_diagram *diagram, const vf_query *query, size_t *starts,
                            uint32_t *sites, size_t room)
{
    vf_query checked;
    VF_TRY(check_query(diagram, query, &checked));
    const vf_host *host = &diagram->context->host;
    if (!starts) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the array of starts is NULL");

    VF_TRY(place_lists(diagram, &checked, starts));
    if (!sites) return VF_OK;
    const size_t needed = starts[checked.agents.count];
    if (needed > room)
        return VF_FAIL(host, VF_ERROR_LIMIT, "the lists need room for %zu sites, but have %zu",
                       needed, room);
    return search_within(diagram, &checked, (vf_lists){.starts = starts, .sites = sites});
}
