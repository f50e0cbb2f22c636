#include "route/walls/footing.h"

// The ray from the vertex through the point leaves the vertex's Voronoi cell by the first bisector
// that it meets.
uint32_t vf_edge_away_from(const vf_walls *walls, vf_vec2 inside)
{
    const vf_mesh *mesh = &walls->mesh;
    const uint32_t first = vf_mesh_first_edge(mesh, vf_nearest_corner(walls, inside));
    const vf_vec2 corner = vf_to_vec2(vf_tail(mesh, first)->point);
    const vf_vec2 away = vf_from_to(corner, inside);
    uint32_t met = first;
    double most = -INFINITY;
    for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first)) {
        const vf_vec2 across = vf_from_to(corner, vf_to_vec2(vf_head(mesh, edge)->point));
        const double nearness = vf_dot(away, across) / vf_dot(across, across);
        if (nearness > most) {
            most = nearness;
            met = edge;
        }
    }
    return vf_ahead_of(vf_portal_of(walls, met), inside) > 0 ? vf_twin(met) : met;
}

uint32_t vf_portal_towards(const vf_walls *walls, uint32_t edge, vf_vec2 spot)
{
    const vf_sides_of_triangle triangle = vf_triangle_left_of(&walls->mesh, edge);
    for (size_t i = 0; i < 3; i++)
        if (vf_is_portal(walls, triangle.edges[i]) &&
            vf_ahead_of(vf_portal_of(walls, triangle.edges[i]), spot) > 0)
            return triangle.edges[i];
    return VF_NONE;
}

// At most one portal of a triangle has more ahead of it than behind.
static bool leads_up(const vf_walls *walls, uint32_t edge)
{
    const uint8_t ahead = vf_crossing_of(walls, edge)->beyond;
    const uint8_t behind = vf_crossing_of(walls, vf_twin(edge))->beyond;
    if (ahead != behind || ahead == 0 || ahead == VF_NO_POCKET) return ahead > behind;
    return vf_tail(&walls->mesh, edge)->id < vf_head(&walls->mesh, edge)->id;
}

static void climb(const vf_walls *walls, uint32_t edge, vf_footing *footing)
{
    footing->climb_count = 0;
    for (uint32_t first = edge;;) {
        if (leads_up(walls, edge)) {
            footing->climb[footing->climb_count++] = edge;
            first = edge = vf_twin(edge);
        }
        edge = vf_next_in_face(&walls->mesh, edge);
        if (edge == first) break;
    }
    footing->top = vf_triangle_left_of(&walls->mesh, edge);
}

// Follows the spine one way from the top. The stretch is named by the least of its half-edges.
static void walk_to_post(const vf_walls *walls, uint32_t first, uint32_t square, size_t way,
                         vf_footing *footing)
{
    uint32_t edge = first;
    do {
        if (edge < footing->stretch) footing->stretch = edge;
        if (vf_square_of_width(walls, edge) < square) return;
        if (vf_post_beyond(walls, edge) != VF_NONE) {
            footing->entries[way] = vf_section_by(walls, vf_twin(edge));
            footing->roots[way] = vf_root_of(walls, vf_post_beyond(walls, edge), square);
            return;
        }
        if (vf_twin(edge) < footing->stretch) footing->stretch = vf_twin(edge);
        edge = vf_onward(walls, edge);
    } while (edge != first);
}

void vf_find_footing(const vf_walls *walls, uint32_t edge, uint32_t square, vf_footing *footing)
{
    climb(walls, edge, footing);
    footing->stretch = footing->entries[0] = footing->entries[1] = VF_NONE;
    footing->roots[0] = footing->roots[1] = VF_NONE;

    const uint32_t post = vf_crossing_of(walls, footing->top.edges[0])->post;
    if (post != VF_NONE) footing->roots[0] = vf_root_of(walls, post, square);
    for (size_t i = 0, way = 0; i < 3 && post == VF_NONE; i++)
        if (vf_is_spine(walls, footing->top.edges[i]))
            walk_to_post(walls, footing->top.edges[i], square, way++, footing);
}

uint32_t vf_shared_climb(const vf_footing *a, const vf_footing *b)
{
    uint32_t shared = 0;
    while (shared < a->climb_count && shared < b->climb_count &&
           a->climb[a->climb_count - 1 - shared] == b->climb[b->climb_count - 1 - shared])
        shared++;
    return shared;
}

static bool can_climb(const vf_walls *walls, const vf_footing *footing, uint32_t shared,
                      uint32_t square)
{
    for (uint32_t i = 0; i + shared < footing->climb_count; i++)
        if (vf_square_of_width(walls, footing->climb[i]) < square) return false;
    return true;
}

bool vf_are_joined(const vf_walls *walls, const vf_footing *a, const vf_footing *b, uint32_t square)
{
    const uint32_t shared = vf_shared_climb(a, b);
    if (!can_climb(walls, a, shared, square) || !can_climb(walls, b, shared, square)) return false;
    if (vf_have_same_top(a, b) || (a->stretch != VF_NONE && a->stretch == b->stretch)) return true;
    for (size_t i = 0; i < 2; i++)
        if (a->roots[i] != VF_NONE && (a->roots[i] == b->roots[0] || a->roots[i] == b->roots[1]))
            return true;
    return false;
}
