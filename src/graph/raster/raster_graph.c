// A raster's graph is built in two phases. Tracing and reserving can fail, and leave the public
// lists as they were; writing the lists cannot fail.
#include "backend/context.h"
#include "base/heap.h"
#include "diagram/distance.h"
#include "graph/raster/outlines.h"

#include <string.h>

struct vf_raster_graph {
    vf_host *host;

    vf_outlines outlines;
    vf_array stats;
    vf_buffer heap, order; ///< For sorting ids and lines.

    vf_buffer regions, borders, lines, points, positions, starts, links;
    uint32_t region_count, border_count, line_count, point_count;
};

vf_raster_graph_options vf_raster_graph_options_default(void)
{
    return (vf_raster_graph_options){.tolerance = 0, .id_count = 0};
}

static vf_status check_options(const vf_host *host, vf_raster_graph_options options)
{
    if (!(options.tolerance >= 0))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the tolerance is %g, but must be 0 or more",
                       options.tolerance);
    if (options.id_count > VF_MAX_SITES)
        return VF_FAIL(host, VF_ERROR_LIMIT, "an id_count of %u is past the limit of %u",
                       options.id_count, VF_MAX_SITES);
    return VF_OK;
}

static vf_status trace_and_measure(vf_raster_graph *graph, const vf_region_raster *raster,
                                   vf_raster_graph_options options)
{
    vf_host *host = graph->host;
    vf_outlines *outlines = &graph->outlines;
    VF_TRY(vf_trace_outlines(host, raster, outlines));
    if (options.tolerance >= VF_MIN_COORDINATE)
        VF_TRY(vf_simplify_outlines(host, raster, options.tolerance, outlines));
    VF_TRY(vf_buffer_reserve(host, &graph->heap, outlines->lines.count, 2 * sizeof(uint64_t)));
    return vf_measure_regions(host, raster, outlines, options.id_count, graph->heap.data,
                              &graph->stats);
}

// There are no more borders than lines.
static vf_status reserve_lists(vf_raster_graph *graph)
{
    const vf_host *host = graph->host;
    const size_t regions = graph->stats.count, lines = graph->outlines.lines.count;
    VF_TRY(vf_buffer_reserve(host, &graph->order, lines, sizeof(uint32_t)));
    VF_TRY(vf_buffer_reserve(host, &graph->regions, regions, sizeof(vf_raster_region)));
    VF_TRY(vf_buffer_reserve(host, &graph->borders, lines, sizeof(vf_border)));
    VF_TRY(vf_buffer_reserve(host, &graph->lines, lines, sizeof(vf_border_line)));
    VF_TRY(
        vf_buffer_reserve(host, &graph->points, graph->outlines.corners.count, sizeof(vf_point)));
    VF_TRY(vf_buffer_reserve(host, &graph->positions, regions, sizeof(vf_point)));
    VF_TRY(vf_buffer_reserve(host, &graph->starts, regions + 1, sizeof(uint32_t)));
    return vf_buffer_reserve(host, &graph->links, lines, 2 * sizeof(vf_link));
}

// Adds a traced line to the lists, turned so that the lower id is on its left.
static void write_line(vf_raster_graph *graph, const vf_region_raster *raster,
                       vf_border_line traced)
{
    const bool is_backwards = traced.left > traced.right;
    ((vf_border_line *)graph->lines.data)[graph->line_count++] = (vf_border_line){
        .left = vf_raster_graph_find(graph, is_backwards ? traced.right : traced.left),
        .right = vf_raster_graph_find(graph, is_backwards ? traced.left : traced.right),
        .first_point = graph->point_count,
        .point_count = traced.point_count,
        .side_count = traced.side_count,
    };
    const vf_pixel *corners =
        (const vf_pixel *)graph->outlines.corners.buffer.data + traced.first_point;
    vf_point *points = graph->points.data;
    for (uint32_t i = 0; i < traced.point_count; i++) {
        const vf_pixel corner = corners[is_backwards ? traced.point_count - 1 - i : i];
        points[graph->point_count++] = vf_raster_point(raster, corner.x, corner.y);
    }
}

// Sorts by the higher id and then by the lower. The heap keeps the order of equals.
static void write_lines(vf_raster_graph *graph, const vf_region_raster *raster)
{
    const vf_border_line *traced = graph->outlines.lines.buffer.data;
    const uint32_t count = graph->outlines.lines.count;
    uint32_t *order = graph->order.data;
    vf_heap heap = {graph->heap.data, 0};
    for (uint32_t i = 0; i < count; i++)
        vf_heap_push(&heap, vf_heap_item((uint32_t)vf_larger(traced[i].left, traced[i].right), i));
    for (uint32_t i = 0; i < count; i++) order[i] = vf_item_index(vf_heap_pop(&heap));
    for (uint32_t i = 0; i < count; i++) {
        const vf_border_line line = traced[order[i]];
        vf_heap_push(&heap, vf_heap_item((uint32_t)vf_smaller(line.left, line.right), i));
    }

    graph->line_count = graph->point_count = 0;
    while (heap.count > 0)
        write_line(graph, raster, traced[order[vf_item_index(vf_heap_pop(&heap))]]);
}

// Gathers the lines from `first` on that have the same two regions.
static vf_border border_from(const vf_raster_graph *graph, uint32_t first)
{
    const vf_border_line *lines = graph->lines.data;
    vf_border border = {lines[first].left, lines[first].right, .first_line = first};
    double length = 0;
    for (uint32_t i = first; i < graph->line_count; i++) {
        if (lines[i].left != border.region_a || lines[i].right != border.region_b) break;
        border.line_count++;
        border.side_count += lines[i].side_count;
        const vf_point *points = (const vf_point *)graph->points.data + lines[i].first_point;
        for (uint32_t p = 1; p < lines[i].point_count; p++)
            length += vf_site_distance(points[p - 1], points[p]);
    }
    border.length = (float)length;
    return border;
}

static void write_borders(vf_raster_graph *graph)
{
    vf_border *borders = graph->borders.data;
    graph->border_count = 0;
    for (uint32_t line = 0; line < graph->line_count;) {
        const vf_border border = border_from(graph, line);
        if (border.region_b != VF_NO_REGION) borders[graph->border_count++] = border;
        line += border.line_count;
    }
}

// Each region's start is first set to its end, and moves back as its links are written.
static void write_links(vf_raster_graph *graph)
{
    const vf_border *borders = graph->borders.data;
    const vf_point *positions = graph->positions.data;
    uint32_t *starts = memset(graph->starts.data, 0, (graph->region_count + 1) * sizeof *starts);
    vf_link *links = graph->links.data;
    for (uint32_t i = 0; i < graph->border_count; i++) {
        starts[borders[i].region_a]++;
        starts[borders[i].region_b]++;
    }
    for (uint32_t i = 0; i < graph->region_count; i++) starts[i + 1] += starts[i];
    for (uint32_t i = graph->border_count; i-- > 0;) {
        const uint32_t a = borders[i].region_a, b = borders[i].region_b;
        const float length = vf_site_distance(positions[a], positions[b]);
        links[--starts[a]] = (vf_link){b, length};
        links[--starts[b]] = (vf_link){a, length};
    }
}

vf_status vf_raster_graph_rebuild(vf_raster_graph *graph, const vf_region_raster *raster,
                                  const vf_raster_graph_options *options)
{
    if (!graph) return VF_FAIL_NULL("graph");
    const vf_raster_graph_options wanted = options ? *options : vf_raster_graph_options_default();
    vf_region_raster pixels;
    VF_TRY(vf_check_regions(graph->host, raster, &pixels));
    VF_TRY(check_options(graph->host, wanted));
    VF_TRY(trace_and_measure(graph, &pixels, wanted));
    VF_TRY(reserve_lists(graph));

    graph->region_count = graph->stats.count;
    vf_write_regions(&graph->stats, &pixels, graph->regions.data, graph->positions.data);
    write_lines(graph, &pixels);
    write_borders(graph);
    write_links(graph);
    return VF_OK;
}

vf_status vf_raster_graph_create(vf_context *context, const vf_region_raster *raster,
                                 const vf_raster_graph_options *options, vf_raster_graph **graph)
{
    if (graph) *graph = NULL;
    if (!context) return VF_FAIL_NULL("context");
    vf_host *host = &context->host;
    if (!graph) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the graph is NULL");

    vf_raster_graph *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->host = host;
    const vf_status status = vf_raster_graph_rebuild(made, raster, options);
    if (status == VF_OK)
        *graph = made;
    else
        vf_raster_graph_destroy(made);
    return status;
}

void vf_raster_graph_destroy(vf_raster_graph *graph)
{
    if (!graph) return;

    vf_buffer *const buffers[] = {&graph->outlines.lines.buffer,
                                  &graph->outlines.corners.buffer,
                                  &graph->stats.buffer,
                                  &graph->heap,
                                  &graph->order,
                                  &graph->regions,
                                  &graph->borders,
                                  &graph->lines,
                                  &graph->points,
                                  &graph->positions,
                                  &graph->starts,
                                  &graph->links,
                                  NULL};
    for (size_t i = 0; buffers[i]; i++) vf_buffer_release(graph->host, buffers[i]);
    vf_release(graph->host, graph, sizeof *graph);
}

vf_raster_lists vf_raster_graph_lists(const vf_raster_graph *graph)
{
    if (!graph) return (vf_raster_lists){0};
    return (vf_raster_lists){
        .regions = graph->regions.data,
        .borders = graph->borders.data,
        .lines = graph->lines.data,
        .points = graph->points.data,
        .region_count = graph->region_count,
        .border_count = graph->border_count,
        .line_count = graph->line_count,
        .point_count = graph->point_count,
        .adjacency = {graph->region_count, graph->positions.data, graph->starts.data,
                      graph->links.data, 2 * (size_t)graph->border_count},
    };
}

uint32_t vf_raster_graph_find(const vf_raster_graph *graph, uint32_t id)
{
    if (!graph) return VF_NO_REGION;
    return vf_index_of_id(graph->regions.data, graph->region_count, sizeof(vf_raster_region), id);
}
