// Builds the index: sorts the sites, and fits the tree's boxes from the leaves up.
#include "shared/power.h"
#include "sort.cl"

/// The arrays of the tree in tree.cl, with both sets of boxes.
typedef struct nodes {
    __global float4 *lookup_boxes, *nearby_boxes;
    __global uint2 *contents;
    __global float *radii;
} nodes;

VF_INLINE float4 box_around(float4 a, float4 b)
{
    return (float4)(fmin(a.xy, b.xy), fmax(a.zw, b.zw));
}

VF_INLINE uint2 contents_of_both(uint2 a, uint2 b)
{
    return (uint2)(a.x | b.x, min(a.y, b.y));
}

/// This leaves the tag, which another item may be writing.
VF_INLINE vf_weighted_site site_in(__global const vf_record *record,
                                   __global const float *site_radii)
{
    return (vf_weighted_site){record->point, record->id,
                              vf_is_blank(record->point) ? 0
                                                         : vf_radius_at(site_radii, record->id)};
}

VF_INLINE bool hides(vf_weighted_site a, vf_weighted_site b)
{
    return vf_same_point(a.point, b.point) &&
           (a.radius != b.radius ? a.radius > b.radius : a.id < b.id);
}

/// Also gives the leaf's records their tags and radii, and fills it up with blanks.
VF_INLINE void fit_leaf(nodes to, uint node, uint leaves, __global vf_record *records, uint count,
                        __global const uchar *teams, __global const float *site_radii)
{
    const uint first = (node - leaves) * VF_LEAF_SIZE;
    float4 lookup_box = (float4)(VF_BLANK, VF_BLANK, -VF_BLANK, -VF_BLANK), nearby_box = lookup_box;
    uint2 contents = (uint2)(0, VF_NO_REGION);
    float radius = 0;
    vf_weighted_site previous = vf_unweighted(vf_no_site());
    if (first > 0 && first < count) previous = site_in(&records[first - 1], site_radii);

    FOR_ROLLED (uint slot = first; slot < first + VF_LEAF_SIZE && first < count; slot++) {
        if (slot >= count) records[slot] = (vf_record){vf_no_site().point, VF_NO_REGION, 0};
        const vf_weighted_site site = site_in(&records[slot], site_radii);
        if (VF_WEIGHTED) to.radii[2 * leaves + slot] = site.radius;
        if (vf_is_blank(site.point)) continue;

        const bool is_repeat = hides(previous, site);
        const uint team = teams[site.id];
        const float4 box = (float4)(site.point.x, site.point.y, site.point.x, site.point.y);
        records[slot].tag = team | (is_repeat ? VF_REPEAT : 0);
        if (!is_repeat) {
            lookup_box = box_around(lookup_box, box);
            radius = vf_greater(radius, site.radius);
        }
        nearby_box = box_around(nearby_box, box);
        contents = contents_of_both(contents, (uint2)(1u << team, site.id));
        previous = site;
    }
    to.lookup_boxes[node] = lookup_box;
    to.nearby_boxes[node] = nearby_box;
    to.contents[node] = contents;
    if (VF_WEIGHTED) to.radii[node] = radius;
}

VF_INLINE void fit_parent(nodes to, uint node)
{
    const uint left = 2 * node, right = left + 1;
    to.lookup_boxes[node] = box_around(to.lookup_boxes[left], to.lookup_boxes[right]);
    to.nearby_boxes[node] = box_around(to.nearby_boxes[left], to.nearby_boxes[right]);
    to.contents[node] = contents_of_both(to.contents[left], to.contents[right]);
    if (VF_WEIGHTED) to.radii[node] = vf_greater(to.radii[left], to.radii[right]);
}

/// A group fits the subtree above `span` nodes of the level that is `width` wide. If that level is
/// the leaves, it fits those first.
__kernel void fit_subtrees(__global vf_record *records, uint count, __global const uchar *teams,
                           __global const float *site_radii, uint leaves, uint width, uint span,
                           __global float4 *lookup_boxes, __global float4 *nearby_boxes,
                           __global uint2 *contents, __global float *radii)
{
    const nodes to = {lookup_boxes, nearby_boxes, contents, radii};
    const uint first = width + group_index() * span;
    FOR_GROUP (i, width == leaves ? span : 0)
        fit_leaf(to, first + i, leaves, records, count, teams, site_radii);
    for (uint level = 1; span >> level > 0; level++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        FOR_GROUP (i, span >> level) fit_parent(to, (first >> level) + i);
    }
}
