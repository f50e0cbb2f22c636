// Bounds on how many sites a disc covers, for all the centres in a box at once.
//
// From a box, some groups of sites are covered whichever centre is taken, some are out of reach,
// and the rest are open. Reach is measured for a disc that is a little smaller than the true one,
// so a small enough box leaves nothing open, and a search ends however the sites lie.
#ifndef VF_GRAPH_DENSITY_PROSPECT_H
#define VF_GRAPH_DENSITY_PROSPECT_H

#include "graph/density/crowd.h"

#define VF_QUARTERS 4

/// What the prospects for one radius share.
typedef struct vf_survey {
    vf_host *host;
    vf_crowd crowd;
    float sure_square, reach_square;
    vf_scratch *stack; ///< Lists of open groups, in which a box's comes before its quarters'.
} vf_survey;

/// What is known of the discs whose centres are the floats in a box.
typedef struct vf_prospect {
    vf_rect box;
    uint32_t sure, most; ///< Bounds on the sites covered.
    uint32_t open_sites; ///< How many its open groups hold.
    uint32_t mark;       ///< The bit that picks those out of a list that four quarters share,
    size_t begin, end;   ///< and where on the stack that is.
} vf_prospect;

/// If this succeeds, the survey must be closed.
vf_status vf_survey_open(const vf_graph *graph, float radius, vf_survey *survey);
void vf_survey_close(vf_survey *survey);

/// A box of which nothing is known but an upper bound. Earlier prospects can no longer be
/// quartered.
vf_prospect vf_fresh_prospect(vf_survey *survey, vf_rect box, uint32_t most);

/// Weighs a box's quarters. Prospects that were made after `whole` can no longer be quartered.
vf_status vf_quarter(vf_survey *survey, const vf_prospect *whole,
                     vf_prospect quarters[VF_QUARTERS]);

#endif
