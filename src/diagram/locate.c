// Checks lookups, and hands them to a back end.
#include "diagram/records.h"

static vf_status check_lookup(const vf_diagram *diagram, vf_points agents, const vf_fields *out,
                              vf_operation *operation)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    const vf_host *host = &diagram->context->host;
    VF_TRY(vf_check_points(host, "agents", agents, VF_MAX_AGENTS));
    if (!out) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the lookup's fields are NULL");
    *operation = (vf_operation){VF_LOCATE, diagram->snapshot, .lookup = {agents, *out, NULL, NULL}};
    return VF_OK;
}

static vf_draft *begin(vf_draft *draft, vf_diagram *diagram, const vf_operation *operation)
{
    if (vf_begin_query(draft, diagram, VF_CALL_LOCATE))
        vf_add_lookup(draft, diagram->snapshot, &operation->lookup);
    return draft;
}

vf_status vf_diagram_locate(vf_diagram *diagram, vf_points agents, const vf_fields *out)
{
    vf_operation operation;
    VF_TRY(check_lookup(diagram, agents, out, &operation));
    vf_draft draft;
    return vf_dispatch_call(diagram->context, operation, begin(&draft, diagram, &operation));
}

vf_status vf_diagram_submit_locate(vf_diagram *diagram, vf_points agents, const vf_fields *out,
                                   vf_request **request)
{
    if (request) *request = NULL;
    vf_operation operation;
    VF_TRY(check_lookup(diagram, agents, out, &operation));
    vf_draft draft;
    return vf_dispatch_later(diagram->context, &operation, NULL, begin(&draft, diagram, &operation),
                             request);
}

vf_status vf_diagram_count_agents(vf_diagram *diagram, vf_points agents, const vf_fields *out,
                                  uint32_t *counts)
{
    vf_operation operation;
    VF_TRY(check_lookup(diagram, agents, out ? out : &(vf_fields){0}, &operation));
    const uint32_t site_count = vf_site_count_of(diagram);
    if (site_count > 0) {
        if (!counts)
            return VF_FAIL(&diagram->context->host, VF_ERROR_ARGUMENT,
                           "the array of counts is NULL");
        if (agents.count == 0) memset(counts, 0, site_count * sizeof *counts);
        operation.lookup.counts = counts;
    }
    vf_draft draft;
    return vf_dispatch_call(diagram->context, operation, begin(&draft, diagram, &operation));
}

vf_status vf_diagram_warp(const vf_diagram *diagram, vf_points points, vf_point *moved)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    const vf_host *host = &diagram->context->host;
    VF_TRY(vf_check_points(host, "points", points, VF_MAX_AGENTS));
    if (points.count > 0 && !moved)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the array for the moved points is NULL");
    return vf_dispatch(diagram->context,
                       &(vf_operation){VF_WARP, diagram->snapshot, .warping = {points, moved}});
}
