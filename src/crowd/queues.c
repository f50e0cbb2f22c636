// Makes the ground under queues dearer, so that floods lead round them, as the density does in
// continuum crowds (Treuille, Cooper and Popovic, 2006).
#include "crowd/checks.h"
#include "flood/field.h"

/// Ground that is covered with standing agents comes to cost this many times more.
#define QUEUE_COST 20.0f

/// How far one call moves a cost towards that. Quicker changes would send a crowd to and fro.
#define RATE 0.1f

/// A cost that falls to within this part of the ground's own is the ground's own again.
#define LEAST_SURCHARGE 0.25f

/// An agent counts as standing in part below this share of its top speed,
#define SLOW_PACE 0.5f

/// and its area is spread over a square that reaches this many radii each way.
#define SPREAD 3.5

/// The least share of its ground that a cluster covers.
#define CLUSTER_DENSITY 0.35

// The field that an active agent follows, or NULL.
static const vf_flow_field *field_of(const vf_crowd *crowd, size_t id)
{
    const uint64_t flood = vf_flood_id_of(crowd, id);
    const bool is_active = vf_is_active((vf_roster){.active = crowd->active}, id);
    return is_active && flood < crowd->flood_count ? vf_shown_field(crowd->floods[flood]) : NULL;
}

// In cells: the radius of one cluster of all the agents that follow floods.
static vf_status find_cluster_radius(const vf_host *host, const vf_crowd *crowd, double *radius)
{
    double squares = 0;
    for (size_t id = 0; id < crowd->count; id++) {
        if (!field_of(crowd, id)) continue;
        const vf_agent agent = vf_agent_of(crowd, id);
        const vf_agent_fault fault = vf_fault_of(agent);
        if (fault != VF_SOUND_AGENT) return vf_refuse_agent(host, id, fault);
        squares += (double)agent.radius * agent.radius;
    }
    *radius = vf_min_double(sqrt(squares / CLUSTER_DENSITY) / crowd->map->cells.transform.scale,
                            VF_MAX_MAP_SIDE);
    return VF_OK;
}

static bool is_on_its_way(const vf_flow_field *field, vf_cell_xy place, double cluster_radius)
{
    const vf_flood_cell *cell = vf_cell_at(field, place);
    return cell->cost != VF_UNREACHED &&
           cell->cost - vf_source_of(field, cell->owner)->start_cost > vf_ticks_of(cluster_radius);
}

static void add_agent(const vf_flow_field *field, vf_agent agent, double cluster_radius,
                      float *covered)
{
    const vf_map_cells *map = &field->map;
    const vf_vec2 position = vf_position_of(map, agent.position);
    const vf_vec2 velocity = vf_to_vec2(vf_flushed_point(agent.velocity));
    const double speed = sqrt(vf_dot(velocity, velocity)),
                 slow = SLOW_PACE * vf_canonical(agent.speed);
    if (speed >= slow || !vf_is_on_map(map, position)) return;
    const vf_cell_xy own = vf_cell_holding(map, position);
    if (!is_on_its_way(field, own, cluster_radius)) return;

    const double radius = vf_min_double(agent.radius / map->transform.scale, VF_MAX_UNIT_RADIUS);
    const int32_t reach = (int32_t)(SPREAD * radius + 0.5), side = 2 * reach + 1;
    const float share = (float)((1 - speed / slow) * 3.14159 * radius * radius / (side * side));
    const vf_cell_rect square = vf_around(map, (vf_cell_rect){own, own}, reach);
    VF_FOR_EACH_CELL (place, square) covered[vf_cell_index(map, place)] += share;
}

static float next_cost(float cost, float own_cost, float covered)
{
    const float wanted = own_cost * (1 + QUEUE_COST * covered);
    const float next = vf_clamped(cost + RATE * (wanted - cost), own_cost, VF_MAX_CELL_COST);
    return next < own_cost * (1 + LEAST_SURCHARGE) ? own_cost : next;
}

// Turns the covered shares into costs, and packs the window of those that change at the start.
static vf_edit edit_for(const vf_map_cells *map, const float *own_costs, float *cells)
{
    vf_cell_rect changed = vf_no_cells();
    VF_FOR_EACH_CELL (place, map->whole) {
        const uint32_t index = vf_cell_index(map, place);
        const float cost = *vf_cost_at(map, place), own_cost = own_costs ? own_costs[index] : 1;
        cells[index] = cost < INFINITY ? next_cost(cost, own_cost, cells[index]) : cost;
        if (cells[index] != cost) changed = vf_cell_rect_with(changed, place);
    }
    if (vf_cell_rect_is_empty(changed)) return (vf_edit){0};

    float *packed = cells;
    VF_FOR_EACH_CELL (place, changed) *packed++ = cells[vf_cell_index(map, place)];
    return (vf_edit){VF_SET_GROUND, .cells = vf_window_of(changed), .costs = cells};
}

vf_status vf_crowd_avoid_queues(const vf_crowd *crowd, const float *own_costs)
{
    if (!crowd) return VF_FAIL_NULL("crowd");
    vf_map *map = crowd->map;
    if (!map) return VF_FAIL_NULL("crowd's map");
    vf_host *host = &map->context->host;
    vf_guide guides[VF_MAX_CROWD_FLOODS];
    double cluster_radius = 0;
    VF_TRY(vf_check_crowd(map->context, crowd, 0, 0, guides, &(vf_crowd_ground){0}));
    VF_TRY(find_cluster_radius(host, crowd, &cluster_radius));

    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, vf_cell_count(&map->cells), sizeof(float), &scratch));
    float *covered = memset(scratch->data, 0, vf_cell_count(&map->cells) * sizeof(float));
    for (size_t id = 0; id < crowd->count; id++) {
        const vf_flow_field *field = field_of(crowd, id);
        if (field) add_agent(field, vf_agent_of(crowd, id), cluster_radius, covered);
    }
    const vf_edit edit = edit_for(&map->cells, own_costs, covered);
    const vf_status status = vf_map_edit(map, &edit, edit.costs ? 1 : 0);
    vf_scratch_return(host, scratch);
    return status;
}
