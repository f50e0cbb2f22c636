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

static vf_status check_extent(const vf_context *context, const char *name, vf_array_view array,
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
                             size_t limit, vf_array_view *points)
{
    VF_TRY(vf_check_points(&context->host, name, points_to_check(given), limit));
    if (given.offset % sizeof(float) || given.stride % sizeof(float))
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT,
                       "the %s have an offset of %zu and a stride of %zu, but both must count the "
                       "bytes of whole floats",
                       name, given.offset, given.stride);
    *points = (vf_array_view){NULL, given.buffer, given.offset, sizeof(vf_point),
                              vf_stride_of(points_to_check(given))};
    return check_extent(context, name, *points, given.count);
}

static vf_status read_column(const vf_context *context, const char *name, vf_cl_column given,
                             size_t count, vf_array_view *column)
{
    VF_TRY(vf_check_column(&context->host, name, column_to_check(given)));
    *column = (vf_array_view){NULL, given.buffer, given.offset, given.size,
                              given.stride ? given.stride : given.size};
    return given.buffer ? check_extent(context, name, *column, count) : VF_OK;
}

static vf_status read_results(const vf_context *context, const char *name, cl_mem buffer,
                              size_t size, uint64_t count, vf_array_view *results)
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

static vf_status begin(const vf_diagram *diagram, unsigned kernels, const vf_cl_order *order,
                       vf_run *run)
{
    vf_accelerator *device = diagram->context->accelerator;
    VF_TRY(vf_accelerator_await(device, kernels));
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
    vf_array_view points;
    vf_device_fields out = {0};
    vf_run run;
    VF_TRY(read_points(context, "agents", agents, VF_MAX_AGENTS, &points));
    VF_TRY(read_fields(context, given, agents.count, &out));
    VF_TRY(read_results(context, "counts", counts, sizeof(uint32_t), vf_site_count_of(diagram),
                        &out.counts));
    VF_TRY(begin(diagram, vf_kernels_for_fields(VF_METHOD_EXACT, given->borders), order, &run));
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
    VF_TRY(begin(diagram, vf_kernels_for_fields(canvas->method, given->borders), order, &run));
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
    vf_array_view ids, lengths;
    vf_run run;
    VF_TRY(check_diagram(diagram));
    const vf_context *context = diagram->context;
    VF_TRY(read_query(diagram, query, &asked));
    VF_TRY(vf_check_rank_count(&context->host, k));
    const uint64_t ranks = (uint64_t)asked.count * k;
    VF_TRY(read_results(context, "nearest sites", sites, sizeof(uint32_t), ranks, &ids));
    VF_TRY(read_results(context, "distances", distances, sizeof(float), ranks, &lengths));
    VF_TRY(begin(diagram, VF_NEARBY_KERNELS, order, &run));
    if (sites || distances) vf_opencl_nearest(&run, diagram->snapshot, &asked, k, ids, lengths);
    return end(diagram, &run, order);
}

// What a request to set sites waits for. The device leaves their first fault in its buffer.
typedef struct indexing {
    const vf_device *device;
    vf_snapshot *snapshot;
    vf_request *request;
    cl_event done;
} indexing;

static bool is_indexed(const void *arguments)
{
    const indexing *awaited = arguments;
    return vf_device_has_reached(awaited->device, awaited->done);
}

static vf_status await_index(void *arguments)
{
    const indexing *awaited = arguments;
    const vf_host *host = awaited->snapshot->host;
    const vf_request *setting = awaited->request;
    vf_device_status outcome = {0};
    const uint32_t fault =
        vf_device_read_word(awaited->device, awaited->done, setting->word.memory, &outcome);
    if (outcome.status != VF_OK) {
        // The sites are lost, unless the snapshot has been given others since.
        atomic_compare_exchange_strong(&awaited->snapshot->setting, &setting, NULL);
        return VF_FAIL(host, VF_ERROR_DEVICE, "%s: setting the sites failed: %s",
                       awaited->device->found->name, outcome.cause);
    }
    if (fault == VF_NO_FAULT) return VF_OK;
    return VF_FAIL(host, VF_ERROR_SITE, "site %u is %s", fault / 2,
                   fault % 2 ? "active, but its team is not from 0 to 31"
                             : "not finite, or is beyond the limit of 2^50");
}

typedef struct units {
    vf_array_view points, teams, active;
    uint32_t count;
} units;

static vf_status index_units(vf_diagram *diagram, units given, const vf_cl_order *order,
                             indexing *awaited)
{
    vf_run run;
    VF_TRY(begin(diagram, VF_LOOKUP_KERNELS, order, &run));
    const vf_device_sites sites = {vf_column_in_buffer(given.points, 0),
                                   vf_column_in_buffer(given.teams, 0),
                                   vf_column_in_buffer(given.active, 0), given.count};
    awaited->snapshot->device.is_current = false;
    vf_build_index(&run, awaited->snapshot, sites,
                   vf_run_reserve(&run, &awaited->request->word, sizeof(uint32_t)));
    awaited->done = vf_run_mark(&run);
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
    VF_TRY(vf_check_request(&context->host, request));
    VF_TRY(vf_request_take(&context->requests, request));

    indexing *awaited = (indexing *)(*request)->arguments;
    *awaited = (indexing){&context->accelerator->device, snapshot, *request, NULL};
    (*request)->work = await_index;
    (*request)->has_ended = is_indexed;
    const vf_status status = index_units(diagram, given, order, awaited);
    if (status != VF_OK) {
        if (awaited->done) awaited->device->api->clReleaseEvent(awaited->done);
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
