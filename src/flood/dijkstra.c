// Dijkstra's search with a bucket queue (Dial, 1969): the cells of one bucket come in any order.
//
// On uniform ground most steps need not be tried. Of equally cheap paths a cell keeps one that ends
// with a straight step, so a path goes straight on, or fans out from a diagonal, and turns only
// round a wall (Sturtevant and Rabin, "Canonical Orderings on Grids", 2016).
#include "flood/flood.h"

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
    if (step == VF_NO_STEP) return moves;
    return moves & (1u << step | turns_to_side(step, moves, 1) | turns_to_side(step, moves, 7));
}

void vf_prepare_steps(vf_flood *flood)
{
    for (uint32_t step = 0; step <= VF_NO_STEP; step++) {
        const vf_cell_xy offset = vf_step_offset(step);
        flood->step_strides[step] = offset.y * (int32_t)flood->map.width + offset.x;
        for (uint32_t moves = 0; moves <= UINT8_MAX; moves++)
            flood->onward_moves[step][moves] = (uint8_t)onward_moves(step, moves);
    }
}

VF_INLINE uint64_t time_of(const vf_flood *flood, int64_t cost)
{
    return ((uint64_t)cost + TIME_OFFSET) >> flood->time_shift;
}

// Breaks ties in cost: the lowest owner wins, and then a straight step.
VF_INLINE uint64_t tie_break_key(uint32_t owner, uint32_t step)
{
    return (uint64_t)owner << 8 | step % 2 << 4 | step;
}

VF_INLINE void relax(vf_flood *flood, uint32_t index, int64_t cost, uint32_t owner, uint32_t step)
{
    vf_flood_cell *cell = (vf_flood_cell *)flood->cells.data + index;
    if (cost > cell->cost || cost > flood->reach) return;
    if (cost == cell->cost && tie_break_key(owner, step) >= tie_break_key(cell->owner, cell->step))
        return;

    const uint64_t time = time_of(flood, cost);
    const bool is_queued = cell->state == VF_CELL_QUEUED && time == time_of(flood, cell->cost);
    cell->cost = cost;
    cell->owner = owner;
    cell->step = (uint8_t)step;
    cell->state = VF_CELL_QUEUED;
    if (!is_queued) vf_bucket_queue_push(&flood->queue, index, time);
}

void vf_relax_cell(vf_flood *flood, uint32_t index, int64_t cost, uint32_t owner, uint32_t step)
{
    relax(flood, index, cost, owner, step);
}

VF_INLINE void relax_neighbours(vf_flood *flood, uint32_t index, vf_flood_cell cell)
{
    const float *costs = flood->costs.data;
    const int64_t unit_ticks[] = {vf_step_ticks(1, 1, 0), vf_step_ticks(1, 1, 1)};
    uint32_t moves =
        cell.ground == VF_GROUND_MIXED ? cell.moves : flood->onward_moves[cell.step][cell.moves];
    for (; moves; moves &= moves - 1) {
        const uint32_t step = vf_first_member(moves), next = vf_neighbour_index(flood, index, step);
        const int64_t ticks = cell.ground == VF_GROUND_UNIT_COST
                                  ? unit_ticks[step % 2]
                                  : vf_step_ticks(costs[index], costs[next], step);
        relax(flood, next, cell.cost + ticks, cell.owner, step);
    }
}

// A front's cells are scattered over the map, and those just ahead of it are not yet in the cache.
static void fetch_ahead(const vf_flood *flood, const vf_flood_batch *batch)
{
    const vf_flood_cell *cells = flood->cells.data;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t index = batch->cells[i];
        const uint32_t ahead = vf_neighbour_index(flood, index, cells[index].step);
        vf_prefetch(&cells[vf_smaller(ahead, flood->cell_count)]);
    }
}

static void settle_batch(vf_flood *flood, const vf_flood_batch *batch, bool notes_changes)
{
    vf_flood_cell *cells = flood->cells.data;
    fetch_ahead(flood, batch);
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t index = batch->cells[i];
        const vf_flood_cell cell = cells[index];
        if (cell.state != VF_CELL_QUEUED) continue; // A stale entry.

        const uint64_t time = time_of(flood, cell.cost);
        if (time > flood->queue.now) {
            vf_bucket_queue_push(&flood->queue, index, time);
            continue;
        }
        cells[index].state = VF_CELL_SETTLED;
        if (notes_changes)
            flood->changes = vf_cell_rect_with(flood->changes, vf_cell_position(flood, index));
        relax_neighbours(flood, index, cell);
    }
}

static void drain_queue(vf_flood *flood)
{
    const bool notes_changes = !vf_cell_rect_contains(flood->changes, flood->whole.min) ||
                               !vf_cell_rect_contains(flood->changes, flood->whole.max);
    for (vf_flood_batch *batch; (batch = vf_bucket_queue_take(&flood->queue));)
        for (; batch; batch = vf_bucket_queue_recycle(&flood->queue, batch))
            settle_batch(flood, batch, notes_changes);
}

// To save memory, the queue cannot hold every cell. Any that it drops are still marked as queued
// and are pushed again here, which costs time but does not change the result.
void vf_run_dijkstra(vf_flood *flood)
{
    const vf_flood_cell *cells = flood->cells.data;
    for (drain_queue(flood); flood->queue.has_overflowed; drain_queue(flood)) {
        flood->queue.has_overflowed = false;
        for (uint32_t i = 0; i < flood->cell_count; i++)
            if (cells[i].state == VF_CELL_QUEUED)
                vf_bucket_queue_push(&flood->queue, i, time_of(flood, cells[i].cost));
    }
}
