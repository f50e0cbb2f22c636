// The public queries of cells: their sites, neighbours, edges and polygons.
#include "graph/cell_polygon.h"
#include "graph/table.h"

#include <string.h>

// A site's point as callers see it.
static vf_point position_of(const vf_graph *graph, uint32_t id)
{
    return vf_graph_is_active(graph, id) ? vf_point_of(graph, id) : (vf_point){NAN, NAN};
}

// Upper bounds from Euler's formula, for the triangulation and for the clipped cells.
vf_graph_sizes vf_graph_capacities(const vf_graph *graph)
{
    if (!graph) return (vf_graph_sizes){0};
    const size_t sites = graph->active_count;
    return (vf_graph_sizes){.ids = graph->id_count,
                            .links = 6 * sites,
                            .edges = 3 * sites,
                            .corners = 6 * sites,
                            .triangles = 2 * sites};
}

vf_status vf_graph_sites(const vf_graph *graph, vf_point *sites)
{
    VF_TRY(vf_check_array_by_id(graph, "sites", sites));
    for (uint32_t id = 0; id < graph->id_count; id++) sites[id] = position_of(graph, id);
    return VF_OK;
}

static uint32_t write_links(const vf_graph *graph, uint32_t vertex, void *out, uint32_t first)
{
    const vf_point site = vf_site_at(graph, vertex).point;
    vf_link *links = out;
    uint32_t count = 0;
    vf_side side;
    for (vf_sides walk = vf_sides_of(graph, vertex); vf_next_side(&walk, &side); count++)
        if (links)
            links[first + count] =
                (vf_link){side.neighbour.id, vf_site_distance(site, side.neighbour.point)};
    return count;
}

vf_status vf_graph_neighbours(const vf_graph *graph, uint32_t id, vf_link *links, size_t capacity,
                              size_t *count)
{
    VF_TRY(vf_check_output(graph, "count", count));
    VF_TRY(vf_check_id(graph, id));
    const uint32_t vertex = vf_owned_vertex(graph, id);
    *count = vertex == VF_NONE ? 0 : write_links(graph, vertex, NULL, 0);
    VF_TRY(vf_check_capacity(graph, "neighbours", links, capacity, *count));
    if (links && *count > 0) write_links(graph, vertex, links, 0);
    return VF_OK;
}

static vf_status check_adjacency(const vf_graph *graph, const vf_adjacency *out)
{
    VF_TRY(vf_check_output(graph, "adjacency", out));
    VF_TRY(vf_check_array_by_id(graph, "positions", out->positions));
    VF_TRY(vf_check_output(graph, "starts", out->starts));
    if (out->region_count == graph->id_count) return VF_OK;
    return VF_FAIL(vf_host_of(graph), VF_ERROR_ARGUMENT,
                   "the adjacency is for %zu regions, but the graph has %u ids", out->region_count,
                   graph->id_count);
}

vf_status vf_graph_adjacency(const vf_graph *graph, const vf_adjacency *out, size_t *count)
{
    vf_table table;
    VF_TRY(check_adjacency(graph, out));
    VF_TRY(vf_check_output(graph, "count", count));
    VF_TRY(vf_table_open(graph, write_links, &table));
    *count = table.row_count;
    vf_status status = vf_check_capacity(graph, "links", out->links, out->link_capacity, *count);
    if (status == VF_OK) {
        memcpy(out->starts, table.starts, (out->region_count + 1) * sizeof *out->starts);
        if (out->links) vf_table_write(&table, out->links);
        status = vf_graph_sites(graph, out->positions);
    }
    vf_table_close(&table);
    return status;
}

// A side is nearest to its sites where it passes between them, or else at one of its ends.
static float clearance_of(vf_weighted_site own, const vf_side *side)
{
    const vf_point site = own.point;
    if (own.radius != side->neighbour.radius)
        return vf_rounded(sqrt(
            vf_min_double(vf_segment_distance_squared(vf_to_vec2(site), side->start, side->end),
                          vf_segment_distance_squared(vf_to_vec2(side->neighbour.point),
                                                      side->start, side->end))));

    const double dx = (double)side->neighbour.point.x - site.x;
    const double dy = (double)side->neighbour.point.y - site.y;
    const bool starts_past = dx * (side->start.y - site.y) > dy * (side->start.x - site.x);
    const bool ends_short = dx * (side->end.y - site.y) < dy * (side->end.x - site.x);
    if (!starts_past && !ends_short) return vf_rounded(sqrt(dx * dx + dy * dy) / 2);
    return vf_rounded(sqrt(vf_distance_squared_to(starts_past ? side->start : side->end, site)));
}

static uint32_t write_edges(const vf_graph *graph, uint32_t vertex, void *out, uint32_t first)
{
    const vf_weighted_site site = vf_site_in(&graph->mesh, vertex);
    vf_edge *edges = out;
    uint32_t count = 0;
    vf_side side;
    for (vf_sides walk = vf_sides_of(graph, vertex); vf_next_side(&walk, &side);) {
        if (side.neighbour.id < site.id) continue;
        if (edges)
            edges[first + count] = (vf_edge){site.id,
                                             side.neighbour.id,
                                             vf_round_to_point(side.start),
                                             vf_round_to_point(side.end),
                                             vf_site_distance(site.point, side.neighbour.point),
                                             clearance_of(site, &side)};
        count++;
    }
    return count;
}

vf_status vf_graph_edges(const vf_graph *graph, vf_edge *edges, size_t capacity, size_t *count)
{
    return vf_write_list(graph, "edges", write_edges, edges, capacity, count);
}

static vf_cell empty_cell(const vf_graph *graph, uint32_t id, uint32_t first_corner)
{
    return (vf_cell){.centroid = position_of(graph, id), .first_corner = first_corner};
}

vf_status vf_graph_cell(const vf_graph *graph, uint32_t id, vf_cell *cell, vf_point *corners,
                        size_t capacity, size_t *count)
{
    VF_TRY(vf_check_output(graph, "cell", cell));
    VF_TRY(vf_check_output(graph, "count", count));
    VF_TRY(vf_check_id(graph, id));
    const uint32_t vertex = vf_owned_vertex(graph, id);
    *cell = vertex == VF_NONE ? empty_cell(graph, id, 0) : vf_trace_cell(graph, vertex, NULL).cell;
    *count = cell->corner_count;
    VF_TRY(vf_check_capacity(graph, "corners", corners, capacity, *count));
    if (corners && cell->corner_count > 0) vf_trace_cell(graph, vertex, corners);
    return VF_OK;
}

typedef struct polygons {
    vf_cell *cells;
    vf_point *corners;
} polygons;

static uint32_t write_polygon(const vf_graph *graph, uint32_t vertex, void *out, uint32_t first)
{
    const polygons *arrays = out;
    vf_point *corners = arrays && arrays->corners ? &arrays->corners[first] : NULL;
    vf_cell cell = vf_trace_cell(graph, vertex, corners).cell;
    cell.first_corner = first;
    if (arrays) arrays->cells[vf_site_at(graph, vertex).id] = cell;
    return cell.corner_count;
}

vf_status vf_graph_cells(const vf_graph *graph, vf_cell *cells, vf_point *corners, size_t capacity,
                         size_t *count)
{
    vf_table table;
    VF_TRY(vf_check_array_by_id(graph, "cells", cells));
    VF_TRY(vf_check_output(graph, "count", count));
    VF_TRY(vf_table_open(graph, write_polygon, &table));
    *count = table.row_count;
    const vf_status status = vf_check_capacity(graph, "corners", corners, capacity, *count);
    if (status == VF_OK) {
        vf_table_write(&table, &(polygons){cells, corners});
        for (uint32_t id = 0; id < graph->id_count; id++)
            if (vf_owned_vertex(graph, id) == VF_NONE)
                cells[id] = empty_cell(graph, id, table.starts[id]);
    }
    vf_table_close(&table);
    return status;
}
