// The step that merging and inserting share: from a base edge that is Delaunay, find and close the
// triangle on its left, and delete the edges that it crosses (Guibas and Stolfi, "Primitives for
// the Manipulation of General Subdivisions").
//
// With weights, the new triangles may also cover whole vertices. A vertex that loses an edge and
// stays visible must gain a new one, so those that have not by the end are hidden.
#ifndef VF_GRAPH_MESH_SEAM_H
#define VF_GRAPH_MESH_SEAM_H

#include "graph/mesh/edge_ops.h"

typedef enum vf_end {
    VF_AT_TAIL,
    VF_AT_HEAD,
} vf_end;

typedef struct vf_base {
    uint32_t edge;
    vf_vec2 tail, head;
    bool is_weighted; ///< A constant, so that the plain mesh gets code of its own.
    vf_ramp ramp;
} vf_base;

/// An edge from one end of a base to a site that may complete a triangle on its left.
typedef struct vf_candidate {
    uint32_t edge;  ///< VF_NONE if there is no such site.
    vf_angle angle; ///< Under which the site sees the base.
} vf_candidate;

/// Deletes an edge of a weighted mesh, and marks its target as cut off.
static inline void vf_cut_edge(vf_mesh *mesh, uint32_t edge)
{
    const uint32_t back = vf_twin(edge), far = vf_origin(mesh, back);
    mesh->vertices[far].edge = vf_next_in_ring(mesh, back, back);
    vf_delete_edge(mesh, edge);
    if (mesh->weights[far].visibility == VF_VISIBLE)
        vf_list_vertex(mesh, &mesh->cut_off, far, VF_CUT_OFF);
    mesh->weights[far].visibility = VF_CUT_OFF;
}

/// Marks that the origin of a new edge stays visible.
static inline void vf_rejoin(vf_mesh *mesh, uint32_t edge)
{
    vf_visibility *visibility = &mesh->weights[vf_origin(mesh, edge)].visibility;
    *visibility = *visibility == VF_VISIBLE ? VF_VISIBLE : VF_REJOINED;
}

/// Hides the vertices that are still cut off, and all that are joined only to them.
static inline void vf_hide_cut_off(vf_mesh *mesh)
{
    while (mesh->cut_off != VF_NONE) {
        const uint32_t vertex = vf_unlist_vertex(mesh, &mesh->cut_off);
        if (mesh->weights[vertex].visibility == VF_REJOINED) {
            mesh->weights[vertex].visibility = VF_VISIBLE;
            continue;
        }
        vf_list_vertex(mesh, &mesh->newly_hidden, vertex, VF_HIDDEN);
        for (uint32_t edge; (edge = mesh->vertices[vertex].edge) != VF_NONE;
             vf_cut_edge(mesh, edge))
            mesh->vertices[vertex].edge = vf_next_in_ring(mesh, edge, edge);
    }
}

VF_INLINE vf_base vf_base_at(const vf_mesh *mesh, uint32_t edge, bool is_weighted)
{
    vf_base base = {edge, vf_to_vec2(vf_tail(mesh, edge)->point),
                    vf_to_vec2(vf_head(mesh, edge)->point), .is_weighted = is_weighted};
    if (is_weighted)
        base.ramp = vf_ramp_between(vf_weighted_tail(mesh, edge), vf_weighted_head(mesh, edge));
    return base;
}

/// The next edge round one end of a base, turning from the base to its left.
VF_INLINE uint32_t vf_turn(const vf_mesh *mesh, uint32_t edge, vf_end end)
{
    return end == VF_AT_TAIL ? vf_ccw(mesh, edge) : vf_cw(mesh, edge);
}

VF_INLINE vf_candidate vf_candidate_at(const vf_mesh *mesh, vf_base base, uint32_t edge)
{
    return (vf_candidate){
        edge,
        base.is_weighted
            ? vf_weighted_angle_at(vf_weighted_head(mesh, edge), base.tail, base.head, base.ramp)
            : vf_angle_at(vf_to_vec2(vf_head(mesh, edge)->point), base.tail, base.head)};
}

/// Whether one candidate is inside the circle through the base and another.
VF_INLINE bool vf_is_better(const vf_mesh *mesh, vf_base base, vf_candidate rival,
                            vf_candidate best)
{
    const vf_estimate side = vf_compare_angles(best.angle, rival.angle);
    if (fabs(side.value) > side.error) return side.value > 0;
    return vf_is_in_circle(mesh, base.edge, vf_target(mesh, best.edge),
                           vf_target(mesh, rival.edge));
}

/// For the edge after `pivot`, whose target is on the base's line or right of it: whether it runs
/// along the base, or into the triangle that has just been closed behind that.
VF_INLINE bool vf_is_covered(const vf_mesh *mesh, uint32_t pivot, uint32_t edge, vf_end end,
                             int side)
{
    if (edge == pivot) return false;
    const vf_point along = vf_head(mesh, pivot)->point, target = vf_head(mesh, edge)->point;
    if (side == 0) return !vf_is_between(vf_tail(mesh, pivot)->point, along, target);
    const uint32_t behind = end == VF_AT_TAIL ? vf_cw(mesh, pivot) : vf_ccw(mesh, pivot);
    const int inward = end == VF_AT_TAIL ? 1 : -1;
    return edge != behind && vf_side_of(mesh, behind, target) == inward &&
           vf_side_of(mesh, behind, along) == inward;
}

/// Of the edges that leave one end of a base, finds the one to the site that would make the best
/// triangle on its left. Those that it passes over are no longer Delaunay, and it deletes them.
VF_INLINE vf_candidate vf_best_candidate(vf_mesh *mesh, vf_base base, vf_end end)
{
    const uint32_t pivot = end == VF_AT_TAIL ? base.edge : vf_twin(base.edge);
    vf_candidate best;
    for (;; vf_cut_edge(mesh, best.edge)) {
        best = vf_candidate_at(mesh, base, vf_turn(mesh, pivot, end));
        const double error = 5 * VF_UNIT_ROUNDOFF * best.angle.size;
        if (best.angle.sine > error) break;
        const int side = best.angle.sine < -error
                             ? -1
                             : vf_side_of(mesh, base.edge, vf_head(mesh, best.edge)->point);
        if (side > 0) break;
        if (!base.is_weighted || !vf_is_covered(mesh, pivot, best.edge, end, side))
            return (vf_candidate){.edge = VF_NONE};
    }

    for (;;) {
        const vf_candidate next = vf_candidate_at(mesh, base, vf_turn(mesh, best.edge, end));
        if (next.edge == pivot || !vf_is_better(mesh, base, next, best)) return best;
        if (base.is_weighted)
            vf_cut_edge(mesh, best.edge);
        else
            vf_delete_edge(mesh, best.edge);
        best = next;
    }
}

/// Closes the triangle of a base and a candidate at one end of it. The new side is the next base.
VF_INLINE vf_base vf_advance(vf_mesh *mesh, vf_base base, uint32_t candidate, vf_end end)
{
    const vf_vec2 apex = vf_to_vec2(vf_head(mesh, candidate)->point);
    if (end == VF_AT_TAIL) {
        base.edge = vf_connect(mesh, vf_twin(candidate), vf_next_in_face(mesh, base.edge));
        base.tail = apex;
    } else {
        base.edge = vf_connect(mesh, base.edge, vf_next_in_face(mesh, candidate));
        base.head = apex;
    }
    if (!base.is_weighted) return base;
    vf_rejoin(mesh, end == VF_AT_TAIL ? base.edge : vf_twin(base.edge));
    return vf_base_at(mesh, base.edge, true);
}

#endif
