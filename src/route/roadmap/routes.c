// Routes on a roadmap, by the retraction method (Ó'Dúnlaing and Yap, 1985). Moving a point straight
// away from its nearest site never loses clearance, and ends on a Voronoi edge. So two points are
// connected exactly when edges with enough clearance connect their retractions.
#include "route/roadmap/roadmap.h"

#include "graph/cell_polygon.h"
#include "route/endpoints.h"

/// What A* optimises: the length after string pulling, the length weighted by caution, or the least
/// clearance.
typedef enum objective {
    PULLED_LENGTH,
    DANGER,
    WIDTH,
} objective;

typedef struct retraction {
    vf_vec2 at;    ///< Where the pulled line ends.
    uint32_t edge; ///< The half-edge that it retracts onto.
    double offset; ///< Its offset along that bisector.
} retraction;

typedef struct roadmap_search {
    retraction from, to;
    objective wanted;
    float clearance;
} roadmap_search;

static const vf_roadmap *roadmap_of(const vf_pathfinder *finder)
{
    return (const vf_roadmap *)finder->world;
}

static vf_bisector bisector_of(const vf_roadmap *roadmap, uint32_t edge)
{
    const vf_roadmap_edge *own = vf_roadmap_edge_at(roadmap, edge);
    const vf_roadmap_edge *twin = vf_roadmap_edge_at(roadmap, vf_twin(edge));
    vf_bisector bisector = vf_bisector_of((vf_portal){own->site, twin->site});
    bisector.start = vf_bisector_offset(&bisector, twin->end);
    bisector.end = vf_max_double(vf_bisector_offset(&bisector, own->end), bisector.start);
    return bisector;
}

static float clearance_of(const vf_bisector *bisector)
{
    return (float)vf_bisector_clearance(bisector, vf_narrowest_offset(bisector));
}

static bool lies_on(retraction end, uint32_t edge)
{
    return end.edge == edge || end.edge == vf_twin(edge);
}

static double offset_along(retraction end, uint32_t edge)
{
    return end.edge == edge ? end.offset : -end.offset;
}

static uint32_t nearest_vertex(const vf_world *world, vf_point point)
{
    const uint32_t id = vf_graph_region_at(world->graph, point);
    return id == VF_NO_REGION ? VF_NONE : vf_owned_vertex(world->graph, id);
}

static uint32_t nearest_from(const vf_world *world, vf_point point, uint32_t hint)
{
    if (hint == VF_NONE) return nearest_vertex(world, point);
    return vf_mesh_nearest(&world->graph->mesh, vf_origin(&world->graph->mesh, hint), point);
}

static float distance_to(const vf_world *world, vf_point point, uint32_t vertex)
{
    if (vertex == VF_NONE) return INFINITY;
    return (float)sqrt(
        vf_distance_squared_to(vf_to_vec2(point), vf_site_at(world->graph, vertex).point));
}

// The edge back from the first neighbour that is nearer to a point than an edge's own site, or
// VF_NONE. A site may have very many, so it starts with the triangles on either side of the edge.
static uint32_t step_nearer(const vf_mesh *mesh, uint32_t from, vf_vec2 point)
{
    const double own = vf_distance_squared_to(point, vf_tail(mesh, from)->point);
    const uint32_t first = vf_cw(mesh, from);
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first))
        if (vf_distance_squared_to(point, vf_head(mesh, edge)->point) < own) return vf_twin(edge);
    return VF_NONE;
}

// The walk to the nearest site can be long, as round a ring, and any that is too near will do.
static bool fits_at(const vf_world *world, vf_point point, float clearance, uint32_t hint)
{
    const vf_mesh *mesh = &world->graph->mesh;
    for (uint32_t edge = hint; edge != VF_NONE; edge = step_nearer(mesh, edge, vf_to_vec2(point))) {
        if (distance_to(world, point, vf_origin(mesh, edge)) < clearance) return false;
        hint = edge;
    }
    return distance_to(world, point, nearest_from(world, point, hint)) >= clearance;
}

static uint32_t first_edge_around(const vf_roadmap *roadmap, vf_point point, uint32_t hint)
{
    const uint32_t *first_edges = roadmap->first_edges.data;
    const uint32_t owner = nearest_from(&roadmap->world, point, hint);
    if (first_edges[owner] != VF_NONE) return first_edges[owner];
    return first_edges[vf_vertex_inside(roadmap->world.graph, owner, point)];
}

// The ray from the site through the point leaves the cell by the first bisector that it meets.
static retraction retract(const vf_roadmap *roadmap, vf_point point, uint32_t hint)
{
    const uint32_t first = first_edge_around(roadmap, point, hint);
    const vf_vec2 site = vf_roadmap_edge_at(roadmap, first)->site;
    vf_vec2 away = vf_vector_to(site, vf_to_vec2(point));
    if (vf_dot(away, away) == 0)
        away = vf_vector_to(site, vf_to_vec2(vf_centre(roadmap->world.bounds)));
    if (vf_dot(away, away) == 0) away.x = 1;

    retraction end = {.at = vf_to_vec2(point), .edge = first};
    double nearness = -INFINITY;
    uint32_t edge = first;
    do {
        const vf_vec2 across = vf_vector_to(site, vf_roadmap_edge_at(roadmap, vf_twin(edge))->site);
        if (!vf_roadmap_edge_at(roadmap, edge)->is_closed &&
            vf_dot(away, across) / vf_dot(across, across) > nearness) {
            nearness = vf_dot(away, across) / vf_dot(across, across);
            end.edge = edge;
        }
        edge = vf_roadmap_edge_at(roadmap, edge)->next;
    } while (edge != first);

    const vf_bisector bisector = bisector_of(roadmap, end.edge);
    const vf_vec2 met = nearness > 0 ? vf_add_scaled(site, away, 0.5 / nearness) : end.at;
    end.offset = vf_clamp_double(vf_bisector_offset(&bisector, met), bisector.start, bisector.end);
    return end;
}

// Whether the line must cross a portal. It need not if an endpoint is already past it.
static bool is_crossed(const roadmap_search *state, const vf_bisector *bisector, double offset)
{
    const vf_vec2 centre = vf_bisector_point(bisector, offset);
    const double clearance = vf_bisector_clearance(bisector, offset);
    if (vf_distance_squared(centre, state->from.at) <= clearance * clearance &&
        vf_side_of_portal(bisector, offset, state->clearance, state->from.at) >= 0)
        return false;
    return vf_distance_squared(centre, state->to.at) > clearance * clearance ||
           vf_side_of_portal(bisector, offset, state->clearance, state->to.at) > 0;
}

static void push_by_length(vf_pathfinder *finder, vf_visit visit, const vf_bisector *bisector)
{
    const roadmap_search *state = finder->state;
    vf_funnel funnel =
        visit.parent == VF_NONE ? (vf_funnel){{0, 0}, 0} : vf_funnel_of(finder, visit.parent);
    const uint32_t tree_size = finder->funnel_tree.count;
    const double offset = vf_narrowest_offset(bisector);
    if (is_crossed(state, bisector, offset))
        vf_funnel_pass(&finder->funnel_tree, &funnel,
                       vf_portal_at(bisector, offset, state->clearance));
    visit.cost = vf_funnel_estimate(&finder->funnel_tree, funnel, state->to.at);
    if (!vf_push_funnel(finder, visit, funnel, 0)) finder->funnel_tree.count = tree_size;
}

// Integrates the cost by Simpson's rule, between two offsets on one side of the narrowest point.
static double danger_along(const vf_bisector *bisector, double start, double end, double caution)
{
    const double clearances[] = {vf_bisector_clearance(bisector, start),
                                 vf_bisector_clearance(bisector, (start + end) / 2),
                                 vf_bisector_clearance(bisector, end)};
    const double mean = (1 / (clearances[0] * clearances[0]) + 4 / (clearances[1] * clearances[1]) +
                         1 / (clearances[2] * clearances[2])) /
                        6;
    return (end - start) * (1 + caution * caution * mean);
}

static void push_by_danger(vf_pathfinder *finder, vf_visit visit, const vf_bisector *bisector)
{
    const roadmap_search *state = finder->state;
    const double narrowest = vf_narrowest_offset(bisector), caution = finder->query.caution;
    if (visit.parent != VF_NONE) visit.cost = vf_astar_visit(&finder->astar, visit.parent).cost;
    visit.cost += danger_along(bisector, bisector->start, narrowest, caution) +
                  danger_along(bisector, narrowest, bisector->end, caution);
    if (!vf_astar_improves(&finder->astar, visit.node, visit.cost)) return;
    const double ahead =
        vf_distance_between(vf_bisector_point(bisector, bisector->end), state->to.at);
    vf_astar_push(&finder->astar, visit, vf_astar_priority(visit.cost + ahead));
}

// Widest-path search: the cost is the least clearance so far, negated.
static void push_by_width(vf_pathfinder *finder, vf_visit visit, const vf_bisector *bisector)
{
    visit.cost = -clearance_of(bisector);
    if (visit.parent != VF_NONE)
        visit.cost = vf_max_double(visit.cost, vf_astar_visit(&finder->astar, visit.parent).cost);
    if (vf_astar_improves(&finder->astar, visit.node, visit.cost))
        vf_astar_push(&finder->astar, visit, ~vf_astar_priority(-visit.cost));
}

static void push_bisector(vf_pathfinder *finder, uint32_t node, uint32_t parent,
                          const vf_bisector *bisector)
{
    const roadmap_search *state = finder->state;
    const vf_visit visit = {node, parent, 0};
    if (clearance_of(bisector) < state->clearance || vf_astar_is_closed(&finder->astar, node))
        return;
    switch (state->wanted) {
    case PULLED_LENGTH: push_by_length(finder, visit, bisector); break;
    case DANGER: push_by_danger(finder, visit, bisector); break;
    case WIDTH: push_by_width(finder, visit, bisector); break;
    }
}

static void relax_edge(vf_pathfinder *finder, uint32_t edge, uint32_t parent)
{
    const vf_roadmap *roadmap = roadmap_of(finder);
    const roadmap_search *state = finder->state;
    if (vf_roadmap_edge_at(roadmap, edge)->is_closed) return;

    vf_bisector bisector = bisector_of(roadmap, edge);
    if (parent == VF_NONE) bisector.start = offset_along(state->from, edge);
    push_bisector(finder, edge, parent, &bisector);
    if (!lies_on(state->to, edge)) return;
    bisector.end = offset_along(state->to, edge);
    if (parent != VF_NONE) bisector.start = vf_min_double(bisector.start, bisector.end);
    if (bisector.start <= bisector.end)
        push_bisector(finder, roadmap->edge_count + (edge != state->to.edge), parent, &bisector);
}

static bool expand_junction(vf_pathfinder *finder, uint32_t visit)
{
    const vf_roadmap *roadmap = roadmap_of(finder);
    const uint32_t edge = vf_astar_visit(&finder->astar, visit).node;
    if (edge >= roadmap->edge_count) return true;

    uint32_t onward = vf_roadmap_edge_at(roadmap, edge)->next;
    for (; onward != vf_twin(edge); onward = vf_next_at_junction(roadmap, onward))
        relax_edge(finder, onward, visit);
    return false;
}

static bool was_reached(const vf_pathfinder *finder, uint32_t edge_from_junction)
{
    uint32_t edge = edge_from_junction;
    do {
        if (vf_astar_has_seen(&finder->astar, vf_twin(edge))) return true;
        edge = vf_next_at_junction(roadmap_of(finder), edge);
    } while (edge != edge_from_junction);
    return false;
}

// Uses the node states left by a search that failed, and so saw all that the start can reach.
static bool can_reach(vf_pathfinder *finder, vf_point point, uint32_t hint)
{
    const roadmap_search *state = finder->state;
    const retraction end = retract(roadmap_of(finder), point, hint);
    for (uint32_t way = 0; way < 2; way++) {
        const uint32_t edge = end.edge ^ way;
        vf_bisector bisector = bisector_of(roadmap_of(finder), edge);
        bisector.end = offset_along(end, edge);
        if (lies_on(state->from, edge) && offset_along(state->from, edge) <= bisector.end)
            bisector.start = offset_along(state->from, edge);
        else if (!was_reached(finder, edge))
            continue;
        if (clearance_of(&bisector) >= state->clearance) return true;
    }
    return false;
}

static vf_obstacles obstacles_of(const vf_pathfinder *finder)
{
    return (vf_obstacles){
        &finder->world->graph->mesh, false, nearest_vertex, fits_at, can_reach, NULL};
}

static void begin_search(vf_pathfinder *finder, objective wanted, vf_stage *next)
{
    roadmap_search *state = finder->state;
    state->wanted = wanted;
    vf_astar_clear(&finder->astar);
    vf_funnel_start(&finder->funnel_tree, state->from.at);
    relax_edge(finder, state->from.edge, VF_NONE);
    relax_edge(finder, vf_twin(state->from.edge), VF_NONE);
    vf_search_then(finder, expand_junction, next);
}

static bool has_arrived(vf_pathfinder *finder)
{
    if (finder->arrival != VF_NONE) return true;
    const vf_obstacles obstacles = obstacles_of(finder);
    vf_handle_no_route(finder, &obstacles, finder->query.from);
    return false;
}

static void write_line(vf_pathfinder *finder)
{
    const vf_roadmap *roadmap = roadmap_of(finder);
    const roadmap_search *state = finder->state;
    if (!has_arrived(finder)) return;

    finder->steps.count = finder->bisectors.count = 0;
    vf_astar_trace_path(&finder->astar, finder->arrival, &finder->steps);
    const uint32_t *nodes = finder->steps.buffer.data;
    for (uint32_t i = 0; i < finder->steps.count; i++) {
        const bool is_goal = nodes[i] >= roadmap->edge_count;
        const uint32_t edge =
            is_goal ? state->to.edge ^ (nodes[i] - roadmap->edge_count) : nodes[i];
        vf_add_bisector(finder, bisector_of(roadmap, edge));
    }

    vf_add_waypoint(finder, finder->query.from);
    vf_add_local_waypoint(finder, state->from.at);
    vf_pull_string(finder, state->from.at, state->to.at,
                   vf_max_double(state->clearance, finder->query.caution));
    vf_add_local_waypoint(finder, state->to.at);
    vf_add_waypoint(finder, finder->query.to);
}

// Moves an endpoint away from its site, until it is `distance` away or meets its edge.
static void back_off(const vf_roadmap *roadmap, retraction *end, double distance)
{
    const vf_bisector bisector = bisector_of(roadmap, end->edge);
    if (vf_distance_between(bisector.sites.left, end->at) >= distance) return;
    const double share = distance / vf_bisector_clearance(&bisector, end->offset);
    end->at = vf_bisector_point(&bisector, end->offset);
    if (share < 1) end->at = vf_lerp(bisector.sites.left, end->at, share);
}

static void start_line(vf_pathfinder *finder)
{
    begin_search(finder, finder->query.caution > 0 ? DANGER : PULLED_LENGTH, write_line);
}

static void search_at_best_clearance(vf_pathfinder *finder)
{
    roadmap_search *state = finder->state;
    if (!has_arrived(finder)) return;
    state->clearance = finder->clearance =
        (float)-vf_astar_visit(&finder->astar, finder->arrival).cost;
    start_line(finder);
}

static void start(vf_pathfinder *finder)
{
    const vf_roadmap *roadmap = roadmap_of(finder);
    const vf_route_query *query = &finder->query;
    const vf_obstacles obstacles = obstacles_of(finder);
    const bool is_safest = query->kind == VF_ROUTE_SAFEST;
    if (!vf_resolve_endpoints(finder, &obstacles)) {
        const bool stays_put = finder->points.count > 0;
        if (is_safest && stays_put)
            finder->clearance =
                distance_to(finder->world, query->from, nearest_vertex(finder->world, query->from));
        return;
    }

    const bool has_sites = finder->world->graph->active_count > 0;
    if (!has_sites || (!is_safest && query->clearance == 0 && query->caution == 0)) {
        vf_add_waypoint(finder, query->from);
        vf_add_waypoint(finder, query->to);
        if (is_safest) finder->clearance = INFINITY;
        return;
    }

    roadmap_search *state = finder->state;
    *state = (roadmap_search){retract(roadmap, query->from, VF_NONE),
                              retract(roadmap, query->to, VF_NONE), .clearance = query->clearance};
    back_off(roadmap, &state->from, is_safest ? INFINITY : query->caution);
    back_off(roadmap, &state->to, is_safest ? INFINITY : query->caution);
    if (is_safest)
        begin_search(finder, WIDTH, search_at_best_clearance);
    else
        start_line(finder);
}

static const char *query_error(const vf_world *world, const vf_route_query *query)
{
    (void)world;
    const vf_route_kind kind = query->kind;
    if (kind == VF_ROUTE_SHORTEST || kind == VF_ROUTE_SAFEST || kind == VF_ROUTE_PATROL)
        return NULL;
    return "chains of regions need a network, not a roadmap";
}

// There are six half-edges a site. Each funnel adds two nodes to the tree, but few edges are taken
// in both directions.
const vf_world_kind vf_roadmap_kind = {
    .state_size = sizeof(roadmap_search),
    .query_error = query_error,
    .start = start,
    .capacity_per_id = {[VF_ARRAY_VISITS] = 6,
                        [VF_ARRAY_OPEN_LIST] = 2,
                        [VF_ARRAY_SNAP_VISITS] = 1,
                        [VF_ARRAY_SNAP_OPEN_LIST] = 1,
                        [VF_ARRAY_FUNNEL_TREE] = 8,
                        [VF_ARRAY_FUNNELS] = 4,
                        [VF_ARRAY_PLAN] = 3,
                        [VF_ARRAY_STEPS] = 2,
                        [VF_ARRAY_BISECTORS] = 2,
                        [VF_ARRAY_POINTS] = 3},
};
