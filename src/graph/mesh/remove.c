// Removes a vertex, and retriangulates the hole in time about linear in its size.
//
// Lifted onto the paraboloid and seen from the vertex, its neighbours form a convex polygon. So the
// hole can be treated as convex whatever its shape on the plane: from any triangulation of it, even
// one with inverted triangles, flips by the in-circle test alone reach the Delaunay one.
//
// While the hole is being filled, each vertex's `edge` is its boundary edge, with the hole on the
// left. That tells boundary edges from those that may be flipped.
#include "base/numbers.h"
#include "graph/mesh/edge_ops.h"

static bool is_boundary(const vf_mesh *mesh, uint32_t edge)
{
    return mesh->vertices[vf_origin(mesh, edge)].edge == edge;
}

static void flip(vf_mesh *mesh, uint32_t edge)
{
    const uint32_t at_left = vf_previous_in_face(mesh, edge);
    const uint32_t at_right = vf_previous_in_face(mesh, vf_twin(edge));
    vf_detach(mesh, edge);
    vf_detach(mesh, vf_twin(edge));
    vf_attach(mesh, edge, at_left);
    vf_attach(mesh, vf_twin(edge), at_right);
}

// Adds the ear behind a boundary edge back to the filled hole, and flips the edges that its tip
// makes illegal.
static void reinsert_ear(vf_mesh *mesh, uint32_t chord)
{
    const uint32_t to_tip = vf_cw(mesh, chord), from_tip = vf_next_in_face(mesh, to_tip);
    vf_set_vertex_edge(mesh, to_tip);
    vf_set_vertex_edge(mesh, from_tip);
    for (uint32_t spoke = from_tip; spoke != vf_twin(to_tip);) {
        const uint32_t far = vf_next_in_face(mesh, spoke);
        if (is_boundary(mesh, far) || vf_is_delaunay(mesh, far))
            spoke = vf_ccw(mesh, spoke);
        else
            flip(mesh, far);
    }
}

// Cuts off every other corner as an ear, fills what is left, and reinserts the ears. As in Chew's
// algorithm for convex polygons, each then needs few flips.
static void fill_hole(vf_mesh *mesh, uint32_t boundary, uint32_t size)
{
    if (size == 3) {
        for (uint32_t i = 0; i < size; i++, boundary = vf_next_in_face(mesh, boundary))
            vf_set_vertex_edge(mesh, boundary);
        return;
    }

    const uint32_t ears = (uint32_t)vf_smaller(size / 2, size - 3);
    uint32_t chord = VF_NONE;
    for (uint32_t i = 0; i < ears; i++) {
        const uint32_t past_ear = vf_next_in_face(mesh, vf_next_in_face(mesh, boundary));
        const uint32_t cut = vf_connect(mesh, boundary, past_ear);
        if (i == 0) chord = cut;
        boundary = past_ear;
    }
    fill_hole(mesh, chord, size - ears);
    for (uint32_t i = 0; i < ears; i++) {
        const uint32_t next = mesh->vertices[vf_target(mesh, chord)].edge;
        reinsert_ear(mesh, chord);
        chord = next;
    }
}

// A hole on the hull is closed by a temporary edge and filled. Triangles that are still inverted or
// flat lie outside the new hull, and are removed from that edge inwards.
static void fill_open_hole(vf_mesh *mesh, uint32_t first_boundary, uint32_t last_boundary,
                           uint32_t size)
{
    uint32_t hull = first_boundary;
    if (size > 1) {
        const uint32_t closing_edge =
            vf_connect(mesh, vf_next_in_face(mesh, last_boundary), first_boundary);
        fill_hole(mesh, closing_edge, size + 1);
        hull = vf_twin(closing_edge);
    } else {
        vf_set_vertex_edge(mesh, first_boundary);
    }
    vf_set_vertex_edge(mesh, vf_twin(last_boundary));

    while (vf_origin(mesh, hull) != vf_target(mesh, last_boundary)) {
        if (is_boundary(mesh, hull) || vf_has_triangle(mesh, vf_twin(hull))) {
            hull = vf_next_in_face(mesh, hull);
        } else {
            const uint32_t exposed = vf_cw(mesh, hull);
            vf_delete_edge(mesh, hull);
            hull = exposed;
        }
    }
}

static void delete_ring(vf_mesh *mesh, uint32_t first)
{
    while (vf_ccw(mesh, first) != first) vf_delete_edge(mesh, vf_ccw(mesh, first));
    vf_delete_edge(mesh, first);
}

static void remove_from_line(vf_mesh *mesh, uint32_t spoke)
{
    const uint32_t back = vf_twin(spoke), other_spoke = vf_ccw(mesh, spoke);
    if (other_spoke != spoke)
        vf_connect(mesh, back, vf_twin(other_spoke));
    else
        mesh->vertices[vf_origin(mesh, back)].edge = vf_next_in_ring(mesh, back, back);
    delete_ring(mesh, spoke);
}

uint32_t vf_mesh_remove(vf_mesh *mesh, uint32_t vertex)
{
    const uint32_t first = mesh->vertices[vertex].edge;
    if (first == VF_NONE) return VF_NONE;

    uint32_t triangles = 0, outer = VF_NONE;
    for (uint32_t spoke = first; spoke != VF_NONE; spoke = vf_next_in_ring(mesh, spoke, first)) {
        if (vf_has_triangle(mesh, spoke))
            triangles++;
        else
            outer = spoke;
    }

    const uint32_t neighbour = vf_target(mesh, first);
    if (triangles == 0) {
        remove_from_line(mesh, first);
    } else if (outer == VF_NONE) {
        const uint32_t boundary = vf_next_in_face(mesh, first);
        delete_ring(mesh, first);
        fill_hole(mesh, boundary, triangles);
    } else {
        const uint32_t first_boundary = vf_next_in_face(mesh, vf_ccw(mesh, outer));
        const uint32_t last_boundary = vf_next_in_face(mesh, vf_cw(mesh, outer));
        delete_ring(mesh, first);
        fill_open_hole(mesh, first_boundary, last_boundary, triangles);
    }
    return neighbour;
}
