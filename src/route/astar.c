#include "route/astar.h"

enum {
    SHORT_OPEN_LIST = 32, ///< One this short goes into the heap whole.
    SAMPLES = 8,
};

void vf_astar_clear(vf_astar *astar)
{
    astar->first_serial += astar->visits.count;
    astar->visits.count = astar->open_list.count = astar->heap_count = 0;
    astar->threshold = 0;
    if (astar->first_serial <= INT32_MAX) return;
    memset(astar->node_states.data, 0, astar->node_states.size);
    astar->first_serial = 1;
}

vf_status vf_astar_reserve(const vf_host *host, vf_astar *astar, uint32_t node_count)
{
    const size_t old_size = astar->node_states.size;
    VF_TRY(vf_buffer_reserve(host, &astar->node_states, node_count, sizeof(vf_node_state)));
    memset((char *)astar->node_states.data + old_size, 0, astar->node_states.size - old_size);
    if (astar->first_serial == 0) astar->first_serial = 1;
    return VF_OK;
}

// Samples the items for a low one. The choice affects only the speed.
static uint64_t choose_threshold(const uint64_t *items, size_t count)
{
    uint64_t threshold = items[0];
    if (count <= SHORT_OPEN_LIST) {
        for (size_t i = 1; i < count; i++) threshold = items[i] > threshold ? items[i] : threshold;
        return threshold;
    }
    for (size_t i = count / SAMPLES; i < count; i += count / SAMPLES)
        threshold = items[i] < threshold ? items[i] : threshold;
    return threshold;
}

void vf_astar_refill(vf_astar *astar)
{
    uint64_t *items = astar->open_list.buffer.data;
    const size_t count = astar->open_list.count;
    const uint64_t threshold = astar->threshold = choose_threshold(items, count);
    size_t near_count = 0;
    for (size_t i = 0; i < count; i++) { // A branchless partition.
        const uint64_t item = items[i];
        items[i] = items[near_count];
        items[near_count] = item;
        near_count += item <= threshold;
    }
    vf_heap heap = {items, 0};
    while (heap.count < near_count) vf_heap_push(&heap, items[heap.count]);
    astar->heap_count = (uint32_t)heap.count;
}

void vf_astar_trace_path(const vf_astar *astar, uint32_t visit, vf_array *nodes)
{
    const uint32_t first = nodes->count;
    for (; visit != VF_NONE; visit = vf_astar_visit(astar, visit).parent)
        vf_array_push_index(nodes, vf_astar_visit(astar, visit).node);
    uint32_t *list = nodes->buffer.data;
    for (uint32_t low = first, high = nodes->count; low + 1 < high; low++, high--) {
        const uint32_t node = list[low];
        list[low] = list[high - 1];
        list[high - 1] = node;
    }
}
