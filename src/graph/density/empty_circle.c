// The largest empty circle with a feasible centre, by depth-first branch and bound. No point of a
// box is farther from every site than its farthest corner is from any one of them.
#include "graph/density/box_bound.h"
#include "graph/density/feasible_set.h"
#include "shared/exact.h"

typedef struct search {
    const vf_graph *graph;
    const vf_feasible_set *centres;
    vf_disc best;
} search;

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

    search work = {graph, centres, {.radius = -1}};
    explore(&work, graph->bounds);
    *disc = work.best;
    return VF_OK;
}
