#include "graph/table.h"

#include "base/tasks.h"

#include <string.h>

enum {
    VISIT_GRAIN = 512
};

typedef struct visit_job {
    const vf_graph *graph;
    vf_visitor *visit;
    void *data;
} visit_job;

static void visit_range(void *data, vf_range range)
{
    const visit_job *work = data;
    for (size_t vertex = range.begin; vertex < range.end; vertex++)
        if (vf_is_in_mesh(&work->graph->mesh, vertex))
            work->visit(work->graph, (uint32_t)vertex, work->data);
}

void vf_visit_vertices(const vf_graph *graph, vf_visitor *visit, void *data)
{
    visit_job work = {graph, visit, data};
    vf_parallel_for(vf_host_of(graph), graph->mesh.vertex_count, VISIT_GRAIN, visit_range, &work);
}

static void count_rows(const vf_graph *graph, uint32_t vertex, void *data)
{
    const vf_table *table = data;
    table->starts[vf_site_at(graph, vertex).id + 1] = table->write(graph, vertex, NULL, 0);
}

vf_status vf_table_open(const vf_graph *graph, vf_row_writer *write, vf_table *table)
{
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(vf_host_of(graph), graph->id_count + 1, sizeof(uint32_t), &scratch));
    uint32_t *starts = memset(scratch->data, 0, (graph->id_count + 1) * sizeof *starts);
    *table = (vf_table){graph, write, starts, .scratch = scratch};

    vf_visit_vertices(graph, count_rows, table);
    for (uint32_t id = 0; id < graph->id_count; id++) starts[id + 1] += starts[id];
    table->row_count = starts[graph->id_count];
    return VF_OK;
}

typedef struct write_job {
    const vf_table *table;
    void *out;
} write_job;

static void write_rows(const vf_graph *graph, uint32_t vertex, void *data)
{
    const write_job *work = data;
    work->table->write(graph, vertex, work->out, work->table->starts[vf_site_at(graph, vertex).id]);
}

void vf_table_write(const vf_table *table, void *out)
{
    vf_visit_vertices(table->graph, write_rows, &(write_job){table, out});
}

void vf_table_close(vf_table *table)
{
    vf_scratch_return(vf_host_of(table->graph), table->scratch);
}

vf_status vf_write_list(const vf_graph *graph, const char *name, vf_row_writer *write, void *rows,
                        size_t capacity, size_t *count)
{
    vf_table table;
    VF_TRY(vf_check_output(graph, "count", count));
    VF_TRY(vf_table_open(graph, write, &table));
    *count = table.row_count;
    const vf_status status = vf_check_capacity(graph, name, rows, capacity, *count);
    if (status == VF_OK && rows) vf_table_write(&table, rows);
    vf_table_close(&table);
    return status;
}
