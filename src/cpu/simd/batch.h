// Agents in batches that fit in a core's first cache, where the warp has moved them.
#ifndef VF_CPU_SIMD_BATCH_H
#define VF_CPU_SIMD_BATCH_H

#include "shared/grids.h"
#include "shared/lanes.h"

#define VF_BATCH 256

/// The lanes past the last agent repeat it.
typedef struct vf_batch {
    size_t first;
    uint32_t count;  ///< Of agents.
    uint32_t padded; ///< The same in whole lanes.
    _Alignas(32) float x[VF_BATCH], y[VF_BATCH];
    uint32_t admitted[VF_BATCH]; ///< A mask of the agents that are in range.
} vf_batch;

/// Loads the agents from `first` up to `end`, or as many as fit.
void VF_VARIANT(vf_load_batch)(const vf_noise *noise, vf_points agents, size_t first, size_t end,
                               vf_batch *batch);

#endif
