// Queries from the cells' polygons: each site's density, and the largest empty circle.
#include "graph/cell_polygon.h"
#include "graph/table.h"

#include <voroflood/density.h>

#include <string.h>

static void write_density(const vf_graph *graph, uint32_t vertex, void *data)
{
    const vf_cell cell = vf_trace_cell(graph, vertex, NULL).cell;
    if (cell.corner_count == 0) return;

    const uint32_t count = vf_member_count(graph, vertex);
    const float density = cell.area > 0 ? vf_rounded(count / cell.area) : INFINITY;
    float *densities = data;
    for (uint32_t id = vf_site_at(graph, vertex).id; id != VF_NONE;
         id = vf_next_member(graph->members.data, id))
        densities[id] = density;
}

vf_status vf_graph_densities(const vf_graph *graph, float *densities)
{
    VF_TRY(vf_check_array_by_id(graph, "densities", densities));
    if (graph->mesh.weights) {
        vf_graph *plain;
        VF_TRY(vf_graph_create_plain(graph, &plain));
        const vf_status status = vf_graph_densities(plain, densities);
        vf_graph_destroy(plain);
        return status;
    }
    for (uint32_t id = 0; id < graph->id_count; id++) densities[id] = 0;
    vf_visit_vertices(graph, write_density, densities);
    return VF_OK;
}

static void write_reach(const vf_graph *graph, uint32_t vertex, void *data)
{
    double *squares = data;
    squares[vf_site_at(graph, vertex).id] = vf_trace_cell(graph, vertex, NULL).farthest_square;
}

// The point of a cell that is farthest from its site is one of its corners.
vf_status vf_graph_largest_empty_circle(const vf_graph *graph, vf_disc *disc)
{
    VF_TRY(vf_check_output(graph, "disc", disc));
    if (graph->mesh.weights) {
        vf_graph *plain;
        VF_TRY(vf_graph_create_plain(graph, &plain));
        const vf_status status = vf_graph_largest_empty_circle(plain, disc);
        vf_graph_destroy(plain);
        return status;
    }
    if (graph->active_count == 0) {
        *disc = (vf_disc){.centre = vf_centre(graph->bounds), .radius = INFINITY};
        return VF_OK;
    }

    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(vf_host_of(graph), graph->id_count, sizeof(double), &scratch));
    double *squares = memset(scratch->data, 0, graph->id_count * sizeof *squares);
    vf_visit_vertices(graph, write_reach, squares);
    uint32_t widest = 0;
    for (uint32_t id = 1; id < graph->id_count; id++)
        if (squares[id] > squares[widest]) widest = id;
    vf_scratch_return(vf_host_of(graph), scratch);

    const vf_cell_polygon shape = vf_trace_cell(graph, vf_owned_vertex(graph, widest), NULL);
    *disc = (vf_disc){.centre = vf_round_to_point(shape.farthest),
                      .radius = vf_rounded(sqrt(shape.farthest_square))};
    return VF_OK;
}
