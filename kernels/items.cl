// How a work item finds its place in a launch, and reads the caller's columns.
#include "shared/lanes.h"
#include "shared/launch.h"

/// A launch is folded into rows, so that neither of its dimensions is long.
VF_INLINE uint item_index(void)
{
    return get_global_id(1) * get_global_size(0) + get_global_id(0);
}

VF_INLINE uint group_index(void)
{
    return get_group_id(1) * get_num_groups(0) + get_group_id(0);
}

/// A loop that is not unrolled, which would cost registers and seconds of building.
#define FOR_ROLLED(steps) _Pragma("unroll 1") for (steps)

/// Shares the steps below `count` between a group's items, so that neighbours take neighbours.
#define FOR_GROUP(i, count)                                                                        \
    FOR_ROLLED (uint i = get_local_id(0); i < (count); i += get_local_size(0))

/// One member of each of the caller's structs. `bytes` is NULL if the column is left out.
typedef struct column {
    __global const uchar *bytes;
    vf_span span;
} column;

// A struct that holds a pointer cannot be a kernel's parameter, so it is passed in its parts.
#define COLUMN_PARAMETERS(name) __global const uchar *name##_bytes, vf_span name##_span
#define COLUMN(name) ((column){name##_bytes, name##_span})

VF_INLINE __global const uchar *column_address(column from, uint i)
{
    return from.bytes + from.span.start + (ulong)i * from.span.stride;
}

VF_INLINE vf_point column_point(column from, uint i)
{
    __global const uchar *at = column_address(from, i);
    const bool is_aligned = ((uint)from.span.start | from.span.stride) % sizeof(float2) == 0;
    const float2 xy =
        is_aligned ? *(__global const float2 *)at : vload2(0, (__global const float *)at);
    return (vf_point){xy.x, xy.y};
}

VF_INLINE float column_float(column from, uint i, float otherwise)
{
    return from.bytes ? *(__global const float *)column_address(from, i) : otherwise;
}

/// An integer of any size and alignment, or `otherwise` if the column is left out.
VF_INLINE ulong column_value(column from, uint i, ulong otherwise)
{
    if (!from.bytes) return otherwise;
    __global const uchar *at = column_address(from, i);
    ulong value = 0;
    FOR_ROLLED (uint byte = from.span.size; byte-- > 0;) value = value << 8 | at[byte];
    return value;
}

/// A site by id, in one 8-byte load.
VF_INLINE vf_point site_at(__global const vf_point *sites, uint id)
{
    const float2 xy = ((__global const float2 *)sites)[id];
    return (vf_point){xy.x, xy.y};
}

/// The first pass of a query leaves a mark for each agent that met a near-tie. This gives the set
/// of those that an item of the second pass takes, from agent `VF_MARKS_PER_ITEM * item_index()`
/// on.
VF_INLINE uint marked_agents(__global const uchar4 *marks, uint count)
{
    const uint first = VF_MARKS_PER_ITEM * item_index();
    if (first >= count) return 0;
    const uchar4 four = marks[item_index()];
    const uint set = (four.x & 1) | (four.y & 1) << 1 | (four.z & 1) << 2 | (four.w & 1) << 3;
    return set & ((1u << min(count - first, (uint)VF_MARKS_PER_ITEM)) - 1);
}
