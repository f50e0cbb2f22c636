// A bounding volume hierarchy of sites with a count in each node, for counting the sites in a disc.
#ifndef VF_GRAPH_DENSITY_COUNT_TREE_H
#define VF_GRAPH_DENSITY_COUNT_TREE_H

#include "graph/graph.h"

#define VF_COUNT_TREE_ARITY 4

typedef struct vf_count_node {
    vf_rect box; ///< vf_no_box if it has no sites.
    uint32_t count;
} vf_count_node;

/// An implicit tree, numbered like a heap: node 0 is the root, and each leaf is one site.
typedef struct vf_count_tree {
    vf_count_node *nodes;
    uint32_t first_leaf;
    vf_scratch *memory;
} vf_count_tree;

/// Builds the tree of the points that are not blank. If this succeeds, it must be released.
vf_status vf_count_tree_build(vf_host *host, const vf_point *points, uint32_t id_count,
                              vf_count_tree *tree);
void vf_count_tree_release(vf_host *host, vf_count_tree *tree);

/// Lists the sites in a box along the tree's curve until the array is full, and returns how many.
size_t vf_count_tree_list(const vf_count_tree *tree, vf_rect box, vf_point *sites, size_t capacity);

/// The sites in a disc, rim included, and the box around them.
vf_count_node vf_count_tree_within(const vf_count_tree *tree, vf_point centre, float radius);

/// Removes the sites in a disc from the tree.
void vf_count_tree_remove(vf_count_tree *tree, vf_point centre, float radius);

static inline uint32_t vf_first_child(uint32_t node)
{
    return VF_COUNT_TREE_ARITY * node + 1;
}

static inline float vf_longer_side(vf_rect box)
{
    return vf_greater(box.max_x - box.min_x, box.max_y - box.min_y);
}

/// The least and the greatest squared distance between the points of two boxes, each off by less
/// than VF_TIE_MARGIN.
typedef struct vf_distance_range {
    float least, greatest;
} vf_distance_range;

/// How far one range starts after another ends, or 0, without a branch.
static inline float vf_gap(float end, float start)
{
    const float gap = start - end;
    return 0.5f * (gap + fabsf(gap));
}

static inline vf_distance_range vf_distance_range_between(vf_rect a, vf_rect b)
{
    const float gap_x = vf_gap(vf_lesser(a.max_x, b.max_x), vf_greater(a.min_x, b.min_x));
    const float gap_y = vf_gap(vf_lesser(a.max_y, b.max_y), vf_greater(a.min_y, b.min_y));
    const float far_x = vf_greater(a.max_x - b.min_x, b.max_x - a.min_x);
    const float far_y = vf_greater(a.max_y - b.min_y, b.max_y - a.min_y);
    return (vf_distance_range){gap_x * gap_x + gap_y * gap_y, far_x * far_x + far_y * far_y};
}

#endif
