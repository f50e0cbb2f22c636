// Routes between walls. A* runs over the spine's sections and carries a funnel along, so the cost
// of a way is the length of its taut line. For a unit with no radius, that line is the route.
#include "route/walls/footing.h"

#include "route/corridor.h"
#include "route/ends.h"

typedef struct end {
    vf_vec2 at;
    uint32_t away; ///< As vf_edge_away_from gives it.
    vf_footing footing;
} end;

typedef struct walk {
    end from, to;
    uint32_t square;  ///< Of the narrowest portal that is open to the unit.
    vf_funnel funnel; ///< Through the last portal of the route.
} walk;

static const vf_walls *walls_of(const vf_seeker *seeker)
{
    return (const vf_walls *)seeker->world;
}

// A gap is open if half of it, as a float, is the clearance or more.
static uint32_t least_square(const vf_seeker *seeker)
{
    const double scale = seeker->world->placement.scale;
    const double width = 2 * seeker->query.clearance / scale;
    uint32_t square = (uint32_t)(width * width * (1 - 0x1p-21));
    while ((float)(sqrt(square) / 2 * scale) < seeker->query.clearance) square++;
    return square;
}

static void place(const vf_walls *walls, vf_vec2 at, vf_vec2 inside, uint32_t square, end *placed)
{
    placed->at = at;
    placed->away = vf_edge_away_from(walls, inside);
    uint32_t edge = placed->away;
    for (uint32_t portal; (portal = vf_portal_towards(walls, edge, at)) != VF_NONE;)
        edge = vf_twin(portal);
    vf_find_footing(walls, edge, square, &placed->footing);
}

// An end on a pinch has open ground on two sides. The side that faces the other end comes first.
static uint32_t list_sides(const vf_walls *walls, vf_vec2 at, vf_vec2 other, vf_vec2 insides[2])
{
    const uint32_t count = vf_step_inside(walls, at, insides);
    if (count == 2 && vf_dot(vf_from_to(insides[0], insides[1]), vf_from_to(at, other)) > 0) {
        const vf_vec2 first = insides[0];
        insides[0] = insides[1];
        insides[1] = first;
    }
    return count;
}

// Places the start and a point as the walk's ends, and says whether they are joined.
static bool can_reach(vf_seeker *seeker, vf_point point)
{
    const vf_walls *walls = walls_of(seeker);
    walk *trip = seeker->state;
    const vf_vec2 from = vf_in_cells(walls, seeker->query.from), to = vf_in_cells(walls, point);
    vf_vec2 starts[2], goals[2];
    const uint32_t start_count = list_sides(walls, from, to, starts);
    const uint32_t goal_count = list_sides(walls, to, from, goals);
    for (uint32_t i = 0; i < start_count; i++) {
        place(walls, from, starts[i], trip->square, &trip->from);
        for (uint32_t j = 0; j < goal_count; j++) {
            place(walls, to, goals[j], trip->square, &trip->to);
            if (vf_are_joined(walls, &trip->from.footing, &trip->to.footing, trip->square))
                return true;
        }
    }
    return false;
}

// An open triangle has a portal.
static bool is_of_use(vf_seeker *seeker, uint32_t edge, bool must_be_in_reach)
{
    const vf_walls *walls = walls_of(seeker);
    const vf_mesh *mesh = &walls->mesh;
    if (!vf_is_portal(walls, edge) && !vf_is_portal(walls, vf_next_in_face(mesh, edge)) &&
        !vf_is_portal(walls, vf_previous_in_face(mesh, edge)))
        return false;

    walk *trip = seeker->state;
    vf_vec2 sides[2];
    if (!must_be_in_reach || vf_step_inside(walls, trip->from.at, sides) == 2) return true;
    vf_find_footing(walls, edge, trip->square, &trip->to.footing);
    return vf_are_joined(walls, &trip->from.footing, &trip->to.footing, trip->square);
}

static uint32_t nearest_vertex(const vf_world *world, vf_point point)
{
    const vf_walls *walls = (const vf_walls *)world;
    return vf_nearest_corner(walls, vf_in_cells(walls, point));
}

static bool fits_at(const vf_world *world, vf_point point, float clearance)
{
    const vf_walls *walls = (const vf_walls *)world;
    if (clearance > 0) return vf_clearance_in(walls, point) >= clearance;
    vf_vec2 insides[2];
    return vf_step_inside(walls, vf_in_cells(walls, point), insides) > 0;
}

static void pass(vf_seeker *seeker, vf_funnel *funnel, uint32_t edge)
{
    vf_funnel_pass(&seeker->knots, funnel, vf_portal_of(walls_of(seeker), edge));
}

static void descend_to_goal(vf_seeker *seeker, vf_funnel *funnel)
{
    const vf_footing *goal = &((const walk *)seeker->state)->to.footing;
    for (uint32_t i = goal->climb_count; i > 0; i--)
        pass(seeker, funnel, vf_twin(goal->climb[i - 1]));
}

static bool enters_goals_top(const walk *trip, uint32_t edge)
{
    const uint32_t *top = trip->to.footing.top.edges;
    return vf_twin(edge) == top[0] || vf_twin(edge) == top[1] || vf_twin(edge) == top[2];
}

static bool leads_to_goal(const walk *trip, uint32_t section)
{
    return section == trip->to.footing.entries[0] || section == trip->to.footing.entries[1];
}

static void offer(vf_seeker *seeker, uint32_t node, uint32_t parent, vf_funnel funnel)
{
    const walk *trip = seeker->state;
    const double estimate = vf_funnel_estimate(&seeker->knots, funnel, trip->to.at);
    vf_offer_funnel(seeker, (vf_visit){node, parent, estimate}, funnel);
}

// Offers the other sections of the post that a section comes back from.
static void fork_at_post(vf_seeker *seeker, uint32_t back, uint32_t parent, vf_funnel funnel)
{
    const walk *trip = seeker->state;
    for (uint32_t section = back / 3 * 3; section < back / 3 * 3 + 3; section++) {
        const vf_section way = *vf_section_at(walls_of(seeker), section);
        const uint32_t node = VF_FIRST_SECTION_NODE + section;
        if (section == back || way.back == VF_NONE || vf_is_settled(&seeker->frontier, node))
            continue;
        if (way.square < trip->square && !leads_to_goal(trip, section)) continue;
        vf_funnel onward = funnel;
        pass(seeker, &onward, way.edge);
        offer(seeker, node, parent, onward);
    }
}

static uint32_t first_edge_of(const vf_seeker *seeker, uint32_t node)
{
    if (node < VF_GOAL_NODE) return ((const walk *)seeker->state)->from.footing.top.edges[node];
    return vf_section_at(walls_of(seeker), node - VF_FIRST_SECTION_NODE)->edge;
}

static bool is_last_of_section(const vf_seeker *seeker, uint32_t edge)
{
    return vf_post_beyond(walls_of(seeker), edge) != VF_NONE ||
           enters_goals_top(seeker->state, edge);
}

// Both of these go from a portal that the funnel has passed, and return the last.

static uint32_t pass_gates(vf_seeker *seeker, vf_funnel *funnel, uint32_t edge)
{
    const vf_walls *walls = walls_of(seeker);
    while (vf_crossing_of(walls, edge)->next_gate != VF_NONE) {
        edge = vf_crossing_of(walls, edge)->next_gate;
        if (vf_crossing_of(walls, edge)->first_hand == VF_RIGHT)
            vf_funnel_extend(&seeker->knots, funnel, VF_RIGHT, vf_portal_of(walls, edge).right);
        pass(seeker, funnel, edge);
    }
    return edge;
}

// Returns VF_NONE if a portal is too narrow.
static uint32_t pass_portals(vf_seeker *seeker, vf_funnel *funnel, uint32_t edge)
{
    const uint32_t square = ((const walk *)seeker->state)->square;
    while (vf_square_of_width(walls_of(seeker), edge) >= square) {
        if (is_last_of_section(seeker, edge)) return edge;
        edge = vf_onward(walls_of(seeker), edge);
        pass(seeker, funnel, edge);
    }
    return VF_NONE;
}

// Gates serve only a line that goes through the whole of their section.
static bool expand_section(vf_seeker *seeker, uint32_t visit)
{
    const walk *trip = seeker->state;
    const uint32_t node = vf_visit_at(&seeker->frontier, visit).node;
    if (node == VF_GOAL_NODE) return true;

    vf_funnel funnel = vf_funnel_of(seeker, visit);
    const uint32_t section = node - VF_FIRST_SECTION_NODE, first = first_edge_of(seeker, node);
    const bool is_whole = node > VF_GOAL_NODE && !leads_to_goal(trip, section);
    const uint32_t last =
        is_whole ? pass_gates(seeker, &funnel, first) : pass_portals(seeker, &funnel, first);
    if (last == VF_NONE) return false;

    if (enters_goals_top(trip, last)) {
        descend_to_goal(seeker, &funnel);
        offer(seeker, VF_GOAL_NODE, visit, funnel);
    } else {
        const vf_walls *walls = walls_of(seeker);
        fork_at_post(seeker,
                     is_whole ? vf_section_at(walls, section)->back
                              : vf_section_by(walls, vf_twin(last)),
                     visit, funnel);
    }
    return false;
}

// To cross a portal and come straight back is to stay.
static void add_step(vf_array *steps, uint32_t edge)
{
    const uint32_t *edges = steps->buffer.data;
    if (steps->count > 0 && edges[steps->count - 1] == vf_twin(edge))
        steps->count--;
    else
        vf_array_push_index(steps, edge);
}

// From the triangle beside the edge that an end moves away to, up to its top.
static void add_way_up(const vf_walls *walls, const end *placed, vf_array *steps)
{
    for (uint32_t edge = placed->away;
         (edge = vf_portal_towards(walls, edge, placed->at)) != VF_NONE; edge = vf_twin(edge))
        add_step(steps, edge);
    for (uint32_t i = 0; i < placed->footing.climb_count; i++)
        add_step(steps, placed->footing.climb[i]);
}

static void list_portals(vf_seeker *seeker)
{
    const vf_walls *walls = walls_of(seeker);
    const walk *trip = seeker->state;
    vf_array *steps = &seeker->steps, *plan = &seeker->plan;
    steps->count = plan->count = 0;
    add_way_up(walls, &trip->from, steps);

    vf_trace_nodes(&seeker->frontier, seeker->arrival, plan);
    for (uint32_t i = 0; i + 1 < plan->count && !seeker->arrays.has_overflowed; i++) {
        uint32_t edge = first_edge_of(seeker, ((const uint32_t *)plan->buffer.data)[i]);
        for (; !is_last_of_section(seeker, edge); edge = vf_onward(walls, edge))
            add_step(steps, edge);
        add_step(steps, edge);
    }

    plan->count = 0;
    add_way_up(walls, &trip->to, plan);
    while (plan->count > 0)
        add_step(steps, vf_twin(((const uint32_t *)plan->buffer.data)[--plan->count]));
}

// The place of the centre of the circle through a lane's sites and a third.
static double centre_through(const vf_lane *lane, vf_point third)
{
    return (vf_square_to(lane->middle, third) - lane->half_gap * lane->half_gap) /
           (2 * vf_place_of(lane, vf_to_vec2(third)));
}

static vf_lane lane_across(const vf_walls *walls, uint32_t edge)
{
    vf_lane lane = vf_lane_between(vf_portal_of(walls, edge));
    lane.start = centre_through(&lane, vf_apex(&walls->mesh, edge)->point);
    lane.end = centre_through(&lane, vf_apex(&walls->mesh, vf_twin(edge))->point);
    return lane;
}

static void add_lane_across(vf_seeker *seeker, uint32_t edge)
{
    if (vf_is_portal(walls_of(seeker), edge))
        vf_add_lane(seeker, lane_across(walls_of(seeker), edge));
}

// The lanes must begin and end with those that the ends move away to.
static void list_lanes(vf_seeker *seeker)
{
    const walk *trip = seeker->state;
    list_portals(seeker);
    const uint32_t *edges = seeker->steps.buffer.data, count = seeker->steps.count;
    const uint32_t in = vf_twin(trip->from.away), out = trip->to.away;
    seeker->lanes.count = 0;
    if (count == 0 && in == vf_twin(out)) {
        const vf_portal portal = vf_portal_of(walls_of(seeker), in);
        add_lane_across(
            seeker,
            vf_ahead_of(portal, trip->from.at) < vf_ahead_of(portal, trip->to.at) ? in : out);
        return;
    }
    if (count == 0 || edges[0] != vf_twin(in)) add_lane_across(seeker, in);
    for (uint32_t i = 0; i < count; i++) add_lane_across(seeker, edges[i]);
    if (count == 0 || edges[count - 1] != vf_twin(out)) add_lane_across(seeker, out);
}

static void write_line(vf_seeker *seeker)
{
    const walk *trip = seeker->state;
    vf_add_waypoint(seeker, seeker->query.from);
    if (seeker->query.clearance > 0) {
        list_lanes(seeker);
        vf_pull_taut(seeker, trip->from.at, trip->to.at,
                     seeker->query.clearance / seeker->world->placement.scale);
    } else {
        vf_add_bends(seeker,
                     seeker->arrival == VF_NONE ? trip->funnel
                                                : vf_funnel_of(seeker, seeker->arrival),
                     trip->to.at);
    }
    vf_add_waypoint(seeker, seeker->query.to);
}

static void set_out(vf_seeker *seeker)
{
    walk *trip = seeker->state;
    vf_footing *from = &trip->from.footing, *to = &trip->to.footing;
    const uint32_t shared = vf_shared_climb(from, to);
    from->climb_count -= shared;
    to->climb_count -= shared;
    trip->funnel = vf_funnel_from(&seeker->knots, trip->from.at);
    for (uint32_t i = 0; i < from->climb_count; i++) pass(seeker, &trip->funnel, from->climb[i]);

    if (vf_have_same_top(from, to)) {
        descend_to_goal(seeker, &trip->funnel);
        seeker->arrival = VF_NONE;
        seeker->next = write_line;
        return;
    }
    vf_frontier_clear(&seeker->frontier);
    for (uint32_t node = 0; node < VF_GOAL_NODE; node++) {
        if (!vf_is_spine(walls_of(seeker), from->top.edges[node])) continue;
        vf_funnel onward = trip->funnel;
        pass(seeker, &onward, from->top.edges[node]);
        offer(seeker, node, VF_NONE, onward);
    }
    vf_search_then(seeker, expand_section, write_line);
}

static void start(vf_seeker *seeker)
{
    const vf_obstacles obstacles = {
        &walls_of(seeker)->mesh, true, nearest_vertex, fits_at, can_reach, is_of_use};
    if (!vf_place_ends(seeker, &obstacles)) return;

    ((walk *)seeker->state)->square = least_square(seeker);
    if (can_reach(seeker, seeker->query.to))
        set_out(seeker);
    else
        vf_give_up(seeker, &obstacles);
}

static const char *fault_of(const vf_world *world, const vf_route_query *query)
{
    (void)world;
    if (query->kind != VF_ROUTE_SHORTEST && query->kind != VF_ROUTE_PATROL)
        return "a wall map has only shortest routes and patrols";
    return query->caution > 0 ? "caution needs a roadmap, not a wall map" : NULL;
}

const vf_world_kind vf_walls_kind = {
    .state_size = sizeof(walk), .fault_of = fault_of, .start = start};
