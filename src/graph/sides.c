#include "graph/sides.h"

// The Voronoi vertex of the outer face. No triangle's circumcentre is this far away.
#define AT_INFINITY 0x1p400

vf_vec2 vf_circumcentre_left_of(const vf_mesh *mesh, uint32_t edge)
{
    const vf_site *a = vf_tail(mesh, edge), *b = vf_head(mesh, edge), *c = vf_apex(mesh, edge);
    if (a->id < b->id && a->id < c->id) return vf_circumcentre(a->point, b->point, c->point);
    return b->id < c->id ? vf_circumcentre(b->point, c->point, a->point)
                         : vf_circumcentre(c->point, a->point, b->point);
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

// Clips the start of a side to the bounds, first in x and then in y. Returns false if the side
// misses them.
static bool clip_start(vf_vec2 *start, vf_point left, vf_point right, vf_rect bounds)
{
    if (start->x > bounds.min_x && start->x < bounds.max_x && start->y > bounds.min_y &&
        start->y < bounds.max_y)
        return true;

    const vf_point heading = heading_between(left, right);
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
    *side = (vf_side){*vf_head(mesh, edge), walk->start, corner_left_of(mesh, edge), edge};
    walk->start = side->end;
    walk->edge = vf_next_in_ring(mesh, edge, walk->first);

    const vf_point site = vf_tail(mesh, edge)->point, neighbour = side->neighbour.point;
    return !is_a_point(mesh, edge, side) &&
           clip_start(&side->start, site, neighbour, walk->graph->bounds) &&
           clip_start(&side->end, neighbour, site, walk->graph->bounds);
}

static vf_sides sides_from(const vf_graph *graph, uint32_t edge)
{
    return (vf_sides){graph, edge, edge, corner_left_of(&graph->mesh, vf_twin(edge))};
}

vf_sides vf_sides_of(const vf_graph *graph, uint32_t vertex)
{
    // The lowest id in the ring is nearly always a neighbour, and then the search ends at once.
    const vf_mesh *mesh = &graph->mesh;
    const uint32_t start = vf_mesh_first_edge(mesh, vertex);
    vf_sides first = {.edge = VF_NONE};
    uint32_t lowest_id = VF_NO_REGION;
    for (uint32_t edge = start; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, start)) {
        if (vf_head(mesh, edge)->id > lowest_id) continue;
        const vf_sides from = sides_from(graph, edge);
        vf_sides walk = from;
        vf_side side;
        if (!step(&walk, &side)) continue;
        if (edge == start) return from;
        first = from;
        lowest_id = side.neighbour.id;
    }
    return first;
}

bool vf_next_side(vf_sides *walk, vf_side *side)
{
    while (walk->edge != VF_NONE)
        if (step(walk, side)) return true;
    return false;
}
