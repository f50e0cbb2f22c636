// A step of a crowd in the caller's memory, which changes only once all has gone well.
#include "backend/dispatch.h"
#include "crowd/checks.h"

static vf_status admit_agents(const vf_host *host, const vf_crowd *crowd, vf_point *positions)
{
    for (size_t id = 0; id < crowd->count; id++) {
        positions[id] = vf_no_site().point;
        if (!vf_is_active((vf_roster){.active = crowd->active}, id)) continue;
        const vf_agent agent = vf_agent_of(crowd, id);
        const vf_agent_fault fault = vf_fault_of(agent);
        if (fault != VF_SOUND_AGENT) return vf_refuse_agent(host, id, fault);
        positions[id] = vf_flushed_point(agent.position);
    }
    return VF_OK;
}

static void write_motions(const vf_stepping *stepping)
{
    const vf_crowd *crowd = stepping->crowd;
    for (size_t id = 0; id < crowd->count; id++) {
        if (vf_is_blank(stepping->positions[id])) continue;
        vf_set_point_in(crowd->positions, id, stepping->motions[id].position);
        vf_set_point_in(crowd->velocities, id, stepping->motions[id].velocity);
    }
}

static vf_status step(vf_context *context, vf_stepping stepping, void *memory)
{
    stepping.motions = memory;
    vf_point *positions = (vf_point *)(stepping.motions + stepping.crowd->count);
    stepping.positions = positions;
    VF_TRY(admit_agents(&context->host, stepping.crowd, positions));
    VF_TRY(vf_dispatch(context, &(vf_operation){VF_STEP_CROWD, .stepping = stepping}));
    write_motions(&stepping);
    return VF_OK;
}

vf_status vf_crowd_step(vf_context *context, const vf_crowd *crowd, double time, float seconds)
{
    if (!context) return VF_FAIL_NULL("context");
    vf_host *host = &context->host;
    if (!crowd) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the crowd is NULL");
    vf_guide guides[VF_MAX_CROWD_FLOODS];
    vf_stepping stepping = {crowd, .time = vf_clock_reading(time), .seconds = seconds};
    VF_TRY(vf_check_crowd(context, crowd, time, seconds, guides, &stepping.ground));
    if (seconds == 0) return VF_OK;

    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, crowd->count, sizeof(vf_motion) + sizeof(vf_point), &scratch));
    const vf_status status = step(context, stepping, scratch->data);
    vf_scratch_return(host, scratch);
    return status;
}
