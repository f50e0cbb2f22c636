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
    if (agents.count == 0 || !(out->regions || out->distances || out->borders)) return VF_OK;

#ifdef VF_HAS_OPENCL
    vf_run run;
    if (vf_run_begin(context, &run)) {
        vf_opencl_locate(&run, diagram, agents, out);
        if (vf_run_end(&run)) return run.status;
    }
#endif
    VF_TRY(vf_cpu_index_require(diagram));
    return vf_twins_of(context)->locate(diagram, agents, out);
}

vf_status vf_diagram_warp(const vf_diagram *diagram, vf_points points, vf_point *moved)
{
    if (!diagram) return VF_ERROR_ARGUMENT;
    const vf_host *host = &diagram->context->host;
    VF_TRY(vf_check_points(host, "points", points, VF_MAX_AGENTS));
    if (points.count > 0 && !moved)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the array for the moved points is NULL");

    vf_twins_of(diagram->context)->warp(diagram, points, moved);
    return VF_OK;
}
