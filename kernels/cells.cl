// A grid whose cells list the few sites that matter to the points in them.
//
// A cell's candidates are the sites that may own part of it. They are in its row of one buffer, and
// the cell itself is four words: their ids, padded with VF_NO_REGION; or LONG_LIST and their
// number; or ASK_THE_TREE if the row cannot hold them.
#include "shared/filter.h"
#include "shared/grid.h"
#include "tree.cl"

#define LONG_LIST 0xfffffffdu
#define ASK_THE_TREE 0xfffffffeu
#define TOO_MANY 0xffffffffu

VF_INLINE nearest_list nearest_in_tree(tree index, vf_point point)
{
    nearest_list nearest = empty_list(1, 1);
    search(index, (vf_query_agent){.point = point, .reach = VF_MAX_REACH}, false, 1, &nearest);
    return nearest;
}

VF_INLINE bool node_passes(const vf_filter *filter, tree index, const traversal *at)
{
    return vf_branches_pass(filter, vf_splat_box(at->box), vf_radii_at(index.radii, at->node));
}

/// Repeated sites do not pass, and nor does one in the anchor's place.
VF_INLINE bool site_passes(const vf_filter *filter, vf_point anchor, tree index, uint node, uint i)
{
    const vf_weighted_site site = leaf_site(index, node, i);
    return vf_sites_pass(filter, vf_splat_site(site)) && !is_repeat(index, node, i) &&
           !vf_same_point(site.point, anchor);
}

/// Adds the sites that pass a filter to a list of `count`, and returns the new count, or TOO_MANY.
VF_INLINE uint gather(tree index, const vf_filter *filter, vf_point anchor, __global uint *list,
                      uint count, uint capacity)
{
    for (traversal at = at_root(index); at.node != 0;) {
        const bool is_wanted = node_passes(filter, index, &at);
        if (is_wanted && at.node < index.leaves) {
            descend(&at, without_radii(index), anchor, VF_HORIZON, false);
            continue;
        }
        FOR_ROLLED (uint i = 0; is_wanted && i < VF_LEAF_SIZE; i++) {
            if (!site_passes(filter, anchor, index, at.node, i)) continue;
            if (count == capacity) return TOO_MANY;
            list[count++] = leaf_records(index, at.node)[i].id;
        }
        advance(&at, index);
    }
    return count;
}

VF_INLINE uint list_candidates(tree index, vf_rect box, __global uint *list)
{
    const uint anchor_id = nearest_in_tree(index, vf_centre(box)).ids[0];
    if (anchor_id == VF_NO_REGION) return 0;
    const vf_weighted_site anchor = site_by_id(index, anchor_id);
    const vf_filter filter = vf_filter_for(anchor, box, 0);
    list[0] = anchor_id;
    return gather(index, &filter, anchor.point, list, 1, VF_LIST_SIZE);
}

/// `unit` is the inverse of the grid's scale.
VF_INLINE vf_rect cell_box(vf_grid grid, float unit, uint cell)
{
    const int2 low = (int2)(grid.origin_x, grid.origin_y) +
                     ((int2)(cell % grid.columns, cell / grid.columns) << grid.cell_bits);
    // Rounding keeps order, so no point that was on one side of a line ends up on the other.
    const float4 lines = convert_float4((int4)(low, low + (1 << grid.cell_bits))) * unit;
    return (vf_rect){lines.x, lines.y, lines.z, lines.w};
}

/// Returns the number of candidates, or TOO_MANY.
VF_INLINE uint fill_cell(tree index, vf_rect box, __global uint4 *cell, __global uint *list)
{
    const uint count = list_candidates(index, box, list);
    if (count > 4)
        *cell = (uint4)(count == TOO_MANY ? ASK_THE_TREE : LONG_LIST, count, 0, 0);
    else
        *cell = (uint4)(0, 1, 2, 3) < count ? *(__global const uint4 *)list : (uint4)VF_NO_REGION;
    return count;
}
