// Incremental insertion: locates the point, connects it to one vertex there, and sweeps round it to
// restore the Delaunay property.
#include "base/tasks.h"
#include "graph/mesh/seam.h"

enum {
    HOST_GRAIN = 4096
};

typedef enum location_kind {
    AT_ORIGIN,
    ON_EDGE,
    IN_FACE, ///< On the edge's left, in the face's corner at its origin.
    OUTSIDE, ///< Left of the edge, which is on the hull.
    UNDER_WAY,
} location_kind;

typedef struct location {
    location_kind kind;
    uint32_t edge;
} location;

// A point outside the hull sees a run of hull edges. The sweep starts where that run ends.
static location past_visible_hull(const vf_mesh *mesh, uint32_t edge, vf_point point)
{
    while (vf_side_of(mesh, edge, point) > 0) edge = vf_next_in_face(mesh, edge);
    return (location){IN_FACE, edge};
}

// Point location by a visibility walk, which always ends in a Delaunay triangulation.
static location walk(const vf_mesh *mesh, uint32_t edge, vf_point point, uint32_t steps)
{
    for (; steps > 0; steps--) {
        const vf_point tail = vf_tail(mesh, edge)->point, head = vf_head(mesh, edge)->point;
        const int side = vf_orient(tail, head, point);
        if (side == 0) {
            if (vf_same_point(point, tail)) return (location){AT_ORIGIN, edge};
            if (vf_same_point(point, head)) return (location){AT_ORIGIN, vf_twin(edge)};
            if (vf_is_between(point, tail, head)) return (location){ON_EDGE, edge};

            const uint32_t towards = vf_is_between(head, tail, point) ? edge : vf_twin(edge);
            edge = vf_next_in_face(mesh, towards);
            if (vf_is_end_of_line(mesh, edge)) return (location){IN_FACE, edge};
            continue;
        }

        if (side < 0) edge = vf_twin(edge);
        if (!vf_has_triangle(mesh, edge)) return (location){OUTSIDE, edge};
        if (vf_side_of(mesh, vf_next_in_face(mesh, edge), point) <= 0)
            edge = vf_next_in_face(mesh, edge);
        else if (vf_side_of(mesh, vf_previous_in_face(mesh, edge), point) <= 0)
            edge = vf_previous_in_face(mesh, edge);
        else
            return (location){IN_FACE, edge};
    }
    return (location){UNDER_WAY, edge};
}

static location walk_to(const vf_mesh *mesh, uint32_t edge, vf_point point)
{
    const location found = walk(mesh, edge, point, UINT32_MAX);
    return found.kind == OUTSIDE ? past_visible_hull(mesh, found.edge, point) : found;
}

bool vf_mesh_approach(vf_mesh *mesh, uint32_t *vertex, vf_point point, uint32_t steps)
{
    if (mesh->vertices[*vertex].edge == VF_NONE) return true;
    const location found = walk(mesh, mesh->vertices[*vertex].edge, point, steps);
    *vertex = vf_origin(mesh, found.edge);
    vf_set_vertex_edge(mesh, found.edge);
    return found.kind != UNDER_WAY;
}

// Adds an edge from the origin of `corner` to the vertex, not yet linked to the vertex's other
// edges.
static uint32_t new_spoke(vf_mesh *mesh, uint32_t corner, uint32_t vertex)
{
    const uint32_t spoke = vf_new_edge(mesh, vf_origin(mesh, corner), vertex);
    vf_attach(mesh, spoke, corner);
    return spoke;
}

// The last triangle ends at a spoke that is there already, and covers whatever lies before that.
static void close_fan(vf_mesh *mesh, uint32_t spoke, uint32_t last_side)
{
    while (vf_cw(mesh, spoke) != last_side) vf_cut_edge(mesh, vf_cw(mesh, spoke));
    vf_set_vertex_edge(mesh, spoke);
    vf_rejoin(mesh, spoke);
}

VF_INLINE void sweep_from(vf_mesh *mesh, vf_base spoke)
{
    for (;;) {
        const uint32_t candidate = vf_best_candidate(mesh, spoke, VF_AT_TAIL).edge;
        if (candidate == VF_NONE) return;
        const uint32_t next_spoke = vf_twin(vf_next_in_face(mesh, spoke.edge));
        if (vf_target(mesh, candidate) == vf_origin(mesh, next_spoke)) {
            if (spoke.is_weighted) close_fan(mesh, next_spoke, vf_twin(candidate));
            return;
        }
        spoke = vf_advance(mesh, spoke, candidate, VF_AT_TAIL);
    }
}

// Adds triangles left of a spoke, until they meet the hull or another spoke.
static void sweep(vf_mesh *mesh, uint32_t spoke)
{
    if (mesh->weights)
        sweep_from(mesh, vf_base_at(mesh, spoke, true));
    else
        sweep_from(mesh, vf_base_at(mesh, spoke, false));
}

static void split_edge(vf_mesh *mesh, uint32_t edge, uint32_t vertex)
{
    const uint32_t from_tail = new_spoke(mesh, edge, vertex);
    const uint32_t from_head = vf_connect(mesh, vf_twin(edge), vf_twin(from_tail));
    vf_delete_edge(mesh, edge);
    sweep(mesh, from_tail);
    sweep(mesh, from_head);
}

static bool is_hidden_at(const vf_mesh *mesh, location found, uint32_t vertex)
{
    if (found.kind == ON_EDGE)
        return vf_is_hidden_between(vf_site_in(mesh, vertex), vf_weighted_tail(mesh, found.edge),
                                    vf_weighted_head(mesh, found.edge));
    return vf_has_triangle(mesh, found.edge) && !vf_is_in_conflict(mesh, found.edge, vertex);
}

// The smaller end, so that a large site's guests are shared among its neighbours.
static uint32_t host_at(const vf_mesh *mesh, location found)
{
    const bool is_head_smaller =
        vf_weighted_head(mesh, found.edge).radius < vf_weighted_tail(mesh, found.edge).radius;
    return is_head_smaller ? vf_target(mesh, found.edge) : vf_origin(mesh, found.edge);
}

// Whether a new vertex would hide an old one: by taking all its triangles and its place on the
// hull, or along a line.
static bool hides(const vf_mesh *mesh, uint32_t vertex, uint32_t old)
{
    const vf_weighted_site site = vf_site_in(mesh, vertex);
    const uint32_t first = mesh->vertices[old].edge;
    bool has_triangles = false, is_between = false;
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first)) {
        if (vf_has_triangle(mesh, edge)) {
            if (!vf_is_in_conflict(mesh, edge, vertex)) return false;
            has_triangles = true;
        } else {
            if (vf_side_of(mesh, edge, site.point) < 0 ||
                vf_side_of(mesh, vf_ccw(mesh, edge), site.point) > 0)
                return false;
            is_between |=
                vf_is_hidden_between(vf_site_in(mesh, old), vf_weighted_head(mesh, edge), site);
        }
    }
    return has_triangles || is_between;
}

// The first spokes must go to vertices that stay visible. Returns one of theirs that would not.
static uint32_t hidden_corner(const vf_mesh *mesh, location found, uint32_t vertex)
{
    const uint32_t tail = vf_origin(mesh, found.edge), head = vf_target(mesh, found.edge);
    if (hides(mesh, vertex, tail)) return tail;
    return found.kind == ON_EDGE && hides(mesh, vertex, head) ? head : VF_NONE;
}

uint32_t vf_mesh_insert(vf_mesh *mesh, uint32_t vertex, uint32_t start)
{
    mesh->vertices[vertex].edge = VF_NONE;
    if (start == VF_NONE) return vertex;

    const vf_point point = mesh->vertices[vertex].site.point;
    if (vf_same_point(point, mesh->vertices[start].site.point)) return start;
    while (mesh->vertices[start].edge != VF_NONE) {
        const location found = walk_to(mesh, mesh->vertices[start].edge, point);
        if (found.kind == AT_ORIGIN) return vf_origin(mesh, found.edge);
        if (mesh->weights && is_hidden_at(mesh, found, vertex)) return host_at(mesh, found);

        const uint32_t corner = mesh->weights ? hidden_corner(mesh, found, vertex) : VF_NONE;
        if (corner != VF_NONE) {
            start = vf_mesh_remove(mesh, corner);
            vf_list_vertex(mesh, &mesh->newly_hidden, corner, VF_HIDDEN);
            continue;
        }
        if (found.kind == ON_EDGE)
            split_edge(mesh, found.edge, vertex);
        else
            sweep(mesh, new_spoke(mesh, found.edge, vertex));
        if (mesh->weights) vf_hide_cut_off(mesh);
        return vertex;
    }
    vf_new_edge(mesh, start, vertex);
    return vertex;
}

// Vertices that are near in memory are near on the plane, so each walk starts from the last.
static void locate_guests(void *data, vf_range range)
{
    vf_mesh *mesh = data;
    size_t visible = range.begin;
    while (vf_is_hidden(mesh, visible)) visible = (visible + 1) % mesh->vertex_count;
    uint32_t edge = mesh->vertices[visible].edge;
    for (size_t i = range.begin; i < range.end; i++) {
        vf_vertex *vertex = &mesh->vertices[i];
        if (vf_is_hidden(mesh, i)) {
            const location found = walk_to(mesh, edge, vertex->site.point);
            vertex->edge = host_at(mesh, found);
            edge = found.edge;
        } else {
            edge = vertex->edge;
        }
    }
}

void vf_mesh_find_hosts(const vf_host *threads, vf_mesh *mesh)
{
    vf_parallel_for(threads, mesh->vertex_count, HOST_GRAIN, locate_guests, mesh);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        if (vf_is_hidden(mesh, vertex))
            vf_list_vertex(mesh, &mesh->weights[mesh->vertices[vertex].edge].first_guest, vertex,
                           VF_HIDDEN);
}
