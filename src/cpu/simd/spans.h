// Labels an unwarped square from where its rows cross the bisectors of its few candidates.
//
// Take the candidates from left to right. In each row, one of them beats all the earlier ones from
// some column on, which is its start. A pixel belongs to the last candidate that has started.
// Finding a start takes longer than a linear scan, but serves a whole row.
#ifndef VF_CPU_SIMD_SPANS_H
#define VF_CPU_SIMD_SPANS_H

#include "cpu/simd/squares.h"

/// The most pixels along a square's side.
#define VF_SPANS_SIDE VF_QUARTER_SIDE

/// Takes 2 to VF_LANES candidates, and what to add to their powers, which is less than
/// the square of any gap between them. Returns the set of the rows that are left to a linear scan,
/// with bit 0 for the top one: those with a centre so near a bisector that floats cannot tell its
/// side, or all of them if the candidates are too far away.
uint32_t VF_TERRITORY_VARIANT(vf_label_spans)(vf_patch *patch, vf_pixels part,
                                              const vf_candidates *list, const float *biases);

#endif
