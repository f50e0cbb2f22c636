/// Which regions touch, in the flat form that route searches take. A graph writes one, and so can
/// anything else that has regions.
#ifndef VOROFLOOD_ADJACENCY_H
#define VOROFLOOD_ADJACENCY_H

#include <voroflood/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A step from one region into a neighbour. Each has a reverse link of the same length.
typedef struct vf_link {
    uint32_t to;
    float length; ///< The distance between the two regions' positions.
} vf_link;

/// Region `r` has the links from `links[starts[r]]` up to, but not including,
/// `links[starts[r + 1]]`. The arrays are the caller's, and so are the two sizes: a call that fills
/// the arrays reads them as their capacities.
typedef struct vf_adjacency {
    size_t region_count;
    vf_point *positions; ///< Where each region's routes start and end; NaN for an unused id.
    uint32_t *starts;    ///< `region_count + 1` elements. The last is the number of links written.
    vf_link *links;
    size_t link_capacity;
} vf_adjacency;

#ifdef __cplusplus
}
#endif

#endif
