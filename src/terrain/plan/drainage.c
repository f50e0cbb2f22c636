// Flow routing by Priority-Flood (Barnes, Lehman and Mulla, 2014): cells are popped from the coast
// up, lowest first, so every cell drains to one that was popped before it.
#include "terrain/plan/planner.h"

#include "base/heap.h"

#define UNSEEN (-1.0f)

// Steepest descent with random weights, since plain D8 would draw rivers along the grid's axes.
static uint32_t pick_receiver(const vf_neighbourhood *adjacent, uint32_t cell, const float *heights,
                              const vf_drainage *drainage, uint32_t seed)
{
    uint32_t receiver = drainage->receivers[cell];
    float steepest = 0;
    for (uint32_t i = 0; i < 8; i++) {
        const uint32_t next = adjacent->cells[i];
        if (next == VF_NO_CELL || drainage->accumulation[next] == 0) continue;
        const float jitter = 0.3f + vf_cell_random(cell * 8 + i, seed);
        const float drop = (heights[cell] - heights[next]) * jitter / vf_neighbour_distance(i);
        if (drop > steepest) {
            steepest = drop;
            receiver = next;
        }
    }
    return receiver;
}

// Until the accumulation is summed, a nonzero value marks a cell as popped.
static void start_at_coast(vf_lattice grid, const float *heights, float *levels,
                           vf_drainage *drainage, vf_heap *heap)
{
    for (uint32_t cell = 0; cell < grid.count; cell++) {
        const bool is_sea = heights[cell] < 0;
        drainage->receivers[cell] = VF_NO_CELL;
        drainage->accumulation[cell] = is_sea;
        levels[cell] = is_sea ? 0 : UNSEEN;
        if (is_sea) continue;

        const vf_neighbourhood adjacent = vf_neighbourhood_of(grid, cell);
        for (uint32_t i = 0; i < 4 && levels[cell] == UNSEEN; i++) {
            const uint32_t next = adjacent.cells[i];
            if (next == VF_NO_CELL ? !drainage->has_open_edges : heights[next] >= 0) continue;
            drainage->receivers[cell] = next;
            levels[cell] = fabsf(heights[cell]);
            vf_heap_push(heap, vf_heap_item(vf_float_bits(levels[cell]), cell));
        }
    }
}

static void accumulate(const vf_drainage *drainage)
{
    for (uint32_t i = drainage->land_count; i-- > 0;) {
        const uint32_t cell = drainage->order[i];
        if (drainage->receivers[cell] != VF_NO_CELL)
            drainage->accumulation[drainage->receivers[cell]] += drainage->accumulation[cell];
    }
}

void vf_route_flow(vf_lattice grid, const float *heights, uint32_t seed, float *levels,
                   vf_drainage *drainage)
{
    vf_heap heap = {drainage->heap, 0};
    start_at_coast(grid, heights, levels, drainage, &heap);

    drainage->land_count = 0;
    while (heap.count > 0) {
        const uint32_t cell = vf_item_index(vf_heap_pop(&heap));
        const vf_neighbourhood adjacent = vf_neighbourhood_of(grid, cell);
        drainage->receivers[cell] = pick_receiver(&adjacent, cell, heights, drainage, seed);
        drainage->accumulation[cell] = 1;
        drainage->order[drainage->land_count++] = cell;

        for (uint32_t i = 0; i < 8; i++) {
            const uint32_t next = adjacent.cells[i];
            if (next == VF_NO_CELL || levels[next] != UNSEEN) continue;
            // A depression is filled with a slight random slope, so its water wanders to the
            // outlet.
            const float spill_level = levels[cell] * (1 + 0x1p-19f * vf_cell_random(next, seed));
            levels[next] = vf_greater(heights[next], spill_level);
            drainage->receivers[next] = cell;
            vf_heap_push(&heap, vf_heap_item(vf_float_bits(levels[next]), next));
        }
    }
    accumulate(drainage);
}

void vf_capture_streams(vf_lattice grid, float catchment, uint32_t *ranks, vf_drainage *drainage)
{
    for (size_t i = 0; i < grid.count; i++) ranks[i] = VF_NO_CELL;
    for (uint32_t i = 0; i < drainage->land_count; i++) {
        const uint32_t cell = drainage->order[i];
        uint32_t *receiver = &drainage->receivers[cell];
        ranks[cell] = i;
        if (drainage->accumulation[cell] < catchment || *receiver == VF_NO_CELL ||
            ranks[*receiver] == VF_NO_CELL)
            continue;
        const vf_neighbourhood adjacent = vf_neighbourhood_of(grid, cell);
        for (size_t k = 0; k < 8; k++) {
            const uint32_t next = adjacent.cells[k];
            if (next != VF_NO_CELL && ranks[next] < i &&
                drainage->accumulation[next] > drainage->accumulation[*receiver])
                *receiver = next;
        }
    }
    for (size_t i = 0; i < grid.count; i++) drainage->accumulation[i] = 1;
    accumulate(drainage);
}
