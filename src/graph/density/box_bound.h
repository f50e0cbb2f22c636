// Bounds on how many sites a disc covers, for all the centres in a box at once.
//
// From a box, some groups of sites are covered whichever centre is taken, some are out of reach,
// and the rest are open. Reach is measured for a disc that is a little smaller than the true one,
// so a small enough box leaves nothing open, and a search ends however the sites lie.
#ifndef VF_GRAPH_DENSITY_BOX_BOUND_H
#define VF_GRAPH_DENSITY_BOX_BOUND_H

#include "graph/density/count_tree.h"

#define VF_QUADRANTS 4

/// What one worker's prospects for one radius share.
typedef struct vf_bound_context {
    const vf_count_node *nodes;
    float covered_square, reach_square;
    uint32_t *stack; ///< Lists of open groups, in which a box's comes before its quarters'.
    size_t capacity;
} vf_bound_context;

/// What is known of the discs whose centres are the floats in a box.
typedef struct vf_box_bound {
    vf_rect box;
    uint32_t lower_bound, upper_bound; ///< Bounds on the sites covered.
    uint32_t mask;     ///< The bit that picks its open groups out of a list that quarters share,
    size_t begin, end; ///< and where on the stack that is.
} vf_box_bound;

/// `room` is at least 1.
vf_bound_context vf_make_bound_context(const vf_count_tree *tree, float radius, uint32_t *stack,
                                       size_t capacity);

/// A box of which nothing is known but an upper bound. Earlier prospects can no longer be
/// quartered.
vf_box_bound vf_initial_bound(const vf_bound_context *context, vf_rect box, uint32_t upper_bound);

/// A bound that may be below `hope->most`, since no disc covers two groups that lie too far apart.
uint32_t vf_tighter_bound(const vf_bound_context *context, const vf_box_bound *bound);

/// Weighs a box's quarters, or returns false if the stack is too small. Prospects that were made
/// after `whole` can no longer be quartered.
bool vf_bound_quadrants(const vf_bound_context *context, const vf_box_bound *whole,
                        vf_box_bound quadrants[VF_QUADRANTS]);

#endif
