#include "graph/mesh/seam.h"

bool vf_is_covered(const vf_mesh *mesh, uint32_t pivot, uint32_t edge, vf_end end)
{
    const vf_point hub = vf_tail(mesh, pivot)->point, along = vf_head(mesh, pivot)->point;
    const vf_point target = vf_head(mesh, edge)->point;
    if (edge == pivot) return false;
    if (vf_orient(hub, along, target) == 0) return !vf_is_between(hub, along, target);
    const uint32_t behind = end == VF_AT_TAIL ? vf_cw(mesh, pivot) : vf_ccw(mesh, pivot);
    if (edge == behind) return false;
    const int inward = end == VF_AT_TAIL ? 1 : -1;
    return vf_side_of(mesh, behind, target) == inward && vf_side_of(mesh, behind, along) == inward;
}
