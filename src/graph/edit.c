// Inserts, removes and moves sites. The mesh holds only distinct points, each under its owner.
//
// A hidden site can come back only if its triangle changes. So the guests of every vertex that an
// edit touches are inserted again when it ends, which also finds them their new hosts.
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

// `start` is where each guest's walk is to begin, or VF_NONE.
static void evict_guests(vf_graph *graph, uint32_t host, uint32_t start)
{
    vf_mesh *mesh = &graph->mesh;
    for (uint32_t *guests = &mesh->weights[host].first_guest; *guests != VF_NONE;) {
        const uint32_t guest = vf_unlist_vertex(mesh, guests);
        mesh->vertices[guest].edge = start;
        vf_list_vertex(mesh, &graph->unplaced, guest, VF_HIDDEN);
    }
}

static void touch_star(vf_graph *graph, uint32_t vertex)
{
    const vf_mesh *mesh = &graph->mesh;
    vf_vertex_set_add_star(&graph->changes.vertices, mesh, vertex);
    if (!mesh->weights) return;
    const uint32_t first = mesh->vertices[vertex].edge;
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first))
        evict_guests(graph, vf_target(mesh, edge), vf_target(mesh, edge));
    evict_guests(graph, vertex, first == VF_NONE ? VF_NONE : vf_target(mesh, first));
}

static void record_placed_vertex(vf_graph *graph, uint32_t vertex)
{
    vf_mesh *mesh = &graph->mesh;
    while (mesh->newly_hidden != VF_NONE) {
        const uint32_t hidden = vf_unlist_vertex(mesh, &mesh->newly_hidden);
        vf_vertex_set_add(&graph->changes.vertices, hidden);
        vf_hints_remove(&graph->hints, hidden);
        evict_guests(graph, hidden, vertex);
        mesh->vertices[hidden].edge = vertex;
        vf_list_vertex(mesh, &graph->unplaced, hidden, VF_HIDDEN);
    }
    touch_star(graph, vertex);
    vf_hints_add(&graph->hints, mesh, graph->bounds, vertex);
}

static void remove_vertex(vf_graph *graph, uint32_t vertex)
{
    vf_mesh *mesh = &graph->mesh;
    if (vf_is_hidden(mesh, vertex)) {
        uint32_t *link = &mesh->weights[mesh->vertices[vertex].edge].first_guest;
        while (*link != vertex) link = &mesh->weights[*link].next;
        vf_unlist_vertex(mesh, link);
        return;
    }
    touch_star(graph, vertex);
    vf_hints_remove(&graph->hints, vertex);
    graph->hints.recent = vf_mesh_remove(mesh, vertex);
}

static bool try_move(vf_graph *graph, uint32_t vertex, vf_weighted_site site)
{
    if (!vf_mesh_try_move(&graph->mesh, vertex, site)) return false;
    touch_star(graph, vertex);
    vf_hints_move(&graph->hints, &graph->mesh, vertex);
    return true;
}

// Puts a vertex into the mesh, or gives it a host. If the mesh has a vertex at its point already,
// this returns that instead, and otherwise VF_NONE. `start` is only a guess.
static uint32_t insert_vertex(vf_graph *graph, uint32_t vertex, uint32_t start)
{
    vf_mesh *mesh = &graph->mesh;
    const vf_point point = vf_site_at(graph, vertex).point;
    if (start == VF_NONE || start == vertex || !vf_is_in_mesh(mesh, start))
        start = vf_start_for(&graph->hints, mesh, point);
    if (mesh->weights) mesh->weights[vertex].visibility = VF_VISIBLE;

    const uint32_t there = vf_mesh_insert(mesh, vertex, start);
    if (there == vertex) {
        record_placed_vertex(graph, vertex);
    } else if (vf_same_point(vf_site_at(graph, there).point, point)) {
        return there;
    } else {
        mesh->vertices[vertex].edge = there;
        vf_list_vertex(mesh, &mesh->weights[there].first_guest, vertex, VF_HIDDEN);
    }
    return VF_NONE;
}

// Ids break ties between cocircular points, so even with the same radius this may change edges.
static void change_owner(vf_graph *graph, uint32_t vertex, uint32_t id)
{
    const vf_site old = vf_site_at(graph, vertex);
    const vf_weighted_site site = {old.point, id, vf_site_radius(graph, id)};
    if (id == old.id || try_move(graph, vertex, site)) return;
    const bool was_hidden = vf_is_hidden(&graph->mesh, vertex);
    remove_vertex(graph, vertex);
    vf_set_site(&graph->mesh, vertex, site);
    insert_vertex(graph, vertex, was_hidden ? VF_NONE : graph->hints.recent);
}

// Inserts a vertex, or moves its sites to the one at its point.
static void place_vertex(vf_graph *graph, uint32_t vertex, uint32_t start)
{
    const uint32_t there = insert_vertex(graph, vertex, start);
    if (there == VF_NONE) return;

    vf_member *members = graph->members.data;
    const uint32_t joining = vf_site_at(graph, vertex).id, owner = vf_site_at(graph, there).id;
    for (uint32_t id = joining; id != VF_NONE; id = vf_next_member(members, id))
        members[id].vertex = there;
    vf_mesh_free_vertex(&graph->mesh, vertex);
    const uint32_t winner = vf_merge_members(members, vf_radii_of(graph), owner, joining);
    if (winner == graph->changes.edited_id && winner != owner) graph->changes.displaced_id = owner;
    change_owner(graph, there, winner);
}

static void end_edit(vf_graph *graph)
{
    while (graph->unplaced != VF_NONE) {
        const uint32_t vertex = vf_unlist_vertex(&graph->mesh, &graph->unplaced);
        place_vertex(graph, vertex, graph->mesh.vertices[vertex].edge);
    }
}

static void add_site(vf_graph *graph, vf_weighted_site site)
{
    graph->active_count++;
    const uint32_t start = vf_start_for(&graph->hints, &graph->mesh, site.point);
    const uint32_t vertex = vf_mesh_allocate_vertex(&graph->mesh);
    vf_set_site(&graph->mesh, vertex, site);
    vf_member_of(graph, site.id)->vertex = vertex;
    if (graph->mesh.weights) vf_radii_of(graph)[site.id] = site.radius;
    place_vertex(graph, vertex, start);
}

static void drop_site(vf_graph *graph, uint32_t id)
{
    graph->active_count--;
    const uint32_t vertex = vf_member_of(graph, id)->vertex;
    const uint32_t owner =
        vf_remove_member(graph->members.data, vf_radii_of(graph), vf_site_at(graph, vertex).id, id);
    if (owner != VF_NONE) {
        change_owner(graph, vertex, owner);
    } else {
        remove_vertex(graph, vertex);
        vf_mesh_free_vertex(&graph->mesh, vertex);
    }
}

static void replace_site(vf_graph *graph, vf_weighted_site site)
{
    begin_edit(graph, site.id);
    const vf_member member = *vf_member_of(graph, site.id);
    const bool is_alone =
        member.parent == VF_NONE && member.left == VF_NONE && member.right == VF_NONE;
    if (is_alone && try_move(graph, member.vertex, site)) {
        if (graph->mesh.weights) vf_radii_of(graph)[site.id] = site.radius;
    } else {
        drop_site(graph, site.id);
        add_site(graph, site);
    }
    end_edit(graph);
}

static vf_status check_site(const vf_graph *graph, uint32_t id, vf_point point,
                            vf_weighted_site *site)
{
    *site = (vf_weighted_site){vf_canonical_point(point), id, 0};
    if (vf_is_point_in_range(point)) return VF_OK;
    return VF_FAIL(vf_host_of(graph), VF_ERROR_SITE,
                   "site %u cannot be at (%.9g, %.9g): it must be finite and within 2^50 of 0", id,
                   point.x, point.y);
}

vf_status vf_graph_insert(vf_graph *graph, vf_point point, uint32_t *id)
{
    VF_TRY(vf_check_output(graph, "id", id));
    const vf_host *host = vf_host_of(graph);
    vf_weighted_site site;
    VF_TRY(check_site(graph, *id == VF_NO_REGION ? graph->id_count : *id, point, &site));
    if (site.id >= VF_MAX_SITES)
        return VF_FAIL(host, VF_ERROR_LIMIT, "the id %u is not below the limit of %u", site.id,
                       VF_MAX_SITES);
    if (vf_graph_is_active(graph, site.id))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "site %u is already active: move it instead",
                       site.id);
    VF_TRY(vf_graph_reserve(graph, site.id + 1, graph->active_count + 1));
    if (graph->common_radius != 0)
        VF_TRY(vf_graph_make_weighted(graph, site.id + 1, graph->active_count + 1));

    for (; graph->id_count <= site.id; graph->id_count++)
        *vf_member_of(graph, graph->id_count) = vf_lone_member(VF_NONE);
    begin_edit(graph, site.id);
    add_site(graph, site);
    end_edit(graph);
    *id = site.id;
    return VF_OK;
}

vf_status vf_graph_remove(vf_graph *graph, uint32_t id)
{
    VF_TRY(vf_check_id(graph, id));
    begin_edit(graph, id);
    drop_site(graph, id);
    end_edit(graph);
    return VF_OK;
}

vf_status vf_graph_move(vf_graph *graph, uint32_t id, vf_point point)
{
    vf_weighted_site site;
    VF_TRY(vf_check_id(graph, id));
    VF_TRY(check_site(graph, id, point, &site));
    site.radius = vf_site_radius(graph, id);
    replace_site(graph, site);
    return VF_OK;
}

vf_status vf_graph_set_radius(vf_graph *graph, uint32_t id, float radius)
{
    VF_TRY(vf_check_id(graph, id));
    if (!(radius >= 0 && radius <= VF_MAX_COORDINATE))
        return VF_FAIL(vf_host_of(graph), VF_ERROR_SITE,
                       "site %u cannot have a radius of %.9g: it must be from 0 to 2^50", id,
                       radius);
    radius = vf_canonical(radius);
    if (radius != vf_site_radius(graph, id))
        VF_TRY(vf_graph_make_weighted(graph, graph->id_count, graph->active_count));
    replace_site(graph, (vf_weighted_site){vf_point_of(graph, id), id, radius});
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
