// Fluvial erosion, as the steady state of the stream power law against uplift: the more water
// crosses a cell, the gentler its slope. No slope passes the talus angle, so faster uplift makes
// mountains higher and not steeper.
//
// Flow depends on height and height on flow, so the two are iterated, coarse to fine. Each finer
// grid adds side valleys to those that it inherits. Heights are in cells until the end.
#include "terrain/plan/planner.h"

#include "base/heap.h"
#include "base/numbers.h"

#include <float.h>

#define COARSEST_SIDE 24
#define PLAINS_UPLIFT 0.024f
#define TALUS_SLOPE 0.85f

// The share of the height range that the highest peak takes. The rest is left for detail noise.
#define HIGHEST_PEAK 0.94f

// The catchment, as a share of the world, below which water does not cut.
#define MIN_CATCHMENT 8e-6f

// The slope of a ridge at full uplift, were there no talus limit: at first, and at most.
#define STEEPNESS 3.0f
#define MAX_STEEPNESS 9.0f

#define SEA (-0x1p-10f)
#define UNSEEN INFINITY
#define QUEUED FLT_MAX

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

static float sketch_at(const vf_planner *planner, uint32_t cell)
{
    return planner->sketch ? vf_greater(planner->sketch[cell], 0) / planner->terrain->cell_size : 0;
}

// Upsamples a coarser level's heights, if there is one. Warping bends its valleys off the grid's
// directions, and bumps start new gullies.
static void upsample(vf_planner *planner, const grid_level *coarse, const grid_level *fine)
{
    const uint32_t seed = vf_random_bits(&planner->random);
    const float step = (float)(1u << fine->shift);
    for (uint32_t cell = 0; cell < fine->grid.count; cell++) {
        const uint32_t under = plan_cell(planner, fine, cell);
        if (planner->coast[under] < (step - 1) / 2) {
            fine->heights[cell] = SEA;
            continue;
        }
        const vf_point centre = vf_cell_centre(fine->grid, cell), noise = planner->noise[under];
        const float bend = vf_lesser(4, planner->coast[under] / step / 2);
        const float height = coarse ? vf_sample_bilinear(coarse->grid, coarse->heights,
                                                         (vf_point){centre.x / 2 + bend * noise.x,
                                                                    centre.y / 2 + bend * noise.y})
                             : planner->sketch
                                 ? sketch_at(planner, under)
                                 : 0.1f * planner->coast[under] * uplift_at(planner, under);
        const float bump =
            vf_cell_random(cell, seed) * step * vf_lesser(uplift_at(planner, under), 0.5f);
        fine->heights[cell] = vf_greater(height, 0) + 0.8f * bump;
    }
}

// Converts flow accumulation into the rise across each cell.
static void find_slopes(vf_planner *planner, const grid_level *at, float steepness, float *slopes)
{
    const uint32_t seed = vf_random_bits(&planner->random);
    const float step = (float)(1u << at->shift);
    for (uint32_t cell = 0; cell < at->grid.count; cell++) {
        if (at->heights[cell] < 0) continue;
        const float catchment = planner->drainage.accumulation[cell] / (float)at->grid.count;
        const float root = sqrtf(MIN_CATCHMENT / (MIN_CATCHMENT + catchment));
        const float uplift = uplift_at(planner, plan_cell(planner, at, cell));
        // Only the ranges steepen to reach the peak, and the plains stay as they are.
        const float stream =
            vf_blend(STEEPNESS, steepness, vf_smoothstep(0.08f, 0.5f, uplift)) * uplift * root;
        const float talus = TALUS_SLOPE * vf_blend(1, sqrtf(root), 0.6f);
        const float jitter = 1 + 0.7f * (vf_cell_random(cell, seed) - 0.5f);
        slopes[cell] = step * jitter * stream * talus / sqrtf(stream * stream + talus * talus);
    }
}

// The least height at which a cell has its slope towards a settled neighbour, or towards a point
// between two, which keeps the grid's eight directions out of the hillsides.
static float solve_height(const vf_neighbourhood *adjacent, const float *heights, float slope)
{
    static const uint8_t corners[4][2] = {{4, 6}, {5, 7}, {4, 5}, {6, 7}};
    float around[8], least = QUEUED;
    for (size_t i = 0; i < 8; i++)
        around[i] = adjacent->cells[i] == VF_NO_CELL ? UNSEEN : heights[adjacent->cells[i]];
    for (size_t i = 0; i < 4; i++) {
        const float side = around[i],
                    corner = vf_lesser(around[corners[i][0]], around[corners[i][1]]);
        least = vf_lesser(least, corner + slope * vf_neighbour_distance(4));
        if (side >= QUEUED) continue;
        const float drop = vf_greater(side - corner, 0);
        if (2 * drop * drop < slope * slope)
            least = vf_lesser(least, side + sqrtf(slope * slope - drop * drop));
    }
    return least;
}

// How far above and below the sketch ridges and valleys lie.
static float leeway_at(const vf_planner *planner, uint32_t cell)
{
    return planner->side * (0.0006f + 0.007f * planner->uplift[cell]);
}

// The land climbs faster where it is below the sketch, and levels off above it.
static float steer_to_sketch(const vf_planner *planner, uint32_t cell, float height, float slope)
{
    const float leeway = leeway_at(planner, cell), lag = sketch_at(planner, cell) - height;
    return vf_greater(slope * vf_clamped(1 + lag / leeway, 0.01f, 1.2f), lag - 1.5f * leeway);
}

// Fast marching from the outlets: a cell's height is its least total rise, so the land has no
// depressions and no cliffs.
static void integrate_slopes(const vf_planner *planner, const grid_level *at, float *slopes)
{
    const vf_drainage *drainage = &planner->drainage;
    float *heights = at->heights;
    vf_heap heap = {drainage->heap, 0};
    for (uint32_t i = 0; i < drainage->land_count; i++) heights[drainage->order[i]] = UNSEEN;
    for (uint32_t i = 0; i < drainage->land_count; i++) {
        const uint32_t cell = drainage->order[i], receiver = drainage->receivers[cell];
        if (receiver != VF_NO_CELL && heights[receiver] >= 0) continue;
        const uint32_t under = plan_cell(planner, at, cell);
        heights[cell] = receiver == VF_NO_CELL
                            ? slopes[cell] + sketch_at(planner, under)
                            : slopes[cell] * vf_lesser(fabsf(planner->coast[under]), 1);
        vf_heap_push(&heap, vf_heap_item(vf_float_bits(heights[cell]), cell));
    }

    // The first neighbour to be settled is the lowest, so each cell enters the heap only once.
    while (heap.count > 0) {
        const uint32_t cell = vf_item_index(vf_heap_pop(&heap));
        const vf_neighbourhood adjacent = vf_neighbourhood_of(at->grid, cell);
        if (heights[cell] == QUEUED)
            heights[cell] = vf_greater(solve_height(&adjacent, heights, slopes[cell]), 0);
        for (uint32_t i = 0; i < 8; i++) {
            const uint32_t next = adjacent.cells[i];
            if (next == VF_NO_CELL || heights[next] != UNSEEN) continue;
            heights[next] = QUEUED;
            if (planner->sketch)
                slopes[next] = steer_to_sketch(planner, plan_cell(planner, at, next), heights[cell],
                                               slopes[next]);
            const float height = heights[cell] + slopes[next] * vf_neighbour_distance(i);
            vf_heap_push(&heap, vf_heap_item(vf_float_bits(height), next));
        }
    }
}

// Marching has filled the sketch's hollows, such as a crater, to their rims.
static void restore_hollows(const vf_planner *planner)
{
    float *heights = planner->heights, *fill = planner->scratch[0];
    for (uint32_t i = 0; i < planner->grid.count; i++)
        fill[i] = vf_greater(heights[i] - sketch_at(planner, i) - 1.5f * leeway_at(planner, i), 0);
    vf_blur(planner->grid, fill, (uint32_t)(planner->side / 256), planner->scratch[2]);
    for (uint32_t i = 0; i < planner->grid.count; i++)
        if (heights[i] > 0) heights[i] = vf_greater(heights[i] - fill[i], heights[i] / 16);
}

static float peak_of(const grid_level *at)
{
    float peak = 0x1p-20f;
    for (size_t i = 0; i < at->grid.count; i++) peak = vf_greater(peak, at->heights[i]);
    return peak;
}

// Lower, if no mountain is painted at full strength.
static float wanted_peak(const vf_planner *planner)
{
    float most = 0;
    for (uint32_t i = 0; i < planner->grid.count; i++)
        if (planner->coast[i] >= 0) most = vf_greater(most, uplift_at(planner, i));
    return HIGHEST_PEAK * vf_lesser(1.2f * most, 1) * vf_natural_relief(planner->options) /
           planner->terrain->cell_size;
}

static void convert_to_metres(const vf_planner *planner, const grid_level *at, float peak)
{
    const float cell = planner->terrain->cell_size, range = vf_land_height_range(planner);
    // Land that is too small for the peak stays lower, and is not made into a spike.
    const float scale =
        planner->sketch ? cell
                        : cell * vf_exaggeration(planner) * vf_lesser(peak / peak_of(at), 1.05f);
    for (size_t i = 0; i < at->grid.count; i++) {
        const float height = at->heights[i] * scale,
                    over = vf_greater(height - HIGHEST_PEAK * range, 0);
        at->heights[i] = height - over * over / (over + 0.05f * range);
    }
}

vf_status vf_erode(vf_planner *planner)
{
    VF_TRY(vf_warp_positions(planner, 0, 0));
    uint32_t shift = 0;
    while (vf_larger(planner->grid.columns, planner->grid.rows) >> (shift + 1) >= COARSEST_SIDE)
        shift++;

    const float peak = wanted_peak(planner);
    float *scratch = planner->scratch[1], steepness = STEEPNESS;
    grid_level coarse = {.heights = NULL};
    for (shift++; shift-- > 0;) {
        const grid_level fine =
            grid_level_of(planner, shift, shift % 2 ? planner->scratch[0] : planner->heights);
        VF_TRY(vf_generate_noise(planner, 11 * (float)(1u << shift), 1));
        upsample(planner, coarse.heights ? &coarse : NULL, &fine);
        // Each level starts nearer its end than the last, and takes longer over a round.
        const uint32_t rounds = fine.grid.count > 400000 ? 1 : fine.grid.count > 100000 ? 3 : 5;
        for (uint32_t round = 0; round < rounds; round++) {
            vf_route_flow(fine.grid, fine.heights, vf_random_bits(&planner->random), scratch,
                          &planner->drainage);
            find_slopes(planner, &fine, steepness, scratch);
            integrate_slopes(planner, &fine, scratch);
            if (!planner->sketch)
                steepness = vf_lesser(steepness * peak / peak_of(&fine), MAX_STEEPNESS);
        }
        coarse = fine;
    }
    if (planner->sketch) restore_hollows(planner);
    convert_to_metres(planner, &coarse, peak);
    return VF_OK;
}
