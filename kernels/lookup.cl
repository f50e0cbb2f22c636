// Lookups and exact rasters. A grid lists the few sites that may own part of each cell. The first
// pass compares those in float, and marks the points that meet a near-tie. The second settles them
// exactly, so its registers and its stack cost the first nothing.
#include "cells.cl"
#include "fields.cl"
#include "index.cl"

__kernel void fill_cells(TREE_PARAMETERS, vf_grid grid, float unit, vf_part part,
                         __global uint4 *cells, __global uint *lists)
{
    const uint cell = part.left + item_index();
    if (item_index() >= part.count) return;
    fill_cell(TREE, cell_box(grid, unit, cell), cells + cell, lists + cell * VF_LIST_SIZE);
}

VF_INLINE void try_site(nearest_list *nearest, tree index, vf_point point, uint id)
{
    const vf_weighted_site site = site_by_id(index, id);
    insert(nearest, 1, vf_power(point, site), site);
}

VF_INLINE nearest_list nearest_in_cell(tree index, vf_point point, uint4 cell,
                                       __global const uint *list)
{
    nearest_list nearest = empty_list(1, 1);
    if (cell.y == VF_NO_REGION) { // Most cells lie inside one region, and need no arithmetic.
        insert(&nearest, 1, 0, (vf_weighted_site){.id = cell.x});
    } else if (cell.x == LONG_LIST) {
        FOR_ROLLED (uint i = 0; i < cell.y; i++) try_site(&nearest, index, point, list[i]);
    } else {
        try_site(&nearest, index, point, cell.x);
        try_site(&nearest, index, point, cell.y);
        if (cell.z != VF_NO_REGION) try_site(&nearest, index, point, cell.z);
        if (cell.w != VF_NO_REGION) try_site(&nearest, index, point, cell.w);
    }
    return nearest;
}

__kernel void locate_points(TREE_PARAMETERS, POINTS_PARAMETERS, FIELDS_PARAMETERS, vf_grid grid,
                            __global const uint4 *cells, __global const uint *lists,
                            __global uchar *marks)
{
    const uint i = item_index();
    if (i >= part.count) return;
    const sample at = sample_of(POINTS, i);
    const uint cell = vf_grid_places_of(&grid, vf_splat_point(at.point)).cell;
    const uint4 ids = !at.is_in_range                   ? (uint4)VF_NO_REGION
                      : cell < grid.columns * grid.rows ? cells[cell]
                                                        : (uint4)ASK_THE_TREE;
    const nearest_list nearest =
        ids.x == ASK_THE_TREE ? nearest_in_tree(TREE, at.point)
                              : nearest_in_cell(TREE, at.point, ids, lists + cell * VF_LIST_SIZE);
    const bool is_uncertain = has_near_tie(&nearest, 1);
    marks[i] = is_uncertain;
    if (!is_uncertain) write_fields(FIELDS, sites, at, nearest.ids[0]);
}

VF_INLINE uint exactly_nearest(tree index, vf_point point)
{
    vf_weighted_site best = vf_unweighted(vf_no_site());
    float bound = VF_HORIZON, least = INFINITY;
    for (traversal at = at_root(index); at.node != 0;) {
        // Without the exact test, a far point would visit every site of a tight cluster.
        const vf_weighted_site rival = best_in_node(index, at.node, at.box, point);
        const float gap = vf_power(point, rival);
        const bool is_wanted = gap <= bound && (vf_tie_bound(gap, rival.radius) < least ||
                                                vf_power_order(point, rival, best) <= 0);
        if (is_wanted && at.node < index.leaves) {
            descend(&at, index, point, bound, true);
            continue;
        }
        FOR_ROLLED (uint i = 0; is_wanted && i < VF_LEAF_SIZE; i++) {
            const vf_weighted_site site = leaf_site(index, at.node, i);
            const float power = vf_power(point, site);
            if (power > bound || is_repeat(index, at.node, i)) continue;
            if (vf_tie_bound(power, site.radius) >= least && !vf_beats(point, site, best)) continue;
            best = site;
            bound = vf_tie_bound(power, site.radius);
            least = power;
        }
        advance(&at, index);
    }
    return best.id;
}

__kernel void settle_points(TREE_PARAMETERS, POINTS_PARAMETERS, FIELDS_PARAMETERS,
                            __global const uchar4 *marks)
{
    for (uint left = marked_agents(marks, part.count); left; left &= left - 1) {
        const sample at =
            sample_of(POINTS, VF_MARKS_PER_ITEM * item_index() + vf_first_member(left));
        write_fields(FIELDS, sites, at, exactly_nearest(TREE, at.point));
    }
}

/// Runs a loop that no compiler can shorten, to find drivers that cut long ones off.
__kernel void run_long_loop(uint turns, __global uint *result)
{
    if (item_index() > 0) return;
    uint state = 1;
    for (uint i = 0; i < turns; i++) state = vf_loop_step(state);
    *result = state;
}
