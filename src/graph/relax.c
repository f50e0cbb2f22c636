// Lloyd relaxation.
#include "graph/shape.h"
#include "graph/table.h"

#include <voroflood/layout.h>

static void write_centroid(const vf_graph *graph, uint32_t vertex, void *data)
{
    vf_point *points = data;
    const vf_point centroid = vf_trace_cell(graph, vertex, NULL).cell.centroid;
    points[vf_site_at(graph, vertex).id] = vf_canonical_point(centroid);
}

vf_status vf_graph_relax(vf_graph *graph, uint32_t steps)
{
    if (!graph) return VF_ERROR_ARGUMENT;
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(vf_host_of(graph), graph->id_count, sizeof(vf_point) + VF_SORT_ROOM,
                             &scratch));
    vf_point *points = scratch->data;
    vf_graph_copy_points(graph, points);
    for (uint32_t step = 0; step < steps; step++) {
        vf_visit_vertices(graph, write_centroid, points);
        vf_graph_build(graph, points, graph->id_count, (vf_ranked *)(points + graph->id_count));
    }
    vf_scratch_return(vf_host_of(graph), scratch);
    return VF_OK;
}
