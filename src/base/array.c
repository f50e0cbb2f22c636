#include "base/array.h"

// A* adds an array's count to a serial number of up to 2^31, and the sum must fit in 32 bits.
enum {
    MAX_PUSHED = 1 << 30
};

vf_status vf_array_reserve(const vf_host *host, vf_array *array, size_t capacity,
                           size_t element_size)
{
    if (array->buffer.data && capacity <= array->capacity) return VF_OK;
    if (capacity > (array->group ? MAX_PUSHED : UINT32_MAX))
        return VF_FAIL(host, VF_ERROR_MEMORY, "out of memory: an array needed %zu entries",
                       capacity);
    VF_TRY(vf_buffer_reserve(host, &array->buffer, capacity, element_size));
    array->capacity = (uint32_t)capacity;
    return VF_OK;
}

bool vf_array_grow(vf_array *array, size_t element_size)
{
    vf_array_group *group = array->group;
    if (group->has_overflowed) return false;
    const uint32_t doubled = 2 * array->capacity;
    if (!group->host) array->wanted_capacity = doubled;
    group->has_overflowed =
        !group->host || vf_array_reserve(group->host, array, doubled, element_size) != VF_OK;
    return !group->has_overflowed;
}
