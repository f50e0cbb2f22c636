#include "flood/queue.h"

vf_flood_batch *vf_queue_extend(vf_queue *queue, size_t slot)
{
    vf_flood_batch *batch = queue->spare;
    if (batch) {
        queue->spare = batch->next;
    } else if (queue->unused < queue->pool_end) {
        batch = queue->unused++;
    } else {
        queue->has_overflowed = true;
        return NULL;
    }
    batch->next = queue->slots[slot];
    batch->count = 0;
    return queue->slots[slot] = batch;
}

vf_flood_batch *vf_queue_take(vf_queue *queue)
{
    vf_flood_batch **slots = queue->slots;
    for (uint32_t shift = 0; shift < 64; shift += VF_DIGIT_BITS, slots += VF_DIGIT_VALUES) {
        const uint64_t digits = queue->now >> shift, present = digits % VF_DIGIT_VALUES;
        for (uint64_t digit = present; digit < VF_DIGIT_VALUES; digit++) {
            vf_flood_batch *list = slots[digit];
            if (!list) continue;
            slots[digit] = NULL;
            queue->now = (digits - present + digit) << shift;
            return list;
        }
    }
    queue->now = 0;
    return NULL;
}

vf_flood_batch *vf_queue_recycle(vf_queue *queue, vf_flood_batch *batch)
{
    vf_flood_batch *next = batch->next;
    batch->next = queue->spare;
    queue->spare = batch;
    return next;
}
