// A step of a crowd in the caller's memory, which changes only once all has gone well.
#include "backend/dispatch.h"
#include "crowd/checks.h"
#include "flood/field.h"

static vf_status admit_agents(const vf_host *host, const vf_stepping *stepping, vf_point *positions)
{
    const vf_crowd *crowd = stepping->crowd;
    for (size_t id = 0; id < crowd->count; id++) {
        positions[id] = vf_no_site().point;
        if (!vf_is_active((vf_roster){.active = crowd->active}, id)) {
            stepping->motions[id] = (vf_motion){{0, 0}, {0, 0}};
            continue;
        }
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

static void write_flood_ids(const void *source, size_t count, void *elements)
{
    vf_flood *const *floods = source;
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)elements)[i] = atomic_load(&vf_tracked_flood(floods[i])->id);
}

static void add_crowd(vf_draft *draft, const vf_crowd *crowd, double time, float seconds)
{
    static const vf_field fields[VF_CROWD_COLUMN_COUNT] = {
        VF_FIELD_AGENTS, VF_FIELD_VELOCITIES, VF_FIELD_RADII,   VF_FIELD_SPEEDS,   VF_FIELD_WANTED,
        VF_FIELD_GOALS,  VF_FIELD_ACTIVE,     VF_FIELD_HOLDING, VF_FIELD_FLOOD_IDS};
    draft->own.step =
        (vf_stored_step){time, seconds, crowd->radius, crowd->speed, (uint32_t)crowd->count};
    vf_add_own(draft, VF_FIELD_STEP);
    for (vf_crowd_column i = 0; i < VF_CROWD_COLUMN_COUNT; i++)
        vf_add_column(draft, fields[i], vf_column_of(crowd, i), crowd->count);
    for (size_t i = 0; i < crowd->flood_count; i++)
        vf_track(draft->recorder, vf_tracked_flood(crowd->floods[i]));
    vf_add_written(draft, VF_FIELD_OBJECTS, write_flood_ids, crowd->floods, crowd->flood_count);
}

// The call is recorded before the agents move, while they are still its input.
static vf_status step(vf_context *context, vf_stepping stepping, void *memory, vf_draft *draft)
{
    stepping.motions = memory;
    vf_point *positions = (vf_point *)(stepping.motions + stepping.crowd->count);
    stepping.positions = positions;
    vf_add_points_part(draft, VF_FIELD_MOVED,
                       (vf_points){memory, stepping.crowd->count, sizeof(vf_motion)});
    const vf_status status = admit_agents(&context->host, &stepping, positions);
    if (status != VF_OK) return vf_end_call(draft, status);
    VF_TRY(vf_dispatch_call(context, (vf_operation){VF_STEP_CROWD, .stepping = stepping}, draft));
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
    vf_draft draft;
    if (vf_begin_call(&draft, host, VF_CALL_STEP_CROWD, crowd->map ? &crowd->map->tracked : NULL))
        add_crowd(&draft, crowd, time, seconds);
    const vf_status status = step(context, stepping, scratch->data, &draft);
    vf_scratch_return(host, scratch);
    return status;
}
