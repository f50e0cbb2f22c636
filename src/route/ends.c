// The nearest point that fits lies on the rim of the obstacles, grown by the unit's radius. So it
// is the foot on one piece of that rim, or the crossing of two that belong to neighbouring
// vertices.
#include "route/ends.h"

#include "graph/sides.h"

typedef struct snap {
    vf_seeker *seeker;
    const vf_obstacles *obstacles;
    bool must_be_in_reach;
    vf_vec2 wanted; ///< These are in the world's own coordinates.
    double radius, least_distance;
    vf_point best;
} snap;

static vf_vec2 to_own(const vf_world *world, vf_point point)
{
    const vf_vec2 offset = vf_from_to(world->placement.origin, vf_to_vec2(point));
    return (vf_vec2){offset.x / world->placement.scale, offset.y / world->placement.scale};
}

// Of equally near points the least wins, so the order of the tries does not matter.
static void try_point(snap *search, vf_point point)
{
    vf_seeker *seeker = search->seeker;
    point = vf_canonical_point(vf_nearest_in_box(seeker->world->bounds, point));
    const double distance = vf_distance_between(to_own(seeker->world, point), search->wanted);
    if (distance > search->least_distance ||
        (distance == search->least_distance && !vf_precedes(point, search->best)))
        return;
    if (!search->obstacles->fits_at(seeker->world, point, seeker->query.clearance)) return;
    if (search->must_be_in_reach && !search->obstacles->can_reach(seeker, point)) return;
    search->least_distance = distance;
    search->best = point;
}

static void try_spot(snap *search, vf_vec2 spot)
{
    try_point(search, vf_to_world(search->seeker->world->placement, spot));
}

// Where the circle round a vertex crosses the line with this x, and the line with this y.
static void try_circle_on_lines(snap *search, vf_vec2 centre, vf_vec2 lines)
{
    const vf_vec2 gap = vf_from_to(centre, lines);
    const double square = search->radius * search->radius;
    for (int sign = -1; sign <= 1; sign += 2) {
        if (gap.x * gap.x <= square)
            try_spot(search, (vf_vec2){lines.x, centre.y + sign * sqrt(square - gap.x * gap.x)});
        if (gap.y * gap.y <= square)
            try_spot(search, (vf_vec2){centre.x + sign * sqrt(square - gap.y * gap.y), lines.y});
    }
}

static void try_feet_on_lines(snap *search, vf_vec2 lines)
{
    try_spot(search, (vf_vec2){lines.x, search->wanted.y});
    try_spot(search, (vf_vec2){search->wanted.x, lines.y});
}

static vf_vec2 grown(const snap *search, vf_vec2 vertex, int sign)
{
    return vf_moved(vertex, (vf_vec2){1, 1}, sign * search->radius);
}

static vf_vec2 corner_of_bounds(const snap *search, int sign)
{
    const vf_world *world = search->seeker->world;
    const vf_rect box = world->bounds;
    return to_own(world,
                  sign < 0 ? (vf_point){box.min_x, box.min_y} : (vf_point){box.max_x, box.max_y});
}

static void try_vertex(snap *search, vf_vec2 vertex)
{
    const double distance = vf_distance_between(vertex, search->wanted);
    if (distance > 0)
        try_spot(search, vf_towards(vertex, search->wanted, search->radius / distance));
    else
        try_circle_on_lines(search, vertex, vertex);

    for (int sign = -1; sign <= 1; sign += 2) {
        if (search->obstacles->has_faces)
            try_feet_on_lines(search, grown(search, vertex, sign));
        else
            try_circle_on_lines(search, vertex, corner_of_bounds(search, sign));
    }
}

static void try_pair(snap *search, vf_vec2 a, vf_vec2 b)
{
    const double excess = search->radius * search->radius / vf_square_of_gap(a, b) - 0.25;
    if (excess >= 0)
        try_spot(search,
                 vf_moved(vf_towards(a, b, 0.5), (vf_vec2){a.y - b.y, b.x - a.x}, sqrt(excess)));

    for (int sign = -1; search->obstacles->has_faces && sign <= 1; sign += 2) {
        const vf_vec2 faces = grown(search, a, sign);
        try_circle_on_lines(search, b, faces);
        try_spot(search, (vf_vec2){faces.x, b.y - search->radius});
        try_spot(search, (vf_vec2){faces.x, b.y + search->radius});
    }
}

// No point fits near a triangle whose circle is smaller than the unit.
static bool is_worth_trying(const snap *search, uint32_t edge)
{
    const vf_obstacles *obstacles = search->obstacles;
    const vf_mesh *mesh = obstacles->mesh;
    if (vf_has_triangle(mesh, edge) &&
        vf_square_to(vf_centre_left_of(mesh, edge), vf_tail(mesh, edge)->point) <
            search->radius * search->radius * (1 - 0x1p-20))
        return false;
    return !obstacles->is_of_use ||
           obstacles->is_of_use(search->seeker, edge, search->must_be_in_reach);
}

static void offer_vertex(snap *search, uint32_t vertex)
{
    vf_frontier *survey = &search->seeker->survey;
    if (vf_was_offered(survey, vertex)) return;
    const vf_point point = search->obstacles->mesh->vertices[vertex].site.point;
    const double distance = sqrt(vf_square_to(search->wanted, point));
    vf_offer(survey, (vf_visit){vertex, VF_NONE, distance}, vf_rank_of(distance));
}

// Rounding may put a point of the rim just inside it, so each is also tried a hair farther out.
static void try_with_margin(snap *search, vf_vec2 a, vf_vec2 b)
{
    const vf_placement placement = search->seeker->world->placement;
    const vf_vec2 in_world = vf_moved(placement.origin, a, placement.scale);
    const double size = vf_most(fabs(in_world.x), fabs(in_world.y)) / placement.scale;
    const double radius = search->radius;
    const double margin = (size + radius + search->obstacles->has_faces) * FLT_EPSILON;
    for (int times = 0; times <= (radius > 0); times++) {
        search->radius = radius + times * vf_most(margin, 2 * VF_MIN_COORDINATE / placement.scale);
        if (vf_same_spot(a, b)) {
            try_vertex(search, a);
        } else {
            try_pair(search, a, b);
            try_pair(search, b, a);
        }
    }
    search->radius = radius;
}

static void try_around(snap *search, uint32_t vertex)
{
    const vf_mesh *mesh = search->obstacles->mesh;
    const vf_vec2 here = vf_to_vec2(mesh->vertices[vertex].site.point);
    const uint32_t first = mesh->vertices[vertex].edge;
    bool is_near_room = first == VF_NONE;
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first)) {
        offer_vertex(search, vf_target(mesh, edge));
        if (!is_worth_trying(search, edge)) continue;
        is_near_room = true;
        try_with_margin(search, here, vf_to_vec2(vf_head(mesh, edge)->point));
    }
    if (is_near_room) try_with_margin(search, here, here);
}

// A best-first walk through a Delaunay mesh meets the vertices in order of distance.
static bool move_to_nearest(vf_seeker *seeker, const vf_obstacles *obstacles, vf_point *point,
                            bool must_be_in_reach)
{
    const vf_world *world = seeker->world;
    snap search = {seeker,
                   obstacles,
                   must_be_in_reach,
                   to_own(world, *point),
                   seeker->query.clearance / world->placement.scale,
                   INFINITY,
                   *point};
    if (must_be_in_reach) try_point(&search, seeker->query.from);
    try_feet_on_lines(&search, corner_of_bounds(&search, -1));
    try_feet_on_lines(&search, corner_of_bounds(&search, 1));

    vf_frontier *survey = &seeker->survey;
    vf_frontier_clear(survey);
    const uint32_t nearest =
        obstacles->nearest_vertex(world, vf_nearest_in_box(world->bounds, *point));
    if (nearest != VF_NONE)
        offer_vertex(&search,
                     vf_mesh_nearest(obstacles->mesh, nearest,
                                     vf_canonical_point(vf_round_to_point(search.wanted))));
    const double reach = search.radius + obstacles->has_faces; // A face is one cell long.
    for (uint32_t visit; (visit = vf_settle_next(survey)) != VF_NONE;) {
        const vf_visit next = vf_visit_at(survey, visit);
        if (next.cost > (search.least_distance + reach) * (1 + 0x1p-20)) break;
        try_around(&search, next.node);
    }
    *point = search.best;
    return search.least_distance < INFINITY;
}

static vf_fit place_end(vf_seeker *seeker, const vf_obstacles *obstacles, vf_point *end)
{
    if (!vf_is_point_in_range(*end)) return VF_OUTSIDE;
    const bool is_inside = vf_box_holds(seeker->world->bounds, *end);
    if (is_inside && obstacles->fits_at(seeker->world, *end, seeker->query.clearance))
        return VF_FITS;
    if (!seeker->query.snap) return is_inside ? VF_BLOCKED : VF_OUTSIDE;
    return move_to_nearest(seeker, obstacles, end, false) ? VF_FITS : VF_BLOCKED;
}

bool vf_place_ends(vf_seeker *seeker, const vf_obstacles *obstacles)
{
    vf_route_query *query = &seeker->query;
    const vf_fit from = place_end(seeker, obstacles, &query->from);
    const vf_fit to = from == VF_FITS ? place_end(seeker, obstacles, &query->to) : from;
    if (!vf_accept_ends(seeker, from, to)) return false;
    if (!vf_same_point(query->from, query->to)) return true;
    vf_add_waypoint(seeker, query->from);
    return false;
}

void vf_give_up(vf_seeker *seeker, const vf_obstacles *obstacles)
{
    seeker->outcome = VF_OUTCOME_NO_ROUTE;
    if (!seeker->query.approach) return;
    seeker->query.approach = false;
    move_to_nearest(seeker, obstacles, &seeker->query.to, true);
    seeker->next = seeker->world->kind->start;
}
