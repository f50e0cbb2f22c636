// The linear assignment problem, with squared distances for costs.
#ifndef VF_FORMATION_ASSIGNMENT_H
#define VF_FORMATION_ASSIGNMENT_H

#include <voroflood/types.h>

/// Where a walk starts or ends.
typedef struct vf_walk_end {
    vf_point point;
    uint32_t agent; ///< Of a start.
    float key;      ///< The assignment's own.
} vf_walk_end;

/// Reorders both arrays, so that each start goes to the place with its index.
void vf_assign_places(vf_walk_end *starts, vf_walk_end *places, uint32_t count);

#endif
