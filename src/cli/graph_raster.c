#include "cli/graph_raster.h"

#include "cli/features.h"
#include "io/grid.h"

#include <stdlib.h>

const cli_option cli_raster_option = {
    .name = "raster",
    .placeholder = "FILE.npy",
    .help = "in place of SITES, list the regions that touch in an array of ids",
};

const cli_option cli_tolerance_option = {
    .name = "tolerance",
    .placeholder = "T",
    .help = "with --raster, let drawn borders stray this far from the pixels' sides",
    .parse = cli_parse_numbers,
    .most = VF_MAX_COORDINATE,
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
static bool write_borders(cli_call *call, const cli_world *world, vf_raster_lists lists)
{
    static const io_schema schema = {
        "site_a,site_b,length", {IO_WHOLE, IO_WHOLE, IO_WHOLE}, IO_LINE};
    const char *const path = cli_text_or(call, &cli_output_option, "-");
    const bool is_drawing = io_has_extension(path, ".geojson") || io_has_extension(path, ".svg");
    return cli_write_features(call, world,
                              is_drawing
                                  ? (io_features){&schema, lists.line_count, line_at, &lists}
                                  : (io_features){&schema, lists.border_count, border_at, &lists});
}

static bool read_regions(cli_call *call, io_grid *grid)
{
    io_input input;
    const bool ok =
        io_input_open(&input, cli_given(call, &cli_raster_option)->text, &call->error) &&
        io_take_grid(&input, IO_GRID_REGIONS, grid, &call->error);
    io_input_close(&input);
    return ok;
}

static bool build_graph(cli_call *call, cli_world *world, io_grid grid, vf_raster_graph **graph)
{
    world->default_bounds = (io_box){.max = {grid.width, grid.height}};
    if (!cli_place_sites(call, world, &(io_points){0})) return false;

    const vf_region_raster raster = {grid.values, grid.width, grid.height,
                                     .area = world->frame.bounds};
    const vf_raster_graph_options options = {
        .tolerance = (float)cli_number_or(call, &cli_tolerance_option, 0)};
    return cli_create_context(call, &world->context) &&
           cli_check(call, vf_raster_graph_create(world->context, &raster, &options, graph));
}

bool cli_write_raster_graph(cli_call *call)
{
    io_grid grid = {.values = NULL};
    cli_world world = {.context = NULL};
    vf_raster_graph *graph = NULL;
    const bool ok = cli_check_feature_path(call) && read_regions(call, &grid) &&
                    build_graph(call, &world, grid, &graph) &&
                    write_borders(call, &world, vf_raster_graph_lists(graph));
    vf_raster_graph_destroy(graph);
    cli_destroy_world(&world);
    free(grid.values);
    return ok;
}
