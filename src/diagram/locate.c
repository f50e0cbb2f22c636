// Lookups: checks them, and sends them to a back end.
#include "cpu/routines.h"
#include "diagram/call.h"

#ifdef VF_HAS_OPENCL
// The nanoseconds are rounded from the benchmarks. Agents cost more until they repay the cache.
static vf_workload workload_of(const vf_snapshot *snapshot, size_t agent_count,
                               const vf_fields *out)
{
    const double each = 8 + 3.0 * snapshot->noise.octave_count + (out->borders ? 300 : 0);
    const double uncached = 45 * fmin((double)agent_count, 4.0 * snapshot->site_count);
    return (vf_workload){each * (double)agent_count + uncached + vf_snapshot_cpu_debt(snapshot),
                         (double)(agent_count * (sizeof(vf_point) + vf_fields_size(out)))};
}
#endif

static vf_status run_lookup(const vf_call *call)
{
    vf_snapshot *snapshot = call->snapshot;
    const vf_points agents = call->lookup.agents;
    const vf_fields *out = &call->lookup.out;
    if (agents.count == 0 || vf_fields_size(out) == 0) return VF_OK;

#ifdef VF_HAS_OPENCL
    vf_run run;
    if (vf_suits_device(snapshot->context, workload_of(snapshot, agents.count, out)) &&
        vf_run_begin(snapshot->context, &run)) {
        vf_opencl_locate(&run, snapshot, (vf_device_points){.points = agents},
                         &(vf_targets){.arrays = *out});
        if (vf_run_end(&run)) return run.status;
    }
#endif
    VF_TRY(vf_cpu_index_require(snapshot, VF_HAS_TREE));
    return vf_routines_of(snapshot->context)->locate(snapshot, agents, out);
}

static vf_status check_lookup(const vf_diagram *diagram, vf_points agents, const vf_fields *out,
                              vf_call *call)
{
    if (!diagram) return VF_ERROR_ARGUMENT;
    const vf_host *host = &diagram->context->host;
    VF_TRY(vf_check_points(host, "agents", agents, VF_MAX_AGENTS));
    if (!out) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the lookup's fields are NULL");
    *call = (vf_call){.snapshot = diagram->snapshot, .run = run_lookup, .lookup = {agents, *out}};
    return VF_OK;
}

vf_status vf_diagram_locate(vf_diagram *diagram, vf_points agents, const vf_fields *out)
{
    vf_call call;
    VF_TRY(check_lookup(diagram, agents, out, &call));
    return vf_call_now(&call);
}

vf_status vf_diagram_submit_locate(vf_diagram *diagram, vf_points agents, const vf_fields *out,
                                   vf_request **request)
{
    if (request) *request = NULL;
    vf_call call;
    VF_TRY(check_lookup(diagram, agents, out, &call));
    return vf_call_later(&call, request);
}

vf_status vf_diagram_count_agents(vf_diagram *diagram, vf_points agents, const vf_fields *out,
                                  uint32_t *counts)
{
    if (!diagram) return VF_ERROR_ARGUMENT;
    vf_host *host = &diagram->context->host;
    const uint32_t site_count = vf_site_count_of(diagram);
    VF_TRY(vf_check_points(host, "agents", agents, VF_MAX_AGENTS));
    if (!counts && site_count > 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the array of counts is NULL");

    vf_fields fields = out ? *out : (vf_fields){0};
    vf_scratch *scratch = NULL;
    if (!fields.regions) {
        VF_TRY(vf_scratch_borrow(host, agents.count, sizeof(uint32_t), &scratch));
        fields.regions = scratch->data;
    }
    const vf_status status = vf_diagram_locate(diagram, agents, &fields);
    if (status == VF_OK && site_count > 0) {
        memset(counts, 0, site_count * sizeof *counts);
        for (size_t i = 0; i < agents.count; i++)
            if (fields.regions[i] != VF_NO_REGION) counts[fields.regions[i]]++;
    }
    vf_scratch_return(host, scratch);
    return status;
}

vf_status vf_diagram_warp(const vf_diagram *diagram, vf_points points, vf_point *moved)
{
    if (!diagram) return VF_ERROR_ARGUMENT;
    const vf_host *host = &diagram->context->host;
    VF_TRY(vf_check_points(host, "points", points, VF_MAX_AGENTS));
    if (points.count > 0 && !moved)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the array for the moved points is NULL");

    vf_routines_of(diagram->context)
        ->move(host, &diagram->snapshot->noise, points, (vf_point){NAN, NAN}, moved);
    return VF_OK;
}
