// A bucket queue of cells, for priorities ("times") that never fall: a hierarchical timing wheel
// (Varghese and Lauck, 1987). Floods use it in place of the binary heap, since it pushes and pops
// in constant time. A cell goes into the bucket for the highest hex digit in which its time differs
// from `now`, and moves to a finer one when `now` reaches that digit.
#ifndef VF_FLOOD_BUCKET_QUEUE_H
#define VF_FLOOD_BUCKET_QUEUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    VF_DIGIT_BITS = 4,
    VF_DIGIT_VALUES = 1 << VF_DIGIT_BITS,
    VF_BUCKET_COUNT = VF_DIGIT_VALUES * (64 / VF_DIGIT_BITS),
    VF_BATCH_CAPACITY = 61,
};

typedef struct vf_flood_batch {
    struct vf_flood_batch *next;
    uint32_t count;
    uint32_t cells[VF_BATCH_CAPACITY];
} vf_flood_batch;

/// Its owner provides the batches.
typedef struct vf_bucket_queue {
    uint64_t now;
    vf_flood_batch *buckets[VF_BUCKET_COUNT];
    vf_flood_batch *free_list;         ///< The batches that were used and are free again.
    vf_flood_batch *unused, *pool_end; ///< The batches that have never been used.
    bool has_overflowed;               ///< A cell was dropped for lack of a batch.
} vf_bucket_queue;

/// Puts an empty batch at the head of a bucket, or returns NULL if none is left.
vf_flood_batch *vf_bucket_queue_extend(vf_bucket_queue *queue, size_t bucket);

/// Advances `now` to the next bucket that has cells, and takes its list of batches. Cells whose
/// times are later than `now` must be pushed again. An empty queue resets `now` and returns NULL.
vf_flood_batch *vf_bucket_queue_take(vf_bucket_queue *queue);

/// Gives a taken batch back, and returns the next in its list.
vf_flood_batch *vf_bucket_queue_recycle(vf_bucket_queue *queue, vf_flood_batch *batch);

static inline void vf_bucket_queue_push(vf_bucket_queue *queue, uint32_t cell, uint64_t time)
{
    size_t bucket = 0;
    for (uint64_t change = time ^ queue->now; change >= VF_DIGIT_VALUES; change >>= VF_DIGIT_BITS) {
        time >>= VF_DIGIT_BITS;
        bucket += VF_DIGIT_VALUES;
    }
    bucket += time % VF_DIGIT_VALUES;

    vf_flood_batch *batch = queue->buckets[bucket];
    if (!batch || batch->count == VF_BATCH_CAPACITY) batch = vf_bucket_queue_extend(queue, bucket);
    if (batch) batch->cells[batch->count++] = cell;
}

#endif
