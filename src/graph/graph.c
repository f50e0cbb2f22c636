// Creating, rebuilding and destroying a graph, and looking up its sites.
#include "graph/graph.h"

#include "base/numbers.h"
#include "base/tasks.h"
#include "diagram/diagram.h"

#include <string.h>

enum {
    VERTEX_GRAIN = 8192
};

static vf_status reserve_weights(vf_graph *graph, size_t id_count, size_t active_count)
{
    const vf_host *host = vf_host_of(graph);
    VF_TRY(vf_buffer_reserve(host, &graph->radii, id_count, sizeof(float)));
    VF_TRY(vf_buffer_reserve(host, &graph->weights, active_count + 1, sizeof(vf_vertex_weight)));
    if (graph->mesh.weights) graph->mesh.weights = graph->weights.data;
    return VF_OK;
}

// Reserves as if all sites were distinct, so that moving one never allocates.
vf_status vf_graph_reserve(vf_graph *graph, size_t id_count, size_t active_count)
{
    const vf_host *host = vf_host_of(graph);
    const size_t vertices = active_count + 1; // An insertion takes one before it finds a duplicate.
    VF_TRY(vf_buffer_reserve(host, &graph->members, id_count, sizeof(vf_member)));
    VF_TRY(vf_mesh_reserve(host, &graph->mesh, &graph->vertices, &graph->edges, vertices));
    if (graph->mesh.weights) VF_TRY(reserve_weights(graph, id_count, active_count));
    VF_TRY(vf_hints_reserve(host, &graph->hints, vertices));
    return vf_vertex_set_reserve(host, &graph->changes.vertices, vertices);
}

vf_status vf_graph_make_weighted(vf_graph *graph, size_t id_count, size_t active_count)
{
    vf_mesh *mesh = &graph->mesh;
    const bool was_weighted = mesh->weights != NULL;
    VF_TRY(reserve_weights(graph, vf_larger(id_count, graph->id_count),
                           vf_larger(active_count, mesh->vertex_count)));
    if (was_weighted) return VF_OK;

    vf_vertex_weight *weights = mesh->weights = graph->weights.data;
    float *radii = graph->radii.data;
    for (uint32_t id = 0; id < graph->id_count; id++) radii[id] = graph->common_radius;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        weights[vertex] = vf_new_weight(graph->common_radius);
    return VF_OK;
}

bool vf_has_unequal_radii(const vf_graph *graph)
{
    float least = INFINITY, greatest = 0;
    for (uint32_t id = 0; graph->mesh.weights && id < graph->id_count; id++) {
        if (!vf_graph_is_active(graph, id)) continue;
        least = vf_lesser(least, vf_site_radius(graph, id));
        greatest = vf_greater(greatest, vf_site_radius(graph, id));
    }
    return least < greatest;
}

typedef struct build_job {
    vf_graph *graph;
    const vf_point *points;
    const vf_ranked *order;
} build_job;

static void clear_members(void *data, vf_range range)
{
    vf_member *members = data;
    for (size_t id = range.begin; id < range.end; id++) members[id] = vf_lone_member(VF_NONE);
}

static vf_vertex new_vertex(const vf_graph *graph, vf_point point, uint32_t id)
{
    return (vf_vertex){{point, id}, vf_float_bits(vf_site_radius(graph, id))};
}

static void copy_sites(void *data, vf_range range)
{
    const build_job *work = data;
    for (size_t i = range.begin; i < range.end; i++) {
        const uint32_t id = work->order[i].id;
        work->graph->mesh.vertices[i] = new_vertex(work->graph, work->points[id], id);
    }
}

// Makes a vertex for each distinct point, with a heap of its sites. Returns how many.
static uint32_t gather_vertices(vf_graph *graph, const vf_point *points, vf_ranked *order)
{
    const vf_host *host = vf_host_of(graph);
    graph->active_count = (uint32_t)vf_sort_active(host, points, graph->id_count, order);
    vf_parallel_for(host, graph->id_count, VERTEX_GRAIN, clear_members, graph->members.data);
    vf_parallel_for(host, graph->active_count, VERTEX_GRAIN, copy_sites,
                    &(build_job){graph, points, order});

    vf_vertex *vertices = graph->mesh.vertices;
    uint32_t count = graph->active_count > 0;
    for (uint32_t i = 1; i < graph->active_count; i++) {
        const vf_site last = vertices[count - 1].site;
        if (vf_same_point(vertices[i].site.point, last.point)) {
            const uint32_t owner = vf_merge_members(graph->members.data, vf_radii_of(graph),
                                                    last.id, vertices[i].site.id);
            vertices[count - 1] = new_vertex(graph, last.point, owner);
        } else if (count++ < i) {
            vertices[count - 1] = vertices[i];
        }
    }
    return count;
}

static void assign_member_vertices(void *data, vf_range range)
{
    const vf_graph *graph = data;
    vf_member *members = graph->members.data;
    for (uint32_t vertex = (uint32_t)range.begin; vertex < range.end; vertex++)
        for (uint32_t id = vf_site_at(graph, vertex).id; id != VF_NONE;
             id = vf_next_member(members, id))
            members[id].vertex = vertex;
}

void vf_graph_build(vf_graph *graph, const vf_point *points, uint32_t id_count, vf_ranked *order)
{
    const vf_host *host = vf_host_of(graph);
    graph->id_count = id_count;
    graph->revision += 2;
    const uint32_t vertex_count = gather_vertices(graph, points, order);
    vf_mesh_triangulate(host, &graph->mesh, vertex_count);
    vf_parallel_for(host, vertex_count, VERTEX_GRAIN, assign_member_vertices, graph);
    vf_hints_build(host, &graph->hints, &graph->mesh, graph->bounds);

    graph->changes.edited_id = graph->changes.displaced_id = VF_NO_REGION;
    vf_vertex_set_clear(&graph->changes.vertices);
}

// Canonical points and radii by id. A blank point is inactive.
typedef struct site_list {
    vf_rect bounds;
    const vf_point *points;
    uint32_t id_count;
    const float *radii; ///< May be NULL.
    bool is_weighted;
} site_list;

static site_list sites_of(const vf_diagram *diagram)
{
    const vf_snapshot *snapshot = diagram->snapshot;
    const bool has_radii = snapshot->has_radii;
    return (site_list){diagram->bounds, vf_sites_of(diagram), vf_site_count_of(diagram),
                       has_radii ? snapshot->radii.data : NULL, has_radii && snapshot->is_weighted};
}

static void copy_radii(vf_graph *graph, site_list sites)
{
    graph->mesh.weights = sites.is_weighted ? graph->weights.data : NULL;
    if (sites.is_weighted) memcpy(graph->radii.data, sites.radii, sites.id_count * sizeof(float));
    uint32_t first = 0;
    while (first < sites.id_count && vf_is_blank(sites.points[first])) first++;
    graph->common_radius = sites.radii && first < sites.id_count ? sites.radii[first] : 0;
}

static vf_status rebuild(vf_graph *graph, site_list sites)
{
    size_t active_count = 0;
    for (uint32_t id = 0; id < sites.id_count; id++) active_count += !vf_is_blank(sites.points[id]);

    vf_scratch *order;
    VF_TRY(vf_graph_reserve(graph, sites.id_count, active_count));
    if (sites.is_weighted) VF_TRY(reserve_weights(graph, sites.id_count, active_count));
    VF_TRY(vf_scratch_borrow(vf_host_of(graph), active_count, VF_SORT_BYTES, &order));
    graph->bounds = sites.bounds;
    copy_radii(graph, sites);
    vf_graph_build(graph, sites.points, sites.id_count, order->data);
    vf_scratch_return(vf_host_of(graph), order);
    return VF_OK;
}

static vf_status create(vf_context *context, site_list sites, vf_graph **graph)
{
    vf_graph *made = vf_allocate(&context->host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->context = context;
    made->unplaced = VF_NONE;

    const vf_status status = rebuild(made, sites);
    if (status == VF_OK)
        *graph = made;
    else
        vf_graph_destroy(made);
    return status;
}

vf_status vf_graph_create_from(vf_context *context, vf_rect bounds, const vf_point *points,
                               uint32_t id_count, vf_graph **graph)
{
    return create(context, (site_list){bounds, points, id_count, .radii = NULL}, graph);
}

vf_status vf_graph_create_plain(const vf_graph *graph, vf_graph **plain)
{
    vf_scratch *points;
    VF_TRY(vf_scratch_borrow(vf_host_of(graph), graph->id_count, sizeof(vf_point), &points));
    vf_graph_copy_points(graph, points->data);
    const vf_status status =
        vf_graph_create_from(graph->context, graph->bounds, points->data, graph->id_count, plain);
    vf_scratch_return(vf_host_of(graph), points);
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
    return create(context, sites_of(diagram), graph);
}

vf_status vf_graph_rebuild(vf_graph *graph, const vf_diagram *diagram)
{
    if (!graph) return VF_FAIL_NULL("graph");
    if (!diagram) return VF_FAIL(vf_host_of(graph), VF_ERROR_ARGUMENT, "the diagram is NULL");
    VF_TRY(vf_check_host_sites(diagram));
    return rebuild(graph, sites_of(diagram));
}

void vf_graph_destroy(vf_graph *graph)
{
    if (!graph) return;

    const vf_host *host = vf_host_of(graph);
    vf_vertex_set_release(host, &graph->changes.vertices);
    vf_hints_release(host, &graph->hints);
    vf_buffer_release(host, &graph->weights);
    vf_buffer_release(host, &graph->radii);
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
    VF_TRY(
        vf_scratch_borrow(host, count, sizeof(vf_point) + sizeof(float) + sizeof(bool), &scratch));
    vf_point *points = scratch->data;
    float *radii = (float *)(points + count);
    bool *active = (bool *)(radii + count);
    vf_graph_copy_points(graph, points);
    for (size_t id = 0; id < count; id++) active[id] = !vf_is_blank(points[id]);

    const bool has_radii = graph->mesh.weights || graph->common_radius != 0;
    const vf_roster roster = {.active = {active, sizeof(bool), 0},
                              .radii.first = has_radii ? radii : NULL};
    vf_status status = has_radii ? vf_graph_radii(graph, radii) : VF_OK;
    if (status == VF_OK)
        status = vf_diagram_set_units(diagram, (vf_points){&points->x, count, 0}, &roster);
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

vf_status vf_graph_radii(const vf_graph *graph, float *radii)
{
    VF_TRY(vf_check_array_by_id(graph, "radii", radii));
    for (uint32_t id = 0; id < graph->id_count; id++)
        radii[id] = vf_graph_is_active(graph, id) ? vf_site_radius(graph, id) : 0;
    return VF_OK;
}

uint32_t vf_graph_region_at(const vf_graph *graph, vf_point point)
{
    if (!graph || graph->active_count == 0 || !vf_is_point_in_range(point)) return VF_NO_REGION;

    return vf_site_at(graph,
                      vf_locate_vertex(&graph->hints, &graph->mesh, vf_canonical_point(point)))
        .id;
}

uint32_t vf_member_count(const vf_graph *graph, uint32_t vertex)
{
    uint32_t count = 0;
    for (uint32_t id = vf_site_at(graph, vertex).id; id != VF_NONE; count++)
        id = vf_next_member(graph->members.data, id);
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
