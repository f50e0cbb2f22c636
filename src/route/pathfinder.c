#include "route/pathfinder.h"

#include "route/bisector.h"

enum {
    MIN_CAPACITY = 256,
    /// Arrays are sized for this many more ids than the world has, since a line that turns round
    /// even one site has dozens of corners.
    EXTRA_IDS = 128,
};

/// A turn whose tangent is less than this is rounding error, and is dropped.
#define STRAIGHT 0x1p-32

static const struct {
    size_t offset, element_size;
} array_layouts[VF_SEARCH_ARRAY_COUNT] = {
    [VF_ARRAY_VISITS] = {offsetof(vf_pathfinder, astar.visits), sizeof(vf_visit)},
    [VF_ARRAY_OPEN_LIST] = {offsetof(vf_pathfinder, astar.open_list), sizeof(uint64_t)},
    [VF_ARRAY_SNAP_VISITS] = {offsetof(vf_pathfinder, snap_astar.visits), sizeof(vf_visit)},
    [VF_ARRAY_SNAP_OPEN_LIST] = {offsetof(vf_pathfinder, snap_astar.open_list), sizeof(uint64_t)},
    [VF_ARRAY_FUNNEL_TREE] = {offsetof(vf_pathfinder, funnel_tree), sizeof(vf_funnel_node)},
    [VF_ARRAY_FUNNELS] = {offsetof(vf_pathfinder, funnels), sizeof(vf_funnel)},
    [VF_ARRAY_PLAN] = {offsetof(vf_pathfinder, plan), sizeof(uint32_t)},
    [VF_ARRAY_STEPS] = {offsetof(vf_pathfinder, steps), sizeof(uint32_t)},
    [VF_ARRAY_BISECTORS] = {offsetof(vf_pathfinder, bisectors), sizeof(vf_bisector)},
    [VF_ARRAY_CANDIDATES] = {offsetof(vf_pathfinder, candidates), sizeof(vf_point)},
    [VF_ARRAY_GUIDES] = {offsetof(vf_pathfinder, guides), sizeof(vf_guide)},
    [VF_ARRAY_LINKS] = {offsetof(vf_pathfinder, links), sizeof(uint32_t)},
    [VF_ARRAY_POINTS] = {offsetof(vf_pathfinder, points), sizeof(vf_point)},
    [VF_ARRAY_REGIONS] = {offsetof(vf_pathfinder, regions), sizeof(uint32_t)},
};

vf_array *vf_pathfinder_array(vf_pathfinder *finder, size_t which)
{
    return (vf_array *)((char *)finder + array_layouts[which].offset);
}

vf_status vf_pathfinder_reserve(vf_pathfinder *finder, size_t which, size_t capacity)
{
    vf_array *array = vf_pathfinder_array(finder, which);
    array->group = &finder->arrays;
    if (capacity <= array->capacity) return VF_OK;
    return vf_array_reserve(finder->world->host, array, capacity,
                            array_layouts[which].element_size);
}

vf_status vf_pathfinder_prepare(vf_pathfinder *finder, const vf_world *world)
{
    const vf_host *host = world->host;
    finder->world = world;
    if (!finder->state) finder->state = vf_allocate(host, world->kind->state_size);
    if (!finder->state) return VF_ERROR_MEMORY;

    for (size_t i = 0; i < VF_SEARCH_ARRAY_COUNT; i++) {
        const uint32_t capacity = world->kind->capacity_per_id[i] * (world->id_count + EXTRA_IDS);
        VF_TRY(vf_pathfinder_reserve(finder, i, capacity > 0 ? capacity : MIN_CAPACITY));
    }
    VF_TRY(vf_link_table_reserve(host, &finder->link_table, world->link_count));
    VF_TRY(vf_astar_reserve(host, &finder->astar, world->node_count));
    return vf_astar_reserve(host, &finder->snap_astar, world->vertex_count);
}

void vf_pathfinder_release(vf_pathfinder *finder, const vf_host *host)
{
    for (size_t i = 0; i < VF_SEARCH_ARRAY_COUNT; i++)
        vf_buffer_release(host, &vf_pathfinder_array(finder, i)->buffer);
    vf_link_table_release(host, &finder->link_table);
    vf_buffer_release(host, &finder->astar.node_states);
    vf_buffer_release(host, &finder->snap_astar.node_states);
    if (finder->state) vf_release(host, finder->state, finder->world->kind->state_size);
}

static bool is_distance(float value)
{
    return value >= 0 && value <= VF_MAX_COORDINATE;
}

const char *vf_query_error(const vf_world *world, const vf_route_query *query)
{
    if ((unsigned)query->kind > VF_ROUTE_PATROL) return "there is no such kind of route";
    if (!is_distance(query->clearance)) return "its clearance must be from 0 to 2^50";
    if (!is_distance(query->caution)) return "its caution must be from 0 to 2^50";
    if (query->team >= VF_MAX_TEAMS) return "its team must be below 32";
    if (query->kind == VF_ROUTE_PATROL && !(query->stretch >= 1 && is_distance(query->stretch)))
        return "a patrol's stretch must be from 1 to 2^50";
    return world->kind->query_error(world, query);
}

void vf_pathfinder_begin(vf_pathfinder *finder, const vf_route_query *query, const vf_host *host)
{
    finder->asked = *query;
    finder->arrays.host = host;
    finder->may_survive_edits = query->kind != VF_ROUTE_PATROL;
    vf_pathfinder_restart(finder);
}

void vf_pathfinder_restart(vf_pathfinder *finder)
{
    const vf_route_query *query = &finder->asked;
    finder->query = *query;
    finder->query.from = vf_flushed_point(query->from);
    finder->query.to = vf_flushed_point(query->to);
    finder->query.clearance = finder->clearance = vf_canonical(query->clearance);
    finder->query.caution = vf_canonical(query->caution);

    finder->revision = finder->world->revision;
    finder->survives_edits = false;
    finder->patrol.shortest_count = 0;
    finder->arrays.has_overflowed = false;
    finder->outcome = VF_OUTCOME_FOUND;
    finder->points.count = finder->regions.count = finder->links.count = finder->first_point = 0;
    finder->cost = 0;
    vf_search_then(finder, NULL, finder->world->kind->start);
}

// Returns false if the budget ran out or an array overflowed.
static bool run_astar(vf_pathfinder *finder, uint64_t *budget)
{
    for (; *budget > 0 && !finder->arrays.has_overflowed; --*budget) {
        finder->arrival = vf_astar_pop(&finder->astar);
        if (finder->arrival == VF_NONE || finder->expand(finder, finder->arrival)) return true;
    }
    return false;
}

// The same for the next stage, and the A* before it.
static bool run_stage(vf_pathfinder *finder, uint64_t *budget)
{
    if (finder->arrays.has_overflowed || (finder->expand && !run_astar(finder, budget)))
        return false;
    vf_stage *stage = finder->next;
    vf_search_then(finder, NULL, NULL);
    stage(finder);
    return !finder->arrays.has_overflowed;
}

void vf_pathfinder_run(vf_pathfinder *finder, uint64_t budget)
{
    while (finder->next && run_stage(finder, &budget)) {
        if (!finder->next && finder->query.kind == VF_ROUTE_PATROL) vf_continue_patrol(finder);
        if (!finder->next && finder->world->kind->finish) finder->world->kind->finish(finder);
    }
}

bool vf_add_leg(vf_pathfinder *finder, vf_stage *start, vf_point from, vf_point to, bool snap)
{
    const vf_route_query query = finder->query;
    const vf_outcome outcome = finder->outcome;
    const float clearance = finder->clearance;
    finder->query.from = from;
    finder->query.to = to;
    finder->query.snap = snap;
    finder->query.approach = false;
    finder->outcome = VF_OUTCOME_FOUND;
    finder->next = start;
    for (uint64_t budget = UINT64_MAX; finder->next && run_stage(finder, &budget);) continue;

    const bool is_found = finder->outcome == VF_OUTCOME_FOUND && !finder->arrays.has_overflowed;
    vf_search_then(finder, NULL, NULL);
    finder->query = query;
    finder->outcome = outcome;
    finder->clearance = clearance;
    return is_found;
}

double vf_polyline_length(const vf_point *points, size_t count)
{
    double length = 0;
    for (size_t i = 1; i < count; i++)
        length += vf_distance_between(vf_to_vec2(points[i - 1]), vf_to_vec2(points[i]));
    return length;
}

vf_route vf_pathfinder_result(const vf_pathfinder *finder)
{
    if (finder->next) return (vf_route){.outcome = VF_OUTCOME_SEARCHING};

    const vf_point *points = (const vf_point *)finder->points.buffer.data + finder->first_point;
    const uint32_t count = finder->points.count - finder->first_point;
    const double length = vf_polyline_length(points, count);
    const bool is_chain = finder->regions.count > 0;
    return (vf_route){
        .outcome = finder->outcome,
        .count = count,
        .points = points,
        .regions = is_chain ? finder->regions.buffer.data : NULL,
        .links = finder->links.count > finder->first_point
                     ? (const uint32_t *)finder->links.buffer.data + finder->first_point
                     : NULL,
        .length = length,
        .cost = is_chain || finder->cost > 0 || finder->links.count > 0 ? finder->cost : length,
        .clearance = finder->clearance};
}

bool vf_accept_ends(vf_pathfinder *finder, vf_fit from, vf_fit to)
{
    if (from != VF_FITS)
        finder->outcome = from == VF_OUTSIDE ? VF_OUTCOME_START_OUTSIDE : VF_OUTCOME_START_BLOCKED;
    else if (to != VF_FITS)
        finder->outcome = to == VF_OUTSIDE ? VF_OUTCOME_GOAL_OUTSIDE : VF_OUTCOME_GOAL_BLOCKED;
    return from == VF_FITS && to == VF_FITS;
}

void vf_add_waypoint(vf_pathfinder *finder, vf_point point)
{
    const vf_point *points = finder->points.buffer.data;
    const uint32_t count = finder->points.count;
    if (count > finder->first_point && vf_same_point(points[count - 1], point)) return;
    vf_point *last = vf_array_push(&finder->points, sizeof point);
    if (last) *last = point;
}

void vf_add_local_waypoint(vf_pathfinder *finder, vf_vec2 position)
{
    const vf_world *world = finder->world;
    vf_add_waypoint(finder,
                    vf_nearest_in_box(world->bounds, vf_to_world(world->transform, position)));
}

static bool is_bend(vf_vec2 before, vf_vec2 at, vf_vec2 after)
{
    const double onward = vf_dot(vf_vector_to(before, at), vf_vector_to(at, after));
    return fabs(vf_cross(before, at, after)) > STRAIGHT * onward;
}

void vf_add_bends(vf_pathfinder *finder, vf_funnel funnel, vf_vec2 goal)
{
    const vf_array *funnel_tree = &finder->funnel_tree;
    vf_array *bends = &finder->plan;
    bends->count = 0;
    vf_vec2 after = goal;
    for (uint32_t at = vf_funnel_last_corner(funnel_tree, funnel, goal); at > 0;) {
        const vf_funnel_node *corner = vf_funnel_node_at(funnel_tree, at);
        if (is_bend(vf_funnel_node_at(funnel_tree, corner->parent)->at, corner->at, after)) {
            vf_array_push_index(bends, at);
            after = corner->at;
        }
        at = corner->parent;
    }
    for (const uint32_t *listed = bends->buffer.data; bends->count > 0;)
        vf_add_local_waypoint(finder, vf_funnel_node_at(funnel_tree, listed[--bends->count])->at);
}
