// The library's growable array. Its user passes the size of an element to each call.
//
// There are two ways to add to one. Code on the calling thread uses vf_array_append. Code that may
// run on a worker thread, where nothing may be allocated, uses vf_array_push: if the array is full,
// that marks the array's group, and the calling thread reserves more and runs the work again.
#ifndef VF_BASE_ARRAY_H
#define VF_BASE_ARRAY_H

#include "base/memory.h"

#include <string.h>

/// Shared by the arrays that one job pushes to, so that the job has one flag to test.
typedef struct vf_array_group {
    const vf_host *host; ///< NULL on a worker thread.
    bool has_overflowed; ///< A push has failed.
} vf_array_group;

/// All zero is an empty array. Releasing its buffer frees it.
typedef struct vf_array {
    vf_buffer buffer;
    uint32_t count, capacity;
    uint32_t wanted_capacity; ///< More than `capacity` after a push failed on a worker thread.
    vf_array_group *group;    ///< Needed only by a push to a full array.
} vf_array;

/// Raises the capacity to at least `capacity`. A failure leaves the array as it was.
vf_status vf_array_reserve(const vf_host *host, vf_array *array, size_t capacity,
                           size_t element_size);

/// Adds `count` zeroed elements and returns the first, or logs the failure and returns NULL.
static inline void *vf_array_append(const vf_host *host, vf_array *array, size_t count,
                                    size_t element_size)
{
    const size_t needed = array->count + count,
                 grown = (size_t)array->capacity + array->capacity / 4;
    if ((needed > array->capacity || !array->buffer.data) &&
        vf_array_reserve(host, array, needed > grown ? needed : grown, element_size) != VF_OK)
        return NULL;
    void *first = (char *)array->buffer.data + array->count * element_size;
    array->count = (uint32_t)needed;
    return memset(first, 0, count * element_size);
}

/// Doubles the capacity, which must not be 0, if the group allows it. Otherwise marks the group.
bool vf_array_grow(vf_array *array, size_t element_size);

/// Whether one more element fits, after growing if need be.
static inline bool vf_array_can_push(vf_array *array, size_t element_size)
{
    return array->count < array->capacity || vf_array_grow(array, element_size);
}

/// Adds an uninitialised element and returns it, or marks the group and returns NULL.
static inline void *vf_array_push(vf_array *array, size_t element_size)
{
    if (!vf_array_can_push(array, element_size)) return NULL;
    return (char *)array->buffer.data + array->count++ * element_size;
}

static inline void vf_array_push_index(vf_array *array, uint32_t index)
{
    uint32_t *last = vf_array_push(array, sizeof index);
    if (last) *last = index;
}

#endif
