#include "graph/sides.h"

// The Voronoi vertex of the outer face. No triangle's circumcentre is this far away.
#define AT_INFINITY 0x1p400

vf_vec2 vf_circumcentre_left_of(const vf_mesh *mesh, uint32_t edge)
{
    const vf_weighted_site a = vf_weighted_tail(mesh, edge), b = vf_weighted_head(mesh, edge);
    const vf_weighted_site c = vf_weighted_head(mesh, vf_ccw(mesh, edge));
    if (a.id < b.id && a.id < c.id) return vf_circumcentre(a, b, c);
    return b.id < c.id ? vf_circumcentre(b, c, a) : vf_circumcentre(c, a, b);
}

static vf_vec2 corner_left_of(const vf_mesh *mesh, uint32_t edge)
{
    return vf_has_triangle(mesh, edge) ? vf_circumcentre_left_of(mesh, edge)
                                       : (vf_vec2){AT_INFINITY, AT_INFINITY};
}

// The direction of the bisector that has one point on its left and the other on its right.
static vf_point heading_between(vf_point left, vf_point right)
{
    return (vf_point){left.y - right.y, right.x - left.x};
}

static bool can_advance(double place, float heading, float min, float max)
{
    if (heading == 0) return place >= min && place <= max;
    return heading > 0 ? place < max : place > min;
}

// Clips the start of the side across an edge to the bounds, first in x and then in y. Returns false
// if the side misses them.
static bool clip_start(vf_vec2 *start, const vf_mesh *mesh, uint32_t edge, vf_rect bounds)
{
    if (start->x > bounds.min_x && start->x < bounds.max_x && start->y > bounds.min_y &&
        start->y < bounds.max_y)
        return true;

    const vf_weighted_site left = vf_weighted_tail(mesh, edge),
                           right = vf_weighted_head(mesh, edge);
    const vf_point heading = heading_between(left.point, right.point);
    const vf_point entry = {heading.x > 0 ? bounds.min_x : bounds.max_x,
                            heading.y > 0 ? bounds.min_y : bounds.max_y};
    if (start->x == AT_INFINITY)
        *start = (vf_vec2){-AT_INFINITY * heading.x, -AT_INFINITY * heading.y};
    if ((entry.x - start->x) * heading.x > 0) *start = vf_bisector_at_x(left, right, entry.x);
    if ((entry.y - start->y) * heading.y > 0) *start = vf_bisector_at_y(left, right, entry.y);
    return can_advance(start->x, heading.x, bounds.min_x, bounds.max_x) &&
           can_advance(start->y, heading.y, bounds.min_y, bounds.max_y);
}

// A side has no length if its four sites are cocircular. Its ends then round to the same point,
// which is the cheaper test and so comes first.
static bool is_a_point(const vf_mesh *mesh, uint32_t edge, const vf_side *side)
{
    return side->start.x != AT_INFINITY && side->end.x != AT_INFINITY &&
           vf_same_point(vf_round_to_point(side->start), vf_round_to_point(side->end)) &&
           vf_is_cocircular(mesh, edge);
}

// Moves a walk on by one edge. Returns whether the side across that edge has length in the bounds.
static bool step(vf_sides *walk, vf_side *side)
{
    const vf_mesh *mesh = &walk->graph->mesh;
    const uint32_t edge = walk->edge;
    walk->edge = vf_next_in_ring(mesh, edge, walk->first);
    const vf_vec2 end = walk->edge == VF_NONE ? walk->last_corner : corner_left_of(mesh, edge);
    *side = (vf_side){vf_weighted_head(mesh, edge), walk->start, end, edge};
    walk->start = end;

    return !is_a_point(mesh, edge, side) &&
           clip_start(&side->start, mesh, edge, walk->graph->bounds) &&
           clip_start(&side->end, mesh, vf_twin(edge), walk->graph->bounds);
}

static vf_sides sides_from(const vf_graph *graph, uint32_t edge)
{
    const vf_vec2 start = corner_left_of(&graph->mesh, vf_twin(edge));
    return (vf_sides){graph, edge, edge, start, start, .ahead.edge = VF_NONE};
}

vf_sides vf_sides_of(const vf_graph *graph, uint32_t vertex)
{
    // The lowest id in the ring is nearly always a neighbour, and then the search ends at once.
    const vf_mesh *mesh = &graph->mesh;
    const uint32_t start = vf_mesh_first_edge(mesh, vertex);
    vf_sides first = {.edge = VF_NONE, .ahead = {.neighbour.id = VF_NO_REGION, .edge = VF_NONE}};
    for (uint32_t edge = start; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, start)) {
        if (vf_head(mesh, edge)->id > first.ahead.neighbour.id) continue;
        vf_sides walk = sides_from(graph, edge);
        if (!step(&walk, &walk.ahead)) continue;
        if (edge == start) return walk;
        first = walk;
    }
    return first;
}

vf_side vf_side_towards(const vf_graph *graph, uint32_t vertex, uint32_t neighbour_id)
{
    uint32_t edge = graph->mesh.vertices[vertex].edge;
    while (vf_head(&graph->mesh, edge)->id != neighbour_id) edge = vf_ccw(&graph->mesh, edge);
    vf_sides walk = sides_from(graph, edge);
    vf_side side;
    step(&walk, &side);
    return side;
}

bool vf_next_side(vf_sides *walk, vf_side *side)
{
    if (walk->ahead.edge != VF_NONE) {
        *side = walk->ahead;
        walk->ahead.edge = VF_NONE;
        return true;
    }
    while (walk->edge != VF_NONE)
        if (step(walk, side)) return true;
    return false;
}
