// What the index needs for weighted sites. Neither call does anything for others. `threads` may be
// NULL.
#ifndef VF_CPU_RADII_H
#define VF_CPU_RADII_H

#include "base/hilbert_sort.h"
#include "cpu/tree.h"

/// Moves to the front of each run of equal sites the one that owns their ground: the largest, and
/// of those the first. The rest keep their order.
void vf_put_largest_first(const vf_host *threads, const vf_tree *tree, vf_ranked *order,
                          size_t count);

/// Fits the tree's radii above the blocks from `first_block` on, once they are filled.
void vf_fit_radii(const vf_host *threads, const vf_tree *tree, uint32_t first_block, float *radii);

#endif
