// Fluvial erosion, as the steady state of the stream power law against uplift: the more water
// crosses a cell, the gentler its slope.
//
// Flow depends on height and height on flow, so the two are iterated, coarse to fine. Each finer
// grid adds side valleys to those that it inherits.
#include "terrain/plan/planner.h"

#include "base/heap.h"
#include "base/numbers.h"

#define COARSEST_SIDE 24
#define PLAINS_UPLIFT 0.018f

// The catchment, as a share of the world, below which water does not cut and slopes are steepest.
#define MIN_CATCHMENT 8e-6f

// One level of the grid pyramid. Its cells are 2^`shift` of the plan's cells wide.
typedef struct grid_level {
    vf_lattice grid;
    uint32_t shift;
    float *heights;
} grid_level;

static grid_level grid_level_of(const vf_planner *planner, uint32_t shift, float *heights)
{
    const uint32_t columns = ((planner->grid.columns - 1) >> shift) + 1;
    const uint32_t rows = ((planner->grid.rows - 1) >> shift) + 1;
    return (grid_level){{columns, rows, columns * rows}, shift, heights};
}

static uint32_t plan_cell(const vf_planner *planner, const grid_level *at, uint32_t cell)
{
    const uint32_t middle = (1u << at->shift) / 2;
    const size_t x = (cell % at->grid.columns << at->shift) + middle;
    const size_t y = (cell / at->grid.columns << at->shift) + middle;
    return (uint32_t)(vf_smaller(y, planner->grid.rows - 1) * planner->grid.columns +
                      vf_smaller(x, planner->grid.columns - 1));
}

static float uplift_at(const vf_planner *planner, uint32_t cell)
{
    return PLAINS_UPLIFT + vf_greater(planner->uplift[cell], 0);
}

// Upsamples a coarser level's heights, if there is one, and adds noise to start new gullies.
static void upsample(vf_planner *planner, const grid_level *coarse, const grid_level *fine)
{
    const uint32_t seed = vf_random_bits(&planner->random);
    const float step = (float)(1u << fine->shift);
    for (uint32_t cell = 0; cell < fine->grid.count; cell++) {
        const uint32_t under = plan_cell(planner, fine, cell);
        if (planner->coast[under] < (step - 1) / 2) {
            fine->heights[cell] = -0x1p-10f;
            continue;
        }
        const vf_point centre = vf_cell_centre(fine->grid, cell);
        const float height = coarse ? vf_sample_bilinear(coarse->grid, coarse->heights,
                                                         (vf_point){centre.x / 2, centre.y / 2})
                                    : planner->coast[under] * uplift_at(planner, under);
        const float bump = vf_cell_random(cell, seed) * step * uplift_at(planner, under);
        fine->heights[cell] = vf_greater(height, 0) + 0.25f * bump;
    }
}

// Converts flow accumulation into the rise across each cell.
static void find_slopes(vf_planner *planner, const grid_level *at, float *slopes)
{
    const uint32_t seed = vf_random_bits(&planner->random);
    const float step = (float)(1u << at->shift);
    for (uint32_t cell = 0; cell < at->grid.count; cell++) {
        if (at->heights[cell] < 0) continue;
        const float catchment = planner->drainage.accumulation[cell] / (float)at->grid.count;
        const float root = sqrtf(sqrtf(MIN_CATCHMENT / (MIN_CATCHMENT + catchment)));
        const float jitter = 0.7f + 0.6f * vf_cell_random(cell, seed);
        slopes[cell] =
            step * uplift_at(planner, plan_cell(planner, at, cell)) * root * sqrtf(root) * jitter;
    }
}

// Dijkstra's search from the sea: a cell's height is its least total rise, so the land has no
// depressions and no cliffs.
static void integrate_slopes(const vf_planner *planner, const grid_level *at, const float *slopes)
{
    const vf_drainage *drainage = &planner->drainage;
    float *heights = at->heights;
    vf_heap heap = {drainage->heap, 0};
    for (uint32_t i = 0; i < drainage->land_count; i++) heights[drainage->order[i]] = INFINITY;
    for (uint32_t i = 0; i < drainage->land_count; i++) {
        const uint32_t cell = drainage->order[i];
        if (heights[drainage->receivers[cell]] >= 0) continue;
        const float inland = fabsf(planner->coast[plan_cell(planner, at, cell)]);
        heights[cell] = slopes[cell] * vf_lesser(inland, 1);
        vf_heap_push(&heap, vf_heap_item(vf_float_bits(heights[cell]), cell));
    }

    // The first neighbour to be settled is the lowest, so each cell enters the heap only once.
    while (heap.count > 0) {
        const uint32_t cell = vf_item_index(vf_heap_pop(&heap));
        const vf_neighbourhood adjacent = vf_neighbourhood_of(at->grid, cell);
        for (uint32_t i = 0; i < 8; i++) {
            const uint32_t next = adjacent.cells[i];
            if (next == VF_NO_CELL || heights[next] < 0) continue;
            const bool is_new = heights[next] == INFINITY;
            heights[next] =
                vf_lesser(heights[next], heights[cell] + slopes[next] * vf_neighbour_distance(i));
            if (is_new) vf_heap_push(&heap, vf_heap_item(vf_float_bits(heights[next]), next));
        }
    }
}

static void erode(vf_planner *planner)
{
    uint32_t shift = 0;
    while (vf_larger(planner->grid.columns, planner->grid.rows) >> (shift + 1) >= COARSEST_SIDE)
        shift++;

    float *scratch = planner->scratch[1];
    grid_level coarse = {.heights = NULL};
    for (shift++; shift-- > 0;) {
        const grid_level fine =
            grid_level_of(planner, shift, shift % 2 ? planner->scratch[0] : planner->heights);
        upsample(planner, coarse.heights ? &coarse : NULL, &fine);
        for (uint32_t round = 0; round <= vf_smaller(shift, 3); round++) {
            vf_route_flow(fine.grid, fine.heights, vf_random_bits(&planner->random), scratch,
                          &planner->drainage);
            find_slopes(planner, &fine, scratch);
            integrate_slopes(planner, &fine, scratch);
        }
        coarse = fine;
    }
}

void vf_erode(vf_planner *planner)
{
    const vf_lattice grid = planner->grid;
    bool has_sea = false;
    for (size_t i = 0; i < grid.count; i++) has_sea |= planner->coast[i] < 0;

    // With no sea, water runs off the world's edge.
    for (uint32_t i = 0; i < grid.count && !has_sea; i++)
        planner->coast[i] = vf_distance_to_edge(grid, vf_cell_centre(grid, i)) - 1.25f;
    erode(planner);
    for (size_t i = 0; i < grid.count && !has_sea; i++) planner->coast[i] = planner->side;
}
