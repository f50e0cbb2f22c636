// The smallest circumcircles.
#include "base/heap.h"
#include "graph/density/feasible_set.h"
#include "graph/table.h"

#include <string.h>

// A row for each triangle, in the order of the public list.
typedef struct circles {
    uint64_t *by_radius; ///< Heap items, whose index is the row.
    uint32_t *edges;     ///< The first edge of each triangle.
    bool *is_taken;      ///< By vertex.
} circles;

static uint32_t write_circles(const vf_graph *graph, uint32_t vertex, void *out, uint32_t first)
{
    const vf_mesh *mesh = &graph->mesh;
    const circles *all = out;
    uint32_t row = first;
    const uint32_t start = vf_mesh_first_edge(mesh, vertex);
    for (uint32_t edge = start; edge != VF_NONE; edge = vf_next_in_ring(mesh, edge, start)) {
        if (!vf_is_first_edge_of_triangle(mesh, edge)) continue;
        if (all) {
            const float radius = vf_triangle_at(mesh, edge).radius;
            all->by_radius[row] = vf_heap_item(vf_float_bits(radius), row);
            all->edges[row] = edge;
        }
        row++;
    }
    return row - first;
}

// Cocircular triangles form a fan round their lowest id. These are the fan's outermost edges.
typedef struct fan {
    uint32_t first, last;
} fan;

static bool is_inside_fan(const vf_mesh *mesh, uint32_t edge)
{
    return vf_has_triangle(mesh, edge) && vf_has_triangle(mesh, vf_twin(edge)) &&
           vf_is_cocircular(mesh, edge);
}

static fan fan_around(const vf_mesh *mesh, uint32_t edge)
{
    fan found = {edge, vf_ccw(mesh, edge)};
    while (is_inside_fan(mesh, found.first)) found.first = vf_cw(mesh, found.first);
    while (is_inside_fan(mesh, found.last)) found.last = vf_ccw(mesh, found.last);
    return found;
}

static uint32_t next_in_fan(const vf_mesh *mesh, uint32_t edge, fan spokes)
{
    return edge == spokes.last ? VF_NONE : vf_ccw(mesh, edge);
}

// Takes the sites on a triangle's circle and returns their number, or returns 0 if one is taken.
static uint32_t take_circle(const vf_graph *graph, uint32_t first_edge, bool *is_taken)
{
    const vf_mesh *mesh = &graph->mesh;
    const uint32_t hub = vf_origin(mesh, first_edge);
    if (is_taken[hub]) return 0;
    const fan spokes = fan_around(mesh, first_edge);
    for (uint32_t edge = spokes.first; edge != VF_NONE; edge = next_in_fan(mesh, edge, spokes))
        if (is_taken[vf_target(mesh, edge)]) return 0;

    is_taken[hub] = true;
    uint32_t count = vf_member_count(graph, hub);
    for (uint32_t edge = spokes.first; edge != VF_NONE; edge = next_in_fan(mesh, edge, spokes)) {
        is_taken[vf_target(mesh, edge)] = true;
        count += vf_member_count(graph, vf_target(mesh, edge));
    }
    return count;
}

static size_t take_smallest(const vf_table *table, const vf_feasible_set *centres, void *memory,
                            vf_disc *discs, size_t wanted)
{
    const vf_graph *graph = table->graph;
    circles all = {.by_radius = memory};
    all.edges = (uint32_t *)(all.by_radius + table->row_count);
    all.is_taken =
        memset(all.edges + table->row_count, false, graph->mesh.vertex_count * sizeof(bool));
    vf_table_write(table, &all);

    vf_heap heap = {.items = all.by_radius};
    while (heap.count < table->row_count) vf_heap_push(&heap, all.by_radius[heap.count]);

    size_t found = 0;
    while (found < wanted && heap.count > 0) {
        const uint32_t first_edge = all.edges[vf_item_index(vf_heap_pop(&heap))];
        if (centres && !vf_is_feasible(centres, vf_triangle_at(&graph->mesh, first_edge).centre))
            continue;
        const uint32_t count = take_circle(graph, first_edge, all.is_taken);
        if (count == 0) continue;
        const vf_triangle triangle = vf_triangle_at(&graph->mesh, first_edge);
        discs[found++] = (vf_disc){triangle.centre, triangle.radius, count};
    }
    return found;
}

vf_status vf_find_smallest_circles(const vf_graph *graph, const vf_feasible_set *centres,
                                   vf_disc *discs, size_t capacity, size_t *count)
{
    VF_TRY(vf_check_output(graph, "count", count));
    if (capacity > 0) VF_TRY(vf_check_output(graph, "discs", discs));
    if (graph->mesh.weights) {
        vf_graph *plain;
        VF_TRY(vf_graph_create_plain(graph, &plain));
        const vf_status status = vf_find_smallest_circles(plain, centres, discs, capacity, count);
        vf_graph_destroy(plain);
        return status;
    }

    // There are under two triangles a vertex.
    const size_t vertex_size = 2 * (sizeof(uint64_t) + sizeof(uint32_t)) + sizeof(bool);
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(vf_host_of(graph), graph->mesh.vertex_count, vertex_size, &scratch));
    vf_table table;
    const vf_status status = vf_table_open(graph, write_circles, &table);
    if (status == VF_OK) {
        *count = take_smallest(&table, centres, scratch->data, discs, capacity);
        vf_table_close(&table);
    }
    vf_scratch_return(vf_host_of(graph), scratch);
    return status;
}

vf_status vf_graph_smallest_circles(const vf_graph *graph, vf_disc *discs, size_t capacity,
                                    size_t *count)
{
    return vf_find_smallest_circles(graph, NULL, discs, capacity, count);
}
