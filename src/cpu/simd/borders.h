// The border distances of a patch, from lists of sites that its squares share.
#ifndef VF_CPU_SIMD_BORDERS_H
#define VF_CPU_SIMD_BORDERS_H

#include "cpu/simd/patch.h"

/// Fills `patch->field`. Every pixel has its true region.
void VF_TERRITORY_VARIANT(vf_measure_patch_borders)(const vf_tree *tree, vf_patch *patch);

/// The same for any regions, with a walk through the tree for each.
void VF_TERRITORY_VARIANT(vf_walk_to_patch_borders)(const vf_tree *tree, vf_patch *patch);

#endif
