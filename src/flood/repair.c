// Incremental repair of the shortest-path tree: resets the cells whose paths are no longer valid,
// relaxes them from their neighbours and sites, and resumes Dijkstra's search. Cells that have
// become cheaper need no reset, as relaxing improves them.
#include "flood/flood.h"

#include "base/input.h"
#include "shared/language.h"

// Resets a cell and all that were reached through it. Their steps are parent links, so this
// depth-first traversal needs no stack.
static void reset_subtree(vf_flood *flood, vf_cell_xy place)
{
    vf_flood_cell *cells = flood->cells.data;
    const uint32_t root = vf_cell_index(flood, place);
    uint32_t index = root, untried = cells[root].moves;
    for (;;) {
        for (; untried; untried &= untried - 1) {
            const uint32_t step = vf_first_member(untried);
            const uint32_t next = vf_neighbour_index(flood, index, step);
            if (cells[next].step == step) break;
        }
        if (untried) {
            index = vf_neighbour_index(flood, index, vf_first_member(untried));
            untried = cells[index].moves;
            continue;
        }
        const uint32_t step = cells[index].step;
        vf_reset_cell(&cells[index]);
        flood->changes = vf_cell_rect_with(flood->changes, vf_cell_position(flood, index));
        if (index == root) return;
        index = vf_neighbour_index(flood, index, vf_reversed(step));
        untried = cells[index].moves & ~1u << step;
    }
}

static bool has_invalid_path(const vf_flood *flood, vf_cell_xy place)
{
    const vf_flood_cell *cell = vf_cell_at(flood, place);
    if (cell->cost == VF_UNREACHED) return false;
    if (cell->step == VF_NO_STEP)
        return cell->ground == VF_GROUND_CLOSED || !vf_source_of(flood, cell->owner)->is_active;
    const uint32_t back = vf_reversed(cell->step);
    return !(cell->moves >> back & 1) ||
           vf_cost_through(flood, vf_cell_index(flood, place), back) != cell->cost;
}

// Queued neighbours are skipped, since they relax this cell when they are popped.
static void relax_from_neighbours(vf_flood *flood, uint32_t index)
{
    const vf_flood_cell *cells = flood->cells.data;
    for (uint32_t moves = cells[index].moves; moves; moves &= moves - 1) {
        const uint32_t step = vf_first_member(moves);
        const vf_flood_cell *from = &cells[vf_neighbour_index(flood, index, step)];
        if (from->cost != VF_UNREACHED && from->state != VF_CELL_QUEUED)
            vf_relax_cell(flood, index, vf_cost_through(flood, index, step), from->owner,
                          vf_reversed(step));
    }
}

// Every step and start that differs from before lies in `dirty`.
static void repair(vf_flood *flood, vf_cell_rect dirty)
{
    flood->changes = dirty;
    VF_FOR_EACH_CELL (place, dirty)
        if (has_invalid_path(flood, place)) reset_subtree(flood, place);

    const vf_cell_rect invalid = flood->changes;
    VF_FOR_EACH_CELL (place, invalid)
        if (vf_cell_at(flood, place)->cost == VF_UNREACHED || vf_cell_rect_contains(dirty, place))
            relax_from_neighbours(flood, vf_cell_index(flood, place));
    for (uint32_t id = 0; id < flood->source_count; id++) vf_seed_site(flood, id, invalid);
    vf_run_dijkstra(flood);
    vf_update_reach_border(flood);
    vf_update_line_of_sight(flood);
}

// `stride` is 1 for a cost a cell, or 0 for one cost.
static vf_status change_costs(vf_flood *flood, vf_window cells, const float *costs, size_t stride)
{
    if (!flood) return VF_FAIL_NULL("flood");
    VF_TRY(vf_check_cells(flood, cells));
    const vf_cell_rect rect = vf_cell_rect_of(cells);
    if (vf_cell_rect_is_empty(rect)) {
        flood->changes = vf_no_cells();
        return VF_OK;
    }
    if (!costs) return VF_FAIL(flood->host, VF_ERROR_ARGUMENT, "the new costs are NULL");

    size_t i = 0;
    VF_FOR_EACH_CELL (place, rect) VF_TRY(vf_check_cost(flood, place, costs[i++ * stride]));
    i = 0;
    VF_FOR_EACH_CELL (place, rect) *vf_cost_at(flood, place) = costs[i++ * stride];
    repair(flood, vf_update_walkable(flood, rect));
    return VF_OK;
}

vf_status vf_flood_set_costs(vf_flood *flood, vf_window cells, const float *costs)
{
    return change_costs(flood, cells, costs, 1);
}

vf_status vf_flood_fill_area(vf_flood *flood, vf_rect area, float cost)
{
    if (!flood) return VF_FAIL_NULL("flood");
    VF_TRY(vf_check_rect(flood->host, "an area", area));
    area = vf_canonical_rect(area);
    const vf_map map = flood->map;
    const double left = vf_in_cells_along(area.min_x, map.origin.x, map.cell_size, map.width);
    const double right = vf_in_cells_along(area.max_x, map.origin.x, map.cell_size, map.width);
    const double low = vf_in_cells_along(area.min_y, map.origin.y, map.cell_size, map.height);
    const double high = vf_in_cells_along(area.max_y, map.origin.y, map.cell_size, map.height);
    const uint32_t x = (uint32_t)left, y = (uint32_t)low;
    const vf_window cells = {x, y, (uint32_t)ceil(right) - x, (uint32_t)ceil(high) - y};
    return change_costs(flood, cells, &cost, 0);
}

static bool is_active(const vf_flood *flood, uint32_t id)
{
    return id < flood->source_count && vf_source_of(flood, id)->is_active;
}

vf_status vf_flood_insert(vf_flood *flood, const vf_flood_site *site, uint32_t *id)
{
    if (!flood) return VF_FAIL_NULL("flood");
    const vf_host *host = flood->host;
    if (!site) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the new site is NULL");
    if (!id) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the new site's id is NULL");
    const uint32_t chosen = *id == VF_NO_REGION ? flood->source_count : *id;
    if (chosen >= VF_MAX_SITES)
        return VF_FAIL(host, VF_ERROR_LIMIT, "the id %u is past the limit of %u sites", chosen,
                       VF_MAX_SITES);
    if (is_active(flood, chosen))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "site %u is already active", chosen);

    vf_source source;
    VF_TRY(vf_place_site(flood, site, chosen, &source));
    VF_TRY(vf_buffer_reserve(host, &flood->sources, chosen + 1, sizeof source));
    while (flood->source_count <= chosen)
        *vf_source_of(flood, flood->source_count++) = (vf_source){0};
    *vf_source_of(flood, chosen) = source;
    *id = chosen;
    repair(flood, vf_around(flood, source.footprint, source.margin));
    return VF_OK;
}

vf_status vf_flood_remove(vf_flood *flood, uint32_t id)
{
    if (!flood) return VF_FAIL_NULL("flood");
    if (!is_active(flood, id))
        return VF_FAIL(flood->host, VF_ERROR_ARGUMENT, "site %u is not active", id);

    vf_source *source = vf_source_of(flood, id);
    source->is_active = false;
    repair(flood, vf_around(flood, source->footprint, source->margin));
    return VF_OK;
}

vf_window vf_flood_changes(const vf_flood *flood)
{
    if (!flood || vf_cell_rect_is_empty(flood->changes)) return (vf_window){0};
    const vf_cell_xy min = flood->changes.min, max = flood->changes.max;
    return (vf_window){(uint32_t)min.x, (uint32_t)min.y, (uint32_t)(max.x - min.x + 1),
                       (uint32_t)(max.y - min.y + 1)};
}
