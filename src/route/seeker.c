#include "route/seeker.h"

#include "route/corridor.h"

enum {
    LEAST_ROOM = 256,
    /// A small world is given room as if it had this many more ids, since a line that turns round
    /// even one site has dozens of bends.
    EXTRA_IDS = 128,
};

/// A bend whose sine is less than this is only rounding.
#define STRAIGHT 0x1p-32

static const struct {
    size_t offset, element_size;
} array_layouts[VF_SEEKER_PILES] = {
    [VF_PILE_VISITS] = {offsetof(vf_seeker, frontier.visits), sizeof(vf_visit)},
    [VF_PILE_QUEUE] = {offsetof(vf_seeker, frontier.queue), sizeof(uint64_t)},
    [VF_PILE_SURVEY_VISITS] = {offsetof(vf_seeker, survey.visits), sizeof(vf_visit)},
    [VF_PILE_SURVEY_QUEUE] = {offsetof(vf_seeker, survey.queue), sizeof(uint64_t)},
    [VF_PILE_KNOTS] = {offsetof(vf_seeker, knots), sizeof(vf_knot)},
    [VF_PILE_FUNNELS] = {offsetof(vf_seeker, funnels), sizeof(vf_funnel)},
    [VF_PILE_PLAN] = {offsetof(vf_seeker, plan), sizeof(uint32_t)},
    [VF_PILE_STEPS] = {offsetof(vf_seeker, steps), sizeof(uint32_t)},
    [VF_PILE_LANES] = {offsetof(vf_seeker, lanes), sizeof(vf_lane)},
    [VF_PILE_POINTS] = {offsetof(vf_seeker, points), sizeof(vf_point)},
    [VF_PILE_REGIONS] = {offsetof(vf_seeker, regions), sizeof(uint32_t)},
};

vf_array *vf_seeker_array(vf_seeker *seeker, size_t which)
{
    return (vf_array *)((char *)seeker + array_layouts[which].offset);
}

vf_status vf_seeker_reserve(vf_seeker *seeker, size_t which, size_t capacity)
{
    vf_array *array = vf_seeker_array(seeker, which);
    array->group = &seeker->arrays;
    if (capacity <= array->capacity) return VF_OK;
    return vf_array_reserve(&seeker->world->context->host, array, capacity,
                            array_layouts[which].element_size);
}

vf_status vf_seeker_prepare(vf_seeker *seeker, const vf_world *world)
{
    const vf_host *host = &world->context->host;
    seeker->world = world;
    if (!seeker->state) seeker->state = vf_allocate(host, world->kind->state_size);
    if (!seeker->state) return VF_ERROR_MEMORY;

    for (size_t i = 0; i < VF_SEEKER_PILES; i++) {
        const uint32_t room = world->kind->room_per_id[i] * (world->id_count + EXTRA_IDS);
        VF_TRY(vf_seeker_reserve(seeker, i, room > 0 ? room : LEAST_ROOM));
    }
    VF_TRY(vf_frontier_reserve(host, &seeker->frontier, world->node_count));
    return vf_frontier_reserve(host, &seeker->survey, world->vertex_count);
}

void vf_seeker_release(vf_seeker *seeker, const vf_host *host)
{
    for (size_t i = 0; i < VF_SEEKER_PILES; i++)
        vf_buffer_release(host, &vf_seeker_array(seeker, i)->buffer);
    vf_buffer_release(host, &seeker->frontier.marks);
    vf_buffer_release(host, &seeker->survey.marks);
    if (seeker->state) vf_release(host, seeker->state, seeker->world->kind->state_size);
}

static bool is_distance(float value)
{
    return value >= 0 && value <= VF_MAX_COORDINATE;
}

const char *vf_fault_of_query(const vf_world *world, const vf_route_query *query)
{
    if ((unsigned)query->kind > VF_ROUTE_PATROL) return "its kind is not a vf_route_kind";
    if (!is_distance(query->clearance)) return "its clearance must be from 0 to 2^50";
    if (!is_distance(query->caution)) return "its caution must be from 0 to 2^50";
    if (query->kind == VF_ROUTE_PATROL && !(query->stretch >= 1 && is_distance(query->stretch)))
        return "a patrol's stretch must be from 1 to 2^50";
    return world->kind->fault_of(world, query);
}

void vf_seeker_begin(vf_seeker *seeker, const vf_route_query *query, const vf_host *host)
{
    seeker->query = *query;
    seeker->query.from = vf_flushed_point(query->from);
    seeker->query.to = vf_flushed_point(query->to);
    seeker->query.clearance = seeker->clearance = vf_canonical(query->clearance);
    seeker->query.caution = vf_canonical(query->caution);

    seeker->patrol.shortest_count = 0;
    seeker->arrays = (vf_array_group){.host = host};
    seeker->outcome = VF_OUTCOME_FOUND;
    seeker->points.count = seeker->regions.count = seeker->first_point = 0;
    seeker->cost = 0;
    vf_search_then(seeker, NULL, seeker->world->kind->start);
}

// Returns false if it had to stop short.
static bool run_a_star(vf_seeker *seeker, uint64_t *budget)
{
    for (; *budget > 0 && !seeker->arrays.has_overflowed; --*budget) {
        seeker->arrival = vf_settle_next(&seeker->frontier);
        if (seeker->arrival == VF_NONE || seeker->expand(seeker, seeker->arrival)) return true;
    }
    return false;
}

void vf_seeker_run(vf_seeker *seeker, uint64_t budget)
{
    while (seeker->next && !seeker->arrays.has_overflowed) {
        if (seeker->expand && !run_a_star(seeker, &budget)) return;
        vf_stage *stage = seeker->next;
        vf_search_then(seeker, NULL, NULL);
        stage(seeker);
        if (!seeker->next && seeker->query.kind == VF_ROUTE_PATROL) vf_continue_patrol(seeker);
    }
}

double vf_length_of(const vf_point *points, size_t count)
{
    double length = 0;
    for (size_t i = 1; i < count; i++)
        length += vf_distance_between(vf_to_vec2(points[i - 1]), vf_to_vec2(points[i]));
    return length;
}

vf_route vf_seeker_route(const vf_seeker *seeker)
{
    if (seeker->next) return (vf_route){.outcome = VF_OUTCOME_SEARCHING};

    const vf_point *points = (const vf_point *)seeker->points.buffer.data + seeker->first_point;
    const uint32_t count = seeker->points.count - seeker->first_point;
    const double length = vf_length_of(points, count);
    const bool is_chain = seeker->regions.count > 0;
    return (vf_route){.outcome = seeker->outcome,
                      .count = count,
                      .points = points,
                      .regions = is_chain ? seeker->regions.buffer.data : NULL,
                      .length = length,
                      .cost = is_chain ? seeker->cost : length,
                      .clearance = seeker->clearance};
}

bool vf_accept_ends(vf_seeker *seeker, vf_fit from, vf_fit to)
{
    if (from != VF_FITS)
        seeker->outcome = from == VF_OUTSIDE ? VF_OUTCOME_START_OUTSIDE : VF_OUTCOME_START_BLOCKED;
    else if (to != VF_FITS)
        seeker->outcome = to == VF_OUTSIDE ? VF_OUTCOME_GOAL_OUTSIDE : VF_OUTCOME_GOAL_BLOCKED;
    return from == VF_FITS && to == VF_FITS;
}

bool vf_offer_funnel(vf_seeker *seeker, vf_visit visit, vf_funnel funnel)
{
    if (!vf_improves(&seeker->frontier, visit.node, visit.cost)) return false;
    seeker->funnels.count = seeker->frontier.visits.count;
    vf_funnel *kept = vf_array_push(&seeker->funnels, sizeof funnel);
    if (!kept) return false;
    *kept = funnel;
    vf_offer(&seeker->frontier, visit, vf_rank_of(visit.cost));
    return true;
}

void vf_add_waypoint(vf_seeker *seeker, vf_point point)
{
    const vf_point *points = seeker->points.buffer.data;
    const uint32_t count = seeker->points.count;
    if (count > seeker->first_point && vf_same_point(points[count - 1], point)) return;
    vf_point *last = vf_array_push(&seeker->points, sizeof point);
    if (last) *last = point;
}

void vf_add_spot(vf_seeker *seeker, vf_vec2 spot)
{
    const vf_world *world = seeker->world;
    vf_add_waypoint(seeker, vf_nearest_in_box(world->bounds, vf_to_world(world->placement, spot)));
}

static bool is_bend(vf_vec2 before, vf_vec2 at, vf_vec2 after)
{
    const double onward = vf_dot(vf_from_to(before, at), vf_from_to(at, after));
    return fabs(vf_cross(before, at, after)) > STRAIGHT * onward;
}

void vf_add_bends(vf_seeker *seeker, vf_funnel funnel, vf_vec2 goal)
{
    const vf_array *knots = &seeker->knots;
    vf_array *bends = &seeker->plan;
    bends->count = 0;
    vf_vec2 after = goal;
    for (uint32_t at = vf_knot_before(knots, funnel, goal); at > 0;) {
        const vf_knot *knot = vf_knot_at(knots, at);
        if (is_bend(vf_knot_at(knots, knot->parent)->at, knot->at, after)) {
            vf_array_push_index(bends, at);
            after = knot->at;
        }
        at = knot->parent;
    }
    for (const uint32_t *listed = bends->buffer.data; bends->count > 0;)
        vf_add_spot(seeker, vf_knot_at(knots, listed[--bends->count])->at);
}
