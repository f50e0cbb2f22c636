#include "graph/validator.h"

#include "graph/bisector.h"
#include "support/oracle.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct owner {
    vf_point point;
    uint32_t id;
} owner;

// A directed Delaunay edge, and the site across from it on its left, or VF_NO_REGION.
typedef struct half_edge {
    uint32_t from, to, apex;
} half_edge;

typedef struct evidence {
    const scene *world;
    const tables *all;
    const vf_point *sites;
    owner *owners; ///< The lowest id at each point, in order of x and then y.
    size_t owner_count;
    half_edge *half_edges; ///< In order of ids.
    size_t half_edge_count;
} evidence;

static int compare_points(vf_point a, vf_point b)
{
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static int compare_ids(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_owners(const void *first, const void *second)
{
    const owner *a = first, *b = second;
    const int order = compare_points(a->point, b->point);
    return order != 0 ? order : compare_ids(a->id, b->id);
}

static int compare_half_edges(const void *first, const void *second)
{
    const half_edge *a = first, *b = second;
    return a->from != b->from ? compare_ids(a->from, b->from) : compare_ids(a->to, b->to);
}

static const half_edge *find_half_edge(const evidence *seen, uint32_t from, uint32_t to)
{
    return bsearch(&(half_edge){from, to, 0}, seen->half_edges, seen->half_edge_count,
                   sizeof(half_edge), compare_half_edges);
}

static void find_owners(evidence *seen)
{
    const scene *world = seen->world;
    expect(seen->all->id_count == world->count);
    size_t active_count = 0;
    for (uint32_t id = 0; id < world->count; id++) {
        expect(isnan(seen->sites[id].x) == isnan(world->sites[id].x));
        if (!is_active(world, id)) continue;
        expect(compare_points(seen->sites[id], oracle_counted(world->sites[id])) == 0);
        seen->owners[active_count++] = (owner){seen->sites[id], id};
    }
    qsort(seen->owners, active_count, sizeof(owner), compare_owners);
    for (size_t i = 0; i < active_count; i++)
        if (i == 0 || compare_points(seen->owners[i].point, seen->owners[i - 1].point) != 0)
            seen->owners[seen->owner_count++] = seen->owners[i];
}

// Whether a float is the nearest to a value that is known to about 15 digits, or `slack` more.
static bool rounds_to(double value, float rounded, double slack)
{
    if (fabs(value) < FLT_MIN) return rounded == 0;
    const double margin = fabs(value) * (0x1p-48 + slack);
    return rounded >= (float)(value - margin) && rounded <= (float)(value + margin);
}

static bool is_rounding_of(true_point point, vf_point rounded)
{
    return rounds_to(point.x, rounded.x, 0) && rounds_to(point.y, rounded.y, 0);
}

// Lengths come from corners in double, so they are only nearly correctly rounded.
#define LENGTH_SLACK 0x1p-24

static void check_triangles(evidence *seen)
{
    const scene *world = seen->world;
    for (size_t i = 0; i < seen->all->triangle_count; i++) {
        const vf_triangle *triangle = &seen->all->triangles[i];
        const uint32_t a = triangle->sites[0], b = triangle->sites[1], c = triangle->sites[2];
        expect(a < b && a < c && (i == 0 || triangle[-1].sites[0] <= a));
        expect(big_turn(seen->sites[a], seen->sites[b], seen->sites[c]) > 0);

        bisector line = bisector_of(seen->sites[a], seen->sites[b]);
        bisector_cut_by_site(&line, seen->sites[c]);
        expect(is_rounding_of(bisector_point(&line, line.end), triangle->centre));
        expect(rounds_to(bisector_distance(&line, line.end), triangle->radius, LENGTH_SLACK));

        seen->half_edges[seen->half_edge_count++] = (half_edge){a, b, c};
        seen->half_edges[seen->half_edge_count++] = (half_edge){b, c, a};
        seen->half_edges[seen->half_edge_count++] = (half_edge){c, a, b};
    }
}

static void check_line(evidence *seen)
{
    const scene *world = seen->world;
    const owner *owners = seen->owners;
    const size_t count = seen->owner_count;
    expect(seen->all->hull_count == count);
    for (size_t i = 0; i < count; i++) {
        expect(big_turn(owners[0].point, owners[count - 1].point, owners[i].point) == 0);
        expect(seen->all->hull[owners[0].id < owners[count - 1].id ? i : count - 1 - i] ==
               owners[i].id);
        if (i == 0) continue;
        seen->half_edges[seen->half_edge_count++] =
            (half_edge){owners[i - 1].id, owners[i].id, VF_NO_REGION};
        seen->half_edges[seen->half_edge_count++] =
            (half_edge){owners[i].id, owners[i - 1].id, VF_NO_REGION};
    }
}

// The hull is convex and goes round once. Its edges get twins that have nothing on their left.
static void check_hull(evidence *seen)
{
    const scene *world = seen->world;
    const uint32_t *hull = seen->all->hull;
    const size_t count = seen->all->hull_count;
    expect(seen->all->triangle_count + count + 2 == 2 * seen->owner_count);
    size_t reversals = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = hull[i], b = hull[(i + 1) % count], c = hull[(i + 2) % count];
        expect(hull[0] <= a && big_turn(seen->sites[a], seen->sites[b], seen->sites[c]) >= 0);
        reversals += compare_points(seen->sites[a], seen->sites[b]) !=
                     compare_points(seen->sites[b], seen->sites[c]);
        seen->half_edges[seen->half_edge_count++] = (half_edge){b, a, VF_NO_REGION};
    }
    expect(reversals == 2);
}

static uint32_t lower(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

// Triangles that turn left and pair up inside a convex hull tile it. If no circle holds the site
// across an edge, then none holds any site.
static void check_empty_circles(const evidence *seen)
{
    const scene *world = seen->world;
    for (size_t i = 0; i < seen->half_edge_count; i++) {
        const half_edge *out = &seen->half_edges[i],
                        *back = find_half_edge(seen, out->to, out->from);
        expect(back && (i == 0 || compare_half_edges(out - 1, out) < 0));
        if (!back || out->from > out->to || out->apex == VF_NO_REGION || back->apex == VF_NO_REGION)
            continue;
        const int side = big_in_circle(seen->sites[out->from], seen->sites[out->to],
                                       seen->sites[out->apex], seen->sites[back->apex]);
        expect(side < 0 || (side == 0 && out->from < lower(out->apex, back->apex)));
    }

    // Euler's formula has shown that there are as many vertices as owners.
    bool *is_used = new_array(world->count, sizeof *is_used);
    for (size_t i = 0; i < seen->half_edge_count; i++) is_used[seen->half_edges[i].from] = true;
    for (size_t i = 0; i < seen->owner_count; i++)
        expect(is_used[seen->owners[i].id] || seen->owner_count == 1);
    free(is_used);
}

static bisector border_of(const evidence *seen, const half_edge *out)
{
    const half_edge *back = find_half_edge(seen, out->to, out->from);
    bisector line = bisector_of(seen->sites[out->from], seen->sites[out->to]);
    if (out->apex != VF_NO_REGION) bisector_cut_by_site(&line, seen->sites[out->apex]);
    if (back->apex != VF_NO_REGION) bisector_cut_by_site(&line, seen->sites[back->apex]);
    bisector_cut_by_bounds(&line, seen->world->bounds);
    return line;
}

static void check_edge(const evidence *seen, const vf_edge *edge, const bisector *line)
{
    const scene *world = seen->world;
    expect(bisector_has_length(line));
    expect(is_rounding_of(bisector_point(line, line->start), edge->start));
    expect(is_rounding_of(bisector_point(line, line->end), edge->end));
    expect(rounds_to(bisector_clearance(line), edge->clearance, LENGTH_SLACK));
    expect(edge->site_distance == oracle_distance(line->a, line->b));
}

static void check_edges(const evidence *seen)
{
    const scene *world = seen->world;
    const vf_edge **listed = new_array(seen->half_edge_count, sizeof(void *));
    for (size_t i = 0; i < seen->all->edge_count; i++) {
        const vf_edge *edge = &seen->all->edges[i];
        const half_edge *out = find_half_edge(seen, edge->site_a, edge->site_b);
        expect(edge->site_a < edge->site_b && out && !listed[out - seen->half_edges]);
        listed[out - seen->half_edges] = edge;
    }
    for (size_t i = 0; i < seen->half_edge_count; i++) {
        if (seen->half_edges[i].from > seen->half_edges[i].to) continue;
        const bisector line = border_of(seen, &seen->half_edges[i]);
        if (listed[i])
            check_edge(seen, listed[i], &line);
        else
            expect(!bisector_has_length(&line));
    }
    free(listed);
}

// Whether `b` comes before `c`, going counter-clockwise round `a` from the direction of +y.
static bool comes_first_around(vf_point a, vf_point b, vf_point c)
{
    const int b_half = compare_points(b, a), c_half = compare_points(c, a);
    return b_half != c_half ? b_half < c_half : big_turn(a, b, c) > 0;
}

static void check_ring(const evidence *seen, uint32_t id, const vf_link *links, size_t count)
{
    const scene *world = seen->world;
    const vf_point *sites = seen->sites;
    size_t laps = 0;
    for (size_t i = 0; i < count; i++) {
        const vf_point next = sites[links[(i + 1) % count].to];
        laps += !comes_first_around(sites[id], sites[links[i].to], next);
        expect(links[0].to <= links[i].to);
        expect(links[i].length == oracle_distance(sites[id], sites[links[i].to]));
    }
    expect(laps == (count > 0));
}

static bool has_link(const vf_adjacency *near, uint32_t from, uint32_t to)
{
    for (uint32_t i = near->starts[from]; i < near->starts[from + 1]; i++)
        if (near->links[i].to == to) return true;
    return false;
}

// The links are the edges both ways, and the edges are in the order of the links.
static void check_links(const evidence *seen, const vf_graph *graph)
{
    const scene *world = seen->world;
    const vf_adjacency *near = &seen->all->adjacency;
    expect(near->starts[0] == 0 && near->starts[world->count] == 2 * seen->all->edge_count);
    const vf_edge *edge = seen->all->edges;
    vf_link *alone = new_array(world->count, sizeof *alone);
    for (uint32_t id = 0; id < world->count; id++) {
        const vf_link *links = &near->links[near->starts[id]];
        const size_t count = near->starts[id + 1] - near->starts[id];
        check_ring(seen, id, links, count);
        for (size_t i = 0; i < count; i++) {
            if (links[i].to < id) continue;
            expect(edge->site_a == id && edge->site_b == links[i].to);
            expect(has_link(near, links[i].to, id));
            edge++;
        }

        size_t count_alone = 0;
        if (is_active(world, id))
            assert_ok(vf_graph_neighbours(graph, id, alone, world->count, &count_alone));
        expect(count_alone == count && memcmp(alone, links, count * sizeof *links) == 0);
    }
    expect(edge == seen->all->edges + seen->all->edge_count);
    free(alone);
}

void assert_valid_graph(vf_context *context, const vf_graph *graph, const scene *world)
{
    tables all = tables_of(graph);
    evidence seen = {
        world, &all, all.adjacency.positions, .owners = new_array(world->count, sizeof(owner)),
        .half_edges = new_array(3 * all.triangle_count + 2 * world->count, sizeof(half_edge))};
    find_owners(&seen);
    check_triangles(&seen);
    if (all.triangle_count > 0)
        check_hull(&seen);
    else
        check_line(&seen);
    qsort(seen.half_edges, seen.half_edge_count, sizeof(half_edge), compare_half_edges);
    check_empty_circles(&seen);
    check_edges(&seen);
    check_links(&seen, graph);
    assert_true_cells(context, graph, world, &all);

    free(seen.half_edges);
    free(seen.owners);
    tables_free(&all);
}
