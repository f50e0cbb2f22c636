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

    vf_mesh mesh;
    vf_buffer vertices, edges; ///< The mesh's memory.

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

/// The vertex that a site owns, or VF_NONE if it is inactive or repeats a lower id.
static inline uint32_t vf_owned_vertex(const vf_graph *graph, uint32_t id)
{
    const vf_member *member = vf_member_of(graph, id);
    return member->parent == VF_NONE ? member->vertex : VF_NONE;
}

/// How many sites are at a vertex.
uint32_t vf_member_count(const vf_graph *graph, uint32_t vertex);

/// Reserves memory for this many ids and active sites. A failure leaves the graph usable.
vf_status vf_graph_reserve(vf_graph *graph, size_t id_count, size_t active_count);

/// As vf_graph_create, for canonical bounds and points. A blank point is inactive.
vf_status vf_graph_create_from(vf_context *context, vf_rect bounds, const vf_point *points,
                               uint32_t id_count, vf_graph **graph);

/// Replaces the sites with canonical points by id; a blank point is inactive. The graph's memory
/// must be reserved, and `order` holds VF_SORT_BYTES bytes for each active site.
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
