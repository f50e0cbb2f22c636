// The edge operations that building, inserting and removing share.
#ifndef VF_GRAPH_MESH_EDGE_OPS_H
#define VF_GRAPH_MESH_EDGE_OPS_H

#include "graph/mesh/mesh.h"

/// Puts an edge into the ring of `before`, next counter-clockwise from it.
static inline void vf_attach(vf_mesh *mesh, uint32_t edge, uint32_t before)
{
    const uint32_t after = vf_ccw(mesh, before);
    mesh->edges[edge] = (vf_half_edge){vf_origin(mesh, before), after, before};
    mesh->edges[before].ccw = edge;
    mesh->edges[after].cw = edge;
}

/// Takes an edge out of its origin's ring, and leaves its twin in the other.
static inline void vf_detach(vf_mesh *mesh, uint32_t edge)
{
    const vf_half_edge gone = mesh->edges[edge];
    mesh->edges[gone.cw].ccw = gone.ccw;
    mesh->edges[gone.ccw].cw = gone.cw;
}

static inline uint32_t vf_allocate_edge(vf_mesh *mesh)
{
    const uint32_t free_index = mesh->free_edge;
    if (free_index == VF_NONE) return (mesh->unused_edge += 2) - 2;
    mesh->free_edge = vf_ccw(mesh, free_index);
    return free_index;
}

static inline void vf_free_edge(vf_mesh *mesh, uint32_t edge)
{
    mesh->edges[edge].ccw = mesh->free_edge;
    mesh->free_edge = edge;
}

/// Stores an edge as its origin's `edge`.
static inline void vf_set_vertex_edge(vf_mesh *mesh, uint32_t edge)
{
    mesh->vertices[vf_origin(mesh, edge)].edge = edge;
}

/// Makes an edge that is linked to no other, and stores it in both of its vertices.
static inline uint32_t vf_new_edge(vf_mesh *mesh, uint32_t from, uint32_t to)
{
    const uint32_t edge = vf_allocate_edge(mesh), twin = vf_twin(edge);
    mesh->edges[edge] = (vf_half_edge){from, edge, edge};
    mesh->edges[twin] = (vf_half_edge){to, twin, twin};
    vf_set_vertex_edge(mesh, edge);
    vf_set_vertex_edge(mesh, twin);
    return edge;
}

/// Makes an edge from the origin of `from` to that of `to`, through the faces on their left, and
/// stores it in both of its vertices.
static inline uint32_t vf_connect(vf_mesh *mesh, uint32_t from, uint32_t to)
{
    const uint32_t edge = vf_allocate_edge(mesh);
    vf_attach(mesh, edge, from);
    vf_attach(mesh, vf_twin(edge), to);
    vf_set_vertex_edge(mesh, edge);
    vf_set_vertex_edge(mesh, vf_twin(edge));
    return edge;
}

/// The caller must make sure that neither vertex is left with this as its `edge`.
static inline void vf_delete_edge(vf_mesh *mesh, uint32_t edge)
{
    vf_detach(mesh, edge);
    vf_detach(mesh, vf_twin(edge));
    vf_free_edge(mesh, edge);
}

typedef enum vf_end {
    VF_AT_TAIL,
    VF_AT_HEAD,
} vf_end;

/// An edge from one end of a base to a site that may complete a triangle on its left.
typedef struct vf_candidate {
    uint32_t edge; ///< VF_NONE if there is no such site.
    const vf_site *site;
    vf_angle angle; ///< Under which the site sees the base.
} vf_candidate;

VF_INLINE vf_candidate vf_next_candidate(const vf_mesh *mesh, uint32_t base, uint32_t after,
                                         vf_end end)
{
    const uint32_t edge = end == VF_AT_TAIL ? vf_ccw(mesh, after) : vf_cw(mesh, after);
    const vf_site *site = vf_head(mesh, edge);
    return (vf_candidate){
        edge, site,
        vf_angle_at(site->point, vf_tail(mesh, base)->point, vf_head(mesh, base)->point)};
}

/// Whether `rival` is inside the circle through `base` and `best`.
VF_INLINE bool vf_is_better(const vf_mesh *mesh, uint32_t base, vf_candidate rival,
                            vf_candidate best)
{
    const vf_estimate side = vf_compare_angles(best.angle, rival.angle);
    if (fabs(side.value) > side.error) return side.value > 0;
    return vf_in_circle(vf_tail(mesh, base), vf_head(mesh, base), best.site, rival.site);
}

/// Of the edges that leave one end of `base`, finds the one to the site that would make the best
/// triangle on its left. Those that it passes over are no longer Delaunay, and it deletes them
/// (Guibas and Stolfi, "Primitives for the Manipulation of General Subdivisions").
VF_INLINE vf_candidate vf_best_candidate(vf_mesh *mesh, uint32_t base, vf_end end)
{
    const uint32_t pivot = end == VF_AT_TAIL ? base : vf_twin(base);
    vf_candidate best = vf_next_candidate(mesh, base, pivot, end);
    const double error = 5 * VF_UNIT_ROUNDOFF * fabs(best.angle.cosine);
    if (best.angle.sine <= error &&
        (best.angle.sine <= -error || vf_side_of(mesh, base, best.site->point) <= 0))
        return (vf_candidate){.edge = VF_NONE};

    for (;;) {
        const vf_candidate next = vf_next_candidate(mesh, base, best.edge, end);
        if (next.edge == pivot || !vf_is_better(mesh, base, next, best)) return best;
        vf_delete_edge(mesh, best.edge);
        best = next;
    }
}

/// Closes the triangle of `base` and a candidate at its tail. The new side is the next base.
static inline uint32_t vf_advance_tail(vf_mesh *mesh, uint32_t base, uint32_t candidate)
{
    return vf_connect(mesh, vf_twin(candidate), vf_next_in_face(mesh, base));
}

static inline uint32_t vf_advance_head(vf_mesh *mesh, uint32_t base, uint32_t candidate)
{
    return vf_connect(mesh, base, vf_next_in_face(mesh, candidate));
}

#endif
