// Taking points from the host's own buffers.
#include "common.cl"

/// `start` and `stride` count floats.
__kernel void pack_points(__global const float *from, ulong start, ulong stride, uint count,
                          __global float2 *packed)
{
    const uint i = get_global_id(0);
    if (i < count) packed[i] = vload2(0, from + start + i * stride);
}

/// Makes sites canonical, with a blank after the last. One that is out of range becomes a blank
/// too, and the lowest such id is left in `fault`.
__kernel void admit_sites(__global vf_point *sites, uint count, __global uint *fault)
{
    const uint id = get_global_id(0);
    if (id > count) return;
    const bool is_good = id < count && vf_is_point_in_range(sites[id]);
    sites[id] = is_good ? vf_canonical_point(sites[id]) : vf_no_site().point;
    if (!is_good && id < count) atomic_min(fault, id);
}
