#include "cli/clipping.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/site_density.h"
#include "io/array.h"
#include "io/npy.h"

#include <jansson.h>
#include <stdlib.h>

typedef enum graph_table {
    EDGES,
    CELLS,
    TRIANGLES,
    RADII,
} graph_table;

static const app_option table_option = {
    .name = "table",
    .placeholder = "edges|cells|triangles|radii",
    .help = "the borders between cells (the default), the cells, the Delaunay triangles, or the "
            "radii that give each cell its share",
    .parse = app_parse_choice,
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

// The least distance from a site to the segment between two points of the file's.
static double clearance_of(const app_world *world, size_t id, io_point start, io_point end)
{
    const io_frame *const frame = &world->frame;
    const io_point site = {world->sites.at[id].x, world->sites.at[id].y};
    const io_point from = io_to_plane(start, frame), to = io_to_plane(end, frame);
    const double dx = to.x - from.x, dy = to.y - from.y, square = dx * dx + dy * dy;
    const double along = (site.x - from.x) * dx + (site.y - from.y) * dy;
    const double share = along <= 0 ? 0 : fmin(along / square, 1);
    const io_point nearest = {from.x + share * dx, from.y + share * dy};
    if (!frame->is_projected) return hypot(nearest.x - site.x, nearest.y - site.y);
    return io_distance_on_sphere(io_from_plane(nearest, frame), world->given_sites.at[id]);
}

static void measure_edge(const app_world *world, io_feature *edge)
{
    const io_path path = edge->geometry->paths[edge->first_path];
    const io_point start = edge->geometry->vertices[path.first];
    const io_point end = edge->geometry->vertices[path.first + path.count - 1];
    const double values[] = {start.x, start.y, end.x, end.y,
                             fmin(clearance_of(world, (size_t)edge->values[0], start, end),
                                  clearance_of(world, (size_t)edge->values[1], start, end))};
    memcpy(edge->values + 2, values, sizeof values);
}

static bool write_edges(app_call *call, const app_world *world, clip_shape *shape)
{
    static const io_schema schema = {"site_a,site_b,x0,y0,x1,y1,clearance",
                                     {IO_WHOLE, IO_WHOLE, IO_X, IO_Y, IO_X, IO_Y, IO_FLOAT},
                                     IO_LINE};
    size_t count = vf_graph_capacities(world->graph).edges;
    edge_list list = {.edges = io_new_array(&call->error, count, sizeof(vf_edge))};
    const bool ok =
        list.edges && app_check(call, vf_graph_edges(world->graph, list.edges, count, &count)) &&
        cli_write_clipped(call, world, shape, (io_features){&schema, count, edge_at, &list},
                          measure_edge, false);
    free(list.edges);
    return ok;
}

typedef struct cell_list {
    vf_cell *cells;
    vf_point *corners;
    json_t *properties;
} cell_list;

static io_feature cell_at(void *source, size_t id)
{
    const cell_list *const list = source;
    const vf_cell cell = list->cells[id];
    return (io_feature){.values = {(double)id, cell.area, cell.centroid.x, cell.centroid.y},
                        .points = &list->corners[cell.first_corner],
                        .point_count = cell.corner_count,
                        .properties = json_array_get(list->properties, id)};
}

// By the shoelace formula, about the first vertex. A hole is clockwise, and so counts against.
static void measure_cell(const app_world *world, io_feature *cell)
{
    const io_frame *const frame = &world->frame;
    double twice_area = 0, area_on_sphere = 0;
    io_point base = {0, 0}, moment = {0, 0};
    for (size_t i = 0; i < cell->path_count; i++) {
        const io_path path = cell->geometry->paths[cell->first_path + i];
        const io_point *const ring = cell->geometry->vertices + path.first;
        if (frame->is_projected) area_on_sphere += io_area_on_sphere(ring, path.count);
        io_point from = io_to_plane(ring[path.count - 1], frame);
        if (i == 0) base = from;
        for (size_t k = 0; k < path.count; k++) {
            const io_point to = io_to_plane(ring[k], frame);
            const io_point a = {from.x - base.x, from.y - base.y},
                           b = {to.x - base.x, to.y - base.y};
            const double cross = a.x * b.y - a.y * b.x;
            twice_area += cross;
            moment = (io_point){moment.x + cross * (a.x + b.x), moment.y + cross * (a.y + b.y)};
            from = to;
        }
    }
    io_point centroid = world->given_sites.at[(size_t)cell->values[0]];
    if (twice_area > 0)
        centroid = io_file_point((vf_point){(float)(base.x + moment.x / (3 * twice_area)),
                                            (float)(base.y + moment.y / (3 * twice_area))},
                                 frame);
    cell->values[1] = fmax(frame->is_projected ? area_on_sphere : twice_area / 2, 0);
    cell->values[2] = frame->is_projected ? remainder(centroid.x, 360) : centroid.x;
    cell->values[3] = centroid.y;
}

static bool write_cells(app_call *call, const app_world *world, clip_shape *shape)
{
    static const io_schema schema = {
        "site,area,centroid_x,centroid_y", {IO_WHOLE, IO_DOUBLE, IO_X, IO_Y}, IO_POLYGON};
    const vf_graph_sizes sizes = vf_graph_capacities(world->graph);
    cell_list list = {io_new_array(&call->error, sizes.ids, sizeof(vf_cell)),
                      io_new_array(&call->error, sizes.corners, sizeof(vf_point)),
                      world->given_sites.properties};
    size_t corner_count;
    const bool ok =
        list.cells && list.corners &&
        app_check(call, vf_graph_cells(world->graph, list.cells, list.corners, sizes.corners,
                                       &corner_count)) &&
        cli_write_clipped(call, world, shape, (io_features){&schema, sizes.ids, cell_at, &list},
                          measure_cell, true);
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

static bool write_triangles(app_call *call, const app_world *world, clip_shape *shape)
{
    static const io_schema schema = {"a,b,c", {IO_WHOLE, IO_WHOLE, IO_WHOLE}, IO_POLYGON};
    size_t count = vf_graph_capacities(world->graph).triangles;
    triangle_list list = {.sites = world->sites.at,
                          .triangles = io_new_array(&call->error, count, sizeof(vf_triangle))};
    const bool ok =
        list.triangles &&
        app_check(call, vf_graph_triangles(world->graph, list.triangles, count, &count)) &&
        cli_write_clipped(call, world, shape, (io_features){&schema, count, triangle_at, &list},
                          NULL, !app_given(call, &cli_clip_option));
    free(list.triangles);
    return ok;
}

typedef struct radius_list {
    const app_world *world;
    float *radii;
} radius_list;

static io_feature radius_at(void *source, size_t id)
{
    const radius_list *const list = source;
    const app_world *const world = list->world;
    const io_point site = world->given_sites.at[id];
    return (io_feature){.values = {site.x, site.y, list->radii[id]},
                        .points = &world->sites.at[id],
                        .point_count = 1,
                        .properties = json_array_get(world->given_sites.properties, id)};
}

// A shape's area is counted in pixels, which must be small beside the 1% that a share may be off.
static bool fit_radii(app_call *call, const app_world *world, clip_shape *shape)
{
    enum {
        PIXELS_PER_SITE = 16384
    };
    io_grid land = {.values = NULL};
    const bool ok =
        (!shape || cli_clip_density(shape, &world->frame, PIXELS_PER_SITE * world->sites.count,
                                    &land, &call->error)) &&
        app_check(call,
                  vf_graph_fit_radii(world->graph, world->given_sites.quantities[IO_SHARE],
                                     &(vf_layout_density){land.values, land.width, land.height}));
    free(land.values);
    return ok;
}

// The rows are a table of sites again.
static bool write_radii(app_call *call, const app_world *world, clip_shape *shape)
{
    const bool is_projected = world->frame.is_projected;
    const io_schema schema = {is_projected ? "longitude,latitude,radius" : "x,y,radius",
                              {IO_DOUBLE, IO_DOUBLE, IO_FLOAT},
                              IO_POINT};
    const size_t count = world->sites.count;
    radius_list list = {world, io_new_array(&call->error, count, sizeof(float))};
    bool ok = list.radii && fit_radii(call, world, shape) &&
              app_check(call, vf_graph_radii(world->graph, list.radii));
    if (ok && is_projected) {
        float *const projected = list.radii;
        list.radii = io_convert_radii(world->sites.at, projected, count, IO_TO_GLOBE, &call->error);
        free(projected);
    }
    ok = ok && list.radii &&
         cli_write_features(call, world, (io_features){&schema, count, radius_at, &list});
    free(list.radii);
    return ok;
}

static bool (*const table_writers[])(app_call *, const app_world *,
                                     clip_shape *) = {[EDGES] = write_edges,
                                                      [CELLS] = write_cells,
                                                      [TRIANGLES] = write_triangles,
                                                      [RADII] = write_radii};

// In degrees there is always a shape, to cut at the date line, and at the bounds all but triangles.
static bool place_shape(app_call *call, const io_frame *frame, graph_table table,
                        clip_shape **shape)
{
    if (!*shape && !frame->is_projected) return true;
    if (!*shape) *shape = clip_read_shape(NULL, &call->error);
    return *shape && clip_place_shape(*shape, frame, table != TRIANGLES, &call->error);
}

static bool write_graph(app_call *call)
{
    const graph_table table = (graph_table)app_number_or(call, &table_option, EDGES);
    if (app_given(call, table == RADII ? &app_radii_option : &app_shares_option))
        return APP_USAGE_ERROR(call,
                               "--table radii takes --shares, and the other tables take --radii");

    app_world world = {.keeps_properties =
                           (table == CELLS || table == RADII) && cli_writes_shapes(call),
                       .degrees_use = table == TRIANGLES ? APP_DRAWS_TRIANGLES : APP_DRAWS_CELLS};
    clip_shape *shape = NULL;
    const bool ok = cli_check_feature_path(call) && cli_read_clipped_world(call, &world, &shape) &&
                    place_shape(call, &world.frame, table, &shape) &&
                    app_build_graph(call, &world) && table_writers[table](call, &world, shape);
    clip_free_shape(shape);
    app_destroy_world(&world);
    return ok;
}

// The graph of a raster, in place of sites

static const app_option raster_option = {
    .name = "raster",
    .placeholder = "FILE.npy",
    .help = "in place of SITES, list the regions that touch in an array of ids",
    .file = APP_READS_FILE,
};

static const app_option tolerance_option = {
    .name = "tolerance",
    .placeholder = "T",
    .help = "with --raster, let drawn borders stray this far from the pixels' sides",
    .parse = app_parse_numbers,
    .max = VF_MAX_COORDINATE,
};

static double id_of(const vf_raster_lists *lists, uint32_t region)
{
    return region == VF_NO_REGION ? -1.0 : lists->regions[region].id;
}

static io_feature border_at(void *source, size_t index)
{
    const vf_raster_lists *const lists = source;
    const vf_border border = lists->borders[index];
    return (io_feature){.values = {id_of(lists, border.region_a), id_of(lists, border.region_b),
                                   border.side_count}};
}

static io_feature line_at(void *source, size_t index)
{
    const vf_raster_lists *const lists = source;
    const vf_border_line line = lists->lines[index];
    return (io_feature){
        .values = {id_of(lists, line.left), id_of(lists, line.right), line.side_count},
        .points = &lists->points[line.first_point],
        .point_count = line.point_count};
}

// A table has a row for each pair of regions, and a drawing has a feature for each line.
static bool write_borders(app_call *call, const app_world *world, vf_raster_lists lists)
{
    static const io_schema schema = {
        "site_a,site_b,length", {IO_WHOLE, IO_WHOLE, IO_WHOLE}, IO_LINE};
    return cli_write_features(call, world,
                              cli_writes_shapes(call)
                                  ? (io_features){&schema, lists.line_count, line_at, &lists}
                                  : (io_features){&schema, lists.border_count, border_at, &lists});
}

static bool read_regions(app_call *call, io_grid *grid)
{
    io_input input;
    const bool ok = io_input_open(&input, app_given(call, &raster_option)->text, &call->error) &&
                    io_read_grid(&input, IO_GRID_REGIONS, grid, &call->error);
    io_input_close(&input);
    return ok;
}

static bool build_graph(app_call *call, app_world *world, io_grid grid, vf_raster_graph **graph)
{
    world->default_bounds = (io_box){.max = {grid.width, grid.height}};
    if (!app_set_sites(call, world, &(io_points){0})) return false;

    const vf_region_raster raster = {grid.values,
                                     .grid = {grid.width, grid.height, world->frame.bounds}};
    const vf_raster_graph_options options = {.tolerance =
                                                 (float)app_number_or(call, &tolerance_option, 0)};
    return app_create_context(call, 0, 0, &world->context) &&
           app_check(call, vf_raster_graph_create(world->context, &raster, &options, graph));
}

static bool write_raster_graph(app_call *call)
{
    io_grid grid = {.values = NULL};
    app_world world = {.context = NULL};
    vf_raster_graph *graph = NULL;
    const bool ok = cli_check_feature_path(call) && read_regions(call, &grid) &&
                    build_graph(call, &world, grid, &graph) &&
                    write_borders(call, &world, vf_raster_graph_lists(graph));
    vf_raster_graph_destroy(graph);
    app_destroy_world(&world);
    free(grid.values);
    return ok;
}

static bool run(app_call *call)
{
    if (app_given(call, &raster_option)) {
        if (call->operands[0] || app_given(call, &table_option))
            return APP_USAGE_ERROR(call, "--raster takes the place of SITES and of --table");
        if (app_given(call, &cli_clip_option) || app_given(call, &app_radii_option))
            return APP_USAGE_ERROR(
                call,
                "--clip and --radii need SITES; give them to the command that makes the raster");
        return write_raster_graph(call);
    }
    if (!call->operands[0])
        return APP_USAGE_ERROR(call, "a file is missing: graph needs SITES or --raster FILE.npy");
    if (app_given(call, &tolerance_option))
        return APP_USAGE_ERROR(call, "--tolerance needs --raster");
    return write_graph(call);
}

const app_command cli_graph = {
    .name = "graph",
    .synopsis = "SITES|--raster FILE.npy [OPTION...]",
    .summary = "Lists the edges, cells or triangles, as a table, .geojson or .svg",
    .example = "voroflood graph towers.csv --table cells -o cells.geojson",
    .max_operands = 1,
    .options = {&table_option, &app_radii_option, &app_shares_option, &cli_clip_option,
                &raster_option, &tolerance_option, APP_SITES_OPTIONS, CLI_COMMON_OPTIONS},
    .run = run,
};
