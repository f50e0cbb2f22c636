// What a graph holds: a mesh with a vertex for each distinct point, and the sites at each vertex.
#ifndef VF_GRAPH_GRAPH_H
#define VF_GRAPH_GRAPH_H

#include "backend/context.h"
#include "base/hilbert_sort.h"
#include "base/memory.h"
#include "graph/hints.h"
#include "graph/members.h"
#include "graph/mesh/vertex_set.h"

#include <voroflood/graph.h>

/// What the last edit touched.
typedef struct vf_changes {
    uint32_t edited_id, displaced_id; ///< These may no longer own a vertex. VF_NO_REGION if unused.
    vf_vertex_set vertices;
} vf_changes;

struct vf_graph {
    vf_context *context;
    vf_rect bounds;

    vf_buffer members; ///< By id.
    uint32_t id_count, active_count;

    vf_buffer radii;     ///< By id, if the mesh has weights.
    float common_radius; ///< Every site's, if it has not.

    vf_mesh mesh;
    vf_buffer vertices, edges, weights; ///< The mesh's memory.
    uint32_t unplaced; ///< During an edit, a list of the hidden vertices that have no host.

    vf_hints hints;
    vf_changes changes;
    uint64_t revision; ///< Rises by 1 with an edit, and by more with a build.
};

static inline vf_host *vf_host_of(const vf_graph *graph)
{
    return &graph->context->host;
}

static inline vf_member *vf_member_of(const vf_graph *graph, uint32_t id)
{
    return (vf_member *)graph->members.data + id;
}

static inline vf_site vf_site_at(const vf_graph *graph, uint32_t vertex)
{
    return graph->mesh.vertices[vertex].site;
}

/// Blank for an inactive site.
static inline vf_point vf_point_of(const vf_graph *graph, uint32_t id)
{
    const uint32_t vertex = vf_member_of(graph, id)->vertex;
    return vertex == VF_NONE ? vf_no_site().point : vf_site_at(graph, vertex).point;
}

/// The vertex that a site owns, or VF_NONE if it is inactive, hidden, or at another's point.
static inline uint32_t vf_owned_vertex(const vf_graph *graph, uint32_t id)
{
    const vf_member *member = vf_member_of(graph, id);
    const bool is_root = member->parent == VF_NONE && member->vertex != VF_NONE;
    return is_root && !vf_is_hidden(&graph->mesh, member->vertex) ? member->vertex : VF_NONE;
}

/// NULL if the mesh has no weights.
static inline float *vf_radii_of(const vf_graph *graph)
{
    return graph->mesh.weights ? graph->radii.data : NULL;
}

static inline float vf_site_radius(const vf_graph *graph, uint32_t id)
{
    return graph->mesh.weights ? vf_radii_of(graph)[id] : graph->common_radius;
}

/// How many sites are at a vertex.
uint32_t vf_member_count(const vf_graph *graph, uint32_t vertex);

/// Reserves memory for this many ids and active sites. A failure leaves the graph usable.
vf_status vf_graph_reserve(vf_graph *graph, size_t id_count, size_t active_count);

/// Gives the mesh weights, unless it has them, and reserves for this many ids and active sites.
vf_status vf_graph_make_weighted(vf_graph *graph, size_t id_count, size_t active_count);

/// Whether the active sites' radii differ, in linear time if the mesh has weights.
bool vf_has_unequal_radii(const vf_graph *graph);

/// Makes a graph of the same sites with no radii.
vf_status vf_graph_create_plain(const vf_graph *graph, vf_graph **plain);

/// As vf_graph_create, for canonical bounds and points. A blank point is inactive.
vf_status vf_graph_create_from(vf_context *context, vf_rect bounds, const vf_point *points,
                               uint32_t id_count, vf_graph **graph);

/// Replaces the sites with canonical points by id; a blank point is inactive. They keep their
/// radii. The graph's memory must be reserved, and `order` holds VF_SORT_BYTES bytes for each
/// active site.
void vf_graph_build(vf_graph *graph, const vf_point *points, uint32_t id_count, vf_ranked *order);

/// Writes each site's point, or a blank.
void vf_graph_copy_points(const vf_graph *graph, vf_point *points);

/// The public form of a triangle, given its first edge.
vf_triangle vf_triangle_at(const vf_mesh *mesh, uint32_t edge);

/// Fails for a NULL graph, or an id that is not an active site's.
vf_status vf_check_id(const vf_graph *graph, uint32_t id);

/// Fails for a NULL graph, or a NULL `output`, which `name` describes.
static inline vf_status vf_check_output(const vf_graph *graph, const char *name, const void *output)
{
    if (!graph) return VF_FAIL_NULL("graph");
    if (output) return VF_OK;
    return VF_FAIL(vf_host_of(graph), VF_ERROR_ARGUMENT, "the place for the %s is NULL", name);
}

/// The same for an array with an element an id, which may be NULL if there are no ids.
static inline vf_status vf_check_array_by_id(const vf_graph *graph, const char *name,
                                             const void *array)
{
    return graph && graph->id_count == 0 ? VF_OK : vf_check_output(graph, name, array);
}

/// Fails if there is an array, and `count` elements do not fit in it.
vf_status vf_check_capacity(const vf_graph *graph, const char *name, const void *array,
                            size_t capacity, size_t count);

#endif
