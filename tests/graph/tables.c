#include "graph/tables.h"

#include <math.h>

tables tables_of(const vf_graph *graph)
{
    const vf_graph_sizes sizes = vf_graph_capacities(graph);
    tables all = {
        .adjacency = {sizes.ids, new_array(sizes.ids, sizeof(vf_point)),
                      new_array(sizes.ids + 1, sizeof(uint32_t)),
                      new_array(sizes.links, sizeof(vf_link)), sizes.links},
        .edges = new_array(sizes.edges, sizeof(vf_edge)),
        .cells = new_array(sizes.ids, sizeof(vf_cell)),
        .corners = new_array(sizes.corners, sizeof(vf_point)),
        .triangles = new_array(sizes.triangles, sizeof(vf_triangle)),
        .hull = new_array(sizes.ids, sizeof(uint32_t)),
        .id_count = sizes.ids,
    };
    size_t link_count;
    assert_ok(vf_graph_adjacency(graph, &all.adjacency, &link_count));
    assert_int_equal(link_count, all.adjacency.starts[sizes.ids]);
    assert_ok(vf_graph_edges(graph, all.edges, sizes.edges, &all.edge_count));
    assert_ok(vf_graph_cells(graph, all.cells, all.corners, sizes.corners, &all.corner_count));
    assert_ok(vf_graph_triangles(graph, all.triangles, sizes.triangles, &all.triangle_count));
    assert_ok(vf_graph_hull(graph, all.hull, sizes.ids, &all.hull_count));
    return all;
}

void tables_free(tables *all)
{
    free(all->adjacency.positions);
    free(all->adjacency.starts);
    free(all->adjacency.links);
    free(all->edges);
    free(all->cells);
    free(all->corners);
    free(all->triangles);
    free(all->hull);
}

uint64_t tables_hash(const tables *all)
{
    const vf_adjacency *near = &all->adjacency;
    uint64_t hash = hash_bytes(HASH_START, near->positions, all->id_count * sizeof(vf_point));
    hash = hash_bytes(hash, near->starts, (all->id_count + 1) * sizeof(uint32_t));
    hash = hash_bytes(hash, near->links, near->starts[all->id_count] * sizeof(vf_link));
    hash = hash_bytes(hash, all->edges, all->edge_count * sizeof(vf_edge));
    hash = hash_bytes(hash, all->cells, all->id_count * sizeof(vf_cell));
    hash = hash_bytes(hash, all->corners, all->corner_count * sizeof(vf_point));
    hash = hash_bytes(hash, all->triangles, all->triangle_count * sizeof(vf_triangle));
    return hash_bytes(hash, all->hull, all->hull_count * sizeof(uint32_t));
}

uint64_t graph_hash(const vf_graph *graph)
{
    tables all = tables_of(graph);
    const uint64_t hash = tables_hash(&all);
    tables_free(&all);
    return hash;
}

vf_graph *graph_of(vf_context *context, const scene *world)
{
    vf_diagram *diagram = diagram_of(context, world, NO_WARP);
    vf_graph *graph;
    assert_ok(vf_graph_create(diagram, &graph));
    vf_diagram_destroy(diagram);
    return graph;
}

bool is_active(const scene *world, size_t id)
{
    return id < world->count && !isnan(world->sites[id].x);
}
