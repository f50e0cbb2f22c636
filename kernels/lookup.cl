// Lookups and exact rasters. A grid lists the few sites that may own part of each cell. The first
// pass compares those in float, and marks the points that meet a near-tie. The second settles them
// exactly, so its registers and its stack cost the first nothing.
#include "fields.cl"
#include "index.cl"
#include "shared/border.h"
#include "shared/grid.h"
#include "tree.cl"

// A cell is four ids, padded with VF_NO_REGION. If there are more, the last word is SPILLED plus
// the number of those that are in the cell's own row of another buffer. If there are too many for
// that, the first word is ASK_THE_TREE.
#define SPILLED 0x80000000u
#define ASK_THE_TREE 0xfffffffeu

VF_INLINE nearest_list nearest_in_tree(tree index, vf_point point)
{
    nearest_list nearest = empty_list(1, 1);
    search(index, (vf_asker){.point = point, .reach = VF_MAX_REACH}, false, 1, &nearest);
    return nearest;
}

VF_INLINE bool node_passes(const vf_filter *filter, vf_rect box)
{
    return vf_branches_pass(filter, vf_splat_box(box));
}

VF_INLINE bool site_passes(const vf_filter *filter, vf_record site)
{
    return !(site.tag & VF_REPEAT) && vf_sites_pass(filter, vf_splat_point(site.point));
}

VF_INLINE uint4 list_candidates(tree index, vf_rect box, __global uint *spill)
{
    const uint anchor_id = nearest_in_tree(index, vf_centre(box)).ids[0];
    if (anchor_id == VF_NO_REGION) return VF_NO_REGION;
    const vf_point anchor = site_at(index.sites, anchor_id);
    const vf_filter filter = vf_filter_for(anchor, box, 0);

    uint4 ids = VF_NO_REGION;
    uint spilled = 0;
    for (traversal at = at_root(index); at.node != 0;) {
        const bool is_wanted = node_passes(&filter, at.box);
        if (is_wanted && at.node < index.leaves) {
            descend(&at, index, anchor, VF_HORIZON, false);
            continue;
        }
#pragma unroll 1
        for (uint i = 0; is_wanted && i < VF_LEAF_SIZE; i++) {
            const vf_record site = leaf_records(index, at.node)[i];
            if (!site_passes(&filter, site)) continue;
            if (spilled == VF_SPILL_SIZE - 1) return ASK_THE_TREE;
            if (ids.w != VF_NO_REGION) spill[spilled++] = ids.w;
            ids = (uint4)(site.id, ids.xyz);
        }
        advance(&at, index);
    }
    if (spilled == 0) return ids;
    spill[spilled++] = ids.w;
    return (uint4)(ids.xyz, SPILLED + spilled);
}

/// `unit` is the inverse of the grid's scale.
__kernel void fill_cells(TREE_PARAMETERS, vf_grid grid, float unit, __global uint4 *cells,
                         __global uint *spills)
{
    const uint cell = item_index();
    if (cell >= grid.columns * grid.rows) return;
    const int2 low = (int2)(grid.origin_x, grid.origin_y) +
                     ((int2)(cell % grid.columns, cell / grid.columns) << grid.cell_bits);
    // Rounding keeps order, so no point that was on one side of a line ends up on the other.
    const float4 box = convert_float4((int4)(low, low + (1 << grid.cell_bits))) * unit;
    cells[cell] =
        list_candidates(TREE, (vf_rect){box.x, box.y, box.z, box.w}, spills + cell * VF_SPILL_SIZE);
}

VF_INLINE void try_site(nearest_list *nearest, tree index, vf_point point, uint id)
{
    if (id < SPILLED) insert(nearest, 1, vf_square_between(point, site_at(index.sites, id)), id);
}

VF_INLINE nearest_list nearest_in_cell(tree index, vf_point point, uint4 ids,
                                       __global const uint *spill)
{
    nearest_list nearest = empty_list(1, 1);
    if (ids.y == VF_NO_REGION) { // Most cells lie inside one region, and need no arithmetic.
        insert(&nearest, 1, 0, ids.x);
        return nearest;
    }
    try_site(&nearest, index, point, ids.x);
    try_site(&nearest, index, point, ids.y);
    try_site(&nearest, index, point, ids.z);
    try_site(&nearest, index, point, ids.w);
    const uint spilled = ids.w >= SPILLED && ids.w != VF_NO_REGION ? ids.w - SPILLED : 0;
#pragma unroll 1
    for (uint i = 0; i < spilled; i++) try_site(&nearest, index, point, spill[i]);
    return nearest;
}

__kernel void locate_points(TREE_PARAMETERS, POINTS_PARAMETERS, FIELDS_PARAMETERS, vf_grid grid,
                            __global const uint4 *cells, __global const uint *spills,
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
                              : nearest_in_cell(TREE, at.point, ids, spills + cell * VF_SPILL_SIZE);
    marks[i] = has_near_tie(&nearest, 1) || !write_fields(FIELDS, sites, at, nearest.ids[0], false);
}

VF_INLINE uint exactly_nearest(tree index, vf_point point)
{
    vf_site best = vf_no_site();
    float bound = VF_HORIZON, clearly_nearer = INFINITY;
    for (traversal at = at_root(index); at.node != 0;) {
        // Without the exact test, a far point would visit every site of a tight cluster.
        const vf_point nearest = vf_nearest_in_box(at.box, point);
        const float gap = vf_square_between(point, nearest);
        const bool is_wanted =
            gap <= bound &&
            (gap < clearly_nearer || vf_compare_distances(point, nearest, best.point) <= 0);
        if (is_wanted && at.node < index.leaves) {
            descend(&at, index, point, bound, true);
            continue;
        }
#pragma unroll 1
        for (uint i = 0; is_wanted && i < VF_LEAF_SIZE; i++) {
            const vf_record record = leaf_records(index, at.node)[i];
            const vf_site site = {record.point, record.id};
            const float square = vf_square_between(point, site.point);
            if (square > bound || (record.tag & VF_REPEAT)) continue;
            if (square >= clearly_nearer && !vf_beats(point, site, best)) continue;
            best = site;
            bound = square * VF_TIE_MARGIN;
            clearly_nearer = square * (2 - VF_TIE_MARGIN);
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
            sample_of(POINTS, VF_MARKS_AN_ITEM * item_index() + vf_first_member(left));
        write_fields(FIELDS, sites, at, exactly_nearest(TREE, at.point), true);
    }
}

/// The traversal spreads from the site and not from the point, so that the pixels of a region take
/// it in step.
VF_INLINE float border_distance(tree index, vf_point point, vf_point site)
{
    float least = INFINITY;
    vf_filter filter = vf_border_filter(site, vf_box_at(point), least);
    for (traversal at = at_root(index); at.node != 0 && least > 0;) {
        const bool is_wanted = node_passes(&filter, at.box);
        if (is_wanted && at.node < index.leaves) {
            descend(&at, index, site, VF_HORIZON, false);
            continue;
        }
#pragma unroll 1
        for (uint i = 0; is_wanted && i < VF_LEAF_SIZE; i++) {
            const vf_record other = leaf_records(index, at.node)[i];
            if (!site_passes(&filter, other) || vf_same_point(other.point, site)) continue;
            const vf_bisector bisector = vf_bisector_of(site, other.point);
            least = vf_lesser(least, vf_distances_from(&bisector, vf_splat_point(point)));
            filter = vf_border_filter(site, vf_box_at(point), least);
        }
        advance(&at, index);
    }
    return least;
}

__kernel void measure_borders(TREE_PARAMETERS, POINTS_PARAMETERS, __global uint *borders)
{
    if (item_index() >= part.count) return;
    const sample at = sample_of(POINTS, item_index());
    const uint region = borders[at.element];
    borders[at.element] =
        as_uint(region == VF_NO_REGION ? INFINITY
                                       : border_distance(TREE, at.point, site_at(sites, region)));
}

/// Runs a loop that no compiler can shorten, to find drivers that cut long ones off.
__kernel void run_long_loop(uint turns, __global uint *result)
{
    if (item_index() > 0) return;
    uint state = 1;
    for (uint i = 0; i < turns; i++) state = vf_loop_step(state);
    *result = state;
}
