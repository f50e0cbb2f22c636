// Creating a flood, flooding the whole map, and reading the result.
#include "flood/flood.h"

#include "backend/context.h"
#include "base/input.h"
#include "base/tasks.h"

#include <math.h>

enum {
    CELLS_PER_BATCH = 128, ///< So the queue can hold almost half of the cells.
    FEWEST_BATCHES = 32,
    LARGEST_TIME_SHIFT = 32, ///< For the costliest straight step.
    CELLS_PER_RANGE = 1 << 16,
    READS_PER_RANGE = 8192,
};

vf_flood_options vf_flood_options_default(void)
{
    return (vf_flood_options){.map.cell_size = 1, .reach = INFINITY, .allows_zeros = true};
}

static vf_status check_options(const vf_host *host, const vf_flood_options *options)
{
    if (!options) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the flood's options are NULL");
    VF_TRY(vf_check_map(host, &options->map));
    const float radius = options->radius / options->map.cell_size;
    if (!(radius >= 0 && radius <= VF_MAX_FLOOD_RADIUS))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the radius is %g cells, not from 0 to %g", radius,
                       VF_MAX_FLOOD_RADIUS);
    if (!(options->reach >= 0))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the reach is %g, but must be 0 or more",
                       options->reach);
    return vf_check_zero(host, "reach", options->reach, options->allows_zeros,
                         "vf_flood_options_default");
}

static void take_options(vf_flood *flood, const vf_flood_options *options)
{
    const vf_map map = flood->map = options->map;
    flood->map.origin = vf_canonical_point(map.origin);
    flood->whole = vf_cell_rect_of((vf_window){0, 0, map.width, map.height});
    flood->cell_count = (size_t)map.width * map.height;
    flood->reach = (int64_t)fmin((double)options->reach / map.cell_size * VF_TICKS_PER_CELL,
                                 (double)VF_UNLIMITED_REACH);
    flood->radius = options->radius / map.cell_size;
    flood->radius_cells = (int32_t)ceil(flood->radius - 0.5);
    flood->time_shift = LARGEST_TIME_SHIFT;
    vf_prepare_steps(flood);
}

static vf_status reserve_memory(vf_flood *flood)
{
    const vf_host *host = flood->host;
    const size_t batch_count = FEWEST_BATCHES + flood->cell_count / CELLS_PER_BATCH;
    VF_TRY(vf_buffer_reserve(host, &flood->cells, flood->cell_count + 1, sizeof(vf_flood_cell)));
    VF_TRY(vf_buffer_reserve(host, &flood->costs, flood->cell_count, sizeof(float)));
    VF_TRY(vf_buffer_reserve(host, &flood->batches, batch_count, sizeof(vf_flood_batch)));
    flood->queue.unused = flood->batches.data;
    flood->queue.pool_end = flood->queue.unused + batch_count;
    return VF_OK;
}

static vf_status copy_costs(vf_flood *flood, const vf_flood_options *options)
{
    VF_FOR_EACH_CELL (place, flood->whole) {
        const uint32_t i = vf_cell_index(flood, place);
        const bool is_wall = options->walls && options->walls[i];
        const float cost = is_wall ? INFINITY : options->costs ? options->costs[i] : 1;
        VF_TRY(vf_check_cost(flood, place, cost));
        *vf_cost_at(flood, place) = cost;
    }
    return VF_OK;
}

static vf_status set_up(vf_flood *flood, const vf_flood_options *options)
{
    take_options(flood, options);
    VF_TRY(reserve_memory(flood));
    VF_TRY(copy_costs(flood, options));
    vf_update_walkable(flood, flood->whole);
    vf_reset_cell((vf_flood_cell *)flood->cells.data + flood->cell_count);
    return vf_flood_set_sites(flood, NULL, 0);
}

vf_status vf_flood_create(vf_context *context, const vf_flood_options *options, vf_flood **flood)
{
    if (flood) *flood = NULL;
    if (!context) return VF_FAIL_NULL("context");
    const vf_host *host = &context->host;
    if (!flood) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the flood is NULL");
    VF_TRY(check_options(host, options));

    vf_flood *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->host = host;
    made->simd = context->simd;
    const vf_status status = set_up(made, options);
    if (status == VF_OK)
        *flood = made;
    else
        vf_flood_destroy(made);
    return status;
}

void vf_flood_destroy(vf_flood *flood)
{
    if (!flood) return;

    vf_buffer_release(flood->host, &flood->sources);
    vf_buffer_release(flood->host, &flood->batches);
    vf_buffer_release(flood->host, &flood->costs);
    vf_buffer_release(flood->host, &flood->cells);
    vf_release(flood->host, flood, sizeof *flood);
}

static vf_status check_sites(const vf_flood *flood, const vf_flood_site *sites, size_t count)
{
    if (count > VF_MAX_SITES)
        return VF_FAIL(flood->host, VF_ERROR_LIMIT, "%zu sites are more than the limit of %u",
                       count, VF_MAX_SITES);
    if (count > 0 && !sites)
        return VF_FAIL(flood->host, VF_ERROR_ARGUMENT, "there are %zu sites, but they are NULL",
                       count);
    for (size_t id = 0; id < count; id++)
        VF_TRY(vf_place_site(flood, &sites[id], id, &(vf_source){0}));
    return VF_OK;
}

static void reset_cells(void *data, vf_range range)
{
    vf_flood_cell *cells = data;
    for (size_t i = range.begin; i < range.end; i++) vf_reset_cell(&cells[i]);
}

vf_status vf_flood_set_sites(vf_flood *flood, const vf_flood_site *sites, size_t count)
{
    if (!flood) return VF_FAIL_NULL("flood");
    VF_TRY(check_sites(flood, sites, count));
    VF_TRY(vf_buffer_reserve(flood->host, &flood->sources, count + 1, sizeof(vf_source)));

    vf_parallel_for(flood->host, flood->cell_count, CELLS_PER_RANGE, reset_cells,
                    flood->cells.data);
    flood->source_count = (uint32_t)count;
    flood->changes = flood->whole;
    *vf_source_of(flood, 0) = (vf_source){0}; // Lookups read this even if there are no sites.
    for (uint32_t id = 0; id < count; id++) {
        vf_place_site(flood, &sites[id], id, vf_source_of(flood, id));
        vf_seed_site(flood, id, flood->whole);
    }
    vf_run_dijkstra(flood);
    vf_update_reach_border(flood);
    vf_update_line_of_sight(flood);
    return VF_OK;
}

static vf_status read_fields(vf_read_job read, size_t count, const vf_flood_fields *out)
{
    if (!out) return VF_FAIL(read.flood->host, VF_ERROR_ARGUMENT, "the flood's fields are NULL");
    read.out = *out;
    vf_parallel_for(read.flood->host, count, READS_PER_RANGE,
                    VF_CHOOSE_VARIANT(vf_read_flood, read.flood->simd), &read);
    return VF_OK;
}

vf_status vf_flood_locate(const vf_flood *flood, vf_points agents, const vf_flood_fields *out)
{
    if (!flood) return VF_FAIL_NULL("flood");
    VF_TRY(vf_check_points(flood->host, "agents", agents, VF_MAX_AGENTS));
    return read_fields((vf_read_job){flood, .agents = agents}, agents.count, out);
}

vf_status vf_flood_read(const vf_flood *flood, const vf_window *cells, const vf_flood_fields *out)
{
    if (!flood) return VF_FAIL_NULL("flood");
    const vf_window window =
        cells ? *cells : (vf_window){0, 0, flood->map.width, flood->map.height};
    VF_TRY(vf_check_cells(flood, window));
    return read_fields((vf_read_job){flood, .window = window}, (size_t)window.width * window.height,
                       out);
}
