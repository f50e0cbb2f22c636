// Checks nearby queries, and hands them to a back end.
#include "diagram/records.h"

vf_query vf_query_from(vf_points agents)
{
    return (vf_query){
        .agents = agents, .reach = INFINITY, .teams = VF_ALL_TEAMS, .allows_zeros = true};
}

vf_query vf_query_among_sites(vf_relation relation)
{
    return (vf_query){
        .relation = relation, .reach = INFINITY, .teams = VF_ALL_TEAMS, .allows_zeros = true};
}

// Only the device knows which of the sites that it was given are active.
static vf_status check_reaches(const vf_diagram *diagram, const vf_query *query)
{
    const vf_host *host = &diagram->context->host;
    VF_TRY(vf_check_column(host, "reaches", vf_column_of_floats(query->reaches)));
    if (!query->reaches.first ||
        (query->relation != VF_UNRELATED && diagram->snapshot->is_on_device))
        return VF_OK;
    for (size_t agent = 0; agent < query->agents.count; agent++) {
        const float reach = vf_float_in(query->reaches, agent, 0);
        if (!(reach >= 0) && vf_is_point_in_range(vf_point_at(query->agents, agent)))
            return VF_FAIL(host, VF_ERROR_ARGUMENT,
                           "agent %zu has a reach of %g, but it must be 0 or more", agent, reach);
    }
    return VF_OK;
}

vf_status vf_check_query(const vf_diagram *diagram, const vf_query *given, vf_query *query)
{
    const vf_host *host = &diagram->context->host;
    *query = *given;
    if ((unsigned)query->relation > VF_ENEMIES)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "%d is not a vf_relation", (int)query->relation);
    if (query->relation != VF_UNRELATED) {
        if (query->skips.first)
            return VF_FAIL(host, VF_ERROR_ARGUMENT,
                           "in a query among the sites each skips itself, so it takes no skips");
        query->agents = (vf_points){diagram->snapshot->sites.data, vf_site_count_of(diagram), 0};
    } else {
        VF_TRY(vf_check_points(host, "agents", query->agents, VF_MAX_AGENTS));
    }
    VF_TRY(vf_check_column(host, "agents' teams", query->agent_teams));
    VF_TRY(vf_check_column(host, "sites to skip", query->skips));
    VF_TRY(vf_check_query_zeros(host, query));
    VF_TRY(check_reaches(diagram, query));
    return vf_check_reach(host, given->reach, &query->reach);
}

vf_status vf_check_rank_count(const vf_host *host, uint32_t k)
{
    if (k >= 1 && k <= VF_MAX_NEAREST) return VF_OK;
    return VF_FAIL(host, k == 0 ? VF_ERROR_ARGUMENT : VF_ERROR_LIMIT,
                   "k is %u, but must be from 1 to %u", k, VF_MAX_NEAREST);
}

static vf_status check_query(const vf_diagram *diagram, const vf_query *given, vf_query *query)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    if (!given) return VF_FAIL(&diagram->context->host, VF_ERROR_ARGUMENT, "the query is NULL");
    return vf_check_query(diagram, given, query);
}

static vf_status check_nearest(const vf_diagram *diagram, const vf_query *query, vf_ranks out,
                               vf_operation *operation)
{
    vf_nearby nearby = {.ranks = out};
    VF_TRY(check_query(diagram, query, &nearby.query));
    *operation = (vf_operation){VF_FIND_NEAREST, diagram->snapshot, .nearby = nearby};
    return vf_check_rank_count(&diagram->context->host, out.k);
}

static vf_draft *begin(vf_draft *draft, vf_diagram *diagram, const vf_query *query, vf_ranks ranks)
{
    if (vf_begin_query(draft, diagram, ranks.k > 0 ? VF_CALL_NEAREST : VF_CALL_WITHIN))
        vf_add_nearby(draft, query, ranks, vf_snapshot_roster(diagram->snapshot).active);
    return draft;
}

vf_status vf_diagram_nearest(vf_diagram *diagram, const vf_query *query, uint32_t k,
                             uint32_t *sites, float *distances)
{
    vf_operation operation;
    VF_TRY(check_nearest(diagram, query, (vf_ranks){k, sites, distances}, &operation));
    vf_draft draft;
    begin(&draft, diagram, &operation.nearby.query, operation.nearby.ranks);
    return vf_dispatch_call(diagram->context, operation, &draft);
}

vf_status vf_diagram_submit_nearest(vf_diagram *diagram, const vf_query *query, uint32_t k,
                                    uint32_t *sites, float *distances, vf_request **request)
{
    if (request) *request = NULL;
    vf_operation operation;
    VF_TRY(check_nearest(diagram, query, (vf_ranks){k, sites, distances}, &operation));
    vf_draft draft;
    begin(&draft, diagram, &operation.nearby.query, operation.nearby.ranks);
    return vf_dispatch_later(diagram->context, &operation, NULL, &draft, request);
}

vf_status vf_find_in_sight(vf_diagram *diagram, const vf_query *query, const vf_occluder *occluder,
                           vf_tracked *map, vf_ranks out)
{
    vf_operation operation;
    VF_TRY(check_nearest(diagram, query, out, &operation));
    VF_TRY(vf_check_host_sites(diagram));
    operation.kind = VF_FIND_IN_SIGHT;
    operation.nearby.occluder = occluder;
    vf_draft draft;
    begin(&draft, diagram, &operation.nearby.query, out);
    if (draft.recorder && map) {
        draft.other_object = vf_track(draft.recorder, map);
        vf_add_own(&draft, VF_FIELD_OBJECTS);
    }
    return vf_dispatch_call(diagram->context, operation, &draft);
}

static vf_status search_within(vf_diagram *diagram, const vf_query *query, vf_lists out)
{
    VF_TRY(vf_check_host_sites(diagram));
    const vf_nearby nearby = {.query = *query, .lists = out};
    return vf_dispatch(diagram->context,
                       &(vf_operation){VF_FIND_WITHIN, diagram->snapshot, .nearby = nearby});
}

vf_status vf_diagram_count_within(vf_diagram *diagram, const vf_query *query, uint32_t *counts)
{
    vf_query checked;
    VF_TRY(check_query(diagram, query, &checked));
    if (!counts && checked.agents.count > 0)
        return VF_FAIL(&diagram->context->host, VF_ERROR_ARGUMENT, "the array of counts is NULL");
    vf_draft draft;
    begin(&draft, diagram, &checked, (vf_ranks){0});
    vf_add_array(&draft, VF_FIELD_COUNTS, counts, checked.agents.count);
    return vf_end_call(&draft, search_within(diagram, &checked, (vf_lists){.counts = counts}));
}

static vf_status place_lists(vf_diagram *diagram, const vf_query *query, bool are_pairs,
                             size_t *starts)
{
    vf_host *host = &diagram->context->host;
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, query->agents.count, sizeof(uint32_t), &scratch));
    uint32_t *counts = scratch->data;
    const vf_status status =
        search_within(diagram, query, (vf_lists){.counts = counts, .are_pairs = are_pairs});
    starts[0] = 0;
    for (size_t i = 0; i < query->agents.count && status == VF_OK; i++)
        starts[i + 1] = starts[i] + counts[i];
    vf_scratch_return(host, scratch);
    return status;
}

static vf_status list_sites(vf_diagram *diagram, const vf_query *query, vf_lists out,
                            size_t capacity, size_t *count)
{
    *count = out.starts[query->agents.count];
    if (!out.sites) return VF_OK;
    if (*count > capacity)
        return VF_FAIL(&diagram->context->host, VF_ERROR_LIMIT,
                       "there are %zu sites within reach, but the capacity is %zu", *count,
                       capacity);
    return search_within(diagram, query, out);
}

vf_status vf_diagram_within(vf_diagram *diagram, const vf_query *query, size_t *starts,
                            uint32_t *sites, size_t capacity, size_t *count)
{
    vf_query checked;
    VF_TRY(check_query(diagram, query, &checked));
    const vf_host *host = &diagram->context->host;
    if (!starts) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the array of starts is NULL");
    if (!count) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the count is NULL");

    vf_draft draft;
    begin(&draft, diagram, &checked, (vf_ranks){0});
    vf_status status = place_lists(diagram, &checked, false, starts);
    if (status == VF_OK)
        status = list_sites(diagram, &checked, (vf_lists){.starts = starts, .sites = sites},
                            capacity, count);
    if (status == VF_OK) vf_add_lists(&draft, checked.agents.count, starts, sites);
    return vf_end_call(&draft, status);
}

static vf_status list_pairs(vf_diagram *diagram, const vf_query *query, size_t *starts,
                            vf_site_pair *pairs, size_t capacity, size_t *count)
{
    VF_TRY(place_lists(diagram, query, true, starts));
    *count = starts[query->agents.count];
    if (!pairs) return VF_OK;
    if (*count > capacity)
        return VF_FAIL(&diagram->context->host, VF_ERROR_LIMIT,
                       "there are %zu pairs within reach, but the capacity is %zu", *count,
                       capacity);
    return search_within(diagram, query,
                         (vf_lists){.starts = starts, .are_pairs = true, .pairs = pairs});
}

vf_status vf_diagram_pairs_within(vf_diagram *diagram, const vf_query *query, vf_site_pair *pairs,
                                  size_t capacity, size_t *count)
{
    vf_query checked;
    VF_TRY(check_query(diagram, query, &checked));
    vf_host *host = &diagram->context->host;
    if (checked.relation == VF_UNRELATED)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "pairs are of sites, so start from vf_query_among_sites");
    if (!count) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the count is NULL");

    vf_scratch *starts;
    VF_TRY(vf_scratch_borrow(host, checked.agents.count + 1, sizeof(size_t), &starts));
    vf_draft draft;
    begin(&draft, diagram, &checked, (vf_ranks){0});
    const vf_status status = list_pairs(diagram, &checked, starts->data, pairs, capacity, count);
    vf_scratch_return(host, starts);
    if (status == VF_OK) vf_add_array(&draft, VF_FIELD_PAIRS, pairs, *count);
    return vf_end_call(&draft, status);
}
