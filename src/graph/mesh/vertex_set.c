#include "graph/mesh/vertex_set.h"

#include <string.h>

vf_status vf_vertex_set_reserve(const vf_host *host, vf_vertex_set *set, size_t vertex_count)
{
    const size_t old_size = set->is_listed.size;
    VF_TRY(vf_buffer_reserve(host, &set->listed, vertex_count, sizeof(uint32_t)));
    VF_TRY(vf_buffer_reserve(host, &set->is_listed, vertex_count, sizeof(bool)));
    memset((char *)set->is_listed.data + old_size, false, set->is_listed.size - old_size);
    return VF_OK;
}

void vf_vertex_set_release(const vf_host *host, vf_vertex_set *set)
{
    vf_buffer_release(host, &set->is_listed);
    vf_buffer_release(host, &set->listed);
}

void vf_vertex_set_clear(vf_vertex_set *set)
{
    bool *is_listed = set->is_listed.data;
    while (set->count > 0) is_listed[vf_vertex_set_at(set, --set->count)] = false;
}

void vf_vertex_set_add_star(vf_vertex_set *set, const vf_mesh *mesh, uint32_t vertex)
{
    const uint32_t first = mesh->vertices[vertex].edge;
    vf_vertex_set_add(set, vertex);
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first))
        vf_vertex_set_add(set, vf_target(mesh, edge));
}
