// Bounds on how many sites a disc covers, for all the centres in a box at once.
//
// From a box, some groups of sites are covered whichever centre is taken, some are out of reach,
// and the rest are open. Reach is measured for a disc that is a little smaller than the true one,
// so a small enough box leaves nothing open, and a search ends however the sites lie.
#ifndef VF_GRAPH_DENSITY_PROSPECT_H
#define VF_GRAPH_DENSITY_PROSPECT_H

#include "graph/density/crowd.h"

#define VF_QUARTERS 4

/// What one worker's prospects for one radius share.
typedef struct vf_survey {
    const vf_group *groups;
    float sure_square, reach_square;
    uint32_t *stack; ///< Lists of open groups, in which a box's comes before its quarters'.
    size_t room;
} vf_survey;

/// What is known of the discs whose centres are the floats in a box.
typedef struct vf_prospect {
    vf_rect box;
    uint32_t sure, most; ///< Bounds on the sites covered.
    uint32_t mark;       ///< The bit that picks its open groups out of a list that quarters share,
    size_t begin, end;   ///< and where on the stack that is.
} vf_prospect;

/// `room` is at least 1.
vf_survey vf_survey_of(const vf_crowd *crowd, float radius, uint32_t *stack, size_t room);

/// A box of which nothing is known but an upper bound. Earlier prospects can no longer be
/// quartered.
vf_prospect vf_fresh_prospect(const vf_survey *survey, vf_rect box, uint32_t most);

/// A bound that may be below `hope->most`, since no disc covers two groups that lie too far apart.
uint32_t vf_tighter_bound(const vf_survey *survey, const vf_prospect *hope);

/// Weighs a box's quarters, or returns false if the stack is too small. Prospects that were made
/// after `whole` can no longer be quartered.
bool vf_quarter(const vf_survey *survey, const vf_prospect *whole,
                vf_prospect quarters[VF_QUARTERS]);

#endif
