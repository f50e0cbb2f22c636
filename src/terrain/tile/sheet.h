// Points whose ground is wanted, and the CPU twin of the kernel that finds it.
#ifndef VF_TERRAIN_TILE_SHEET_H
#define VF_TERRAIN_TILE_SHEET_H

#include "cpu/instruction_set.h"
#include "terrain/terrain.h"

/// Rows of pixels, or else one row of scattered points with a y for each x. What there is one of
/// for each x is padded to whole lanes.
typedef struct vf_sheet {
    const float *xs, *ys;
    uint32_t width, height;
    bool are_scattered;
    float *heights;
    vf_weights *weights; ///< May be NULL.
} vf_sheet;

typedef void vf_probe_routine(const vf_host *host, const vf_ground *ground, const vf_sheet *sheet);
vf_probe_routine VF_VARIANTS(vf_probe_sheet);

static inline void vf_probe_on_cpu(const vf_context *context, const vf_ground *ground,
                                   const vf_sheet *sheet)
{
    VF_CHOOSE_VARIANT(vf_probe_sheet, context->simd)(&context->host, ground, sheet);
}

#endif
