// Creating, rebuilding and destroying a graph, and looking up its sites.
#include "graph/graph.h"

#include "base/tasks.h"
#include "diagram/diagram.h"

enum {
    VERTEX_GRAIN = 8192
};

// Reserves as if all sites were distinct, so that moving one never allocates.
vf_status vf_graph_reserve(vf_graph *graph, size_t id_count, size_t active_count)
{
    const vf_host *host = vf_host_of(graph);
    const size_t vertices = active_count + 1; // An insertion takes one before it finds a duplicate.
    VF_TRY(vf_buffer_reserve(host, &graph->members, id_count, sizeof(vf_member)));
    VF_TRY(vf_buffer_reserve(host, &graph->vertices, vertices, sizeof(vf_vertex)));
    graph->mesh.vertices = graph->vertices.data;
    VF_TRY(vf_buffer_reserve(host, &graph->edges, vertices,
                             VF_HALF_EDGES_PER_VERTEX * sizeof(vf_half_edge)));
    graph->mesh.edges = graph->edges.data;
    VF_TRY(vf_hints_reserve(host, &graph->hints, vertices));
    return vf_vertex_set_reserve(host, &graph->changes.vertices, vertices);
}

// Makes a vertex for each distinct point, with a circular list of its sites. Returns how many.
static uint32_t gather_vertices(vf_graph *graph, const vf_point *points, vf_ranked *order)
{
    for (uint32_t id = 0; id < graph->id_count; id++)
        *vf_member_of(graph, id) = vf_inactive_member(id);
    const uint32_t count =
        (uint32_t)vf_sort_active(vf_host_of(graph), points, graph->id_count, order);

    vf_vertex *next = graph->mesh.vertices;
    vf_site previous = vf_no_site();
    for (uint32_t i = 0; i < count; i++) {
        const vf_site site = {points[order[i].id], order[i].id};
        if (vf_same_point(site.point, previous.point))
            vf_add_member(graph, site.id, previous.id);
        else
            *next++ = (vf_vertex){site, VF_NONE};
        previous = site;
    }
    graph->active_count = count;
    return (uint32_t)(next - graph->mesh.vertices);
}

static void assign_member_vertices(void *data, vf_range range)
{
    const vf_graph *graph = data;
    for (size_t vertex = range.begin; vertex < range.end; vertex++) {
        const uint32_t owner = vf_site_at(graph, (uint32_t)vertex).id;
        uint32_t id = owner;
        do {
            vf_member_of(graph, id)->vertex = (uint32_t)vertex;
            id = vf_member_of(graph, id)->later;
        } while (id != owner);
    }
}

void vf_graph_build(vf_graph *graph, const vf_point *points, uint32_t id_count, vf_ranked *order)
{
    const vf_host *host = vf_host_of(graph);
    graph->id_count = id_count;
    graph->revision += 2;
    const uint32_t vertex_count = gather_vertices(graph, points, order);
    vf_mesh_triangulate(host, &graph->mesh, vertex_count);
    vf_parallel_for(host, vertex_count, VERTEX_GRAIN, assign_member_vertices, graph);
    vf_hints_reset(&graph->hints, &graph->mesh, graph->bounds);

    graph->changes.edited_id = graph->changes.displaced_id = VF_NO_REGION;
    vf_vertex_set_clear(&graph->changes.vertices);
}

static vf_status rebuild(vf_graph *graph, vf_rect bounds, const vf_point *points, uint32_t id_count)
{
    size_t active_count = 0;
    for (uint32_t id = 0; id < id_count; id++) active_count += !vf_is_blank(points[id]);

    vf_scratch *order;
    VF_TRY(vf_graph_reserve(graph, id_count, active_count));
    VF_TRY(vf_scratch_borrow(vf_host_of(graph), active_count, VF_SORT_BYTES, &order));
    graph->bounds = bounds;
    vf_graph_build(graph, points, id_count, order->data);
    vf_scratch_return(vf_host_of(graph), order);
    return VF_OK;
}

vf_status vf_graph_create_from(vf_context *context, vf_rect bounds, const vf_point *points,
                               uint32_t id_count, vf_graph **graph)
{
    vf_graph *made = vf_allocate(&context->host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->context = context;

    const vf_status status = rebuild(made, bounds, points, id_count);
    if (status == VF_OK)
        *graph = made;
    else
        vf_graph_destroy(made);
    return status;
}

vf_status vf_graph_create(const vf_diagram *diagram, vf_graph **graph)
{
    if (graph) *graph = NULL;
    if (!diagram) return VF_FAIL_NULL("diagram");
    vf_context *context = diagram->context;
    if (!graph)
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the place for the graph is NULL");
    VF_TRY(vf_check_host_sites(diagram));
    return vf_graph_create_from(context, diagram->bounds, vf_sites_of(diagram),
                                vf_site_count_of(diagram), graph);
}

vf_status vf_graph_rebuild(vf_graph *graph, const vf_diagram *diagram)
{
    if (!graph) return VF_FAIL_NULL("graph");
    if (!diagram) return VF_FAIL(vf_host_of(graph), VF_ERROR_ARGUMENT, "the diagram is NULL");
    VF_TRY(vf_check_host_sites(diagram));
    return rebuild(graph, diagram->bounds, vf_sites_of(diagram), vf_site_count_of(diagram));
}

void vf_graph_destroy(vf_graph *graph)
{
    if (!graph) return;

    const vf_host *host = vf_host_of(graph);
    vf_vertex_set_release(host, &graph->changes.vertices);
    vf_buffer_release(host, &graph->hints.cells);
    vf_buffer_release(host, &graph->edges);
    vf_buffer_release(host, &graph->vertices);
    vf_buffer_release(host, &graph->members);
    vf_release(host, graph, sizeof *graph);
}

void vf_graph_copy_points(const vf_graph *graph, vf_point *points)
{
    for (uint32_t id = 0; id < graph->id_count; id++) points[id] = vf_point_of(graph, id);
}

vf_status vf_diagram_set_sites_from_graph(vf_diagram *diagram, const vf_graph *graph)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    vf_host *host = &diagram->context->host;
    if (!graph) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the graph is NULL");

    const size_t count = graph->id_count;
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, count, sizeof(vf_point) + sizeof(bool), &scratch));
    vf_point *points = scratch->data;
    bool *active = (bool *)(points + count);
    vf_graph_copy_points(graph, points);
    for (size_t id = 0; id < count; id++) active[id] = !vf_is_blank(points[id]);

    const vf_status status =
        vf_diagram_set_units(diagram, (vf_points){&points->x, count, 0},
                             &(vf_roster){.active = {active, sizeof(bool), 0}});
    vf_scratch_return(host, scratch);
    return status;
}

bool vf_graph_is_active(const vf_graph *graph, uint32_t id)
{
    return graph && id < graph->id_count && vf_member_of(graph, id)->vertex != VF_NONE;
}

vf_status vf_graph_site(const vf_graph *graph, uint32_t id, vf_point *point)
{
    VF_TRY(vf_check_output(graph, "site", point));
    VF_TRY(vf_check_id(graph, id));
    *point = vf_point_of(graph, id);
    return VF_OK;
}

uint32_t vf_graph_region_at(const vf_graph *graph, vf_point point)
{
    if (!graph || graph->active_count == 0 || !vf_is_point_in_range(point)) return VF_NO_REGION;

    point = vf_canonical_point(point);
    const uint32_t start = vf_hint_for(&graph->hints, &graph->mesh, point);
    return vf_site_at(graph, vf_mesh_nearest(&graph->mesh, start, point)).id;
}

uint32_t vf_member_count(const vf_graph *graph, uint32_t vertex)
{
    const uint32_t owner = vf_site_at(graph, vertex).id;
    uint32_t count = 1;
    for (uint32_t id = owner; (id = vf_member_of(graph, id)->later) != owner;) count++;
    return count;
}

vf_status vf_check_id(const vf_graph *graph, uint32_t id)
{
    if (!graph) return VF_FAIL_NULL("graph");
    if (id >= graph->id_count)
        return VF_FAIL(vf_host_of(graph), VF_ERROR_ARGUMENT,
                       "there is no site %u, as the graph has %u ids", id, graph->id_count);
    if (!vf_graph_is_active(graph, id))
        return VF_FAIL(vf_host_of(graph), VF_ERROR_ARGUMENT,
                       "site %u is inactive: it was removed, or never inserted", id);
    return VF_OK;
}

vf_status vf_check_capacity(const vf_graph *graph, const char *name, const void *array,
                            size_t capacity, size_t count)
{
    if (!array || count <= capacity) return VF_OK;
    return VF_FAIL(vf_host_of(graph), VF_ERROR_LIMIT, "there are %zu %s, but the capacity is %zu",
                   count, name, capacity);
}
