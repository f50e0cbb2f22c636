// Inserts, removes and moves sites. The mesh holds only distinct points, each under its lowest id.
#include "base/sort.h"
#include "graph/graph.h"

#include <string.h>

static void begin_edit(vf_graph *graph, uint32_t id)
{
    vf_changes *changes = &graph->changes;
    graph->revision++;
    vf_vertex_set_clear(&changes->vertices);
    changes->edited_id = id;
    changes->displaced_id = VF_NO_REGION;
}

static void record_placed_vertex(vf_graph *graph, uint32_t vertex)
{
    vf_vertex_set_add_star(&graph->changes.vertices, &graph->mesh, vertex);
    vf_hints_add(&graph->hints, &graph->mesh, graph->bounds, vertex);
}

static void remove_vertex(vf_graph *graph, uint32_t vertex)
{
    vf_vertex_set_add_star(&graph->changes.vertices, &graph->mesh, vertex);
    vf_hints_remove(&graph->hints, vertex, vf_site_at(graph, vertex).point);
    graph->hints.recent = vf_mesh_remove(&graph->mesh, vertex);
}

static bool try_move(vf_graph *graph, uint32_t vertex, vf_site site)
{
    const vf_point before = vf_site_at(graph, vertex).point;
    if (!vf_mesh_try_move(&graph->mesh, vertex, site)) return false;
    vf_hints_remove(&graph->hints, vertex, before);
    record_placed_vertex(graph, vertex);
    return true;
}

// Ids break ties between cocircular points, so changing a vertex's id may change its edges.
static void change_owner(vf_graph *graph, uint32_t vertex, uint32_t id)
{
    vf_site *site = &graph->mesh.vertices[vertex].site;
    if (id == site->id || try_move(graph, vertex, (vf_site){site->point, id})) return;
    remove_vertex(graph, vertex);
    site->id = id;
    vf_mesh_insert(&graph->mesh, vertex, graph->hints.recent);
    record_placed_vertex(graph, vertex);
}

static void add_site(vf_graph *graph, vf_site site)
{
    graph->active_count++;
    const uint32_t nearest = vf_locate_vertex(&graph->hints, &graph->mesh, site.point);
    if (nearest != VF_NONE && vf_same_point(vf_site_at(graph, nearest).point, site.point)) {
        const uint32_t owner = vf_site_at(graph, nearest).id;
        if (site.id < owner) graph->changes.displaced_id = owner;
        vf_member_of(graph, site.id)->vertex = nearest;
        change_owner(graph, nearest, vf_merge_members(graph->members.data, owner, site.id));
        return;
    }
    const uint32_t vertex = vf_mesh_allocate_vertex(&graph->mesh);
    graph->mesh.vertices[vertex].site = site;
    vf_member_of(graph, site.id)->vertex = vertex;
    vf_mesh_insert(&graph->mesh, vertex, nearest);
    record_placed_vertex(graph, vertex);
}

static void drop_site(vf_graph *graph, uint32_t id)
{
    graph->active_count--;
    const uint32_t vertex = vf_member_of(graph, id)->vertex;
    const uint32_t owner = vf_remove_member(graph->members.data, vf_site_at(graph, vertex).id, id);
    if (owner != VF_NONE) {
        change_owner(graph, vertex, owner);
    } else {
        remove_vertex(graph, vertex);
        vf_mesh_free_vertex(&graph->mesh, vertex);
    }
}

static vf_status check_site(const vf_graph *graph, uint32_t id, vf_point point, vf_site *site)
{
    *site = (vf_site){vf_canonical_point(point), id};
    if (vf_is_point_in_range(point)) return VF_OK;
    return VF_FAIL(vf_host_of(graph), VF_ERROR_SITE,
                   "site %u cannot be at (%.9g, %.9g): it must be finite and within 2^50 of 0", id,
                   point.x, point.y);
}

vf_status vf_graph_insert(vf_graph *graph, vf_point point, uint32_t *id)
{
    VF_TRY(vf_check_output(graph, "id", id));
    const vf_host *host = vf_host_of(graph);
    vf_site site;
    VF_TRY(check_site(graph, *id == VF_NO_REGION ? graph->id_count : *id, point, &site));
    if (site.id >= VF_MAX_SITES)
        return VF_FAIL(host, VF_ERROR_LIMIT, "the id %u is not below the limit of %u", site.id,
                       VF_MAX_SITES);
    if (vf_graph_is_active(graph, site.id))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "site %u is already active: move it instead",
                       site.id);
    VF_TRY(vf_graph_reserve(graph, site.id + 1, graph->active_count + 1));

    for (; graph->id_count <= site.id; graph->id_count++)
        *vf_member_of(graph, graph->id_count) = vf_lone_member(VF_NONE);
    begin_edit(graph, site.id);
    add_site(graph, site);
    *id = site.id;
    return VF_OK;
}

vf_status vf_graph_remove(vf_graph *graph, uint32_t id)
{
    VF_TRY(vf_check_id(graph, id));
    begin_edit(graph, id);
    drop_site(graph, id);
    return VF_OK;
}

vf_status vf_graph_move(vf_graph *graph, uint32_t id, vf_point point)
{
    vf_site site;
    VF_TRY(vf_check_id(graph, id));
    VF_TRY(check_site(graph, id, point, &site));

    begin_edit(graph, id);
    const vf_member member = *vf_member_of(graph, id);
    const bool is_alone =
        member.parent == VF_NONE && member.left == VF_NONE && member.right == VF_NONE;
    if (!is_alone || !try_move(graph, member.vertex, site)) {
        drop_site(graph, id);
        add_site(graph, site);
    }
    return VF_OK;
}

// `ids` must hold two more than the number of changed vertices.
static size_t sort_changed_ids(const vf_graph *graph, uint32_t *ids)
{
    const vf_changes *changes = &graph->changes;
    size_t total = 0;
    ids[total++] = changes->edited_id;
    ids[total++] = changes->displaced_id;
    for (uint32_t i = 0; i < changes->vertices.count; i++)
        ids[total++] = vf_site_at(graph, vf_vertex_set_at(&changes->vertices, i)).id;
    vf_sort_ids(ids, total);

    size_t count = 0;
    for (size_t i = 0; i < total && ids[i] != VF_NO_REGION; i++)
        if (count == 0 || ids[i] != ids[count - 1]) ids[count++] = ids[i];
    return count;
}

vf_status vf_graph_changes(const vf_graph *graph, uint32_t *ids, size_t capacity, size_t *count)
{
    VF_TRY(vf_check_output(graph, "count", count));
    const size_t most = graph->changes.vertices.count + 2;
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(vf_host_of(graph), most, sizeof *ids, &scratch));

    uint32_t *sorted = scratch->data;
    *count = sort_changed_ids(graph, sorted);
    const vf_status status = vf_check_capacity(graph, "changed cells", ids, capacity, *count);
    if (status == VF_OK && ids) memcpy(ids, sorted, *count * sizeof *ids);
    vf_scratch_return(vf_host_of(graph), scratch);
    return status;
}
