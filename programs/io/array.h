// Allocating and growing arrays.
#ifndef PROGRAMS_IO_ARRAY_H
#define PROGRAMS_IO_ARRAY_H

#include "io/error.h"

#include <stdlib.h>

/// Returns a zeroed array for the caller to free, or NULL with the error set.
static inline void *io_new_array(io_error *error, size_t count, size_t element_size)
{
    void *const array = calloc(count + 1, element_size); // Never 0 bytes.
    if (!array)
        io_set_error(error, "not enough memory for %zu times %zu bytes", count, element_size);
    return array;
}

/// Returns `items`, reallocated if need be so that its capacity is more than `count` elements. If
/// memory runs out it returns NULL, and `items` is still valid.
static inline void *io_reserve(void *items, size_t *capacity, size_t count, size_t element_size)
{
    if (count < *capacity) return items;
    const size_t larger = count + *capacity / 2 + 1;
    void *const grown = realloc(items, larger * element_size);
    if (grown) *capacity = larger;
    return grown;
}

#endif
