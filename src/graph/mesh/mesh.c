#include "graph/mesh/mesh.h"

#include "shared/exact.h"

vf_status vf_mesh_reserve(const vf_host *host, vf_mesh *mesh, vf_buffer *vertices, vf_buffer *edges,
                          size_t vertex_count)
{
    VF_TRY(vf_buffer_reserve(host, vertices, vertex_count, sizeof(vf_vertex)));
    mesh->vertices = vertices->data;
    VF_TRY(vf_buffer_reserve(host, edges, vertex_count,
                             VF_HALF_EDGES_PER_VERTEX * sizeof(vf_half_edge)));
    mesh->edges = edges->data;
    return VF_OK;
}

uint32_t vf_mesh_allocate_vertex(vf_mesh *mesh)
{
    const uint32_t free_index = mesh->free_vertex;
    if (free_index == VF_NONE) return mesh->vertex_count++;
    mesh->free_vertex = mesh->vertices[free_index].edge;
    return free_index;
}

void vf_mesh_free_vertex(vf_mesh *mesh, uint32_t vertex)
{
    mesh->vertices[vertex] = (vf_vertex){vf_no_site(), mesh->free_vertex};
    mesh->free_vertex = vertex;
}

// A greedy walk: a site that is not the nearest has a Delaunay neighbour that is nearer. That holds
// for ties too, since cocircular sites are all connected to the lowest id.
bool vf_mesh_walk(const vf_mesh *mesh, uint32_t *vertex, vf_point point, uint32_t steps)
{
    float least = vf_square_between(point, mesh->vertices[*vertex].site.point);
    for (uint32_t best = *vertex, previous = VF_NONE; steps > 0; steps--) {
        const uint32_t first = mesh->vertices[best].edge;
        for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first)) {
            const vf_site rival = *vf_head(mesh, edge);
            const float square = vf_square_between(point, rival.point);
            if (square > least * VF_TIE_MARGIN || vf_target(mesh, edge) == previous) continue;
            if (square * VF_TIE_MARGIN >= least &&
                !vf_beats(point, rival, mesh->vertices[best].site))
                continue;
            best = vf_target(mesh, edge);
            least = square;
        }
        if (best == *vertex) return true;
        previous = *vertex;
        *vertex = best;
    }
    return false;
}

uint32_t vf_mesh_first_edge(const vf_mesh *mesh, uint32_t vertex)
{
    const uint32_t start = mesh->vertices[vertex].edge;
    uint32_t first = start;
    for (uint32_t edge = start; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, start))
        first = vf_head(mesh, edge)->id < vf_head(mesh, first)->id ? edge : first;
    return first;
}

static bool is_surrounded(const vf_mesh *mesh, uint32_t first)
{
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first))
        if (!vf_has_triangle(mesh, edge)) return false;
    return first != VF_NONE;
}

static bool has_delaunay_star(const vf_mesh *mesh, uint32_t first)
{
    for (uint32_t spoke = first; spoke != VF_NONE; spoke = vf_next_in_ring(mesh, spoke, first)) {
        const uint32_t boundary = vf_next_in_face(mesh, spoke);
        if (!vf_has_triangle(mesh, spoke) || !vf_is_delaunay(mesh, spoke)) return false;
        if (vf_has_triangle(mesh, vf_twin(boundary)) && !vf_is_delaunay(mesh, boundary))
            return false;
    }
    return true;
}

bool vf_mesh_try_move(vf_mesh *mesh, uint32_t vertex, vf_site site)
{
    vf_vertex *moving = &mesh->vertices[vertex];
    if (!is_surrounded(mesh, moving->edge)) return false;

    const vf_site before = moving->site;
    moving->site = site;
    if (has_delaunay_star(mesh, moving->edge)) return true;
    moving->site = before;
    return false;
}
