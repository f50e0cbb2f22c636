// Routes on a roadmap. Moving straight away from the nearest site never loses clearance, and ends
// on a road. So two points are joined just when the roads wide enough join those that they reach.
#include "route/roadmap/roadmap.h"

#include "graph/shape.h"
#include "route/ends.h"

/// What A* makes the best of.
typedef enum measure {
    TAUT_LENGTH,
    DANGER,
    WIDTH,
} measure;

typedef struct ramp {
    vf_vec2 at;    ///< Where the taut line ends.
    uint32_t road; ///< The road that it moves away to,
    double place;  ///< and the place there.
} ramp;

typedef struct drive {
    ramp from, to;
    measure wanted;
    float clearance;
} drive;

static const vf_roadmap *roadmap_of(const vf_seeker *seeker)
{
    return (const vf_roadmap *)seeker->world;
}

static vf_lane lane_of(const vf_roadmap *roadmap, uint32_t road)
{
    const vf_cell_road *own = vf_cell_road_at(roadmap, road);
    const vf_cell_road *twin = vf_cell_road_at(roadmap, vf_twin(road));
    vf_lane lane = vf_lane_between((vf_portal){own->site, twin->site});
    lane.start = vf_place_of(&lane, twin->end);
    lane.end = vf_most(vf_place_of(&lane, own->end), lane.start);
    return lane;
}

static float clearance_of(const vf_lane *lane)
{
    return (float)vf_room_at(lane, vf_narrowest_place(lane));
}

static bool lies_on(ramp end, uint32_t road)
{
    return end.road == road || end.road == vf_twin(road);
}

static double place_along(ramp end, uint32_t road)
{
    return end.road == road ? end.place : -end.place;
}

static uint32_t nearest_vertex(const vf_world *world, vf_point point)
{
    const uint32_t id = vf_graph_locate(world->graph, point);
    return id == VF_NO_REGION ? VF_NONE : vf_owned_vertex(world->graph, id);
}

static float clearance_at(const vf_world *world, vf_point point)
{
    const uint32_t vertex = nearest_vertex(world, point);
    if (vertex == VF_NONE) return INFINITY;
    return (float)sqrt(vf_square_to(vf_to_vec2(point), vf_site_at(world->graph, vertex).point));
}

static bool fits_at(const vf_world *world, vf_point point, float clearance)
{
    return clearance_at(world, point) >= clearance;
}

static uint32_t first_road_around(const vf_roadmap *roadmap, vf_point point)
{
    const uint32_t *first_roads = roadmap->first_roads.data;
    const uint32_t owner = nearest_vertex(&roadmap->world, point);
    if (first_roads[owner] != VF_NONE) return first_roads[owner];
    return first_roads[vf_vertex_inside(roadmap->world.graph, owner, point)];
}

// The ray from the site through the point leaves the cell by the first bisector that it meets.
static ramp ramp_from(const vf_roadmap *roadmap, vf_point point)
{
    const uint32_t first = first_road_around(roadmap, point);
    const vf_vec2 site = vf_cell_road_at(roadmap, first)->site;
    vf_vec2 away = vf_from_to(site, vf_to_vec2(point));
    if (vf_dot(away, away) == 0)
        away = vf_from_to(site, vf_to_vec2(vf_centre(roadmap->world.bounds)));
    if (vf_dot(away, away) == 0) away.x = 1;

    ramp end = {.at = vf_to_vec2(point), .road = first};
    double nearness = -INFINITY;
    uint32_t road = first;
    do {
        const vf_vec2 across = vf_from_to(site, vf_cell_road_at(roadmap, vf_twin(road))->site);
        if (!vf_cell_road_at(roadmap, road)->is_closed &&
            vf_dot(away, across) / vf_dot(across, across) > nearness) {
            nearness = vf_dot(away, across) / vf_dot(across, across);
            end.road = road;
        }
        road = vf_cell_road_at(roadmap, road)->next;
    } while (road != first);

    const vf_lane lane = lane_of(roadmap, end.road);
    const vf_vec2 met = nearness > 0 ? vf_moved(site, away, 0.5 / nearness) : end.at;
    end.place = vf_within(vf_place_of(&lane, met), lane.start, lane.end);
    return end;
}

// A portal counts only if the line crosses it. Near an end it may not, as that may lie beyond it.
static bool is_crossed(const drive *trip, const vf_lane *lane, double place)
{
    const vf_vec2 centre = vf_spot_on(lane, place);
    const double room = vf_room_at(lane, place);
    if (vf_square_of_gap(centre, trip->from.at) <= room * room &&
        vf_side_of_portal(lane, place, trip->clearance, trip->from.at) >= 0)
        return false;
    return vf_square_of_gap(centre, trip->to.at) > room * room ||
           vf_side_of_portal(lane, place, trip->clearance, trip->to.at) > 0;
}

static void offer_taut(vf_seeker *seeker, vf_visit visit, const vf_lane *lane)
{
    const drive *trip = seeker->state;
    vf_funnel funnel =
        visit.parent == VF_NONE ? (vf_funnel){{0, 0}, 0} : vf_funnel_of(seeker, visit.parent);
    const uint32_t knot_count = seeker->knots.count;
    const double place = vf_narrowest_place(lane);
    if (is_crossed(trip, lane, place))
        vf_funnel_pass(&seeker->knots, &funnel, vf_portal_at(lane, place, trip->clearance));
    visit.cost = vf_funnel_estimate(&seeker->knots, funnel, trip->to.at);
    if (!vf_offer_funnel(seeker, visit, funnel)) seeker->knots.count = knot_count;
}

// By Simpson's rule, from one place to another on the same side of the narrowest.
static double danger_along(const vf_lane *lane, double start, double end, double caution)
{
    const double rooms[] = {vf_room_at(lane, start), vf_room_at(lane, (start + end) / 2),
                            vf_room_at(lane, end)};
    const double mean =
        (1 / (rooms[0] * rooms[0]) + 4 / (rooms[1] * rooms[1]) + 1 / (rooms[2] * rooms[2])) / 6;
    return (end - start) * (1 + caution * caution * mean);
}

static void offer_dangerous(vf_seeker *seeker, vf_visit visit, const vf_lane *lane)
{
    const drive *trip = seeker->state;
    const double narrowest = vf_narrowest_place(lane), caution = seeker->query.caution;
    if (visit.parent != VF_NONE) visit.cost = vf_visit_at(&seeker->frontier, visit.parent).cost;
    visit.cost += danger_along(lane, lane->start, narrowest, caution) +
                  danger_along(lane, narrowest, lane->end, caution);
    if (!vf_improves(&seeker->frontier, visit.node, visit.cost)) return;
    const double ahead = vf_distance_between(vf_spot_on(lane, lane->end), trip->to.at);
    vf_offer(&seeker->frontier, visit, vf_rank_of(visit.cost + ahead));
}

// The cost is the least clearance so far, negated.
static void offer_wide(vf_seeker *seeker, vf_visit visit, const vf_lane *lane)
{
    visit.cost = -clearance_of(lane);
    if (visit.parent != VF_NONE)
        visit.cost = vf_most(visit.cost, vf_visit_at(&seeker->frontier, visit.parent).cost);
    if (vf_improves(&seeker->frontier, visit.node, visit.cost))
        vf_offer(&seeker->frontier, visit, ~vf_rank_of(-visit.cost));
}

static void offer_lane(vf_seeker *seeker, uint32_t node, uint32_t parent, const vf_lane *lane)
{
    const drive *trip = seeker->state;
    const vf_visit visit = {node, parent, 0};
    if (clearance_of(lane) < trip->clearance || vf_is_settled(&seeker->frontier, node)) return;
    switch (trip->wanted) {
    case TAUT_LENGTH: offer_taut(seeker, visit, lane); break;
    case DANGER: offer_dangerous(seeker, visit, lane); break;
    case WIDTH: offer_wide(seeker, visit, lane); break;
    }
}

static void take_road(vf_seeker *seeker, uint32_t road, uint32_t parent)
{
    const vf_roadmap *roadmap = roadmap_of(seeker);
    const drive *trip = seeker->state;
    if (vf_cell_road_at(roadmap, road)->is_closed) return;

    vf_lane lane = lane_of(roadmap, road);
    if (parent == VF_NONE) lane.start = place_along(trip->from, road);
    offer_lane(seeker, road, parent, &lane);
    if (!lies_on(trip->to, road)) return;
    lane.end = place_along(trip->to, road);
    if (parent != VF_NONE) lane.start = vf_least(lane.start, lane.end);
    if (lane.start <= lane.end)
        offer_lane(seeker, roadmap->road_count + (road != trip->to.road), parent, &lane);
}

static bool expand_junction(vf_seeker *seeker, uint32_t visit)
{
    const vf_roadmap *roadmap = roadmap_of(seeker);
    const uint32_t road = vf_visit_at(&seeker->frontier, visit).node;
    if (road >= roadmap->road_count) return true;

    uint32_t onward = vf_cell_road_at(roadmap, road)->next;
    for (; onward != vf_twin(road); onward = vf_next_at_junction(roadmap, onward))
        take_road(seeker, onward, visit);
    return false;
}

static bool was_reached(const vf_seeker *seeker, uint32_t road_from_junction)
{
    uint32_t road = road_from_junction;
    do {
        if (vf_was_offered(&seeker->frontier, vf_twin(road))) return true;
        road = vf_next_at_junction(roadmap_of(seeker), road);
    } while (road != road_from_junction);
    return false;
}

// This reads the marks of a search that has run dry.
static bool can_reach(vf_seeker *seeker, vf_point point)
{
    const drive *trip = seeker->state;
    const ramp end = ramp_from(roadmap_of(seeker), point);
    for (uint32_t way = 0; way < 2; way++) {
        const uint32_t road = end.road ^ way;
        vf_lane lane = lane_of(roadmap_of(seeker), road);
        lane.end = place_along(end, road);
        if (lies_on(trip->from, road) && place_along(trip->from, road) <= lane.end)
            lane.start = place_along(trip->from, road);
        else if (!was_reached(seeker, road))
            continue;
        if (clearance_of(&lane) >= trip->clearance) return true;
    }
    return false;
}

static vf_obstacles obstacles_of(const vf_seeker *seeker)
{
    return (vf_obstacles){
        &seeker->world->graph->mesh, false, nearest_vertex, fits_at, can_reach, NULL};
}

static void begin_search(vf_seeker *seeker, measure wanted, vf_stage *next)
{
    drive *trip = seeker->state;
    trip->wanted = wanted;
    vf_frontier_clear(&seeker->frontier);
    vf_funnel_from(&seeker->knots, trip->from.at);
    take_road(seeker, trip->from.road, VF_NONE);
    take_road(seeker, vf_twin(trip->from.road), VF_NONE);
    vf_search_then(seeker, expand_junction, next);
}

static bool has_arrived(vf_seeker *seeker)
{
    const vf_obstacles obstacles = obstacles_of(seeker);
    if (seeker->arrival == VF_NONE) vf_give_up(seeker, &obstacles);
    return seeker->arrival != VF_NONE;
}

static void write_line(vf_seeker *seeker)
{
    const vf_roadmap *roadmap = roadmap_of(seeker);
    const drive *trip = seeker->state;
    if (!has_arrived(seeker)) return;

    seeker->steps.count = seeker->lanes.count = 0;
    vf_trace_nodes(&seeker->frontier, seeker->arrival, &seeker->steps);
    const uint32_t *nodes = seeker->steps.buffer.data;
    for (uint32_t i = 0; i < seeker->steps.count; i++) {
        const bool is_goal = nodes[i] >= roadmap->road_count;
        const uint32_t road = is_goal ? trip->to.road ^ (nodes[i] - roadmap->road_count) : nodes[i];
        vf_add_lane(seeker, lane_of(roadmap, road));
    }

    vf_add_waypoint(seeker, seeker->query.from);
    vf_add_spot(seeker, trip->from.at);
    vf_pull_taut(seeker, trip->from.at, trip->to.at,
                 vf_most(trip->clearance, seeker->query.caution));
    vf_add_spot(seeker, trip->to.at);
    vf_add_waypoint(seeker, seeker->query.to);
}

// Moves an end away from its site until it is at a distance, or meets its road.
static void back_off(const vf_roadmap *roadmap, ramp *end, double distance)
{
    const vf_lane lane = lane_of(roadmap, end->road);
    if (vf_distance_between(lane.sites.left, end->at) >= distance) return;
    const double share = distance / vf_room_at(&lane, end->place);
    end->at = vf_spot_on(&lane, end->place);
    if (share < 1) end->at = vf_towards(lane.sites.left, end->at, share);
}

static void start_line(vf_seeker *seeker)
{
    begin_search(seeker, seeker->query.caution > 0 ? DANGER : TAUT_LENGTH, write_line);
}

static void keep_the_width(vf_seeker *seeker)
{
    drive *trip = seeker->state;
    if (!has_arrived(seeker)) return;
    trip->clearance = seeker->clearance =
        (float)-vf_visit_at(&seeker->frontier, seeker->arrival).cost;
    start_line(seeker);
}

static void start(vf_seeker *seeker)
{
    const vf_roadmap *roadmap = roadmap_of(seeker);
    const vf_route_query *query = &seeker->query;
    const vf_obstacles obstacles = obstacles_of(seeker);
    const bool is_safest = query->kind == VF_ROUTE_SAFEST;
    if (!vf_place_ends(seeker, &obstacles)) {
        const bool stays_put = seeker->points.count > 0;
        if (is_safest && stays_put) seeker->clearance = clearance_at(seeker->world, query->from);
        return;
    }

    const bool has_sites = seeker->world->graph->active_count > 0;
    if (!has_sites || (!is_safest && query->clearance == 0 && query->caution == 0)) {
        vf_add_waypoint(seeker, query->from);
        vf_add_waypoint(seeker, query->to);
        if (is_safest) seeker->clearance = INFINITY;
        return;
    }

    drive *trip = seeker->state;
    *trip = (drive){ramp_from(roadmap, query->from), ramp_from(roadmap, query->to),
                    .clearance = query->clearance};
    back_off(roadmap, &trip->from, is_safest ? INFINITY : query->caution);
    back_off(roadmap, &trip->to, is_safest ? INFINITY : query->caution);
    if (is_safest)
        begin_search(seeker, WIDTH, keep_the_width);
    else
        start_line(seeker);
}

static const char *fault_of(const vf_world *world, const vf_route_query *query)
{
    (void)world;
    const vf_route_kind kind = query->kind;
    if (kind == VF_ROUTE_SHORTEST || kind == VF_ROUTE_SAFEST || kind == VF_ROUTE_PATROL)
        return NULL;
    return "chains of regions need a network, not a roadmap";
}

// There are six roads a site to visit. A search for a taut line ties two knots for each funnel, but
// takes few roads both ways.
const vf_world_kind vf_roadmap_kind = {
    .state_size = sizeof(drive),
    .fault_of = fault_of,
    .start = start,
    .room_per_id = {[VF_PILE_VISITS] = 6,
                    [VF_PILE_QUEUE] = 2,
                    [VF_PILE_SURVEY_VISITS] = 1,
                    [VF_PILE_SURVEY_QUEUE] = 1,
                    [VF_PILE_KNOTS] = 8,
                    [VF_PILE_FUNNELS] = 4,
                    [VF_PILE_PLAN] = 3,
                    [VF_PILE_STEPS] = 2,
                    [VF_PILE_LANES] = 2,
                    [VF_PILE_POINTS] = 3},
};
