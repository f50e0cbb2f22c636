#include "classes.h"
#include "generated.h"

#include <string.h>

typedef struct crowd {
    gd_instance base;
    gd_value positions, velocities, radii, speeds, wanted, goals, active, holding, flood_ids;
    gd_value map, floods;
    float radius, speed;
    double time;
    vf_formation_options formation;
} crowd;

static void start(void *instance)
{
    crowd *self = instance;
    self->radius = 0.5f;
    self->speed = 1;
    self->formation = vf_formation_options_default();
}

static vf_status check_lengths(gd_call *call)
{
    const crowd *self = call->self;
    for (const gd_property *each = gd_crowd_class.properties; each->name; each++) {
        if (each->type.variant < GD_VARIANT(PACKED_BYTE_ARRAY)) continue;
        const gd_value *array = (const void *)((const char *)self + each->offset);
        GD_TRY(gd_check_column(call, each->name, array, self->positions.count, "positions"));
    }
    return VF_OK;
}

static vf_crowd columns_of(const crowd *self)
{
    const gd_map *map = self->map.instance;
    return (vf_crowd){
        .count = self->positions.count,
        .positions = {.first = self->positions.data},
        .velocities = {.first = self->velocities.data},
        .radii = {.first = self->radii.data},
        .speeds = {.first = self->speeds.data},
        .radius = self->radius,
        .speed = self->speed,
        .wanted = {.first = self->wanted.data},
        .goals = {.first = self->goals.data},
        .active = gd_column(&self->active, sizeof(uint8_t)),
        .holding = gd_column(&self->holding, sizeof(uint8_t)),
        .map = map ? map->handle : NULL,
        .flood_ids = gd_column(&self->flood_ids, sizeof(int32_t)),
    };
}

// The script shares the array of floods, so a copy in the scratch value keeps them alive. The map's
// mutex guards them only if they are its own.
static vf_status gather_floods(gd_call *call, vf_flood **handles, size_t *count)
{
    const crowd *self = call->self;
    gd_variant *floods = &call->scratch.variant;
    *floods = gd_invoke(&self->floods.variant, "duplicate", NULL, 0);
    *count = (size_t)gd_send(floods, "size", NULL, 0);
    if (*count > VF_MAX_CROWD_FLOODS)
        return gd_refuse(call, "there are %zu floods, which is over %u", *count,
                         VF_MAX_CROWD_FLOODS);

    for (size_t i = 0; i < *count; i++) {
        const gd_variant *element = godot.array_operator_index_const(gd_inside(floods), (int64_t)i);
        const gd_flood *flood = gd_instance_in(element, gd_flood_class.name);
        if (!flood || flood->map != self->map.instance)
            return gd_refuse(call, "floods[%zu] is not a VfFlood of the crowd's map", i);
        handles[i] = flood->handle;
    }
    return VF_OK;
}

static vf_status move_agents(gd_call *call)
{
    crowd *self = call->self;
    const gd_value *delta = &call->arguments[0];
    vf_flood *floods[VF_MAX_CROWD_FLOODS];
    vf_crowd columns = columns_of(self);
    columns.floods = floods;
    GD_TRY(gather_floods(call, floods, &columns.flood_count));
    GD_TRY(vf_crowd_step(gd_context, &columns, self->time, delta->real));
    self->time += delta->real;
    return VF_OK;
}

static vf_status give_order(gd_call *call)
{
    const crowd *self = call->self;
    const gd_value *selection = &call->arguments[0];
    const vf_crowd columns = columns_of(self);
    vf_formation_options order = self->formation;
    order.goal = call->arguments[1].point;
    return vf_crowd_form_up(gd_context, &columns, selection->data, selection->count, &order);
}

// Runs a method that writes to a column, with the map locked. If the column is empty, it starts as
// `initial`, or as zeros if that is NULL.
static vf_status update(gd_call *call, vf_status (*write)(gd_call *), gd_value *column,
                        const vf_point *initial)
{
    const crowd *self = call->self;
    const size_t count = self->positions.count;
    const bool was_empty = column->count == 0;
    GD_TRY(check_lengths(call));
    GD_TRY(gd_allocate(call, column, count));
    if (was_empty && initial) memcpy(column->data, initial, count * sizeof *initial);

    const gd_map *map = self->map.instance;
    if (map) gd_lock(&map->base.mutex);
    const vf_status status = write(call);
    if (map) gd_unlock(&map->base.mutex);
    if (status != VF_OK && was_empty) gd_resize(column, 0);
    return status;
}

static vf_status step(gd_call *call)
{
    crowd *self = call->self;
    gd_unshare(&self->positions);
    return update(call, move_agents, &self->velocities, NULL);
}

static vf_status form_up(gd_call *call)
{
    crowd *self = call->self;
    return update(call, give_order, &self->goals, self->positions.data);
}

// clang-format off
static const gd_method methods[] = {
    {"step", step, GD_ERROR, {GD_REQUIRED("delta", GD_FLOAT)},
     .help = "Moves every agent on by [param delta] seconds, and writes [member positions], "
             "[member velocities] and [member time]."},
    {"form_up", form_up, GD_ERROR,
     {GD_REQUIRED("selection", GD_INTS), GD_REQUIRED("goal", GD_POINT)},
     .help = "A group order: gives each agent whose id is in [param selection] a place of its own "
             "round [param goal], and writes that to [member goals]. If those were empty, the "
             "others' goals are where they stand."},
    {0},
};

#define MEMBER(name, type, help) {#name, type, offsetof(crowd, name), help, false}

static const gd_property properties[] = {
    MEMBER(positions, GD_POINTS, "One for each agent, whose id is its index."),
    MEMBER(velocities, GD_POINTS, "The last step's move over its time. Empty counts as all 0."),
    MEMBER(radius, GD_FLOAT, "Everyone's, if [member radii] is empty."),
    MEMBER(radii, GD_FLOATS, "Each agent's own radius."),
    MEMBER(speed, GD_FLOAT, "Everyone's top speed, above 0, if [member speeds] is empty."),
    MEMBER(speeds, GD_FLOATS, "Each agent's own top speed, in world units a second."),
    MEMBER(wanted, GD_POINTS, "The velocities that agents would take, up to their top speeds."),
    MEMBER(goals, GD_POINTS, "Where agents walk straight to, and stop."),
    MEMBER(active, GD_BYTES, "An agent with a 0 here is left alone, and others walk through it."),
    MEMBER(holding, GD_BYTES, "An agent with a 1 here stays put, and others walk round it."),
    MEMBER(map, GD_MAP, "The walls, or [code]null[/code] for open ground."),
    MEMBER(floods, GD_ARRAY, "The [VfFlood]s of that map that agents follow. It is not copied."),
    MEMBER(flood_ids, GD_INTS, "An index in [member floods] or -1. Empty counts as all 0."),
    MEMBER(time, GD_DOUBLE, "The sum of the steps. Agents take turns at doors by it, so save it."),
    GD_FORMATION_OPTIONS(offsetof(crowd, formation)),
    {0},
};
// clang-format on

static const gd_constant constants[] = {GD_CROWD_CONSTANTS, {0}};

const gd_class gd_crowd_class = {
    .name = "VfCrowd",
    .summary = "Moves agents so that none overlaps another or enters a wall.",
    .help =
        "Each packed array is empty, or has an element for each of the [member positions]. An "
        "agent follows its flood if it has one, or else its [member wanted] velocity unless that "
        "is 0, or else walks to its goal. One with none of these makes way for the others.",
    .size = sizeof(crowd),
    .has_new = true,
    .start = start,
    .methods = methods,
    .properties = properties,
    .constants = constants,
};
