// Dijkstra's search with a bucket queue (Dial, 1969): the cells of one bucket come in any order.
//
// On uniform ground most steps need not be tried. Of equally cheap paths a cell keeps one that ends
// with a straight step, so a path goes straight on, or fans out from a diagonal, and turns only
// round a wall (Sturtevant and Rabin, "Canonical Orderings on Grids", 2016).
#include "flood/field.h"

#include "base/numbers.h"
#include "shared/language.h"

// Added to costs to make the queue's times, since a head start makes a cost negative.
#define TIME_OFFSET ((uint64_t)(VF_MAX_HEAD_START * VF_TICKS_PER_CELL))

// The steps worth trying on one side. `turn` is an eighth to the left, or seven to the right.
static uint32_t turns_to_side(uint32_t step, uint32_t moves, uint32_t turn)
{
    const uint32_t slight = 1u << vf_turned(step, turn), square = 1u << vf_turned(step, 2 * turn);
    if (step % 2) return slight;
    const bool is_past_a_wall = !(moves >> vf_turned(step, 3 * turn) & 1);
    return is_past_a_wall ? slight | square : 0;
}

static uint32_t onward_moves(uint32_t step, uint32_t moves)
{
    if (step >= VF_NO_STEP) return moves;
    return moves & (1u << step | turns_to_side(step, moves, 1) | turns_to_side(step, moves, 7));
}

void vf_prepare_steps(vf_flow_field *field)
{
    for (uint32_t step = 0; step <= VF_LINK_STEP; step++) {
        const vf_cell_xy offset = vf_step_offset(step);
        field->step_strides[step] = offset.y * field->map.width + offset.x;
        for (uint32_t moves = 0; moves <= UINT8_MAX; moves++)
            field->onward_moves[step][moves] = (uint8_t)onward_moves(step, moves);
    }
}

VF_INLINE uint64_t time_of(const vf_flow_field *field, int64_t cost)
{
    return ((uint64_t)cost + TIME_OFFSET) >> field->time_shift;
}

// Breaks ties in cost: the lowest owner wins, and then a straight step.
VF_INLINE uint64_t tie_break_key(uint32_t owner, uint32_t step)
{
    return (uint64_t)owner << 8 | step % 2 << 4 | step;
}

VF_INLINE void relax(vf_flow_field *field, uint32_t index, int64_t cost, uint32_t owner,
                     uint32_t step)
{
    vf_flood_cell *cell = (vf_flood_cell *)field->cells.data + index;
    if (cost > cell->cost || cost > field->reach) return;
    if (cost == cell->cost && tie_break_key(owner, step) >= tie_break_key(cell->owner, cell->step))
        return;

    const uint64_t time = time_of(field, cost);
    const bool is_queued = cell->state == VF_CELL_QUEUED && time == time_of(field, cell->cost);
    cell->cost = cost;
    cell->owner = owner;
    cell->step = (uint8_t)step;
    cell->state = VF_CELL_QUEUED;
    if (!is_queued) vf_bucket_queue_push(&field->queue, index, time);
}

void vf_relax_cell(vf_flow_field *field, uint32_t index, int64_t cost, uint32_t owner,
                   uint32_t step)
{
    relax(field, index, cost, owner, step);
}

VF_INLINE void relax_neighbours(vf_flow_field *field, uint32_t index, vf_flood_cell cell)
{
    const int64_t unit_ticks[] = {vf_ticks_of(vf_step_length(0)), vf_ticks_of(vf_step_length(1))};
    uint32_t moves =
        cell.ground & VF_UNIFORM ? field->onward_moves[cell.step][cell.moves] : cell.moves;
    for (; moves; moves &= moves - 1) {
        const uint32_t step = vf_first_member(moves), next = vf_neighbour_index(field, index, step);
        const int64_t ticks =
            cell.ground & VF_UNIT_COST ? unit_ticks[step % 2] : vf_step_ticks(field, index, step);
        relax(field, next, cell.cost + ticks, cell.owner, step);
    }
}

// The flood runs against the walk, so from a link's exit to its entry.
void vf_relax_links(vf_flow_field *field, uint32_t index)
{
    const vf_flood_cell cell = ((const vf_flood_cell *)field->cells.data)[index];
    uint32_t rank = vf_first_link_end(&field->links, index);
    for (const vf_link_end *exit; (exit = vf_next_link_end(&field->links, index, &rank));) {
        const vf_link_end *entry = vf_other_end(&field->links, exit);
        if (entry->is_entry)
            relax(field, entry->cell, cell.cost + vf_link_ticks(entry), cell.owner, VF_LINK_STEP);
    }
}

const vf_link_end *vf_link_taken(const vf_flow_field *field, uint32_t index)
{
    const vf_flood_cell *cells = field->cells.data;
    uint32_t rank = vf_first_link_end(&field->links, index);
    for (const vf_link_end *entry; (entry = vf_next_link_end(&field->links, index, &rank));) {
        if (!entry->is_entry) continue;
        const vf_flood_cell *beyond = &cells[vf_other_end(&field->links, entry)->cell];
        if (beyond->cost == cells[index].cost - vf_link_ticks(entry) &&
            beyond->owner == cells[index].owner)
            return entry;
    }
    return NULL;
}

// A front's cells are scattered over the map, and those just ahead of it are not yet in the cache.
static void fetch_ahead(const vf_flow_field *field, const vf_flood_batch *batch)
{
    const vf_flood_cell *cells = field->cells.data;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t index = batch->cells[i];
        const uint32_t ahead = vf_neighbour_index(field, index, cells[index].step);
        vf_prefetch(&cells[vf_smaller(ahead, vf_cell_count(&field->map))]);
    }
}

static void settle_batch(vf_flow_field *field, const vf_flood_batch *batch, bool notes_changes)
{
    vf_flood_cell *cells = field->cells.data;
    fetch_ahead(field, batch);
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t index = batch->cells[i];
        const vf_flood_cell cell = cells[index];
        if (cell.state != VF_CELL_QUEUED) continue; // A stale entry.

        const uint64_t time = time_of(field, cell.cost);
        if (time > field->queue.now) {
            vf_bucket_queue_push(&field->queue, index, time);
            continue;
        }
        cells[index].state = VF_CELL_SETTLED;
        if (notes_changes)
            field->changes = vf_cell_rect_with(field->changes, vf_cell_place(&field->map, index));
        relax_neighbours(field, index, cell);
        if (cell.ground & VF_HAS_LINK) vf_relax_links(field, index);
    }
}

static void drain_queue(vf_flow_field *field)
{
    const bool notes_changes = !vf_cell_rect_contains(field->changes, field->map.whole.min) ||
                               !vf_cell_rect_contains(field->changes, field->map.whole.max);
    for (vf_flood_batch *batch; (batch = vf_bucket_queue_take(&field->queue));)
        for (; batch; batch = vf_bucket_queue_recycle(&field->queue, batch))
            settle_batch(field, batch, notes_changes);
}

// To save memory, the queue cannot hold every cell. Any that it drops are still marked as queued
// and are pushed again here, which costs time but does not change the result.
void vf_run_dijkstra(vf_flow_field *field)
{
    const vf_flood_cell *cells = field->cells.data;
    for (drain_queue(field); field->queue.has_overflowed; drain_queue(field)) {
        field->queue.has_overflowed = false;
        for (uint32_t i = 0; i < vf_cell_count(&field->map); i++)
            if (cells[i].state == VF_CELL_QUEUED)
                vf_bucket_queue_push(&field->queue, i, time_of(field, cells[i].cost));
    }
}
