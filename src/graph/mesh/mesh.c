#include "graph/mesh/mesh.h"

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
    uint32_t vertex = mesh->free_vertex;
    if (vertex == VF_NONE)
        vertex = mesh->vertex_count++;
    else
        mesh->free_vertex = mesh->vertices[vertex].edge;
    if (mesh->weights) mesh->weights[vertex] = vf_new_weight(0);
    return vertex;
}

void vf_mesh_free_vertex(vf_mesh *mesh, uint32_t vertex)
{
    mesh->vertices[vertex] = (vf_vertex){vf_no_site(), mesh->free_vertex};
    mesh->free_vertex = vertex;
}

bool vf_is_in_circle(const vf_mesh *mesh, uint32_t edge, uint32_t apex, uint32_t vertex)
{
    return vf_in_circle(vf_weighted_tail(mesh, edge), vf_weighted_head(mesh, edge),
                        vf_site_in(mesh, apex), vf_site_in(mesh, vertex));
}

VF_INLINE vf_estimate power_at(const vf_mesh *mesh, uint32_t vertex, vf_vec2 point,
                               bool is_weighted)
{
    const double square = vf_distance_squared_to(point, mesh->vertices[vertex].site.point);
    if (!is_weighted) return (vf_estimate){square, 8 * VF_UNIT_ROUNDOFF * square};
    const double weight = vf_weight_of(vf_site_in(mesh, vertex));
    return (vf_estimate){square - weight, 8 * VF_UNIT_ROUNDOFF * (square + weight)};
}

static bool beats(vf_point point, vf_weighted_site a, vf_weighted_site b)
{
    const int order = vf_compare_powers(point, a, b);
    return order < 0 || (order == 0 && a.id < b.id);
}

// A greedy walk: a site that is not the nearest has a Delaunay neighbour that is nearer. That holds
// for ties too, since cocircular sites are all connected to the lowest id.
VF_INLINE bool walk(const vf_mesh *mesh, uint32_t *vertex, vf_point point, uint32_t steps,
                    bool is_weighted)
{
    vf_estimate least = power_at(mesh, *vertex, vf_to_vec2(point), is_weighted);
    for (uint32_t best = *vertex; steps > 0; steps--) {
        const uint32_t first = mesh->vertices[best].edge;
        for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first)) {
            const uint32_t rival = vf_target(mesh, edge);
            const vf_estimate power = power_at(mesh, rival, vf_to_vec2(point), is_weighted);
            const double gap = power.value - least.value;

            // Without weights, a near-tie's errors are about equal.
            const double error = is_weighted ? power.error + least.error : 2 * least.error;
            if (gap > error) continue;
            if (gap >= -error && !beats(point, vf_site_in(mesh, rival), vf_site_in(mesh, best)))
                continue;
            best = rival;
            least = power;
        }
        if (best == *vertex) return true;
        *vertex = best;
    }
    return false;
}

bool vf_mesh_walk(const vf_mesh *mesh, uint32_t *vertex, vf_point point, uint32_t steps)
{
    return mesh->weights ? walk(mesh, vertex, point, steps, true)
                         : walk(mesh, vertex, point, steps, false);
}

uint32_t vf_mesh_first_edge(const vf_mesh *mesh, uint32_t vertex)
{
    const uint32_t start = mesh->vertices[vertex].edge;
    uint32_t first = start;
    for (uint32_t edge = start; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, start))
        first = vf_head(mesh, edge)->id < vf_head(mesh, first)->id ? edge : first;
    return first;
}

// If every face has three sides and turns left, none is the outside, as all faces' areas add to 0.
static bool has_delaunay_star(const vf_mesh *mesh, uint32_t first)
{
    for (uint32_t spoke = first; spoke != VF_NONE; spoke = vf_next_in_ring(mesh, spoke, first))
        if (vf_next_in_face(mesh, vf_next_in_face(mesh, spoke)) !=
                vf_previous_in_face(mesh, spoke) ||
            !vf_has_triangle(mesh, spoke))
            return false;
    for (uint32_t spoke = first; spoke != VF_NONE; spoke = vf_next_in_ring(mesh, spoke, first)) {
        const uint32_t boundary = vf_next_in_face(mesh, spoke);
        if (!vf_is_delaunay(mesh, spoke)) return false;
        if (!vf_is_delaunay(mesh, boundary) && vf_has_triangle(mesh, vf_twin(boundary)))
            return false;
    }
    return true;
}

bool vf_mesh_try_move(vf_mesh *mesh, uint32_t vertex, vf_weighted_site site)
{
    const uint32_t first = mesh->vertices[vertex].edge;
    if (vf_is_hidden(mesh, vertex) || first == VF_NONE) return false;

    const vf_weighted_site before = vf_site_in(mesh, vertex);
    vf_set_site(mesh, vertex, site);
    if (has_delaunay_star(mesh, first)) return true;
    vf_set_site(mesh, vertex, before);
    return false;
}
