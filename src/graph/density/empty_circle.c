// The largest empty circle with a feasible centre, by depth-first branch and bound. No point of a
// box is farther from every site than its farthest corner is from any one of them. Nor is it
// farther than the corners of the cells about it are from their sites, which settles a lattice's
// ties.
#include "graph/bucket_grid.h"
#include "graph/cell_polygon.h"
#include "graph/density/box_bound.h"
#include "graph/density/feasible_set.h"
#include "shared/exact.h"

enum {
    MOST_BUCKETS = 4096,
    BOXES_PER_SITE = 4, ///< A search that has tried this many repays bounding the buckets.
};

typedef struct search {
    const vf_graph *graph;
    const vf_feasible_set *centres;
    vf_disc best;
    size_t boxes_tried;
    vf_bucket_grid grid;
    float radii[MOST_BUCKETS]; ///< No empty circle about a point in a bucket is larger.
} search;

// Raises the bounds of the buckets under a box to at least `radius`, and returns the greatest.
static float raise_buckets(search *work, vf_rect box, float radius)
{
    const vf_bucket_grid grid = work->grid;
    const uint32_t first = vf_bucket_column(grid, box.min_x),
                   last = vf_bucket_column(grid, box.max_x);
    const uint32_t last_row = vf_bucket_row(grid, box.max_y);
    float greatest = 0;
    for (size_t row = vf_bucket_row(grid, box.min_y); row <= last_row; row++) {
        float *const radii = work->radii + row * grid.columns;
        for (size_t column = first; column <= last; column++) {
            if (radii[column] < radius) radii[column] = radius;
            if (radii[column] > greatest) greatest = radii[column];
        }
    }
    return greatest;
}

static void bound_buckets(search *work)
{
    const vf_graph *graph = work->graph;
    for (uint32_t vertex = 0; vertex < graph->mesh.vertex_count; vertex++) {
        if (!vf_is_in_mesh(&graph->mesh, vertex)) continue;
        const vf_cell_polygon shape = vf_trace_cell(graph, vertex, NULL);
        if (shape.cell.corner_count > 0)
            raise_buckets(work, shape.box, vf_rounded(sqrt(shape.farthest_square)));
    }
}

// Tries a box's middle, and returns a bound on the radius from the rest of it.
static float try_box(search *work, vf_rect box)
{
    const vf_point centre = vf_centre(box);
    const uint32_t id = vf_graph_region_at(work->graph, centre);
    float radius = INFINITY, bound = INFINITY;
    if (id != VF_NO_REGION) {
        const vf_point site = vf_point_of(work->graph, id);
        radius = sqrtf(vf_square_between(centre, site));
        bound = sqrtf(vf_distance_range_between(box, vf_box_at(site)).greatest);
        const size_t long_search = BOXES_PER_SITE * (size_t)work->graph->active_count;
        if (++work->boxes_tried == long_search) bound_buckets(work);
        if (work->boxes_tried >= long_search) bound = fminf(bound, raise_buckets(work, box, 0));
    }
    if (radius > work->best.radius && vf_is_feasible(work->centres, centre))
        work->best = (vf_disc){.centre = centre, .radius = radius};
    return bound * (1 - VF_DISC_TOLERANCE);
}

// Takes the most promising quadrant first.
static void explore(search *work, vf_rect box)
{
    if (!vf_trim_box(work->centres, &box)) return;
    vf_rect quadrants[VF_QUADRANTS];
    float bounds[VF_QUADRANTS];
    vf_quarter_box(box, quadrants);
    for (size_t i = 0; i < VF_QUADRANTS; i++) bounds[i] = try_box(work, quadrants[i]);
    for (;;) {
        size_t next = 0;
        for (size_t i = 1; i < VF_QUADRANTS; i++) next = bounds[i] > bounds[next] ? i : next;
        if (bounds[next] <= work->best.radius) return;
        bounds[next] = -INFINITY;
        explore(work, quadrants[next]);
    }
}

vf_status vf_find_empty_circle(const vf_graph *graph, const vf_feasible_set *centres, vf_disc *disc)
{
    VF_TRY(vf_check_output(graph, "disc", disc));
    if (graph->mesh.weights) {
        vf_graph *plain;
        VF_TRY(vf_graph_create_plain(graph, &plain));
        const vf_status status = vf_find_empty_circle(plain, centres, disc);
        vf_graph_destroy(plain);
        return status;
    }
    VF_TRY(vf_graph_largest_empty_circle(graph, disc));
    if (vf_is_feasible(centres, disc->centre)) return VF_OK;

    search work = {
        graph, centres, {.radius = -1}, .grid = vf_bucket_grid_over(graph->bounds, MOST_BUCKETS)};
    explore(&work, graph->bounds);
    *disc = work.best;
    return VF_OK;
}
