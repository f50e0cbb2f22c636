// The Delaunay triangulation of distinct sites, as half-edges in a circular list (a ring) around
// each vertex.
//
// Faces are implicit, and the outside is a face like any other. So collinear sites, which have
// edges but no triangles, need no special case.
#ifndef VF_GRAPH_MESH_MESH_H
#define VF_GRAPH_MESH_MESH_H

#include "base/memory.h"
#include "graph/exact/predicates.h"

/// In place of an edge or a vertex.
#define VF_NONE UINT32_MAX

/// A planar graph has fewer than three edges a vertex.
#define VF_HALF_EDGES_PER_VERTEX 6

typedef struct vf_vertex {
    vf_site site;
    uint32_t edge; ///< Any that leaves it, or VF_NONE if it is the only vertex.
} vf_vertex;

/// An edge in one direction. Its twin, which goes back, lies beside it in memory.
typedef struct vf_half_edge {
    uint32_t origin;
    uint32_t ccw, cw; ///< The next edges to leave the origin, counter-clockwise and clockwise.
} vf_half_edge;

/// Its owner reserves the memory, so no other call on a mesh can fail.
typedef struct vf_mesh {
    vf_vertex *vertices;
    vf_half_edge *edges;
    uint32_t vertex_count; ///< Including the free ones.
    uint32_t free_vertex;  ///< The head of the free list, chained by `edge`.
    uint32_t free_edge;    ///< The head of the free list, chained by `ccw`.
    uint32_t unused_edge;  ///< The first that has never been used.
} vf_mesh;

/// Grows the buffers that hold a mesh, for this many vertices.
vf_status vf_mesh_reserve(const vf_host *host, vf_mesh *mesh, vf_buffer *vertices, vf_buffer *edges,
                          size_t vertex_count);

/// Triangulates the first `count` vertices, and reorders them. `threads` may be NULL.
void vf_mesh_triangulate(const vf_host *threads, vf_mesh *mesh, uint32_t count);

/// Walks from a vertex towards the one whose region holds a point, and returns whether it got there
/// in fewer than so many steps.
bool vf_mesh_walk(const vf_mesh *mesh, uint32_t *vertex, vf_point point, uint32_t steps);

/// The end of that walk.
static inline uint32_t vf_mesh_nearest(const vf_mesh *mesh, uint32_t start, vf_point point)
{
    vf_mesh_walk(mesh, &start, point, UINT32_MAX);
    return start;
}

/// Takes a vertex for vf_mesh_insert, from the free list if possible. It has no site yet.
uint32_t vf_mesh_allocate_vertex(vf_mesh *mesh);

/// Frees a vertex that has been removed, or was never inserted.
void vf_mesh_free_vertex(vf_mesh *mesh, uint32_t vertex);

/// Inserts a vertex, walking to its position from `start`, which is VF_NONE if the mesh is empty.
/// Returns it, or else returns the vertex already at that point and changes nothing.
uint32_t vf_mesh_insert(vf_mesh *mesh, uint32_t vertex, uint32_t start);

/// Takes a vertex out of the mesh, and returns one that was joined to it, or VF_NONE.
uint32_t vf_mesh_remove(vf_mesh *mesh, uint32_t vertex);

/// Changes a vertex's site if no edge would have to change, and returns whether it did.
bool vf_mesh_try_move(vf_mesh *mesh, uint32_t vertex, vf_site site);

/// The edge from a vertex to the lowest id, or VF_NONE. Outputs start here, as the vertex's own
/// `edge` depends on the order of work.
uint32_t vf_mesh_first_edge(const vf_mesh *mesh, uint32_t vertex);

/// Whether a vertex is on the free list, in which case its site is vf_no_site.
static inline bool vf_is_free_vertex(const vf_mesh *mesh, size_t vertex)
{
    return mesh->vertices[vertex].site.id == VF_NO_REGION;
}

static inline uint32_t vf_twin(uint32_t edge)
{
    return edge ^ 1;
}

static inline uint32_t vf_ccw(const vf_mesh *mesh, uint32_t edge)
{
    return mesh->edges[edge].ccw;
}

static inline uint32_t vf_cw(const vf_mesh *mesh, uint32_t edge)
{
    return mesh->edges[edge].cw;
}

/// Steps through a ring from `first`, and gives VF_NONE after the last edge.
static inline uint32_t vf_next_in_ring(const vf_mesh *mesh, uint32_t edge, uint32_t first)
{
    return vf_ccw(mesh, edge) == first ? VF_NONE : vf_ccw(mesh, edge);
}

/// The next edge around the face on an edge's left.
static inline uint32_t vf_next_in_face(const vf_mesh *mesh, uint32_t edge)
{
    return vf_cw(mesh, vf_twin(edge));
}

static inline uint32_t vf_previous_in_face(const vf_mesh *mesh, uint32_t edge)
{
    return vf_twin(vf_ccw(mesh, edge));
}

static inline uint32_t vf_origin(const vf_mesh *mesh, uint32_t edge)
{
    return mesh->edges[edge].origin;
}

static inline uint32_t vf_target(const vf_mesh *mesh, uint32_t edge)
{
    return vf_origin(mesh, vf_twin(edge));
}

/// The site that an edge leaves.
static inline const vf_site *vf_tail(const vf_mesh *mesh, uint32_t edge)
{
    return &mesh->vertices[vf_origin(mesh, edge)].site;
}

/// The site that an edge reaches.
static inline const vf_site *vf_head(const vf_mesh *mesh, uint32_t edge)
{
    return vf_tail(mesh, vf_twin(edge));
}

/// The third site of the triangle on an edge's left.
static inline const vf_site *vf_apex(const vf_mesh *mesh, uint32_t edge)
{
    return vf_head(mesh, vf_ccw(mesh, edge));
}

/// Positive if a point is left of an edge, 0 if it is on its line.
static inline int vf_side_of(const vf_mesh *mesh, uint32_t edge, vf_point point)
{
    return vf_orient(vf_tail(mesh, edge)->point, vf_head(mesh, edge)->point, point);
}

/// Whether the face on an edge's left is a triangle. Otherwise it is the outside, whose every angle
/// is at least a half turn.
static inline bool vf_has_triangle(const vf_mesh *mesh, uint32_t edge)
{
    return vf_side_of(mesh, edge, vf_apex(mesh, edge)->point) > 0;
}

/// Whether the site across an edge stays out of the circle of the triangle on its left.
static inline bool vf_is_delaunay(const vf_mesh *mesh, uint32_t edge)
{
    return !vf_in_circle(vf_tail(mesh, edge), vf_head(mesh, edge), vf_apex(mesh, edge),
                         vf_apex(mesh, vf_twin(edge)));
}

/// Whether the triangles on both sides of an edge have the same circle.
static inline bool vf_is_cocircular(const vf_mesh *mesh, uint32_t edge)
{
    return vf_circle_side(vf_tail(mesh, edge)->point, vf_head(mesh, edge)->point,
                          vf_apex(mesh, edge)->point, vf_apex(mesh, vf_twin(edge))->point) == 0;
}

/// Whether no other edge leaves an edge's origin.
static inline bool vf_is_end_of_line(const vf_mesh *mesh, uint32_t edge)
{
    return vf_ccw(mesh, edge) == edge;
}

/// Orders points by x, and then by y. Along any line, that is the order in which they lie.
static inline bool vf_precedes(vf_point a, vf_point b)
{
    return (a.x < b.x) | ((a.x == b.x) & (a.y < b.y));
}

/// Whether a point is between two others that are on a line with it.
static inline bool vf_is_between(vf_point point, vf_point a, vf_point b)
{
    return vf_precedes(a, point) == vf_precedes(point, b);
}

/// Whether an edge has a triangle on its left, and leaves the lowest id of that triangle. Each
/// triangle is listed at that edge.
static inline bool vf_is_first_edge_of_triangle(const vf_mesh *mesh, uint32_t edge)
{
    const uint32_t id = vf_tail(mesh, edge)->id;
    return id < vf_head(mesh, edge)->id && id < vf_apex(mesh, edge)->id &&
           vf_has_triangle(mesh, edge);
}

#endif
