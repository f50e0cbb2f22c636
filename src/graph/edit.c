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
    vf_hints_note(&graph->hints, &graph->mesh, vertex);
}

static void remove_vertex(vf_graph *graph, uint32_t vertex)
{
    vf_vertex_set_add_star(&graph->changes.vertices, &graph->mesh, vertex);
    graph->hints.recent = vf_mesh_remove(&graph->mesh, vertex);
}

// Ids break ties between cocircular points, so changing a vertex's id may change its edges.
static void change_owner(vf_graph *graph, uint32_t vertex, uint32_t id)
{
    vf_site *site = &graph->mesh.vertices[vertex].site;
    if (!vf_mesh_try_move(&graph->mesh, vertex, (vf_site){site->point, id})) {
        remove_vertex(graph, vertex);
        site->id = id;
        vf_mesh_insert(&graph->mesh, vertex, graph->hints.recent);
    }
    record_placed_vertex(graph, vertex);
}

static void join_equal_sites(vf_graph *graph, uint32_t id, uint32_t vertex)
{
    const uint32_t owner = vf_site_at(graph, vertex).id;
    uint32_t earlier = vf_member_of(graph, owner)->earlier;
    while (id > owner && earlier > id) earlier = vf_member_of(graph, earlier)->earlier;
    vf_add_member(graph, id, earlier);
    if (id < owner) {
        graph->changes.displaced_id = owner;
        change_owner(graph, vertex, id);
    }
}

static void add_site(vf_graph *graph, vf_site site)
{
    const uint32_t start = vf_hint_for(&graph->hints, &graph->mesh, site.point);
    const uint32_t vertex = vf_mesh_allocate_vertex(&graph->mesh);
    graph->mesh.vertices[vertex].site = site;
    const uint32_t there = vf_mesh_insert(&graph->mesh, vertex, start);
    if (there == vertex) {
        vf_member_of(graph, site.id)->vertex = vertex;
        record_placed_vertex(graph, vertex);
    } else {
        vf_mesh_free_vertex(&graph->mesh, vertex);
        join_equal_sites(graph, site.id, there);
    }
    graph->active_count++;
    if (vf_hints_are_outgrown(&graph->hints, &graph->mesh))
        vf_hints_reset(&graph->hints, &graph->mesh, graph->bounds);
}

static void drop_site(vf_graph *graph, uint32_t id)
{
    const vf_member member = *vf_member_of(graph, id);
    vf_member_of(graph, member.earlier)->later = member.later;
    vf_member_of(graph, member.later)->earlier = member.earlier;
    *vf_member_of(graph, id) = vf_inactive_member(id);
    graph->active_count--;

    if (member.later == id) {
        remove_vertex(graph, member.vertex);
        vf_mesh_free_vertex(&graph->mesh, member.vertex);
    } else if (vf_site_at(graph, member.vertex).id == id) {
        change_owner(graph, member.vertex, member.later);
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
        *vf_member_of(graph, graph->id_count) = vf_inactive_member(graph->id_count);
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
    if (member.later == id && vf_mesh_try_move(&graph->mesh, member.vertex, site)) {
        record_placed_vertex(graph, member.vertex);
    } else {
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
