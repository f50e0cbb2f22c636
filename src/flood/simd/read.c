// Reads a flood in blocks, in three passes: find the cells, fetch them, and write each field.
// Separate passes let the loads overlap, and the compiler vectorise the rest.
#include "base/input.h"
#include "base/numbers.h"
#include "flood/flood.h"
#include "simd/lanes.h"

enum {
    BLOCK_SIZE = 128
};

typedef struct block {
    size_t first, count;
    int32_t columns[BLOCK_SIZE], rows[BLOCK_SIZE];
    uint32_t indexes[BLOCK_SIZE];
    vf_flood_cell cells[BLOCK_SIZE];
} block;

// NaN becomes 0.
static double clamped(double value, double highest)
{
    const double at_least_0 = value > 0 ? value : 0;
    return at_least_0 < highest ? at_least_0 : highest;
}

static void find_agents(const vf_read_job *read, block *work)
{
    vf_point agents[BLOCK_SIZE];
    for (size_t i = 0; i < work->count; i++) agents[i] = vf_point_at(read->agents, work->first + i);
    for (size_t i = 0; i < work->count; i++) agents[i] = vf_flushed_point(agents[i]);

    const vf_map map = read->flood->map;
    const int32_t width = (int32_t)map.width, height = (int32_t)map.height;
    for (size_t i = 0; i < work->count; i++) {
        const double x = vf_cells_along(agents[i].x, map.origin.x, map.cell_size);
        const double y = vf_cells_along(agents[i].y, map.origin.y, map.cell_size);
        const double near_x = clamped(x, width), near_y = clamped(y, height);
        const int32_t column = vf_min_int((int32_t)near_x, width - 1);
        const int32_t row = vf_min_int((int32_t)near_y, height - 1);
        const int32_t on_map = -((x == near_x) & (y == near_y)); // A mask, as a branch is not SIMD.
        work->columns[i] = column;
        work->rows[i] = row;
        work->indexes[i] =
            (uint32_t)(((row * width + column) & on_map) | (width * height & ~on_map));
    }
}

static void find_window(const vf_read_job *read, block *work)
{
    const vf_cell_rect rect = vf_cell_rect_of(read->window);
    vf_cell_xy place = {rect.min.x + (int32_t)(work->first % read->window.width),
                        rect.min.y + (int32_t)(work->first / read->window.width)};
    for (size_t i = 0; i < work->count; i++) {
        work->columns[i] = place.x;
        work->rows[i] = place.y;
        work->indexes[i] = vf_cell_index(read->flood, place);
        if (place.x++ == rect.max.x) place = (vf_cell_xy){rect.min.x, place.y + 1};
    }
}

static void fetch_cells(const vf_flood *flood, block *work)
{
    const vf_flood_cell *cells = flood->cells.data;
    for (size_t i = 0; i < work->count; i++) work->cells[i] = cells[work->indexes[i]];
}

static void write_regions(const block *work, uint32_t *regions)
{
    for (size_t i = 0; i < work->count; i++) regions[i] = work->cells[i].owner;
}

static void write_costs(const vf_flood *flood, const block *work, float *costs)
{
    const double scales[] = {flood->map.cell_size / VF_TICKS_PER_CELL, INFINITY};
    for (size_t i = 0; i < work->count; i++) {
        const int64_t cost = work->cells[i].cost;
        costs[i] = (float)((double)cost * scales[cost == VF_UNREACHED]);
    }
}

// Both kinds of direction are worked out and a mask picks one, since no branch could be predicted.
static void write_directions(const vf_flood *flood, const block *work, vf_point *directions)
{
    vf_cell_rect targets[BLOCK_SIZE];
    vf_cell_xy steps[BLOCK_SIZE];
    int32_t in_sight[BLOCK_SIZE];
    for (size_t i = 0; i < work->count; i++) {
        const vf_flood_cell *cell = &work->cells[i];
        in_sight[i] = -(cell->state == VF_CELL_IN_SIGHT);
        targets[i] = vf_source_of(flood, cell->owner & (uint32_t)in_sight[i])->target;
        steps[i] = vf_step_offset(cell->step);
    }
    for (size_t i = 0; i < work->count; i++) {
        const vf_cell_xy place = {work->columns[i], work->rows[i]};
        const vf_cell_xy aim = vf_cell_rect_clamp(targets[i], place);
        const int32_t x = ((aim.x - place.x) & in_sight[i]) - (steps[i].x & ~in_sight[i]);
        const int32_t y = ((aim.y - place.y) & in_sight[i]) - (steps[i].y & ~in_sight[i]);
        const float length = sqrtf((float)vf_max_int(x * x + y * y, 1));
        directions[i] = (vf_point){(float)x / length, (float)y / length};
    }
}

void VF_VARIANT(vf_read_flood)(void *data, vf_range range)
{
    const vf_read_job *read = data;
    const vf_flood_fields out = read->out;
    block work;
    for (work.first = range.begin; work.first < range.end; work.first += BLOCK_SIZE) {
        work.count = vf_smaller(BLOCK_SIZE, range.end - work.first);
        (read->agents.xy ? find_agents : find_window)(read, &work);
        fetch_cells(read->flood, &work);
        if (out.regions) write_regions(&work, out.regions + work.first);
        if (out.costs) write_costs(read->flood, &work, out.costs + work.first);
        if (out.directions) write_directions(read->flood, &work, out.directions + work.first);
    }
}
