// A method labels each patch's pixels. The rest is the same for every method: the warp, the
// distances, the teams, and writing it all out.
#ifndef VF_CPU_SIMD_PAINTING_H
#define VF_CPU_SIMD_PAINTING_H

#include "cpu/simd/patch.h"
#include "operation/operation.h"

/// Fills `patch->regions`, but for any quarters that it streams.
typedef void vf_labeller(const vf_tree *tree, const void *data, vf_patch *patch);

vf_status VF_TERRITORY_VARIANT(vf_paint_patches)(const vf_snapshot *snapshot,
                                                 const vf_canvas *canvas, vf_labeller *label,
                                                 const void *data);

#endif
