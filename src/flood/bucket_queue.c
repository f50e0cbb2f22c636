#include "flood/bucket_queue.h"

vf_flood_batch *vf_bucket_queue_extend(vf_bucket_queue *queue, size_t bucket)
{
    vf_flood_batch *batch = queue->free_list;
    if (batch) {
        queue->free_list = batch->next;
    } else if (queue->unused < queue->pool_end) {
        batch = queue->unused++;
    } else {
        queue->has_overflowed = true;
        return NULL;
    }
    batch->next = queue->buckets[bucket];
    batch->count = 0;
    return queue->buckets[bucket] = batch;
}

vf_flood_batch *vf_bucket_queue_take(vf_bucket_queue *queue)
{
    vf_flood_batch **buckets = queue->buckets;
    for (uint32_t shift = 0; shift < 64; shift += VF_DIGIT_BITS, buckets += VF_DIGIT_VALUES) {
        const uint64_t digits = queue->now >> shift, present = digits % VF_DIGIT_VALUES;
        for (uint64_t digit = present; digit < VF_DIGIT_VALUES; digit++) {
            vf_flood_batch *list = buckets[digit];
            if (!list) continue;
            buckets[digit] = NULL;
            queue->now = (digits - present + digit) << shift;
            return list;
        }
    }
    queue->now = 0;
    return NULL;
}

vf_flood_batch *vf_bucket_queue_recycle(vf_bucket_queue *queue, vf_flood_batch *batch)
{
    vf_flood_batch *next = batch->next;
    batch->next = queue->free_list;
    queue->free_list = batch;
    return next;
}
