// Lines of bits, such as a row of a map's walls. A word of ones lies at each end of a line.
#ifndef VF_SHARED_BITS_H
#define VF_SHARED_BITS_H

#include "shared/language.h"

/// How many bits are read at once.
#define VF_WORD_BITS 32

/// A word of a line's bits, from bit `first` on. That may be up to a word before the line's start.
VF_INLINE uint32_t vf_bits_from(VF_GLOBAL const uint32_t *line, int32_t first)
{
    const uint32_t padded = (uint32_t)(first + VF_WORD_BITS);
    VF_GLOBAL const uint32_t *word = line + padded / VF_WORD_BITS;
    return (uint32_t)((word[-1] | (uint64_t)word[0] << VF_WORD_BITS) >> padded % VF_WORD_BITS);
}

/// How many zeros there are from bit `first` on. It may stop counting past `enough`.
VF_INLINE int32_t vf_run_of_zeros(VF_GLOBAL const uint32_t *line, int32_t first, int32_t enough)
{
    for (int32_t length = 0;;) {
        const uint32_t ones = vf_bits_from(line, first + length);
        if (ones) return length + (int32_t)vf_first_member(ones);
        if ((length += VF_WORD_BITS) > enough) return length;
    }
}

#endif
