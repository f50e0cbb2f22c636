// Calls on the host's own buffers, which go on the queue and return.
#include "diagram/diagram.h"
#include "diagram/opencl/program.h"

static vf_status check_room(const vf_context *context, const char *name, cl_mem buffer,
                            uint64_t needed)
{
    size_t size = 0;
    if (context->device->api->clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL))
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the %s have no valid buffer", name);
    if (size >= needed) return VF_OK;
    return VF_FAIL(&context->host, VF_ERROR_ARGUMENT,
                   "the %s need %llu bytes, but their buffer has %zu", name,
                   (unsigned long long)needed, size);
}

static vf_status check_diagram(const vf_diagram *diagram)
{
    if (!diagram) return VF_ERROR_ARGUMENT;
    const vf_context *context = diagram->context;
    if (context->device && context->survey->found->host_queue) return VF_OK;
    return VF_FAIL(&context->host, VF_ERROR_NO_DEVICE,
                   "an enqueue call needs a context from vf_context_create_on_queue");
}

static vf_status check_source(const vf_context *context, const char *name, vf_cl_points given,
                              size_t limit, vf_device_points *source)
{
    static const float in_the_buffer;
    *source =
        (vf_device_points){{&in_the_buffer, given.count, given.stride}, given.buffer, given.offset};
    VF_TRY(vf_check_points(&context->host, name, source->points, limit));
    if (given.offset % sizeof(float) || given.stride % sizeof(float) || given.stride > UINT32_MAX)
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT,
                       "the %s have an offset of %zu and a stride of %zu, but both must count the "
                       "bytes of whole floats",
                       name, given.offset, given.stride);
    if (given.count == 0) return VF_OK;
    const uint64_t span =
        (uint64_t)(given.count - 1) * vf_stride_of(source->points) + sizeof(vf_point);
    return check_room(context, name, given.buffer,
                      given.offset > UINT64_MAX - span ? UINT64_MAX : given.offset + span);
}

static vf_status check_fields(const vf_context *context, const vf_cl_fields *out, uint64_t count)
{
    if (!out) return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the fields are NULL");
    const uint64_t size = count * sizeof(uint32_t);
    if (out->regions) VF_TRY(check_room(context, "regions", out->regions, size));
    if (out->distances) VF_TRY(check_room(context, "distances", out->distances, size));
    return out->borders ? check_room(context, "borders", out->borders, size) : VF_OK;
}

static void begin(vf_context *context, const vf_cl_order *order, vf_run *run)
{
    vf_run_begin(context, run);
    vf_run_detach(run, order ? order->after_count : 0, order ? order->after : NULL);
}

static vf_status end(vf_run *run, const vf_cl_order *order)
{
    if (order && order->done) *order->done = vf_run_mark(run);
    vf_run_end(run);
    return run->status;
}

vf_status vf_diagram_enqueue_locate(vf_diagram *diagram, vf_cl_points agents,
                                    const vf_cl_fields *out, const vf_cl_order *order)
{
    vf_device_points source;
    VF_TRY(check_diagram(diagram));
    VF_TRY(check_source(diagram->context, "agents", agents, VF_MAX_AGENTS, &source));
    VF_TRY(check_fields(diagram->context, out, agents.count));

    vf_run run;
    begin(diagram->context, order, &run);
    vf_opencl_locate(&run, diagram->snapshot, source, &(vf_targets){.buffers = *out});
    return end(&run, order);
}

vf_status vf_diagram_enqueue_rasterize(vf_diagram *diagram, const vf_raster_options *options,
                                       const vf_cl_fields *out, const vf_cl_order *order)
{
    vf_canvas canvas;
    VF_TRY(check_diagram(diagram));
    VF_TRY(vf_canvas_open(diagram, options, &canvas));
    vf_status status = check_fields(
        diagram->context, out, (uint64_t)(canvas.height - 1) * canvas.row_stride + canvas.width);
    if (status == VF_OK) {
        vf_run run;
        begin(diagram->context, order, &run);
        vf_opencl_paint(&run, diagram->snapshot, &canvas, &(vf_targets){.buffers = *out});
        status = end(&run, order);
    }
    vf_scratch_return(&diagram->context->host, canvas.centres);
    return status;
}

// The one word that comes back from setting sites.
typedef struct verdict {
    vf_snapshot *snapshot;
    const vf_request *request;
    cl_event arrival;
    uint32_t bad_site;
} verdict;

static bool has_arrived(const void *arguments)
{
    const verdict *awaited = arguments;
    cl_int state = CL_COMPLETE;
    awaited->snapshot->context->device->api->clGetEventInfo(
        awaited->arrival, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return state <= CL_COMPLETE;
}

static vf_status await_verdict(void *arguments)
{
    const verdict *awaited = arguments;
    const vf_host *host = &awaited->snapshot->context->host;
    const vf_device *device = awaited->snapshot->context->device;
    const cl_int error = device->api->clWaitForEvents(1, &awaited->arrival);
    device->api->clReleaseEvent(awaited->arrival);
    if (error != CL_SUCCESS) {
        vf_snapshot_note_loss(awaited->snapshot, awaited->request);
        return VF_FAIL(host, VF_ERROR_DEVICE, "%s: setting the sites ended in OpenCL error %d",
                       device->name, error);
    }
    if (awaited->bad_site == VF_NO_REGION) return VF_OK;
    return VF_FAIL(host, VF_ERROR_SITE, "site %u is not finite, or is beyond the limit of 2^50",
                   awaited->bad_site);
}

static void queue_sites(vf_run *run, vf_device_index *index, vf_device_points sites,
                        verdict *awaited)
{
    const uint32_t count = (uint32_t)sites.points.count;
    cl_mem copy = vf_run_reserve(run, &index->sites, ((size_t)count + 1) * sizeof(vf_point));
    cl_mem fault = vf_run_work_buffer(run, VF_FAULT, sizeof(uint32_t));
    vf_run_fill(run, fault, VF_NO_REGION, sizeof(uint32_t));
    vf_queue_packing(run, sites, 0, count, copy);
    VF_LAUNCH(run, VF_ADMIT_SITES, vf_items_for((size_t)count + 1), VF_BUFFER(copy), VF_ARG(count),
              VF_BUFFER(fault));
    vf_queue_tree(run, index, count);
    awaited->arrival = vf_run_read_word(run, &awaited->bad_site, fault);
}

vf_status vf_diagram_enqueue_set_sites(vf_diagram *diagram, vf_cl_points sites,
                                       const vf_cl_order *order, vf_request **request)
{
    if (request) *request = NULL;
    vf_device_points source;
    vf_snapshot *snapshot;
    VF_TRY(check_diagram(diagram));
    vf_context *context = diagram->context;
    VF_TRY(vf_check_request(&context->host, request));
    VF_TRY(check_source(context, "sites", sites, VF_MAX_SITES, &source));
    // The queue may fail halfway, so the sites that there are must not be written over.
    VF_TRY(vf_diagram_find_idle(diagram, diagram->snapshot->next, &snapshot));
    VF_TRY(vf_request_take(context, request));

    verdict *awaited = (verdict *)(*request)->arguments;
    *awaited = (verdict){.snapshot = snapshot, .request = *request};
    (*request)->errand = await_verdict;
    (*request)->has_ended = has_arrived;

    vf_run run;
    begin(context, order, &run);
    queue_sites(&run, &snapshot->device, source, awaited);
    if (end(&run, order) != VF_OK) {
        if (awaited->arrival) vf_run_abandon(&run, awaited->arrival);
        vf_request_put_back(*request);
        *request = NULL;
        return run.status;
    }
    vf_snapshot_leave_on_device(snapshot, diagram->bounds, (uint32_t)sites.count, *request);
    vf_diagram_publish(diagram, snapshot);
    return VF_OK;
}
