// Incremental insertion: locates the point, connects it to one vertex there, and sweeps round it to
// restore the Delaunay property.
#include "graph/mesh/edge_ops.h"

typedef enum location_kind {
    AT_ORIGIN,
    ON_EDGE,
    IN_FACE, ///< On the edge's left, in the face's corner at its origin.
} location_kind;

typedef struct location {
    location_kind kind;
    uint32_t edge;
} location;

// A point outside the hull sees a run of hull edges. The sweep starts where that run ends.
static location past_visible_hull(const vf_mesh *mesh, uint32_t edge, vf_point point)
{
    while (vf_side_of(mesh, edge, point) > 0) edge = vf_next_in_face(mesh, edge);
    return (location){IN_FACE, edge};
}

// Point location by a visibility walk, which always ends in a Delaunay triangulation.
static location walk_to(const vf_mesh *mesh, uint32_t edge, vf_point point)
{
    for (;;) {
        const vf_point tail = vf_tail(mesh, edge)->point, head = vf_head(mesh, edge)->point;
        const int side = vf_orient(tail, head, point);
        if (side == 0) {
            if (vf_same_point(point, tail)) return (location){AT_ORIGIN, edge};
            if (vf_same_point(point, head)) return (location){AT_ORIGIN, vf_twin(edge)};
            if (vf_is_between(point, tail, head)) return (location){ON_EDGE, edge};

            const uint32_t towards = vf_is_between(head, tail, point) ? edge : vf_twin(edge);
            edge = vf_next_in_face(mesh, towards);
            if (vf_is_end_of_line(mesh, edge)) return (location){IN_FACE, edge};
            continue;
        }

        if (side < 0) edge = vf_twin(edge);
        if (!vf_has_triangle(mesh, edge)) return past_visible_hull(mesh, edge, point);
        if (vf_side_of(mesh, vf_next_in_face(mesh, edge), point) <= 0)
            edge = vf_next_in_face(mesh, edge);
        else if (vf_side_of(mesh, vf_previous_in_face(mesh, edge), point) <= 0)
            edge = vf_previous_in_face(mesh, edge);
        else
            return (location){IN_FACE, edge};
    }
}

// Adds an edge from the origin of `corner` to the vertex, not yet linked to the vertex's other
// edges.
static uint32_t new_spoke(vf_mesh *mesh, uint32_t corner, uint32_t vertex)
{
    const uint32_t spoke = vf_new_edge(mesh, vf_origin(mesh, corner), vertex);
    vf_attach(mesh, spoke, corner);
    return spoke;
}

// Adds triangles left of a spoke, until they meet the hull or another spoke.
static void sweep(vf_mesh *mesh, uint32_t spoke)
{
    for (;;) {
        const uint32_t candidate = vf_best_candidate(mesh, spoke, VF_AT_TAIL).edge;
        if (candidate == VF_NONE) return;
        if (vf_target(mesh, candidate) == vf_target(mesh, vf_next_in_face(mesh, spoke))) return;
        spoke = vf_advance_tail(mesh, spoke, candidate);
    }
}

static void split_edge(vf_mesh *mesh, uint32_t edge, uint32_t vertex)
{
    const uint32_t from_tail = new_spoke(mesh, edge, vertex);
    const uint32_t from_head = vf_connect(mesh, vf_twin(edge), vf_twin(from_tail));
    vf_delete_edge(mesh, edge);
    sweep(mesh, from_tail);
    sweep(mesh, from_head);
}

uint32_t vf_mesh_insert(vf_mesh *mesh, uint32_t vertex, uint32_t start)
{
    mesh->vertices[vertex].edge = VF_NONE;
    if (start == VF_NONE) return vertex;

    const vf_point point = mesh->vertices[vertex].site.point;
    if (vf_same_point(point, mesh->vertices[start].site.point)) return start;
    if (mesh->vertices[start].edge == VF_NONE) {
        vf_new_edge(mesh, start, vertex);
        return vertex;
    }

    const location found = walk_to(mesh, mesh->vertices[start].edge, point);
    switch (found.kind) {
    case AT_ORIGIN: return vf_origin(mesh, found.edge);
    case ON_EDGE: split_edge(mesh, found.edge, vertex); break;
    case IN_FACE: sweep(mesh, new_spoke(mesh, found.edge, vertex)); break;
    }
    return vertex;
}
