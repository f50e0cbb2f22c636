// Calls on the host's own buffers, which go on the queue and return.
#include "backend/accelerator.h"
#include "diagram/diagram.h"
#include "opencl/backend.h"

#include <voroflood/opencl.h>

// Stands for a buffer in the checks that host memory also takes, which do not read it.
static const float in_a_buffer;

static vf_status check_diagram(const vf_diagram *diagram)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    const vf_context *context = diagram->context;
    if (context->accelerator && context->accelerator->host_queue) return VF_OK;
    return VF_FAIL(&context->host, VF_ERROR_NO_DEVICE,
                   "an enqueue call needs a context from vf_context_create_on_queue");
}

static vf_status check_extent(const vf_context *context, const char *name, vf_array array,
                              uint64_t count)
{
    if (count == 0) return VF_OK;
    size_t size = 0;
    if (context->accelerator->device.api->clGetMemObjectInfo(array.buffer, CL_MEM_SIZE, sizeof size,
                                                             &size, NULL))
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the %s have no valid buffer", name);
    if (array.stride > UINT32_MAX)
        return VF_FAIL(&context->host, VF_ERROR_LIMIT, "the stride of the %s is past 4 GB", name);

    const uint64_t span = (count - 1) * array.stride + array.size;
    const uint64_t needed = array.offset > UINT64_MAX - span ? UINT64_MAX : array.offset + span;
    if (size >= needed) return VF_OK;
    return VF_FAIL(&context->host, VF_ERROR_ARGUMENT,
                   "the %s need %llu bytes, but their buffer has %zu", name,
                   (unsigned long long)needed, size);
}

static vf_points points_to_check(vf_cl_points given)
{
    return (vf_points){&in_a_buffer, given.count, given.stride};
}

static vf_column column_to_check(vf_cl_column given)
{
    return (vf_column){given.buffer ? &in_a_buffer : NULL, given.size, given.stride};
}

static vf_status read_points(const vf_context *context, const char *name, vf_cl_points given,
                             size_t limit, vf_array *points)
{
    VF_TRY(vf_check_points(&context->host, name, points_to_check(given), limit));
    if (given.offset % sizeof(float) || given.stride % sizeof(float))
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT,
                       "the %s have an offset of %zu and a stride of %zu, but both must count the "
                       "bytes of whole floats",
                       name, given.offset, given.stride);
    *points = (vf_array){NULL, given.buffer, given.offset, sizeof(vf_point),
                         vf_stride_of(points_to_check(given))};
    return check_extent(context, name, *points, given.count);
}

static vf_status read_column(const vf_context *context, const char *name, vf_cl_column given,
                             size_t count, vf_array *column)
{
    VF_TRY(vf_check_column(&context->host, name, column_to_check(given)));
    *column = (vf_array){NULL, given.buffer, given.offset, given.size,
                         given.stride ? given.stride : given.size};
    return given.buffer ? check_extent(context, name, *column, count) : VF_OK;
}

static vf_status read_results(const vf_context *context, const char *name, cl_mem buffer,
                              size_t size, uint64_t count, vf_array *results)
{
    *results = vf_results_in(NULL, buffer, size);
    return buffer ? check_extent(context, name, *results, count) : VF_OK;
}

static vf_status read_fields(const vf_context *context, const vf_cl_fields *given, uint64_t count,
                             vf_device_fields *out)
{
    if (!given) return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the fields are NULL");
    VF_TRY(
        read_results(context, "regions", given->regions, sizeof(uint32_t), count, &out->regions));
    VF_TRY(read_results(context, "distances", given->distances, sizeof(float), count,
                        &out->distances));
    return read_results(context, "borders", given->borders, sizeof(float), count, &out->borders);
}

static vf_status begin(const vf_diagram *diagram, vf_family family, const vf_cl_order *order,
                       vf_run *run)
{
    vf_accelerator *device = diagram->context->accelerator;
    if (!vf_accelerator_has(device, family)) VF_TRY(vf_accelerator_await(device, 1u << family));
    vf_accelerator_take(device, true);
    *run = vf_run_begin(&device->stream, NULL);
    vf_run_detach(run, order ? order->after_count : 0, order ? order->after : NULL);
    return VF_OK;
}

static vf_status end(const vf_diagram *diagram, vf_run *run, const vf_cl_order *order)
{
    if (order && order->done) *order->done = vf_run_mark(run);
    const vf_status status = vf_run_end(run);
    vf_accelerator_give_back(diagram->context->accelerator);
    if (status == VF_OK) return VF_OK;
    return VF_FAIL(&diagram->context->host, status, "%s: %s", run->device->found->name,
                   run->outcome.cause);
}

static vf_status locate(vf_diagram *diagram, vf_cl_points agents, const vf_cl_fields *given,
                        cl_mem counts, const vf_cl_order *order)
{
    const vf_context *context = diagram->context;
    vf_array points;
    vf_device_fields out = {0};
    vf_run run;
    VF_TRY(read_points(context, "agents", agents, VF_MAX_AGENTS, &points));
    VF_TRY(read_fields(context, given, agents.count, &out));
    VF_TRY(read_results(context, "counts", counts, sizeof(uint32_t), vf_site_count_of(diagram),
                        &out.counts));
    VF_TRY(begin(diagram, VF_LOOKUP_FAMILY, order, &run));
    vf_opencl_locate(&run, diagram->snapshot, points, agents.count, &out);
    return end(diagram, &run, order);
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
    VF_TRY(read_results(diagram->context, "owners", owners, sizeof(uint8_t), count, &out.owners));
    VF_TRY(begin(diagram, vf_family_of(&(vf_operation){VF_RASTERIZE, .canvas = *canvas}), order,
                 &run));
    vf_opencl_rasterize(&run, diagram->snapshot, canvas, &out);
    return end(diagram, &run, order);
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

static vf_status read_query(const vf_diagram *diagram, const vf_cl_query *given,
                            vf_device_query *query)
{
    const vf_context *context = diagram->context;
    if (!given) return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the query is NULL");
    const vf_query to_check = {points_to_check(given->agents),
                               given->relation,
                               given->reach,
                               given->teams,
                               column_to_check(given->agent_teams),
                               column_to_check(given->skips),
                               given->allows_zeros};
    vf_query checked;
    VF_TRY(vf_check_query(diagram, &to_check, &checked));

    const size_t count = checked.agents.count;
    *query = (vf_device_query){.count = count,
                               .relation = checked.relation,
                               .teams = checked.teams,
                               .reach = checked.reach};
    if (query->relation == VF_UNRELATED)
        VF_TRY(read_points(context, "agents", given->agents, VF_MAX_AGENTS, &query->agents));
    VF_TRY(read_column(context, "agents' teams", given->agent_teams, count, &query->agent_teams));
    return read_column(context, "sites to skip", given->skips, count, &query->skips);
}

vf_status vf_diagram_enqueue_nearest(vf_diagram *diagram, const vf_cl_query *query, uint32_t k,
                                     cl_mem sites, cl_mem distances, const vf_cl_order *order)
{
    vf_device_query asked;
    vf_array ids, lengths;
    vf_run run;
    VF_TRY(check_diagram(diagram));
    const vf_context *context = diagram->context;
    VF_TRY(read_query(diagram, query, &asked));
    VF_TRY(vf_check_rank_count(&context->host, k));
    const uint64_t ranks = (uint64_t)asked.count * k;
    VF_TRY(read_results(context, "nearest sites", sites, sizeof(uint32_t), ranks, &ids));
    VF_TRY(read_results(context, "distances", distances, sizeof(float), ranks, &lengths));
    VF_TRY(begin(diagram, VF_NEARBY_FAMILY, order, &run));
    if (sites || distances) vf_opencl_nearest(&run, diagram->snapshot, &asked, k, ids, lengths);
    return end(diagram, &run, order);
}

// The one word that comes back from setting sites.
typedef struct fault_report {
    const vf_device *device;
    vf_snapshot *snapshot;
    const vf_request *request;
    cl_event arrival;
    uint32_t fault;
} fault_report;

static bool has_arrived(const void *arguments)
{
    const fault_report *report = arguments;
    cl_int state = CL_COMPLETE;
    report->device->api->clGetEventInfo(report->arrival, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                        sizeof state, &state, NULL);
    return state <= CL_COMPLETE;
}

static cl_int await_arrival(const fault_report *report)
{
    const cl_int error = report->device->api->clWaitForEvents(1, &report->arrival);
    report->device->api->clReleaseEvent(report->arrival);
    return error;
}

static vf_status await_report(void *arguments)
{
    const fault_report *report = arguments;
    const vf_host *host = report->snapshot->host;
    const cl_int error = await_arrival(report);
    if (error != CL_SUCCESS) {
        // The sites are lost, unless the snapshot has been given others since.
        const vf_request *setting = report->request;
        atomic_compare_exchange_strong(&report->snapshot->setting, &setting, NULL);
        return VF_FAIL(host, VF_ERROR_DEVICE, "%s: setting the sites ended in OpenCL error %d",
                       report->device->found->name, error);
    }
    if (report->fault == VF_NO_FAULT) return VF_OK;
    return VF_FAIL(host, VF_ERROR_SITE, "site %u is %s", report->fault / 2,
                   report->fault % 2 ? "active, but its team is not from 0 to 31"
                                     : "not finite, or is beyond the limit of 2^50");
}

typedef struct units {
    vf_array points, teams, active;
    uint32_t count;
} units;

static vf_status index_units(vf_diagram *diagram, units given, const vf_cl_order *order,
                             fault_report *report)
{
    vf_run run;
    VF_TRY(begin(diagram, VF_LOOKUP_FAMILY, order, &run));
    const vf_device_sites sites = {vf_column_in_buffer(given.points, 0),
                                   vf_column_in_buffer(given.teams, 0),
                                   vf_column_in_buffer(given.active, 0), given.count};
    report->snapshot->device.is_current = false;
    cl_mem faults = vf_build_index(&run, report->snapshot, sites);
    VF_STEP(&run, clEnqueueReadBuffer, run.channel->queue, faults, CL_FALSE, 0,
            sizeof report->fault, &report->fault, 0, NULL, &report->arrival);
    VF_STEP(&run, clFlush, run.channel->queue);
    return end(diagram, &run, order);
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
    VF_TRY(read_points(context, "sites", sites, VF_MAX_SITES, &given.points));
    VF_TRY(read_column(context, "teams", columns.teams, sites.count, &given.teams));
    VF_TRY(read_column(context, "active flags", columns.active, sites.count, &given.active));
    // The queue may fail halfway, so the sites that there are must not be written over.
    vf_snapshot *snapshot;
    VF_TRY(vf_diagram_find_idle(diagram, diagram->snapshot->next, &snapshot));
    VF_TRY(vf_request_take(&context->requests, request));

    fault_report *report = (fault_report *)(*request)->arguments;
    *report = (fault_report){&context->accelerator->device, snapshot, *request, NULL, VF_NO_FAULT};
    (*request)->work = await_report;
    (*request)->has_ended = has_arrived;
    const vf_status status = index_units(diagram, given, order, report);
    if (status != VF_OK) {
        if (report->arrival) await_arrival(report); // It would land in the request's next use.
        vf_request_put_back(*request);
        *request = NULL;
        return status;
    }
    vf_snapshot_leave_on_device(snapshot, diagram->bounds, given.count, *request);
    vf_diagram_publish(diagram, snapshot);
    return VF_OK;
}

vf_status vf_diagram_enqueue_set_sites(vf_diagram *diagram, vf_cl_points sites,
                                       const vf_cl_order *order, vf_request **request)
{
    return vf_diagram_enqueue_set_units(diagram, sites, NULL, order, request);
}
