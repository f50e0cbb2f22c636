// Cells that wait for their times, which never run backwards: a timing wheel (Varghese and Lauck,
// 1987). A cell is filed under the highest hex digit in which its time differs from the present,
// and is filed again, more finely, when that digit comes round.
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
    vf_flood_batch *free_list;         ///< A list of those that were used and are free,
    vf_flood_batch *unused, *pool_end; ///< and an array of those that never were.
    bool has_overflowed;               ///< A cell was dropped for lack of a batch.
} vf_bucket_queue;

/// Puts an empty batch at the head of a slot, or returns NULL if there is none.
vf_flood_batch *vf_bucket_queue_extend(vf_bucket_queue *queue, size_t bucket);

/// Moves the present on to the next slot that has cells, and takes its list of batches. Cells whose
/// times are still to come must be pushed again. If there is none, it goes back to 0 and gives
/// NULL.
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
