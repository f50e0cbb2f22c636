// Cutting rows of pixels, or one row of agents, into the parts that launches take.
#ifndef VF_OPENCL_PARTS_H
#define VF_OPENCL_PARTS_H

#include "opencl/run.h"

typedef struct vf_parts {
    uint32_t width, height;
    size_t pitch; ///< Of the caller's results.
    size_t limit; ///< The most items in a part.
    uint32_t left, top;
} vf_parts;

/// Takes the next part: whole rows, or else a piece of one. Returns false if there is none, or if
/// the run has failed.
static inline bool vf_next_part(const vf_run *run, vf_parts *parts, vf_part *part)
{
    if (parts->width == 0 || parts->top == parts->height || run->outcome.status != VF_OK)
        return false;
    const uint32_t left = parts->left, top = parts->top;
    const uint32_t width = (uint32_t)vf_smaller(parts->width - left, parts->limit);
    const uint32_t rows =
        width < parts->width ? 1 : (uint32_t)vf_smaller(parts->height - top, parts->limit / width);
    *part = (vf_part){width * rows, width, left, top, 0, width};
    if (run->is_detached) { // The results go straight to the caller's buffers.
        part->start = (uint64_t)top * parts->pitch + left;
        part->pitch = parts->pitch;
    }
    parts->left = (left + width) % parts->width;
    if (parts->left == 0) parts->top += rows;
    return true;
}

static inline vf_placement vf_placement_of(const vf_parts *parts, vf_part part)
{
    return (vf_placement){part.top * parts->pitch + part.left, part.width, part.count / part.width,
                          parts->pitch};
}

#endif
