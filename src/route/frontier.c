#include "route/frontier.h"

enum {
    SHORT_QUEUE = 32, ///< Such a one goes into the heap whole.
    SAMPLES = 8,
};

static void wipe(vf_frontier *frontier)
{
    memset(frontier->marks.data, 0, frontier->marks.size);
    frontier->first_serial = 1;
}

void vf_frontier_clear(vf_frontier *frontier)
{
    frontier->first_serial += frontier->visits.count;
    frontier->visits.count = frontier->queue.count = frontier->heap_count = 0;
    frontier->horizon = 0;
    if (frontier->first_serial > INT32_MAX) wipe(frontier);
}

vf_status vf_frontier_reserve(const vf_host *host, vf_frontier *frontier, uint32_t node_count)
{
    if (frontier->marks.data && node_count <= frontier->marks.size / sizeof(vf_mark)) return VF_OK;
    VF_TRY(vf_buffer_reserve(host, &frontier->marks, node_count, sizeof(vf_mark)));
    wipe(frontier);
    return VF_OK;
}

// Any item will do, and changes only the time taken.
static uint64_t choose_horizon(const uint64_t *items, size_t count)
{
    uint64_t horizon = items[0];
    if (count <= SHORT_QUEUE) {
        for (size_t i = 1; i < count; i++) horizon = items[i] > horizon ? items[i] : horizon;
        return horizon;
    }
    for (size_t i = count / SAMPLES; i < count; i += count / SAMPLES)
        horizon = items[i] < horizon ? items[i] : horizon;
    return horizon;
}

void vf_frontier_refill(vf_frontier *frontier)
{
    uint64_t *items = frontier->queue.buffer.data;
    const size_t count = frontier->queue.count;
    const uint64_t horizon = frontier->horizon = choose_horizon(items, count);
    size_t near_count = 0;
    for (size_t i = 0; i < count; i++) { // With no branch, since none could be predicted.
        const uint64_t item = items[i];
        items[i] = items[near_count];
        items[near_count] = item;
        near_count += item <= horizon;
    }
    vf_heap heap = {items, 0};
    while (heap.count < near_count) vf_heap_push(&heap, items[heap.count]);
    frontier->heap_count = (uint32_t)heap.count;
}

void vf_trace_nodes(const vf_frontier *frontier, uint32_t visit, vf_array *nodes)
{
    const uint32_t first = nodes->count;
    for (; visit != VF_NONE; visit = vf_visit_at(frontier, visit).parent)
        vf_array_push_index(nodes, vf_visit_at(frontier, visit).node);
    uint32_t *list = nodes->buffer.data;
    for (uint32_t low = first, high = nodes->count; low + 1 < high; low++, high--) {
        const uint32_t node = list[low];
        list[low] = list[high - 1];
        list[high - 1] = node;
    }
}
