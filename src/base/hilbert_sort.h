// Sorting points so that those near each other in the list are near each other on the plane.
#ifndef VF_BASE_HILBERT_SORT_H
#define VF_BASE_HILBERT_SORT_H

#include "base/host.h"

typedef struct vf_ranked {
    uint32_t key; ///< The sort's own.
    uint32_t id;
    vf_point point; ///< A copy, so that those who read the list need not jump about in memory.
} vf_ranked;

/// The bytes that vf_sort_active needs for each active point.
#define VF_SORT_BYTES (2 * sizeof(vf_ranked))

/// Lists the canonical points that are not blank in `order`, and returns how many there
/// are. They follow a Hilbert curve that is refined wherever they crowd, and equal points are side
/// by side in order of id. `threads` may be NULL, and changes only the time taken.
size_t vf_sort_active(const vf_host *threads, const vf_point *points, uint32_t id_count,
                      vf_ranked *order);

#endif
