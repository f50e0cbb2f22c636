// Border distances, which follow a lookup or a raster.
//
// Each cell of the grid has a second list, of the sites whose bisector with one of its candidates
// may be the nearest to some point in it. The last word of that row is their number, or TOO_MANY.
#include "cells.cl"
#include "fields.cl"
#include "shared/border.h"

/// Lowers a point's border distance to its distance from the bisector of two sites, if they differ.
VF_INLINE float meet_bisector(float least, vf_point point, vf_weighted_site site,
                              vf_weighted_site other)
{
    if (vf_same_point(site.point, other.point)) return least;
    const vf_bisector_lanes bisector = vf_splat_bisector(site, other);
    return vf_lesser(least, vf_distances_from(&bisector, vf_splat_point(point)));
}

/// The nearest other site to a site, or itself if there is none.
VF_INLINE vf_weighted_site nearest_other(tree index, vf_weighted_site site)
{
    vf_weighted_site nearest = site;
    float reach = VF_HORIZON;
    for (traversal at = at_root(index); at.node != 0;) {
        const bool is_wanted = square_to_box(at.box, site.point) < reach;
        if (is_wanted && at.node < index.leaves) {
            descend(&at, without_radii(index), site.point, reach, false);
            continue;
        }
        FOR_ROLLED (uint i = 0; is_wanted && i < VF_LEAF_SIZE; i++) {
            const vf_weighted_site other = leaf_site(index, at.node, i);
            const float square = vf_square_between(site.point, other.point);
            if (square == 0 || square >= reach) continue;
            nearest = other;
            reach = square;
        }
        advance(&at, index);
    }
    return nearest;
}

VF_INLINE float rim_rank(tree index, uint node, const vf_filter *filter)
{
    return vf_rim_ranks(*filter, vf_splat_box(node_box(index, node)));
}

VF_INLINE void descend_to_rim(traversal *at, tree index, const vf_filter *filter)
{
    const uint left = 2 * at->node, right = left + 1;
    at->node = rim_rank(index, right, filter) < rim_rank(index, left, filter) ? right : left;
    at->trail = at->trail << 1 | 1;
    at->box = node_box(index, at->node);
}

/// The traversal spreads from the site and not from the point, so that the pixels of
/// a region take it in step. Boxes overlap, so it may start in a branch whose sites are all far
/// away. Without a bound from a near site, it would meet most of them.
VF_INLINE float border_distance(tree index, vf_point point, vf_weighted_site site)
{
    const vf_weighted_site nearest = nearest_other(index, site);
    const bool is_large = vf_is_large(site, nearest);
    float least = meet_bisector(INFINITY, point, site, nearest);
    vf_filter filter = vf_border_filter(site, vf_box_at(point), least);
    for (traversal at = at_root(index); at.node != 0 && least > 0;) {
        const bool is_wanted = node_passes(&filter, index, &at);
        if (is_wanted && at.node < index.leaves) {
            if (is_large)
                descend_to_rim(&at, index, &filter);
            else
                descend(&at, without_radii(index), site.point, VF_HORIZON, false);
            continue;
        }
        FOR_ROLLED (uint i = 0; is_wanted && i < VF_LEAF_SIZE; i++) {
            if (!site_passes(&filter, site.point, index, at.node, i)) continue;
            least = meet_bisector(least, point, site, leaf_site(index, at.node, i));
            filter = vf_border_filter(site, vf_box_at(point), least);
        }
        advance(&at, index);
    }
    return least;
}

/// A site too many does no harm to a least distance, so the candidates share one list.
VF_INLINE uint list_neighbours(tree index, vf_rect box, __global const uint *candidates,
                               uint candidate_count, __global uint *list)
{
    const vf_point centre = vf_centre(box);
    uint count = candidate_count > 4 ? TOO_MANY : 0;
    FOR_ROLLED (uint i = 0; i < candidate_count && count != TOO_MANY; i++) {
        // A border distance changes no faster than its point moves, but for rounding at each end.
        const vf_weighted_site site = site_by_id(index, candidates[i]);
        const float most = border_distance(index, centre, site) + vf_farthest_in_box(box, centre);
        const float error = vf_border_error(site.point, box, most, vf_radius_at(index.radii, 1));
        const vf_filter filter = vf_border_filter(site, box, most + 2 * error);
        count = gather(index, &filter, site.point, list, count, VF_LIST_SIZE - 1);
    }
    return count;
}

/// Takes the place of fill_cells.
__kernel void fill_border_cells(TREE_PARAMETERS, vf_grid grid, float unit, vf_part part,
                                __global uint4 *cells, __global uint *lists,
                                __global uint *neighbours)
{
    const uint cell = part.left + item_index(), row = cell * VF_LIST_SIZE;
    if (item_index() >= part.count) return;
    const vf_rect box = cell_box(grid, unit, cell);
    const uint count = fill_cell(TREE, box, cells + cell, lists + row);
    neighbours[row + VF_LIST_SIZE - 1] =
        list_neighbours(TREE, box, lists + row, count, neighbours + row);
}

__kernel void measure_borders(TREE_PARAMETERS, POINTS_PARAMETERS, vf_grid grid,
                              __global const uint *neighbours, __global uint *borders)
{
    if (item_index() >= part.count) return;
    const sample at = sample_of(POINTS, item_index());
    const uint region = borders[at.element];
    const uint cell = vf_grid_places_of(&grid, vf_splat_point(at.point)).cell;
    __global const uint *list = neighbours + cell * VF_LIST_SIZE;
    const uint count = cell < grid.columns * grid.rows ? list[VF_LIST_SIZE - 1] : TOO_MANY;

    float least = INFINITY;
    if (region != VF_NO_REGION) {
        const vf_weighted_site site = site_by_id(TREE, region);
        if (count == TOO_MANY) least = border_distance(TREE, at.point, site);
        FOR_ROLLED (uint i = 0; i < count && count != TOO_MANY; i++)
            least = meet_bisector(least, at.point, site, site_by_id(TREE, list[i]));
    }
    borders[at.element] = as_uint(least);
}
