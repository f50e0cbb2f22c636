// Copies a call's agents and answers from within its own loop, a few cache lines at a time and just
// behind those that it has answered, with stores that pass the caches by and that nothing waits
// for.
#ifndef VF_RECORD_STREAMING_H
#define VF_RECORD_STREAMING_H

#include "base/numbers.h"
#include "record/draft.h"
#include "simd/lanes.h"

/// This many agents fill whole cache lines in every part.
#define VF_COPY_STEP 16u

/// A part from its first element that starts a cache line.
typedef struct vf_aligned_part {
    const char *from;
    char *to;
    size_t size, stride;
} vf_aligned_part;

/// The copy of one range of agents.
typedef struct vf_agent_copy {
    const vf_draft *draft; ///< NULL if the call is not recorded.
    size_t begin, next;
    uint32_t count;
    vf_aligned_part parts[VF_MAX_PARTS];
} vf_agent_copy;

VF_INLINE void vf_begin_agent_copy(vf_agent_copy *copy, const vf_draft *draft, size_t begin,
                                   size_t end)
{
    copy->draft = draft;
    copy->begin = begin;
    copy->next = draft && end - begin > VF_COPY_STEP ? begin : end;
    for (copy->count = 0; copy->next < end && copy->count < draft->part_count; copy->count++) {
        const vf_draft_part *part = &draft->parts[copy->count];
        if (!part->is_by_agent) break;
        const size_t size = part->column.size,
                     stride = part->column.stride ? part->column.stride : size;
        const size_t head = (size_t)(0 - (uintptr_t)part->elements) % VF_CACHE_LINE / size;
        copy->parts[copy->count] =
            (vf_aligned_part){(const char *)part->column.first + head * stride,
                              part->elements + head * size, size, stride};
    }
}

VF_INLINE void vf_stream_line(char *to, const void *from)
{
    const vf_uints low = vf_load_uints(from),
                   high = vf_load_uints((const uint32_t *)from + VF_LANES);
    vf_stream(to, low);
    vf_stream(to + sizeof low, high);
}

/// Copies a step of agents, if those below `answered` leave room for one.
VF_INLINE void vf_copy_next_agents(vf_agent_copy *copy, size_t answered)
{
    const size_t first = copy->next;
    if (first + 2 * (size_t)VF_COPY_STEP > answered) return;
    copy->next += VF_COPY_STEP;
    for (const vf_aligned_part *part = copy->parts; part < copy->parts + copy->count; part++) {
        const char *from = part->from + first * part->stride;
        char *const to = part->to + first * part->size;
        const bool is_wide = part->size == sizeof(vf_point);
        uint64_t points[VF_COPY_STEP];
        if (part->stride != part->size) {
            for (size_t i = 0; i < VF_COPY_STEP; i++)
                memcpy(&points[i], from + i * part->stride, sizeof *points);
            from = (const char *)points;
        }
        vf_stream_line(to, from);
        if (is_wide) vf_stream_line(to + VF_CACHE_LINE, from + VF_CACHE_LINE);
    }
}

/// Copies the ends, which the steps left out.
VF_INLINE void vf_end_agent_copy(const vf_agent_copy *copy, size_t end)
{
    if (!copy->draft) return;
    vf_copy_agents(copy->draft, copy->begin, vf_smaller(copy->begin + VF_COPY_STEP, end));
    vf_copy_agents(copy->draft, copy->next, end);
    vf_finish_streams();
}

#endif
