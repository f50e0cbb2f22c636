#include "map/links.h"

#include "base/heap.h"

vf_status vf_link_table_reserve(const vf_host *host, vf_link_table *table, size_t link_count)
{
    if (link_count == 0) return VF_OK;
    VF_TRY(vf_buffer_reserve(host, &table->ends, 2 * link_count, sizeof(vf_link_end)));
    return vf_buffer_reserve(host, &table->by_cell, 2 * link_count, sizeof(uint64_t));
}

void vf_link_table_release(const vf_host *host, vf_link_table *table)
{
    vf_buffer_release(host, &table->by_cell);
    vf_buffer_release(host, &table->ends);
}

void vf_link_table_fill(vf_link_table *table, const vf_map *map, float clearance, uint32_t team)
{
    const vf_map_cells *cells = &map->cells;
    const double radius = vf_radius_of(cells, clearance);
    const vf_placed_link *links = map->links.buffer.data;
    vf_link_end *ends = table->ends.data;
    uint64_t *by_cell = table->by_cell.data;
    table->count = 0;
    table->has_entries = false;
    for (uint32_t i = 0; i < map->links.count; i++) {
        const vf_map_link *link = &links[i].link;
        if (!(link->teams >> team & 1) || clearance > link->max_radius) continue;

        const vf_point points[] = {vf_flushed_point(link->from), vf_flushed_point(link->to)};
        const uint32_t nodes[] = {vf_node_at(cells, radius, vf_position_of(cells, points[0])),
                                  vf_node_at(cells, radius, vf_position_of(cells, points[1]))};
        const bool fits = nodes[0] != VF_NO_CELL && nodes[1] != VF_NO_CELL;
        table->has_entries |= fits;
        for (uint32_t side = 0; side < 2; side++) {
            ends[2 * i + side] = (vf_link_end){points[side], nodes[side], links[i].id,
                                               link->cost / cells->transform.scale,
                                               fits && (side == 0 || !link->is_one_way)};
            if (nodes[side] != VF_NO_CELL)
                by_cell[table->count++] = vf_heap_item(nodes[side], 2 * i + side);
        }
    }
    vf_sort_descending(by_cell, table->count);
}

const vf_link_end *vf_link_end_at(const vf_link_table *table, uint32_t rank)
{
    const uint64_t item = ((const uint64_t *)table->by_cell.data)[table->count - 1 - rank];
    return (const vf_link_end *)table->ends.data + vf_item_index(item);
}

const vf_link_end *vf_other_end(const vf_link_table *table, const vf_link_end *end)
{
    const vf_link_end *ends = table->ends.data;
    return &ends[(end - ends) ^ 1];
}

uint32_t vf_first_link_end(const vf_link_table *table, uint32_t cell)
{
    uint32_t low = 0;
    for (uint32_t high = table->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (vf_link_end_at(table, middle)->cell < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const vf_link_end *vf_next_link_end(const vf_link_table *table, uint32_t cell, uint32_t *rank)
{
    if (*rank == table->count || vf_link_end_at(table, *rank)->cell != cell) return NULL;
    return vf_link_end_at(table, (*rank)++);
}
