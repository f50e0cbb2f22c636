// Connects a point to the medial axis, and tests whether two points are connected without a search.
#include "route/walls/walls.h"

// The ray from the vertex through the point leaves the vertex's Voronoi cell by the first bisector
// that it meets. Ids break ties, since where a ring starts depends on the order of edits.
uint32_t vf_retraction_edge(const vf_walls *walls, vf_vec2 inside)
{
    const vf_mesh *mesh = &walls->mesh;
    const uint32_t first = mesh->vertices[vf_nearest_corner(walls, inside)].edge;
    const vf_vec2 corner = vf_to_vec2(vf_tail(mesh, first)->point);
    const vf_vec2 away = vf_vector_to(corner, inside);
    uint32_t met = first;
    double most = -INFINITY;
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first)) {
        const vf_vec2 across = vf_vector_to(corner, vf_to_vec2(vf_head(mesh, edge)->point));
        const double nearness = vf_dot(away, across) / vf_dot(across, across);
        if (nearness > most ||
            (nearness == most && vf_head(mesh, edge)->id < vf_head(mesh, met)->id)) {
            most = nearness;
            met = edge;
        }
    }
    return vf_ahead_of(vf_portal_of(walls, met), inside) > 0 ? vf_twin(met) : met;
}

uint32_t vf_portal_towards(const vf_walls *walls, uint32_t edge, vf_vec2 position)
{
    for (size_t i = 0; i < 3; i++, edge = vf_next_in_face(&walls->mesh, edge))
        if (vf_ahead_of(vf_portal_of(walls, edge), position) > 0 && vf_is_portal(walls, edge))
            return edge;
    return VF_NONE;
}

// Whether more triangles lie ahead of a portal than behind. At most one of a triangle's does.
static bool leads_to_axis(const vf_walls *walls, uint32_t edge)
{
    const uint8_t ahead = vf_edge_info_of(walls, edge)->triangles_beyond;
    const uint8_t behind = vf_edge_info_of(walls, vf_twin(edge))->triangles_beyond;
    if (ahead != behind || ahead == 0 || ahead == VF_NOT_DEAD_END) return ahead > behind;
    return vf_tail(&walls->mesh, edge)->id < vf_head(&walls->mesh, edge)->id;
}

static void walk_to_axis(const vf_walls *walls, uint32_t edge, vf_access_path *access)
{
    access->portal_count = 0;
    for (uint32_t first = edge;;) {
        if (leads_to_axis(walls, edge)) {
            access->portals[access->portal_count++] = edge;
            first = edge = vf_twin(edge);
        }
        edge = vf_next_in_face(&walls->mesh, edge);
        if (edge == first) break;
    }
    access->axis_triangle = vf_triangle_left_of(&walls->mesh, edge);
}

// Follows the medial axis in one direction, until a junction or a portal that is too narrow.
static void walk_to_junction(const vf_walls *walls, uint32_t first, uint32_t width_squared,
                             vf_access_path *access)
{
    uint32_t edge = first;
    do {
        if (edge < access->span_id) access->span_id = edge;
        if (vf_portal_width_squared(walls, edge) < width_squared) return;
        if (vf_junction_beyond(walls, edge) != VF_NONE) {
            access->entries[0] = vf_corridor_by(walls, vf_twin(edge));
            access->entries[1] = vf_corridor_at(walls, access->entries[0])->back;
            access->root = vf_component_of(walls, vf_junction_beyond(walls, edge), width_squared);
            return;
        }
        if (vf_twin(edge) < access->span_id) access->span_id = vf_twin(edge);
        edge = vf_next_axis_portal(walls, edge);
    } while (edge != first);
}

void vf_find_access_path(const vf_walls *walls, uint32_t edge, uint32_t width_squared,
                         vf_access_path *access)
{
    walk_to_axis(walls, edge, access);
    access->root = access->span_id = access->entries[0] = access->entries[1] = VF_NONE;

    const uint32_t junction = vf_edge_info_of(walls, access->axis_triangle.edges[0])->junction;
    if (junction != VF_NONE) access->root = vf_component_of(walls, junction, width_squared);
    for (size_t i = 0; i < 3 && access->root == VF_NONE; i++)
        if (vf_is_on_medial_axis(walls, access->axis_triangle.edges[i]))
            walk_to_junction(walls, access->axis_triangle.edges[i], width_squared, access);
}

uint32_t vf_shared_portal_count(const vf_access_path *a, const vf_access_path *b)
{
    uint32_t shared = 0;
    while (shared < a->portal_count && shared < b->portal_count &&
           a->portals[a->portal_count - 1 - shared] == b->portals[b->portal_count - 1 - shared])
        shared++;
    return shared;
}

static bool can_reach_axis(const vf_walls *walls, const vf_access_path *access, uint32_t shared,
                           uint32_t width_squared)
{
    for (uint32_t i = 0; i + shared < access->portal_count; i++)
        if (vf_portal_width_squared(walls, access->portals[i]) < width_squared) return false;
    return true;
}

bool vf_are_connected(const vf_walls *walls, const vf_access_path *a, const vf_access_path *b,
                      uint32_t width_squared)
{
    const uint32_t shared = vf_shared_portal_count(a, b);
    if (!can_reach_axis(walls, a, shared, width_squared) ||
        !can_reach_axis(walls, b, shared, width_squared))
        return false;
    if (a->root != VF_NONE) return a->root == b->root;
    return vf_same_axis_triangle(a, b) || (a->span_id != VF_NONE && a->span_id == b->span_id);
}
