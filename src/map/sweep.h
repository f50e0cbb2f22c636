// Sweeps a disc or a point along a segment, to the first wall in its way.
#ifndef VF_MAP_SWEEP_H
#define VF_MAP_SWEEP_H

#include "map/cells.h"

typedef struct vf_sweep {
    vf_vec2 from, to; ///< Finite, and the start is on the map.
    double radius;
    double slack; ///< How far a point may enter a wall unnoticed.
} vf_sweep;

enum {
    VF_MAX_SWEEPS = 32
};

/// Writes the fraction of the way at which each sweep first meets a wall, or INFINITY.
void vf_first_hits(const vf_map_cells *cells, const vf_sweep *sweeps, size_t count, double *hits);

static inline bool vf_is_sweep_clear(const vf_map_cells *cells, const vf_sweep *sweep)
{
    double hit;
    vf_first_hits(cells, sweep, 1, &hit);
    return hit == INFINITY;
}

/// Whether a unit that fits at `from` can slide straight to `to`.
static inline bool vf_can_slide(const vf_map_cells *cells, vf_vec2 from, vf_vec2 to, double radius)
{
    return vf_is_sweep_clear(cells, &(vf_sweep){from, to, radius, 0});
}

/// The integral of the ground's cost along a segment that is clear, in cells. Along the side
/// between two open cells it takes the cheaper.
double vf_cost_along(const vf_map_cells *cells, vf_vec2 from, vf_vec2 to);

#endif
