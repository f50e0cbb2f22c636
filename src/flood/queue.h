// Cells that wait for their times, which never run backwards: a timing wheel (Varghese and Lauck,
// 1987). A cell is filed under the highest hex digit in which its time differs from the present,
// and is filed again, more finely, when that digit comes round.
#ifndef VF_FLOOD_QUEUE_H
#define VF_FLOOD_QUEUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    VF_DIGIT_BITS = 4,
    VF_DIGIT_VALUES = 1 << VF_DIGIT_BITS,
    VF_QUEUE_SLOTS = VF_DIGIT_VALUES * (64 / VF_DIGIT_BITS),
    VF_BATCH_ROOM = 61,
};

typedef struct vf_flood_batch {
    struct vf_flood_batch *next;
    uint32_t count;
    uint32_t cells[VF_BATCH_ROOM];
} vf_flood_batch;

/// Its owner provides the batches.
typedef struct vf_queue {
    uint64_t now;
    vf_flood_batch *slots[VF_QUEUE_SLOTS];
    vf_flood_batch *spare;             ///< A list of those that were used and are free,
    vf_flood_batch *unused, *pool_end; ///< and an array of those that never were.
    bool has_overflowed;               ///< A cell was dropped for lack of a batch.
} vf_queue;

/// Puts an empty batch at the head of a slot, or returns NULL if there is none.
vf_flood_batch *vf_queue_extend(vf_queue *queue, size_t slot);

/// Moves the present on to the next slot that has cells, and takes its list of batches. Cells whose
/// times are still to come must be pushed again. If there is none, it goes back to 0 and gives
/// NULL.
vf_flood_batch *vf_queue_take(vf_queue *queue);

/// Gives a taken batch back, and returns the next in its list.
vf_flood_batch *vf_queue_recycle(vf_queue *queue, vf_flood_batch *batch);

static inline void vf_queue_push(vf_queue *queue, uint32_t cell, uint64_t time)
{
    size_t slot = 0;
    for (uint64_t change = time ^ queue->now; change >= VF_DIGIT_VALUES; change >>= VF_DIGIT_BITS) {
        time >>= VF_DIGIT_BITS;
        slot += VF_DIGIT_VALUES;
    }
    slot += time % VF_DIGIT_VALUES;

    vf_flood_batch *batch = queue->slots[slot];
    if (!batch || batch->count == VF_BATCH_ROOM) batch = vf_queue_extend(queue, slot);
    if (batch) batch->cells[batch->count++] = cell;
}

#endif
