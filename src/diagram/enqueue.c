// A diagram's calls on the host's own buffers, which go on the queue and return.
#include "backend/enqueue.h"
#include "diagram/diagram.h"

static vf_status check_diagram(const vf_diagram *diagram)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    return vf_check_queue(diagram->context);
}

static vf_status read_fields(const vf_context *context, const vf_cl_fields *given, uint64_t count,
                             vf_device_fields *out)
{
    if (!given) return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the fields are NULL");
    VF_TRY(vf_read_cl_results(context, "regions", given->regions, sizeof(uint32_t), count,
                              &out->regions));
    VF_TRY(vf_read_cl_results(context, "distances", given->distances, sizeof(float), count,
                              &out->distances));
    return vf_read_cl_results(context, "borders", given->borders, sizeof(float), count,
                              &out->borders);
}

static vf_status locate(vf_diagram *diagram, vf_cl_points agents, const vf_cl_fields *given,
                        cl_mem counts, const vf_cl_order *order)
{
    const vf_context *context = diagram->context;
    vf_array_view points;
    vf_device_fields out = {0};
    vf_run run;
    VF_TRY(vf_read_cl_points(context, "agents", agents, VF_MAX_AGENTS, &points));
    VF_TRY(read_fields(context, given, agents.count, &out));
    VF_TRY(vf_read_cl_results(context, "counts", counts, sizeof(uint32_t),
                              vf_site_count_of(diagram), &out.counts));
    VF_TRY(vf_begin_enqueue(
        diagram->context, vf_kernels_for_fields(diagram->snapshot, VF_METHOD_EXACT, given->borders),
        order, &run));
    vf_opencl_locate(&run, diagram->snapshot, points, agents.count, &out);
    return vf_end_enqueue(diagram->context, &run, order);
}

vf_status vf_diagram_enqueue_locate(vf_diagram *diagram, vf_cl_points agents,
                                    const vf_cl_fields *out, const vf_cl_order *order)
{
    VF_TRY(check_diagram(diagram));
    return locate(diagram, agents, out, NULL, order);
}

vf_status vf_diagram_enqueue_count_agents(vf_diagram *diagram, vf_cl_points agents,
                                          const vf_cl_fields *out, cl_mem counts,
                                          const vf_cl_order *order)
{
    VF_TRY(check_diagram(diagram));
    if (!counts && vf_site_count_of(diagram) > 0)
        return VF_FAIL(&diagram->context->host, VF_ERROR_ARGUMENT, "the buffer of counts is NULL");
    return locate(diagram, agents, out ? out : &(vf_cl_fields){0}, counts, order);
}

static vf_status fill_canvas(vf_diagram *diagram, const vf_canvas *canvas,
                             const vf_cl_fields *given, cl_mem owners, const vf_cl_order *order)
{
    const uint64_t count = (uint64_t)(canvas->height - 1) * canvas->row_stride + canvas->width;
    vf_device_fields out = {.reach = canvas->reach};
    vf_run run;
    VF_TRY(read_fields(diagram->context, given, count, &out));
    VF_TRY(vf_read_cl_results(diagram->context, "owners", owners, sizeof(uint8_t), count,
                              &out.owners));
    VF_TRY(vf_begin_enqueue(
        diagram->context, vf_kernels_for_fields(diagram->snapshot, canvas->method, given->borders),
        order, &run));
    vf_opencl_rasterize(&run, diagram->snapshot, canvas, &out);
    return vf_end_enqueue(diagram->context, &run, order);
}

static vf_status rasterize(vf_diagram *diagram, const vf_raster_options *options,
                           const vf_cl_fields *out, float reach, cl_mem owners,
                           const vf_cl_order *order)
{
    vf_canvas canvas;
    vf_scratch *centres;
    VF_TRY(vf_canvas_open(diagram, options, &canvas, &centres));
    canvas.reach = reach;
    const vf_status status = fill_canvas(diagram, &canvas, out, owners, order);
    vf_scratch_return(&diagram->context->host, centres);
    return status;
}

vf_status vf_diagram_enqueue_rasterize(vf_diagram *diagram, const vf_raster_options *options,
                                       const vf_cl_fields *out, const vf_cl_order *order)
{
    VF_TRY(check_diagram(diagram));
    return rasterize(diagram, options, out, 0, NULL, order);
}

vf_status vf_diagram_enqueue_rasterize_teams(vf_diagram *diagram, const vf_raster_options *options,
                                             float reach, cl_mem owners, const vf_cl_order *order)
{
    VF_TRY(check_diagram(diagram));
    const vf_host *host = &diagram->context->host;
    if (!owners) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the buffer of owners is NULL");
    VF_TRY(vf_check_reach(host, reach, &reach));
    return rasterize(diagram, options, &(vf_cl_fields){0}, reach, owners, order);
}

vf_cl_query vf_cl_query_from(vf_cl_points agents)
{
    return (vf_cl_query){
        .agents = agents, .reach = INFINITY, .teams = VF_ALL_TEAMS, .allows_zeros = true};
}

vf_cl_query vf_cl_query_among_sites(vf_relation relation)
{
    return (vf_cl_query){
        .relation = relation, .reach = INFINITY, .teams = VF_ALL_TEAMS, .allows_zeros = true};
}

static vf_status read_floats(const vf_context *context, const char *name, vf_cl_floats given,
                             size_t count, vf_array_view *column)
{
    VF_TRY(vf_check_float_alignment(context, name, given.offset, given.stride));
    return vf_read_cl_column(
        context, name, (vf_cl_column){given.buffer, given.offset, sizeof(float), given.stride},
        count, column);
}

static vf_status read_query(const vf_diagram *diagram, const vf_cl_query *given,
                            vf_device_query *query)
{
    const vf_context *context = diagram->context;
    if (!given) return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the query is NULL");
    const vf_query to_check = {vf_points_to_check(given->agents),
                               given->relation,
                               given->reach,
                               given->teams,
                               vf_column_to_check(given->agent_teams),
                               vf_column_to_check(given->skips),
                               {0},
                               given->allows_zeros};
    vf_query checked;
    VF_TRY(vf_check_query(diagram, &to_check, &checked));

    const size_t count = checked.agents.count;
    *query = (vf_device_query){.count = count,
                               .relation = checked.relation,
                               .teams = checked.teams,
                               .reach = checked.reach};
    if (query->relation == VF_UNRELATED)
        VF_TRY(vf_read_cl_points(context, "agents", given->agents, VF_MAX_AGENTS, &query->agents));
    VF_TRY(vf_read_cl_column(context, "agents' teams", given->agent_teams, count,
                             &query->agent_teams));
    VF_TRY(vf_read_cl_column(context, "sites to skip", given->skips, count, &query->skips));
    return read_floats(context, "reaches", given->reaches, count, &query->reaches);
}

vf_status vf_diagram_enqueue_nearest(vf_diagram *diagram, const vf_cl_query *query, uint32_t k,
                                     cl_mem sites, cl_mem distances, const vf_cl_order *order)
{
    vf_device_query asked;
    vf_array_view ids, lengths;
    vf_run run;
    VF_TRY(check_diagram(diagram));
    const vf_context *context = diagram->context;
    VF_TRY(read_query(diagram, query, &asked));
    VF_TRY(vf_check_rank_count(&context->host, k));
    if (diagram->snapshot->is_sized)
        return VF_FAIL(
            &context->host, VF_ERROR_ARGUMENT,
            "the sites have sizes, which only the CPU measures to: call vf_diagram_nearest");
    const uint64_t ranks = (uint64_t)asked.count * k;
    VF_TRY(vf_read_cl_results(context, "nearest sites", sites, sizeof(uint32_t), ranks, &ids));
    VF_TRY(vf_read_cl_results(context, "distances", distances, sizeof(float), ranks, &lengths));
    VF_TRY(
        vf_begin_enqueue(diagram->context, vf_kernels_for_nearest(diagram->snapshot), order, &run));
    if (sites || distances) vf_opencl_nearest(&run, diagram->snapshot, &asked, k, ids, lengths);
    return vf_end_enqueue(diagram->context, &run, order);
}

static vf_status await_index(void *arguments)
{
    const vf_pending *pending = arguments;
    const vf_host *host = &pending->context->host;
    const vf_request *setting = pending->request;
    uint32_t fault;
    const vf_status status = vf_await_fault(pending, "setting the sites", &fault);
    if (status != VF_OK) {
        // The sites are lost, unless the snapshot has been given others since.
        atomic_compare_exchange_strong(&pending->snapshot->setting, &setting, NULL);
        return status;
    }
    if (fault == VF_NO_FAULT) return VF_OK;
    static const char *const causes[VF_SITE_FAULT_COUNT] = {
        [VF_BAD_POINT] = "not finite, or is beyond the limit of 2^50",
        [VF_BAD_TEAM] = "active, but its team is not from 0 to 31",
        [VF_BAD_SITE_RADIUS] = "active, but its radius is not from 0 to 2^50"};
    return VF_FAIL(host, VF_ERROR_SITE, "site %u is %s", fault / VF_SITE_FAULT_COUNT,
                   causes[fault % VF_SITE_FAULT_COUNT]);
}

typedef struct units {
    vf_array_view points, teams, active, radii;
    uint32_t count;
} units;

static vf_status index_units(vf_diagram *diagram, units given, const vf_cl_order *order,
                             vf_pending *pending)
{
    vf_run run;
    VF_TRY(vf_begin_enqueue(diagram->context, vf_kernels_for_index(vf_is_given(given.radii)), order,
                            &run));
    const vf_device_sites sites = {
        vf_column_in_buffer(given.points, 0), vf_column_in_buffer(given.teams, 0),
        vf_column_in_buffer(given.active, 0), given.count, vf_column_in_buffer(given.radii, 0)};
    pending->snapshot->device.is_current = false;
    vf_build_index(&run, pending->snapshot, sites, vf_fault_word(&run, pending));
    pending->done = vf_run_mark(&run);
    return vf_end_enqueue(diagram->context, &run, order);
}

vf_status vf_diagram_enqueue_set_units(vf_diagram *diagram, vf_cl_points sites,
                                       const vf_cl_roster *roster, const vf_cl_order *order,
                                       vf_request **request)
{
    if (request) *request = NULL;
    VF_TRY(check_diagram(diagram));
    vf_context *context = diagram->context;
    const vf_cl_roster columns = roster ? *roster : (vf_cl_roster){0};
    units given = {.count = (uint32_t)sites.count};
    VF_TRY(vf_read_cl_points(context, "sites", sites, VF_MAX_SITES, &given.points));
    VF_TRY(vf_read_cl_column(context, "teams", columns.teams, sites.count, &given.teams));
    VF_TRY(vf_read_cl_column(context, "active flags", columns.active, sites.count, &given.active));
    VF_TRY(read_floats(context, "radii", columns.radii, sites.count, &given.radii));
    vf_untrack(&context->host, &diagram->tracked);
    // The queue may fail halfway, so the sites that there are must not be written over.
    vf_snapshot *snapshot;
    VF_TRY(vf_diagram_find_idle(diagram, diagram->snapshot->next, &snapshot));
    vf_pending *pending;
    VF_TRY(vf_open_pending(context, await_index, request, &pending));
    pending->snapshot = snapshot;
    const vf_status status = index_units(diagram, given, order, pending);
    if (status != VF_OK) {
        vf_cancel_pending(request);
        return status;
    }
    vf_snapshot_leave_on_device(snapshot, diagram->bounds, given.count, vf_is_given(given.radii),
                                pending->request);
    vf_diagram_publish(diagram, snapshot);
    return VF_OK;
}

vf_status vf_diagram_enqueue_set_sites(vf_diagram *diagram, vf_cl_points sites,
                                       const vf_cl_order *order, vf_request **request)
{
    return vf_diagram_enqueue_set_units(diagram, sites, NULL, order, request);
}
