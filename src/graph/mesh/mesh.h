// The Delaunay triangulation of distinct sites, as half-edges in a circular list (a ring) around
// each vertex.
//
// Faces are implicit, and the outside is a face like any other. So collinear sites, which have
// edges but no triangles, need no special case.
//
// With weights it is the regular triangulation. A site that owns no point is then hidden: it has no
// edges, and is listed at its host, a corner of the triangle or edge that it lies in.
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
    /// Any that leaves it, or VF_NONE if it is the only vertex. A hidden vertex has its host here.
    uint32_t edge;
} vf_vertex;

/// An edge in one direction. Its twin, which goes back, lies beside it in memory.
typedef struct vf_half_edge {
    uint32_t origin;
    uint32_t ccw, cw; ///< The next edges to leave the origin, counter-clockwise and clockwise.
} vf_half_edge;

typedef enum vf_visibility {
    VF_VISIBLE,
    VF_CUT_OFF,  ///< During a merge or an insertion: it has lost an edge, and not gained one since.
    VF_REJOINED, ///< It was cut off, and so is on that list, but has gained one.
    VF_HIDDEN,
} vf_visibility;

/// What a vertex has besides in a weighted mesh.
typedef struct vf_vertex_weight {
    float radius;
    vf_visibility visibility;
    uint32_t next;        ///< In the one list that it is on, if it is not VF_VISIBLE.
    uint32_t first_guest; ///< The head of the list of hidden vertices that it hosts.
} vf_vertex_weight;

/// Its owner reserves the memory, so no other call on a mesh can fail.
typedef struct vf_mesh {
    vf_vertex *vertices;
    vf_half_edge *edges;
    vf_vertex_weight *weights;      ///< By vertex, or NULL.
    uint32_t cut_off, newly_hidden; ///< The heads of two lists, which are empty between edits.
    uint32_t vertex_count;          ///< Including the free ones.
    uint32_t free_vertex;           ///< The head of the free list, chained by `edge`.
    uint32_t free_edge;             ///< The head of the free list, chained by `ccw`.
    uint32_t unused_edge;           ///< The first that has never been used.
} vf_mesh;

/// Grows the buffers that hold a mesh, for this many vertices.
vf_status vf_mesh_reserve(const vf_host *host, vf_mesh *mesh, vf_buffer *vertices, vf_buffer *edges,
                          size_t vertex_count);

/// Triangulates the first `count` vertices, and reorders them. `threads` may be NULL. In a
/// weighted mesh, each comes with the bits of its radius as its `edge`.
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

/// The same for the walk that an insertion takes, to a corner of the face that holds the point.
/// That vertex's `edge` is left on the face.
bool vf_mesh_approach(vf_mesh *mesh, uint32_t *vertex, vf_point point, uint32_t steps);

/// Takes a vertex for vf_mesh_insert, from the free list if possible. It has no site yet.
uint32_t vf_mesh_allocate_vertex(vf_mesh *mesh);

/// Frees a vertex that has been removed, or was never inserted.
void vf_mesh_free_vertex(vf_mesh *mesh, uint32_t vertex);

/// Inserts a vertex, walking to its position from `start`, which is VF_NONE if the mesh is empty.
/// Returns it, and lists those that it hides in `newly_hidden`. Or else changes nothing, and
/// returns the vertex already at that point, or the host for it if it is hidden.
uint32_t vf_mesh_insert(vf_mesh *mesh, uint32_t vertex, uint32_t start);

/// Gives a host to each hidden vertex of a weighted mesh that has just been triangulated.
void vf_mesh_find_hosts(const vf_host *threads, vf_mesh *mesh);

/// Takes a vertex out of the mesh, and returns one that was joined to it, or VF_NONE.
uint32_t vf_mesh_remove(vf_mesh *mesh, uint32_t vertex);

/// Changes a vertex's site if no edge would have to change, and returns whether it did.
bool vf_mesh_try_move(vf_mesh *mesh, uint32_t vertex, vf_weighted_site site);

/// The edge from a vertex to the lowest id, or VF_NONE. Outputs start here, as the vertex's own
/// `edge` depends on the order of work.
uint32_t vf_mesh_first_edge(const vf_mesh *mesh, uint32_t vertex);

/// Whether a vertex is on the free list, in which case its site is vf_no_site.
static inline bool vf_is_free_vertex(const vf_mesh *mesh, size_t vertex)
{
    return mesh->vertices[vertex].site.id == VF_NO_REGION;
}

static inline bool vf_is_hidden(const vf_mesh *mesh, size_t vertex)
{
    return mesh->weights && mesh->weights[vertex].visibility == VF_HIDDEN;
}

static inline bool vf_is_in_mesh(const vf_mesh *mesh, size_t vertex)
{
    return !vf_is_free_vertex(mesh, vertex) && !vf_is_hidden(mesh, vertex);
}

/// Puts a vertex of a weighted mesh at the head of a list.
static inline void vf_list_vertex(vf_mesh *mesh, uint32_t *head, uint32_t vertex,
                                  vf_visibility visibility)
{
    mesh->weights[vertex].visibility = visibility;
    mesh->weights[vertex].next = *head;
    *head = vertex;
}

/// Takes the head off a list that is not empty.
static inline uint32_t vf_unlist_vertex(const vf_mesh *mesh, uint32_t *head)
{
    const uint32_t vertex = *head;
    *head = mesh->weights[vertex].next;
    return vertex;
}

static inline vf_vertex_weight vf_new_weight(float radius)
{
    return (vf_vertex_weight){radius, VF_VISIBLE, VF_NONE, VF_NONE};
}

/// The radius is 0 if the mesh has no weights.
static inline vf_weighted_site vf_site_in(const vf_mesh *mesh, uint32_t vertex)
{
    const vf_site site = mesh->vertices[vertex].site;
    return (vf_weighted_site){site.point, site.id,
                              mesh->weights ? mesh->weights[vertex].radius : 0};
}

static inline void vf_set_site(vf_mesh *mesh, uint32_t vertex, vf_weighted_site site)
{
    mesh->vertices[vertex].site = (vf_site){site.point, site.id};
    if (mesh->weights) mesh->weights[vertex].radius = site.radius;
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

static inline vf_weighted_site vf_weighted_tail(const vf_mesh *mesh, uint32_t edge)
{
    return vf_site_in(mesh, vf_origin(mesh, edge));
}

static inline vf_weighted_site vf_weighted_head(const vf_mesh *mesh, uint32_t edge)
{
    return vf_site_in(mesh, vf_target(mesh, edge));
}

/// Whether a vertex is inside the circle through an edge's ends and another vertex on its left.
bool vf_is_in_circle(const vf_mesh *mesh, uint32_t edge, uint32_t apex, uint32_t vertex);

/// Whether a vertex is inside the circle of the triangle on an edge's left.
VF_INLINE bool vf_is_in_conflict(const vf_mesh *mesh, uint32_t edge, uint32_t vertex)
{
    const uint32_t apex = vf_target(mesh, vf_ccw(mesh, edge));
    const vf_vec2 tail = vf_to_vec2(vf_tail(mesh, edge)->point);
    const vf_vec2 head = vf_to_vec2(vf_head(mesh, edge)->point);
    vf_estimate side;
    if (mesh->weights) {
        const vf_ramp ramp =
            vf_ramp_between(vf_weighted_tail(mesh, edge), vf_weighted_head(mesh, edge));
        side = vf_compare_angles(vf_weighted_angle_at(vf_site_in(mesh, apex), tail, head, ramp),
                                 vf_weighted_angle_at(vf_site_in(mesh, vertex), tail, head, ramp));
    } else {
        side = vf_compare_angles(
            vf_angle_at(vf_to_vec2(mesh->vertices[apex].site.point), tail, head),
            vf_angle_at(vf_to_vec2(mesh->vertices[vertex].site.point), tail, head));
    }
    return fabs(side.value) > side.error ? side.value > 0
                                         : vf_is_in_circle(mesh, edge, apex, vertex);
}

/// Whether the site across an edge stays out of the circle of the triangle on its left.
VF_INLINE bool vf_is_delaunay(const vf_mesh *mesh, uint32_t edge)
{
    return !vf_is_in_conflict(mesh, edge, vf_target(mesh, vf_ccw(mesh, vf_twin(edge))));
}

/// Whether the triangles on both sides of an edge have the same circle.
static inline bool vf_is_cocircular(const vf_mesh *mesh, uint32_t edge)
{
    return vf_circle_side(vf_weighted_tail(mesh, edge), vf_weighted_head(mesh, edge),
                          vf_weighted_head(mesh, vf_ccw(mesh, edge)),
                          vf_weighted_head(mesh, vf_ccw(mesh, vf_twin(edge)))) == 0;
}

/// Whether no other edge leaves an edge's origin.
static inline bool vf_is_end_of_line(const vf_mesh *mesh, uint32_t edge)
{
    return vf_ccw(mesh, edge) == edge;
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
