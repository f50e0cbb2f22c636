// The validator's checks of the polygons. Their corners are rounded, so these allow a few ulp.
#include "graph/validator.h"

#include "support/oracle.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    PROBES = 200
};

typedef struct polygon {
    const vf_point *corners;
    uint32_t count;
} polygon;

static polygon polygon_of(const tables *all, uint32_t id)
{
    return (polygon){&all->corners[all->cells[id].first_corner], all->cells[id].corner_count};
}

static double distance(vf_point a, vf_point b)
{
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

// Four ulp of the bounds' largest coordinate, at the least.
static double tolerance_in(vf_rect bounds)
{
    const float largest =
        fmaxf(fmaxf(-bounds.min_x, bounds.max_x), fmaxf(-bounds.min_y, bounds.max_y));
    return 2.0 * FLT_EPSILON * largest;
}

static bool has_corner(polygon shape, vf_point point)
{
    for (uint32_t i = 0; i < shape.count; i++)
        if (shape.corners[i].x == point.x && shape.corners[i].y == point.y) return true;
    return false;
}

// Whether a point is inside a polygon, or within the tolerance of its outline.
static bool holds(polygon shape, vf_point point, double tolerance)
{
    bool is_inside = false;
    for (uint32_t i = 0; i < shape.count; i++) {
        const vf_point a = shape.corners[i], b = shape.corners[(i + 1) % shape.count];
        const double dx = (double)b.x - a.x, dy = (double)b.y - a.y;
        const double px = (double)point.x - a.x, py = (double)point.y - a.y;
        const double square = dx * dx + dy * dy;
        const double along = square > 0 ? fmin(fmax((px * dx + py * dy) / square, 0), 1) : 0;
        if (hypot(px - along * dx, py - along * dy) <= tolerance) return true;
        if ((a.y > point.y) != (b.y > point.y) && px < py * dx / dy) is_inside = !is_inside;
    }
    return is_inside;
}

static void check_measures(const scene *world, const vf_cell *cell, polygon shape)
{
    double area = 0, perimeter = 0, moment_x = 0, moment_y = 0;
    for (uint32_t i = 0; i < shape.count; i++) {
        const vf_point a = shape.corners[i], b = shape.corners[(i + 1) % shape.count];
        const double ax = (double)a.x - cell->centroid.x, ay = (double)a.y - cell->centroid.y;
        const double bx = (double)b.x - cell->centroid.x, by = (double)b.y - cell->centroid.y;
        const double part = (ax * by - ay * bx) / 2;
        area += part;
        moment_x += part * (ax + bx) / 3;
        moment_y += part * (ay + by) / 3;
        perimeter += distance(a, b);
        expect(shape.count == 1 || distance(a, b) > 0);
    }
    const double tolerance = tolerance_in(world->bounds);
    const double area_error = shape.count > 0 ? tolerance * (perimeter + tolerance) : 0;
    expect(cell->area >= 0 && fabs(cell->area - area) <= area_error);
    expect(hypot(moment_x, moment_y) <= area_error * perimeter);
}

static void check_each_cell(const vf_graph *graph, const scene *world, const tables *all)
{
    vf_point *alone = new_array(all->corner_count, sizeof *alone);
    double total = 0;
    size_t corner_count = 0;
    for (uint32_t id = 0; id < world->count; id++) {
        const vf_cell *cell = &all->cells[id];
        const polygon shape = polygon_of(all, id);
        expect(cell->first_corner == corner_count);
        corner_count += shape.count;
        total += cell->area;
        check_measures(world, cell, shape);
        if (!is_active(world, id)) {
            expect(shape.count == 0 && isnan(cell->centroid.x));
            continue;
        }

        vf_cell same;
        size_t count;
        assert_ok(vf_graph_cell(graph, id, &same, alone, all->corner_count, &count));
        expect(same.area == cell->area && distance(same.centroid, cell->centroid) == 0);
        expect(same.corner_count == shape.count && count == shape.count);
        expect(memcmp(alone, shape.corners, shape.count * sizeof *alone) == 0);
    }
    free(alone);

    const vf_rect box = world->bounds;
    const double whole = ((double)box.max_x - box.min_x) * ((double)box.max_y - box.min_y);
    expect(corner_count == all->corner_count);
    expect(all->hull_count == 0 || fabs(total - whole) <= whole * 0x1p-26);
}

// An edge along the border of the bounds has an empty cell on its far side.
static void check_shared_corners(const scene *world, const tables *all)
{
    for (const vf_edge *edge = all->edges; edge < all->edges + all->edge_count; edge++) {
        const polygon both[] = {polygon_of(all, edge->site_a), polygon_of(all, edge->site_b)};
        expect(both[0].count > 0 || both[1].count > 0);
        for (size_t i = 0; i < COUNT_OF(both); i++)
            expect(both[i].count == 0 ||
                   (has_corner(both[i], edge->start) && has_corner(both[i], edge->end)));
    }
}

// Each corner is about as near to its own site as to the one that a lookup finds.
static void check_corners(vf_diagram *diagram, const scene *world, const tables *all)
{
    const vf_point *sites = all->adjacency.positions;
    const double tolerance = tolerance_in(world->bounds) + 4 * VF_MIN_COORDINATE;
    uint32_t *nearest = new_array(all->corner_count, sizeof *nearest);
    assert_ok(vf_diagram_locate(diagram, packed(all->corners, all->corner_count),
                                &(vf_fields){.regions = nearest}));
    for (uint32_t id = 0, i = 0; id < world->count; id++) {
        for (const uint32_t end = i + all->cells[id].corner_count; i < end; i++) {
            const vf_point corner = all->corners[i];
            expect(corner.x >= world->bounds.min_x && corner.x <= world->bounds.max_x);
            expect(corner.y >= world->bounds.min_y && corner.y <= world->bounds.max_y);
            const double own = distance(corner, sites[id]);
            expect(own - distance(corner, sites[nearest[i]]) <= tolerance + own * 0x1p-50);
        }
    }
    free(nearest);
}

static void check_probes(vf_diagram *diagram, const vf_graph *graph, const scene *world,
                         const tables *all)
{
    rng seeded = {world->count};
    for (size_t i = 0; i < PROBES; i++) {
        // Corners are where ties are.
        const bool is_corner = i % 2 && all->corner_count > 0;
        const vf_point probe = is_corner ? all->corners[rng_below(&seeded, all->corner_count)]
                                         : rng_point(&seeded, world->bounds);
        uint32_t id;
        assert_ok(vf_diagram_locate(diagram, packed(&probe, 1), &(vf_fields){.regions = &id}));
        expect(vf_graph_region_at(graph, probe) == id);
        if (id == VF_NO_REGION || is_corner) continue;
        expect(holds(polygon_of(all, id), oracle_counted(probe), tolerance_in(world->bounds)));
    }
}

void assert_true_cells(vf_context *context, const vf_graph *graph, const scene *world,
                       const tables *all)
{
    check_each_cell(graph, world, all);
    check_shared_corners(world, all);

    vf_diagram *diagram = diagram_of(context, &(scene){.bounds = world->bounds}, NO_WARP);
    assert_ok(vf_diagram_set_sites_from_graph(diagram, graph));
    check_corners(diagram, world, all);
    check_probes(diagram, graph, world, all);
    vf_diagram_destroy(diagram);
}
