// Incremental repair of the shortest-path tree: resets the cells whose paths are no longer valid,
// and relaxes them from their neighbours, for Dijkstra's search to resume. Cells that have become
// cheaper need no reset, as relaxing improves them.
#include "flood/field.h"

#include "shared/language.h"

// The first of these steps that leads to a cell's child, or VF_NO_STEP.
static uint32_t next_child(const vf_flow_field *field, uint32_t index, uint32_t steps)
{
    const vf_flood_cell *cells = field->cells.data;
    for (; steps; steps &= steps - 1) {
        const uint32_t step = vf_first_member(steps);
        if (cells[vf_neighbour_index(field, index, step)].step == step) return step;
    }
    return VF_NO_STEP;
}

// Resets a cell and all that were reached through it. Their steps are parent links, so this
// depth-first traversal needs no stack. It adds them to a list that is chained by their owners.
static void reset_subtree(vf_flow_field *field, uint32_t root, uint32_t *list)
{
    vf_flood_cell *cells = field->cells.data;
    vf_cell_xy place = vf_cell_place(&field->map, root);
    vf_cell_rect changes = field->changes;
    for (uint32_t index = root, first_untried = 0;;) {
        uint32_t step = next_child(field, index,
                                   (uint32_t)cells[index].moves >> first_untried << first_untried);
        first_untried = 0;
        if (step == VF_NO_STEP) { // Its children are done, so it goes back to its parent.
            step = vf_reversed(cells[index].step);
            first_untried = cells[index].step + 1u;
            vf_reset_cell(&cells[index]);
            cells[index].owner = *list;
            *list = index;
            changes = vf_cell_rect_with(changes, place);
            if (index == root) break;
        }
        index = vf_neighbour_index(field, index, step);
        place = vf_neighbour(place, step);
    }
    field->changes = changes;
}

static bool has_invalid_path(const vf_flow_field *field, uint32_t index)
{
    const vf_flood_cell *cell = (const vf_flood_cell *)field->cells.data + index;
    if (cell->cost == VF_UNREACHED) return false;
    if (cell->step == VF_LINK_STEP) return !vf_link_taken(field, index);
    if (cell->step == VF_NO_STEP) {
        const vf_source *source = vf_source_of(field, cell->owner);
        return source->has_changed ||
               !vf_starts_in(field, source, vf_cell_place(&field->map, index));
    }
    const uint32_t back = vf_reversed(cell->step);
    return !(cell->moves >> back & 1) || vf_cost_through(field, index, back) != cell->cost;
}

// A path by way of a link breaks wherever its exit is reset, and that can break more.
static void reset_beyond_links(vf_flow_field *field, uint32_t *list)
{
    const vf_flood_cell *cells = field->cells.data;
    uint32_t before;
    do {
        before = *list;
        for (uint32_t rank = 0; rank < field->links.count; rank++) {
            const uint32_t index = vf_link_end_at(&field->links, rank)->cell;
            if (cells[index].step == VF_LINK_STEP && has_invalid_path(field, index))
                reset_subtree(field, index, list);
        }
    } while (*list != before);
}

// Queued neighbours are skipped, since they relax this cell when they are popped.
static void relax_from_neighbours(vf_flow_field *field, uint32_t index)
{
    const vf_flood_cell *cells = field->cells.data;
    for (uint32_t moves = cells[index].moves; moves; moves &= moves - 1) {
        const uint32_t step = vf_first_member(moves);
        const vf_flood_cell *from = &cells[vf_neighbour_index(field, index, step)];
        if (from->cost != VF_UNREACHED && from->state != VF_CELL_QUEUED)
            vf_relax_cell(field, index, vf_cost_through(field, index, step), from->owner,
                          vf_reversed(step));
    }
}

void vf_prepare_repair(vf_flow_field *field)
{
    vf_flood_cell *cells = field->cells.data;
    const vf_cell_rect *dirty = field->dirty.buffer.data;
    uint32_t list = VF_NO_CELL;
    for (uint32_t i = 0; i < field->dirty.count; i++) {
        const vf_cell_rect affected = vf_affected_by(field, dirty[i]);
        VF_FOR_EACH_CELL (place, affected) {
            const uint32_t index = vf_cell_index(&field->map, place);
            if (has_invalid_path(field, index)) reset_subtree(field, index, &list);
        }
    }
    reset_beyond_links(field, &list);

    while (list != VF_NO_CELL) {
        const uint32_t index = list;
        list = cells[index].owner;
        cells[index].owner = VF_NO_REGION;
        relax_from_neighbours(field, index);
    }
    for (uint32_t i = 0; i < field->dirty.count; i++) {
        const vf_cell_rect affected = vf_affected_by(field, dirty[i]);
        VF_FOR_EACH_CELL (place, affected)
            relax_from_neighbours(field, vf_cell_index(&field->map, place));
    }
    for (uint32_t rank = 0; rank < field->links.count; rank++) {
        const uint32_t index = vf_link_end_at(&field->links, rank)->cell;
        if (cells[index].cost != VF_UNREACHED) vf_relax_links(field, index);
    }
}
