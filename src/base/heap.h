// The library's priority queue: a binary min-heap. An item has its priority in the upper 32 bits
// and an index in the lower, so equal priorities come out in order of index on every platform.
#ifndef VF_BASE_HEAP_H
#define VF_BASE_HEAP_H

#include <stddef.h>
#include <stdint.h>

/// Its owner provides the memory.
typedef struct vf_heap {
    uint64_t *items;
    size_t count;
} vf_heap;

/// The bits of a float that is not negative can serve as a rank, since they sort as the float does.
static inline uint64_t vf_heap_item(uint32_t rank, uint32_t index)
{
    return (uint64_t)rank << 32 | index;
}

static inline uint32_t vf_item_rank(uint64_t item)
{
    return (uint32_t)(item >> 32);
}

static inline uint32_t vf_item_index(uint64_t item)
{
    return (uint32_t)item;
}

static inline void vf_heap_push(vf_heap *heap, uint64_t item)
{
    size_t place = heap->count++;
    for (; place > 0 && item < heap->items[(place - 1) / 2]; place = (place - 1) / 2)
        heap->items[place] = heap->items[(place - 1) / 2];
    heap->items[place] = item;
}

static inline uint64_t vf_heap_pop(vf_heap *heap)
{
    uint64_t *items = heap->items;
    const uint64_t least = items[0], last = items[--heap->count];
    size_t place = 0;
    for (size_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += items[child + 1] < items[child]; // `last` is still in the array, as a sentinel.
        if (last <= items[child]) break;
        items[place] = items[child];
    }
    items[place] = last;
    return least;
}

/// Heapsort, which leaves the least item last.
static inline void vf_sort_descending(uint64_t *items, size_t count)
{
    vf_heap heap = {items, 0};
    while (heap.count < count) vf_heap_push(&heap, items[heap.count]);
    while (heap.count > 0) {
        const uint64_t least = vf_heap_pop(&heap);
        items[heap.count] = least;
    }
}

#endif
