// A flow field's memory, and the steps of an update.
#include "flood/field.h"

enum {
    CELLS_PER_BATCH = 128, ///< So the queue can hold almost half of the cells.
    FEWEST_BATCHES = 32,
    CELLS_PER_DIRTY_RECT = 256, ///< With more, it is as quick to update the whole map.
    FEWEST_DIRTY_RECTS = 64,
    LARGEST_TIME_SHIFT = 32, ///< For the costliest straight step.
    CELLS_PER_RANGE = 1 << 16,
};

static vf_status reserve_memory(const vf_host *host, vf_flow_field *field)
{
    const size_t cell_count = vf_cell_count(&field->map);
    const size_t batch_count = FEWEST_BATCHES + cell_count / CELLS_PER_BATCH;
    VF_TRY(vf_buffer_reserve(host, &field->cells, cell_count + 1, sizeof(vf_flood_cell)));
    if (!vf_is_small_unit(field->radius))
        VF_TRY(vf_buffer_reserve(host, &field->stand_offs, cell_count, sizeof(vf_stand_off)));
    VF_TRY(vf_buffer_reserve(host, &field->sources, 1, sizeof(vf_source)));
    VF_TRY(vf_buffer_reserve(host, &field->batches, batch_count, sizeof(vf_flood_batch)));
    field->queue.unused = field->batches.data;
    field->queue.pool_end = field->queue.unused + batch_count;
    return vf_array_reserve(host, &field->dirty,
                            FEWEST_DIRTY_RECTS + cell_count / CELLS_PER_DIRTY_RECT,
                            sizeof(vf_cell_rect));
}

vf_status vf_field_create(const vf_map *map, const vf_flood_options *options, vf_flow_field *field)
{
    const vf_host *host = &map->context->host;
    const double reach = options->reach / map->cells.transform.scale * VF_TICKS_PER_CELL;
    *field = (vf_flow_field){.map = map->cells,
                             .radius = vf_radius_of(&map->cells, options->radius),
                             .reach = (int64_t)vf_min_double(reach, (double)VF_UNLIMITED_REACH),
                             .has_new_sites = true,
                             .time_shift = LARGEST_TIME_SHIFT};
    if (options->is_double_buffered) {
        VF_TRY(vf_cells_reserve(host, &field->map));
        vf_copy_cells(&field->map, &map->cells, map->cells.whole);
    }
    VF_TRY(reserve_memory(host, field));
    VF_TRY(vf_link_table_reserve(host, &field->links, map->links.count));

    vf_prepare_steps(field);
    vf_link_table_fill(&field->links, map, options->radius, options->team);
    *vf_source_of(field, 0) = (vf_source){0}; // Lookups read this even if there are no sites.
    vf_flood_cell *off_the_map = (vf_flood_cell *)field->cells.data + vf_cell_count(&field->map);
    *off_the_map = (vf_flood_cell){0};
    vf_reset_cell(off_the_map);
    ((vf_cell_rect *)field->dirty.buffer.data)[field->dirty.count++] = field->map.whole;
    vf_update_field(field, host);
    return VF_OK;
}

void vf_field_release(const vf_host *host, vf_flow_field *field, bool has_own_map)
{
    if (has_own_map) vf_cells_release(host, &field->map);
    vf_link_table_release(host, &field->links);
    vf_buffer_release(host, &field->dirty.buffer);
    vf_buffer_release(host, &field->batches);
    vf_buffer_release(host, &field->sources);
    vf_buffer_release(host, &field->stand_offs);
    vf_buffer_release(host, &field->cells);
}

static void reset_cells(void *data, vf_range range)
{
    vf_flood_cell *cells = data;
    for (size_t i = range.begin; i < range.end; i++) vf_reset_cell(&cells[i]);
}

void vf_update_field(vf_flow_field *field, const vf_host *threads)
{
    field->changes = field->has_new_sites ? field->map.whole : vf_no_cells();
    if (!field->has_new_sites && field->dirty.count == 0) return;

    vf_update_ground(field);
    if (field->has_new_sites)
        vf_parallel_for(threads, vf_cell_count(&field->map), CELLS_PER_RANGE, reset_cells,
                        field->cells.data);
    else
        vf_prepare_repair(field);
    vf_seed_sites(field);
    vf_run_dijkstra(field);
    vf_update_reach_border(field);
    vf_update_line_of_sight(field, threads);
}
