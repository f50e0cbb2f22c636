// Sweeps a disc or a point along a segment, to the first wall in its way.
#ifndef VF_MAP_SWEEP_H
#define VF_MAP_SWEEP_H

#include "map/cells.h"

typedef struct vf_sweep {
    vf_vec2 from, to; ///< Finite, and the start is on the map.
    double radius;
    double slack; ///< How far a point may enter a wall unnoticed.
} vf_sweep;

/// The fraction of the way at which a sweep first meets a wall, or INFINITY.
double vf_first_hit(const vf_map_cells *cells, const vf_sweep *sweep);

/// Whether a unit that fits at `from` can slide straight to `to`.
static inline bool vf_can_slide(const vf_map_cells *cells, vf_vec2 from, vf_vec2 to, double radius)
{
    return vf_first_hit(cells, &(vf_sweep){from, to, radius, 0}) == INFINITY;
}

/// The integral of the ground's cost along a segment that is clear, in cells. Along the side
/// between two open cells it takes the cheaper.
double vf_cost_along(const vf_map_cells *cells, vf_vec2 from, vf_vec2 to);

#endif
