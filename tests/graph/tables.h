// Everything that a graph writes, and ways to make graphs to test.
#ifndef TESTS_GRAPH_TABLES_H
#define TESTS_GRAPH_TABLES_H

#include "support/answers.h"

typedef struct tables {
    vf_adjacency adjacency; ///< Its positions are the sites.
    vf_edge *edges;
    vf_cell *cells;
    vf_point *corners;
    vf_triangle *triangles;
    uint32_t *hull;
    size_t id_count, edge_count, corner_count, triangle_count, hull_count;
} tables;

/// Writes them into arrays of the sizes that the graph promises are enough.
tables tables_of(const vf_graph *graph);
void tables_free(tables *all);
uint64_t tables_hash(const tables *all);

uint64_t graph_hash(const vf_graph *graph);
vf_graph *graph_of(vf_context *context, const scene *world);

/// A scene's site is inactive if it is NaN.
bool is_active(const scene *world, size_t id);

#endif
