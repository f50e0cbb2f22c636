#include "cli/features.h"
#include "cli/graph_raster.h"

#include <stdlib.h>

static const cli_option table_option = {
    .name = "table",
    .placeholder = "edges|cells|triangles",
    .help = "the borders between cells (the default), the cells, or the Delaunay triangles",
    .parse = cli_parse_choice,
};

typedef struct edge_list {
    vf_edge *edges;
    vf_point ends[2];
} edge_list;

static io_feature edge_at(void *source, size_t index)
{
    edge_list *const list = source;
    const vf_edge edge = list->edges[index];
    list->ends[0] = edge.start;
    list->ends[1] = edge.end;
    return (io_feature){.values = {edge.site_a, edge.site_b, edge.start.x, edge.start.y, edge.end.x,
                                   edge.end.y, edge.clearance},
                        .points = list->ends,
                        .point_count = 2};
}

static bool write_edges(cli_call *call, const cli_world *world)
{
    static const io_schema schema = {"site_a,site_b,x0,y0,x1,y1,clearance",
                                     {IO_WHOLE, IO_WHOLE, IO_X, IO_Y, IO_X, IO_Y, IO_FLOAT},
                                     IO_LINE};
    size_t count = vf_graph_room(world->graph).edges;
    edge_list list = {.edges = cli_new_array(call, count, sizeof(vf_edge))};
    const bool ok = list.edges &&
                    cli_check(call, vf_graph_edges(world->graph, list.edges, count, &count)) &&
                    cli_write_features(call, world, (io_features){&schema, count, edge_at, &list});
    free(list.edges);
    return ok;
}

typedef struct cell_list {
    vf_cell *cells;
    vf_point *corners;
} cell_list;

static io_feature cell_at(void *source, size_t id)
{
    const cell_list *const list = source;
    const vf_cell cell = list->cells[id];
    return (io_feature){.values = {(double)id, cell.area, cell.centroid.x, cell.centroid.y},
                        .points = &list->corners[cell.first_corner],
                        .point_count = cell.corner_count};
}

static bool write_cells(cli_call *call, const cli_world *world)
{
    static const io_schema schema = {
        "site,area,centroid_x,centroid_y", {IO_WHOLE, IO_DOUBLE, IO_X, IO_Y}, IO_POLYGON};
    const vf_graph_sizes room = vf_graph_room(world->graph);
    cell_list list = {cli_new_array(call, room.ids, sizeof(vf_cell)),
                      cli_new_array(call, room.corners, sizeof(vf_point))};
    size_t corner_count;
    const bool ok =
        list.cells && list.corners &&
        cli_check(call, vf_graph_cells(world->graph, list.cells, list.corners, room.corners,
                                       &corner_count)) &&
        cli_write_features(call, world, (io_features){&schema, room.ids, cell_at, &list});
    free(list.corners);
    free(list.cells);
    return ok;
}

typedef struct triangle_list {
    const vf_point *sites;
    vf_triangle *triangles;
    vf_point corners[3];
} triangle_list;

static io_feature triangle_at(void *source, size_t index)
{
    triangle_list *const list = source;
    const uint32_t *const ids = list->triangles[index].sites;
    for (size_t i = 0; i < 3; i++) list->corners[i] = list->sites[ids[i]];
    return (io_feature){
        .values = {ids[0], ids[1], ids[2]}, .points = list->corners, .point_count = 3};
}

static bool write_triangles(cli_call *call, const cli_world *world)
{
    static const io_schema schema = {"a,b,c", {IO_WHOLE, IO_WHOLE, IO_WHOLE}, IO_POLYGON};
    size_t count = vf_graph_room(world->graph).triangles;
    triangle_list list = {.sites = world->sites.at,
                          .triangles = cli_new_array(call, count, sizeof(vf_triangle))};
    const bool ok =
        list.triangles &&
        cli_check(call, vf_graph_triangles(world->graph, list.triangles, count, &count)) &&
        cli_write_features(call, world, (io_features){&schema, count, triangle_at, &list});
    free(list.triangles);
    return ok;
}

// In the order of --table's choices.
static bool (*const table_writers[])(cli_call *, const cli_world *) = {write_edges, write_cells,
                                                                       write_triangles};

static bool run(cli_call *call)
{
    if (cli_given(call, &cli_raster_option)) {
        if (call->operands[0] || cli_given(call, &table_option))
            return CLI_MISUSE(call, "--raster takes the place of SITES and of --table");
        return cli_write_raster_graph(call);
    }
    if (!call->operands[0])
        return CLI_MISUSE(call, "a file is missing: graph needs SITES or --raster FILE.npy");
    if (cli_given(call, &cli_tolerance_option))
        return CLI_MISUSE(call, "--tolerance needs --raster");

    const size_t table = (size_t)cli_number_or(call, &table_option, 0);
    cli_world world = {.context = NULL};
    const bool ok = cli_check_feature_path(call) &&
                    cli_read_world(call, &world, call->operands[0], NULL) &&
                    cli_build_graph(call, &world) && table_writers[table](call, &world);
    cli_destroy_world(&world);
    return ok;
}

const cli_command cli_graph = {
    .name = "graph",
    .synopsis = "SITES|--raster FILE.npy [OPTION...]",
    .summary = "Lists the edges, cells or triangles, as a table, .geojson or .svg",
    .example = "voroflood graph towers.csv --table cells -o cells.geojson",
    .most_operands = 1,
    .options = {&table_option, &cli_raster_option, &cli_tolerance_option, CLI_SITES_OPTIONS,
                CLI_COMMON_OPTIONS},
    .run = run,
};
