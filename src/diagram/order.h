// Sorting points so that those near each other in the list are near each other on the plane.
#ifndef VF_DIAGRAM_ORDER_H
#define VF_DIAGRAM_ORDER_H

#include "base/host.h"

typedef struct vf_ranked {
    uint32_t key; ///< The sort's own.
    uint32_t id;
} vf_ranked;

/// Sorts `order`, whose ids index canonical `points`, along a Hilbert curve that is refined
/// wherever they crowd. Equal points end up side by side, in the order that they came in. `spare`
/// is as large as `order`. `threads` may be NULL, and changes only the time taken.
void vf_sort_spatially(const vf_host *threads, const vf_point *points, vf_ranked *order,
                       vf_ranked *spare, size_t count);

/// The bytes that vf_sort_active needs for each active point.
#define VF_SORT_ROOM (2 * sizeof(vf_ranked))

/// Lists the ids of the points that are not blank in `order`, sorts them as above, and returns how
/// many there are.
size_t vf_sort_active(const vf_host *threads, const vf_point *points, uint32_t id_count,
                      vf_ranked *order);

#endif
