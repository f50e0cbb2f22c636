// The bounding step of branch and bound: how many sites a disc can cover from any centre in a box.
//
// For a box, each node of the count tree is covered from every centre, out of reach of all, or
// undecided. Reach is measured with a slightly smaller radius, so a small enough box leaves nothing
// undecided, and the search always ends.
#ifndef VF_GRAPH_DENSITY_BOX_BOUND_H
#define VF_GRAPH_DENSITY_BOX_BOUND_H

#include "graph/density/count_tree.h"

#define VF_QUADRANTS 4

/// The fraction by which a search may fall short: the promised 1/4096, less rounding.
#define VF_DISC_TOLERANCE (0x1p-12f - 0x1p-20f)

/// What one worker's bounds share.
typedef struct vf_bound_context {
    const vf_count_node *nodes;
    float covered_square, reach_square;
    uint32_t *stack; ///< Lists of undecided nodes: a box's, then its quadrants'.
    size_t capacity;
} vf_bound_context;

/// The bounds for the discs whose centres are in a box.
typedef struct vf_box_bound {
    vf_rect box;
    uint32_t lower_bound, upper_bound; ///< On the number of sites covered.
    uint32_t mask;     ///< Its bit in the list of undecided nodes that four quadrants share.
    size_t begin, end; ///< That list's range on the stack.
} vf_box_bound;

/// Upper bounds shrink the radius by the fraction `tolerance`. `capacity` is at least 1.
vf_bound_context vf_make_bound_context(const vf_count_tree *tree, float radius, float tolerance,
                                       uint32_t *stack, size_t capacity);

/// Starts a search of a box from a known upper bound. This resets the stack, so earlier bounds can
/// no longer be split.
vf_box_bound vf_initial_bound(const vf_bound_context *context, vf_rect box, uint32_t upper_bound);

/// An upper bound that may be below the box's own, since no disc covers two nodes that are far
/// apart.
uint32_t vf_tighter_bound(const vf_bound_context *context, const vf_box_bound *bound);

/// Bounds a box's quadrants, or returns false if the stack is too small. Bounds that were made
/// after `whole` can no longer be split.
bool vf_bound_quadrants(const vf_bound_context *context, const vf_box_bound *whole,
                        vf_box_bound quadrants[VF_QUADRANTS]);

/// The quadrants alone. They share no float, unless the box has too few.
void vf_quarter_box(vf_rect box, vf_rect quadrants[VF_QUADRANTS]);

#endif
