// Updates the medial axis after an edit: prunes dead ends, picks junctions, and contracts the
// corridors between them.
#include "route/walls/walls.h"

enum {
    /// About one in this many triangles of a corridor is made a junction, to keep corridors short.
    JUNCTION_SPACING = 64
};

typedef void edge_task(vf_walls *walls, uint32_t edge);

vf_triangle_edges vf_triangle_left_of(const vf_mesh *mesh, uint32_t edge)
{
    const uint32_t next = vf_next_in_face(mesh, edge), last = vf_previous_in_face(mesh, edge);
    const uint32_t a = vf_tail(mesh, edge)->id, b = vf_tail(mesh, next)->id;
    const uint32_t c = vf_tail(mesh, last)->id;
    if (a < b && a < c) return (vf_triangle_edges){{edge, next, last}};
    return b < c ? (vf_triangle_edges){{next, last, edge}}
                 : (vf_triangle_edges){{last, edge, next}};
}

static bool is_touched(const vf_walls *walls, uint32_t vertex)
{
    return vf_vertex_set_has(&walls->touched, vertex);
}

// Runs a task for each edge that leaves a touched vertex, but not for vertices that the task adds.
static inline void for_touched_edges(vf_walls *walls, edge_task *task)
{
    const vf_mesh *mesh = &walls->mesh;
    const uint32_t count = walls->touched.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t vertex = vf_vertex_set_at(&walls->touched, i);
        const uint32_t first =
            vf_is_free_vertex(mesh, vertex) ? VF_NONE : mesh->vertices[vertex].edge;
        for (uint32_t edge = first; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, first))
            task(walls, edge);
    }
}

// Whether an edge crosses open ground. An edge that is not a wall's side never meets an outline
// between its ends, so it is enough to test the cells at its midpoint.
static bool is_open_across(const vf_walls *walls, const vf_edge_info *info)
{
    const int32_t x = info->ends[VF_LEFT][0] + info->ends[VF_RIGHT][0] + 4;
    const int32_t y =
        info->ends[VF_LEFT][1] + info->ends[VF_RIGHT][1] + 4; // Not negative, to round down.
    return !vf_is_wall(&walls->map->cells, x / 2 - 2, y / 2 - 2) &&
           !vf_is_wall(&walls->map->cells, (x - 1) / 2 - 2, (y - 1) / 2 - 2);
}

// Every edge that is new, or borders on a changed cell, is touched at both ends.
static void reset_edge_info(vf_walls *walls, uint32_t edge)
{
    if (!is_touched(walls, vf_target(&walls->mesh, edge))) return;
    const vf_point left = vf_head(&walls->mesh, edge)->point;
    const vf_point right = vf_tail(&walls->mesh, edge)->point;
    vf_edge_info *info = vf_edge_info_of(walls, edge);
    *info = (vf_edge_info){
        .ends = {{(int16_t)left.x, (int16_t)left.y}, {(int16_t)right.x, (int16_t)right.y}},
        .junction = VF_NONE};
    if (is_open_across(walls, info)) info->triangles_beyond = VF_NOT_DEAD_END;
}

// Counts the triangles beyond a portal, and propagates a change to the portals behind it. Counts
// rise at each step and saturate at VF_NOT_DEAD_END, which bounds the recursion.
static void count_beyond(vf_walls *walls, uint32_t edge)
{
    const vf_mesh *mesh = &walls->mesh;
    vf_edge_info *info = vf_edge_info_of(walls, edge);
    if (info->triangles_beyond == 0) return;

    const uint32_t sum =
        1u + vf_edge_info_of(walls, vf_next_in_face(mesh, vf_twin(edge)))->triangles_beyond +
        vf_edge_info_of(walls, vf_previous_in_face(mesh, vf_twin(edge)))->triangles_beyond;
    const uint8_t triangles_beyond = (uint8_t)(sum < VF_NOT_DEAD_END ? sum : VF_NOT_DEAD_END);
    if (triangles_beyond == info->triangles_beyond) return;
    if (triangles_beyond == VF_NOT_DEAD_END || info->triangles_beyond == VF_NOT_DEAD_END) {
        vf_vertex_set_add(&walls->touched, vf_origin(mesh, edge));
        vf_vertex_set_add(&walls->touched, vf_target(mesh, edge));
    }
    info->triangles_beyond = triangles_beyond;
    count_beyond(walls, vf_twin(vf_next_in_face(mesh, edge)));
    count_beyond(walls, vf_twin(vf_previous_in_face(mesh, edge)));
}

// A portal that was reset, or that leads to one, has an end that is touched.
static void count_both_ways(vf_walls *walls, uint32_t edge)
{
    count_beyond(walls, edge);
    count_beyond(walls, vf_twin(edge));
}

static void drop_touched_junctions(vf_walls *walls)
{
    for (uint32_t i = 0; i < walls->junction_count; i++) {
        vf_junction *junction = vf_junction_at(walls, i);
        if (junction->corners[0] == VF_NONE) continue;
        if (!is_touched(walls, junction->corners[0]) && !is_touched(walls, junction->corners[1]) &&
            !is_touched(walls, junction->corners[2]))
            continue;
        junction->corners[0] = VF_NONE;
        junction->parent = walls->free_junction;
        walls->free_junction = i;
    }
}

static uint32_t add_junction(vf_walls *walls, vf_triangle_edges triangle)
{
    uint32_t index = walls->free_junction;
    if (index == VF_NONE)
        index = walls->junction_count++;
    else
        walls->free_junction = vf_junction_at(walls, index)->parent;

    vf_junction *junction = vf_junction_at(walls, index);
    for (size_t i = 0; i < 3; i++) {
        junction->corridors[i] = (vf_corridor){.edge = triangle.edges[i], .back = VF_NONE};
        junction->corners[i] = vf_origin(&walls->mesh, triangle.edges[i]);
    }
    return index;
}

static bool needs_junction(const vf_walls *walls, const uint32_t edges[3])
{
    uint32_t ways = 0;
    for (size_t i = 0; i < 3; i++) ways += vf_is_on_medial_axis(walls, edges[i]);
    if (ways != 2) return ways > 0;

    vf_random hash = {0};
    for (size_t i = 0; i < 3; i++) hash.state += vf_tail(&walls->mesh, edges[i])->id;
    return vf_random_bits(&hash) % JUNCTION_SPACING == 0;
}

// Each triangle is processed once, from the lowest of its touched vertices.
static bool owns_triangle(const vf_walls *walls, uint32_t edge)
{
    const vf_mesh *mesh = &walls->mesh;
    const uint32_t own = vf_origin(mesh, edge);
    const uint32_t others[] = {vf_target(mesh, edge), vf_target(mesh, vf_ccw(mesh, edge))};
    return (own < others[0] || !is_touched(walls, others[0])) &&
           (own < others[1] || !is_touched(walls, others[1]));
}

static void place_junction(vf_walls *walls, uint32_t edge)
{
    if (!owns_triangle(walls, edge)) return;
    const vf_mesh *mesh = &walls->mesh;
    const uint32_t edges[] = {edge, vf_next_in_face(mesh, edge), vf_previous_in_face(mesh, edge)};
    const uint32_t junction = needs_junction(walls, edges)
                                  ? add_junction(walls, vf_triangle_left_of(mesh, edge))
                                  : VF_NONE;
    for (size_t i = 0; i < 3; i++) {
        vf_edge_info_of(walls, edges[i])->junction = junction;
        vf_edge_info_of(walls, edges[i])->is_traced = false;
    }
}

// Traces the corridor through an edge, in both directions. A loop with no junction is not a
// corridor, and searches follow it portal by portal.
static void trace_through(vf_walls *walls, uint32_t edge)
{
    if (vf_edge_info_of(walls, edge)->is_traced || !vf_is_on_medial_axis(walls, edge)) return;

    uint32_t last = edge;
    while (vf_junction_beyond(walls, last) == VF_NONE) {
        last = vf_next_axis_portal(walls, last);
        vf_edge_info_of(walls, last)->is_traced = true;
        if (last == edge) return;
    }
    const uint32_t corridor = vf_corridor_by(walls, vf_twin(last));
    vf_trace_corridor(walls, corridor);
    vf_trace_corridor(walls, vf_corridor_at(walls, corridor)->back);
}

static void trace_around(vf_walls *walls, uint32_t edge)
{
    trace_through(walls, edge);
    trace_through(walls, vf_next_in_face(&walls->mesh, edge));
    trace_through(walls, vf_previous_in_face(&walls->mesh, edge));
}

void vf_update_medial_axis(vf_walls *walls)
{
    for_touched_edges(walls, reset_edge_info);
    for_touched_edges(walls, count_both_ways);
    drop_touched_junctions(walls);
    for_touched_edges(walls, place_junction);
    for_touched_edges(walls, trace_around);
    vf_rebuild_junction_forest(walls);

    vf_vertex_set_clear(&walls->touched);
}
