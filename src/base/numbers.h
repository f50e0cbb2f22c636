// Arithmetic on counts and sizes.
#ifndef VF_BASE_NUMBERS_H
#define VF_BASE_NUMBERS_H

#include <stddef.h>
#include <stdint.h>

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

/// The leaves of a complete binary tree that has room for `count` things, `per_leaf` to a leaf.
static inline uint32_t vf_leaves_for(size_t count, size_t per_leaf)
{
    uint32_t leaves = 1;
    while (leaves * per_leaf < count) leaves *= 2;
    return leaves;
}

#endif
