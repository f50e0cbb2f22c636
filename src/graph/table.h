// Builds lists in parallel, in which each vertex has some rows and rows are in order of id. One
// pass counts the rows, a prefix sum places them, and a second pass writes them. Both passes visit
// the vertices in memory order, which keeps neighbours in the cache.
#ifndef VF_GRAPH_TABLE_H
#define VF_GRAPH_TABLE_H

#include "graph/graph.h"

/// Is called for each vertex that is in the mesh, on any thread.
typedef void vf_visitor(const vf_graph *graph, uint32_t vertex, void *data);

void vf_visit_vertices(const vf_graph *graph, vf_visitor *visit, void *data);

/// Returns how many rows a vertex has. Unless `out` is NULL, it writes them there from row `first`.
typedef uint32_t vf_row_writer(const vf_graph *graph, uint32_t vertex, void *out, uint32_t first);

typedef struct vf_table {
    const vf_graph *graph;
    vf_row_writer *write;
    uint32_t *starts; ///< Each id's first row, and then the number of rows.
    size_t row_count;
    vf_scratch *scratch;
} vf_table;

/// Counts the rows. If this succeeds, the table must be closed.
vf_status vf_table_open(const vf_graph *graph, vf_row_writer *write, vf_table *table);
void vf_table_write(const vf_table *table, void *out);
void vf_table_close(vf_table *table);

/// Writes a table as the public header says that lists are written. `name` is the rows' plural.
vf_status vf_write_list(const vf_graph *graph, const char *name, vf_row_writer *write, void *rows,
                        size_t capacity, size_t *count);

#endif
