// Lookups: checks them, and sends them to a back end.
#include "diagram/cpu/twins.h"
#include "diagram/diagram.h"
#include "diagram/input.h"

vf_status vf_diagram_locate(vf_diagram *diagram, vf_points agents, const vf_fields *out)
{
    if (!diagram) return VF_ERROR_ARGUMENT;
    vf_context *context = diagram->context;
    VF_TRY(vf_check_points(&context->host, "agents", agents, VF_MAX_AGENTS));
    if (!out) return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the lookup's fields are NULL");
    if (agents.count == 0 || !vf_wants_fields(out)) return VF_OK;

#ifdef VF_HAS_OPENCL
    vf_run run;
    if (vf_run_begin(context, &run)) {
        vf_opencl_locate(&run, diagram->snapshot, agents, out);
        if (vf_run_end(&run)) return run.status;
    }
#endif
    VF_TRY(vf_cpu_index_require(diagram->snapshot, VF_HAS_TREE));
    return vf_twins_of(context)->locate(diagram->snapshot, agents, out);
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

    vf_twins_of(diagram->context)
        ->move(host, &diagram->snapshot->noise, points, (vf_point){NAN, NAN}, moved);
    return VF_OK;
}
