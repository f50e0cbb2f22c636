// Builds the index: sorts the sites along a Z-order curve, puts them in blocks, and fits the boxes.
//
// The sort compares the floats themselves, so it needs no bounds, and it resolves a cluster of any
// size in the same number of passes (Connor and Kumar, "Fast construction of k-nearest neighbor
// graphs for point clouds").
#include "common.cl"

/// How coarse the coarsest power-of-two grid line between two coordinates is, as an exponent.
VF_INLINE int separation(float a, float b)
{
    const uint a_bits = as_uint(a), b_bits = as_uint(b), difference = a_bits ^ b_bits;
    if (difference == 0) return INT_MIN;
    if (difference & VF_SIGN_BIT) return INT_MAX;

    const int exponent = max(a_bits, b_bits) >> 23 & 255;
    const int shared_digits = max((int)clz(difference) - 8, 0);
    return exponent - shared_digits;
}

VF_INLINE bool precedes(vf_site a, vf_site b)
{
    if (vf_same_point(a.point, b.point)) return a.id < b.id;
    return separation(a.point.x, b.point.x) > separation(a.point.y, b.point.y)
               ? a.point.x < b.point.x
               : a.point.y < b.point.y;
}

/// Sorts each run of VF_SORTED_RUN sites with a bitonic network. Blanks fill the last, and sort
/// last.
__kernel __attribute__((reqd_work_group_size(VF_GROUP_SIZE, 1, 1))) void
sort_groups(__global const vf_point *sites, uint count, __global vf_site *sorted)
{
    __local vf_site run[VF_SORTED_RUN];
    const uint item = get_local_id(0), first = get_group_id(0) * VF_SORTED_RUN;
    for (uint i = item; i < VF_SORTED_RUN; i += VF_GROUP_SIZE) {
        const uint id = first + i;
        run[i] = id < count && !vf_is_blank(sites[id]) ? (vf_site){sites[id], id} : vf_no_site();
    }

    for (uint length = 2; length <= VF_SORTED_RUN; length *= 2) {
        for (uint gap = length / 2; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            const uint low = 2 * item - (item & (gap - 1)), high = low + gap;
            const vf_site a = run[low], b = run[high];
            if (precedes(b, a) == ((low & length) == 0)) {
                run[low] = b;
                run[high] = a;
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = item; i < VF_SORTED_RUN; i += VF_GROUP_SIZE) sorted[first + i] = run[i];
}

/// Merges each pair of sorted runs of `length`. An item finds where its share of the output starts
/// in both by bisection, so no item waits for another.
__kernel void merge_runs(__global const vf_site *from, uint count, uint length,
                         __global vf_site *to)
{
    const uint first = get_global_id(0) * VF_MERGED_AN_ITEM;
    if (first >= count) return;
    const uint start = first & ~(2 * length - 1), before = first - start;
    const uint middle = min(start + length, count), end = min(start + 2 * length, count);

    uint low = start + sub_sat(before, end - middle), high = min(first, middle);
    while (low < high) {
        const uint left = (low + high) / 2, right = middle + (first - left);
        if (precedes(from[right - 1], from[left]))
            high = left;
        else
            low = left + 1;
    }

    uint left = low, right = middle + (first - low);
    for (uint i = 0; i < VF_MERGED_AN_ITEM; i++) {
        const bool takes_right =
            right < end && (left == middle || precedes(from[right], from[left]));
        to[first + i] = from[takes_right ? right++ : left++];
    }
}

__kernel void fill_slots(__global const vf_site *sorted, uint count, __global vf_block *blocks)
{
    const uint slot = get_global_id(0);
    if (slot >= count) return;
    vf_fill_slot(blocks, slot, sorted[slot],
                 slot > 0 ? sorted[slot - 1].point : vf_no_site().point);
}

__kernel void fit_level(TREE_PARAMETERS, vf_tree_level level)
{
    const vf_tree tree = TREE;
    const uint i = get_global_id(0);
    if (i / VF_LANES < vf_level_above(level).count) vf_fit_branch(&tree, nodes, level, i);
}
