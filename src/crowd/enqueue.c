// A step of a crowd in the host's own buffers, which goes on the queue and returns.
#include "backend/enqueue.h"
#include "crowd/checks.h"

static vf_vector_column vectors_to_check(vf_cl_floats given)
{
    return (vf_vector_column){given.buffer ? vf_in_a_buffer() : NULL, given.stride};
}

static vf_crowd crowd_to_check(const vf_cl_crowd *given)
{
    // The other columns are checked as they are read.
    return (vf_crowd){given->count,
                      vectors_to_check(given->positions),
                      vectors_to_check(given->velocities),
                      .speeds = {vectors_to_check(given->speeds).first, given->speeds.stride},
                      .speed = given->speed,
                      .map = given->map,
                      .floods = given->floods,
                      .flood_count = given->flood_count};
}

static vf_cl_column column_of(vf_cl_floats given, size_t floats)
{
    return (vf_cl_column){given.buffer, given.offset, floats * sizeof(float), given.stride};
}

static vf_status read_columns(const vf_context *context, const vf_cl_crowd *given,
                              vf_array_view *views)
{
    const vf_cl_column columns[VF_CROWD_COLUMN_COUNT] = {
        [VF_POSITIONS] = column_of(given->positions, 2),
        [VF_VELOCITIES] = column_of(given->velocities, 2),
        [VF_RADII] = column_of(given->radii, 1),
        [VF_SPEEDS] = column_of(given->speeds, 1),
        [VF_WANTED] = column_of(given->wanted, 2),
        [VF_GOALS] = column_of(given->goals, 2),
        [VF_ACTIVE] = given->active,
        [VF_HOLDING] = given->holding,
        [VF_FLOOD_IDS] = given->flood_ids};
    for (vf_crowd_column i = 0; i < VF_CROWD_COLUMN_COUNT; i++) {
        const char *name = vf_crowd_column_names[i];
        if (i < VF_ACTIVE)
            VF_TRY(vf_check_float_alignment(context, name, columns[i].offset, columns[i].stride));
        VF_TRY(vf_read_cl_column(context, name, columns[i], given->count, &views[i]));
    }
    return VF_OK;
}

static vf_status await_step(void *arguments)
{
    const vf_pending *pending = arguments;
    uint32_t fault;
    VF_TRY(vf_await_fault(pending, "stepping the crowd", &fault));
    if (fault == VF_NO_FAULT) return VF_OK;
    return vf_refuse_agent(&pending->context->host, fault / VF_AGENT_FAULT_COUNT,
                           fault % VF_AGENT_FAULT_COUNT);
}

static vf_status enqueue(vf_context *context, const vf_device_crowd *crowd,
                         const vf_cl_order *order, vf_pending *pending)
{
    vf_run run;
    VF_TRY(vf_begin_enqueue(context, VF_CROWD_KERNELS, order, &run));
    vf_opencl_step_crowd(&run, crowd, pending ? vf_fault_word(&run, pending) : NULL);
    if (pending) pending->done = vf_run_mark(&run);
    return vf_end_enqueue(context, &run, order);
}

vf_status vf_crowd_enqueue_step(vf_context *context, const vf_cl_crowd *crowd, double time,
                                float seconds, const vf_cl_order *order, vf_request **request)
{
    if (request) *request = NULL;
    if (!context) return VF_FAIL_NULL("context");
    VF_TRY(vf_check_queue(context));
    if (!crowd) return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the crowd is NULL");
    const vf_crowd to_check = crowd_to_check(crowd);
    vf_guide guides[VF_MAX_CROWD_FLOODS];
    vf_device_crowd checked = {.count = (uint32_t)crowd->count,
                               crowd->radius,
                               crowd->speed,
                               vf_clock_reading(time),
                               seconds};
    VF_TRY(vf_check_crowd(context, &to_check, time, seconds, guides, &checked.ground));
    VF_TRY(read_columns(context, crowd, checked.columns));
    if (seconds == 0) checked.count = 0;
    if (!request) return enqueue(context, &checked, order, NULL);

    vf_pending *pending;
    VF_TRY(vf_open_pending(context, await_step, request, &pending));
    const vf_status status = enqueue(context, &checked, order, pending);
    if (status != VF_OK) vf_cancel_pending(request);
    return status;
}
