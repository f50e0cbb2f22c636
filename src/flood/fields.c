// Reading a flood, for agents or for a window of cells. Both go in blocks: find the cells, fetch
// them, and scale the directions. Apart, the fetches overlap and the compiler vectorises the rest.
#include "flood/flood.h"

#include "base/numbers.h"
#include "base/tasks.h"
#include "diagram/input.h"
#include "shared/language.h"

enum {
    BLOCK_SIZE = 256,
    SHARE_SIZE = 32 * BLOCK_SIZE
};

typedef struct block {
    size_t first, count;
    vf_place places[BLOCK_SIZE];
    uint32_t indexes[BLOCK_SIZE];
} block;

typedef struct reading {
    const vf_flood *flood;
    vf_points agents; ///< Unless its `xy` is NULL, which reads the window.
    vf_window window;
    vf_flood_fields out;
} reading;

static void find_agents(const reading *read, block *work)
{
    const vf_flood *flood = read->flood;
    const vf_map map = flood->map;
    const vf_points agents = read->agents;
    for (size_t i = 0; i < work->count; i++) {
        const vf_point agent = vf_point_at(agents, work->first + i);
        const double x = vf_in_cells(agent.x, map.origin.x, map.cell_size);
        const double y = vf_in_cells(agent.y, map.origin.y, map.cell_size);
        vf_place place = {0, 0};
        uint32_t index = (uint32_t)flood->cell_count;
        if (x >= 0 && y >= 0 && x <= map.width && y <= map.height) {
            place = (vf_place){vf_min_int((int32_t)x, flood->whole.max.x),
                               vf_min_int((int32_t)y, flood->whole.max.y)};
            index = vf_cell_index(flood, place);
        }
        vf_prefetch((const vf_flood_cell *)flood->cells.data + index);
        work->places[i] = place;
        work->indexes[i] = index;
    }
}

static void find_window(const reading *read, block *work)
{
    const vf_plot plot = vf_plot_of(read->window);
    vf_place place = {plot.min.x + (int32_t)(work->first % read->window.width),
                      plot.min.y + (int32_t)(work->first / read->window.width)};
    for (size_t i = 0; i < work->count; i++) {
        work->places[i] = place;
        work->indexes[i] = vf_cell_index(read->flood, place);
        if (place.x++ == plot.max.x) place = (vf_place){plot.min.x, place.y + 1};
    }
}

static void write_regions(const vf_flood *flood, const block *work, uint32_t *regions)
{
    const vf_flood_cell *cells = flood->cells.data;
    for (size_t i = 0; i < work->count; i++) regions[i] = cells[work->indexes[i]].owner;
}

static void write_costs(const vf_flood *flood, const block *work, float *costs)
{
    const vf_flood_cell *cells = flood->cells.data;
    const double scales[] = {flood->map.cell_size / VF_TICKS_PER_CELL, INFINITY};
    for (size_t i = 0; i < work->count; i++) {
        const int64_t cost = cells[work->indexes[i]].cost;
        costs[i] = (float)((double)cost * scales[cost == VF_UNREACHED]);
    }
}

static void write_directions(const vf_flood *flood, const block *work, vf_point *directions)
{
    const vf_flood_cell *cells = flood->cells.data;
    int32_t xs[BLOCK_SIZE], ys[BLOCK_SIZE];
    for (size_t i = 0; i < work->count; i++) {
        // Both ways are worked out and a mask picks one, since no branch could be predicted.
        const vf_flood_cell *cell = &cells[work->indexes[i]];
        const int32_t in_sight = -(cell->state == VF_CELL_IN_SIGHT);
        const vf_place place = work->places[i], step = vf_step_offset(cell->step);
        const vf_place aim = vf_nearest_in_plot(
            vf_source_of(flood, cell->owner & (uint32_t)in_sight)->target, place);
        xs[i] = ((aim.x - place.x) & in_sight) - (step.x & ~in_sight);
        ys[i] = ((aim.y - place.y) & in_sight) - (step.y & ~in_sight);
    }
    for (size_t i = 0; i < work->count; i++) {
        const float length = sqrtf((float)vf_max_int(xs[i] * xs[i] + ys[i] * ys[i], 1));
        directions[i] = (vf_point){(float)xs[i] / length, (float)ys[i] / length};
    }
}

static void read_share(void *data, vf_share share)
{
    const reading *read = data;
    const vf_flood_fields out = read->out;
    block work;
    for (work.first = share.begin; work.first < share.end; work.first += BLOCK_SIZE) {
        work.count = vf_smaller(BLOCK_SIZE, share.end - work.first);
        (read->agents.xy ? find_agents : find_window)(read, &work);
        if (out.regions) write_regions(read->flood, &work, out.regions + work.first);
        if (out.costs) write_costs(read->flood, &work, out.costs + work.first);
        if (out.directions) write_directions(read->flood, &work, out.directions + work.first);
    }
}

static vf_status read_fields(reading read, size_t count, const vf_flood_fields *out)
{
    if (!out) return VF_FAIL(read.flood->host, VF_ERROR_ARGUMENT, "the flood's fields are NULL");
    read.out = *out;
    vf_parallel_for(read.flood->host, count, SHARE_SIZE, read_share, &read);
    return VF_OK;
}

vf_status vf_flood_locate(const vf_flood *flood, vf_points agents, const vf_flood_fields *out)
{
    if (!flood) return VF_ERROR_ARGUMENT;
    VF_TRY(vf_check_points(flood->host, "agents", agents, VF_MAX_AGENTS));
    return read_fields((reading){flood, .agents = agents}, agents.count, out);
}

vf_status vf_flood_read(const vf_flood *flood, const vf_window *cells, const vf_flood_fields *out)
{
    if (!flood) return VF_ERROR_ARGUMENT;
    const vf_window window =
        cells ? *cells : (vf_window){0, 0, flood->map.width, flood->map.height};
    VF_TRY(vf_check_cells(flood, window));
    return read_fields((reading){flood, .window = window}, (size_t)window.width * window.height,
                       out);
}
