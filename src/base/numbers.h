// Arithmetic on counts and sizes.
#ifndef VF_BASE_NUMBERS_H
#define VF_BASE_NUMBERS_H

#include <stddef.h>

#define VF_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t vf_smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t vf_larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

/// How many groups of `size` it takes to hold `count`.
static inline size_t vf_groups(size_t count, size_t size)
{
    return (count + size - 1) / size;
}

static inline size_t vf_round_up(size_t count, size_t multiple)
{
    return vf_groups(count, multiple) * multiple;
}

#endif
