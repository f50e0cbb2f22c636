#include "draw/flood.h"

#include "cli/commands.h"
#include "cli/output.h"
#include "io/array.h"
#include "io/map.h"
#include "io/npy.h"

#include <math.h>
#include <stdlib.h>

enum {
    PICTURE_SIDE = 768 ///< A smaller map is enlarged to about this many pixels.
};

// Choices are in the order of draw_flood_field.
static const app_option field_option = {
    .name = "field",
    .placeholder = "regions|cost|direction",
    .help = "a cell's site (the default), the cost of the walk there, or the way to go",
    .parse = app_parse_choice,
};

static const app_option clearance_option = {
    .name = "clearance",
    .placeholder = "C",
    .help = "close the cells whose centres are nearer than this to a wall",
    .parse = app_parse_numbers,
    .max = VF_MAX_COORDINATE,
};

static const app_option reach_option = {
    .name = "reach",
    .placeholder = "R",
    .help = "leave out the cells that cost more than this",
    .parse = app_parse_numbers,
    .max = VF_MAX_COORDINATE,
};

static const app_option scale_option = {
    .name = "scale",
    .placeholder = "N",
    .help = "a picture's pixels along a cell's side (default: enough to see)",
    .parse = app_parse_whole,
    .min = 1,
    .max = 64,
};

/// Zero-initialise it, and free its members even after a failure.
typedef struct flood_job {
    io_map walls;
    io_grid costs;
    vf_flood_options options;
    app_world world;
    vf_flood *flood;
    vf_flood_fields cells;
} flood_job;

static bool check_usage(app_call *call)
{
    if (!cli_check_raster_path(call)) return false;
    const char *const path = app_given(call, &cli_output_option)->text;
    if (app_given(call, &scale_option) && !io_has_extension(path, ".png"))
        return APP_USAGE_ERROR(call, "--scale needs -o FILE.png");
    if (strcmp(call->operands[0], "-") == 0 && strcmp(call->operands[1], "-") == 0)
        return APP_USAGE_ERROR(call, "only one of the map and the sites can be standard input");
    return true;
}

static bool read_map(app_call *call, flood_job *job)
{
    io_input input;
    const bool ok =
        io_input_open(&input, call->operands[0], &call->error) &&
        (io_is_npy(&input) ? io_read_grid(&input, IO_GRID_COSTS, &job->costs, &call->error)
                           : io_read_map_from(&input, &job->walls, &call->error));
    io_input_close(&input);
    job->options = (vf_flood_options){
        .map = job->walls.walls ? job->walls.grid
                                : (vf_map){.width = job->costs.width, .height = job->costs.height},
        .walls = job->walls.walls,
        .costs = job->costs.values,
        .radius = (float)app_number_or(call, &clearance_option, 0),
        .reach = (float)app_number_or(call, &reach_option, INFINITY),
        .allows_zeros = true,
    };
    return ok;
}

// The map is scaled to cover the bounds.
static bool read_sites(app_call *call, flood_job *job)
{
    vf_map *const map = &job->options.map;
    job->world.default_bounds = (io_box){.max = {map->width, map->height}};
    if (!app_read_world(call, &job->world, call->operands[1], NULL)) return false;

    const vf_rect box = job->world.frame.bounds;
    const double cell_width = ((double)box.max_x - box.min_x) / map->width;
    const double cell_height = ((double)box.max_y - box.min_y) / map->height;
    if (fabs(cell_width / cell_height - 1) > 1e-4)
        return APP_USAGE_ERROR(call,
                               "--bounds must have the shape of the map, which is %u by %u cells",
                               map->width, map->height);
    map->origin = (vf_point){box.min_x, box.min_y};
    map->cell_size = (float)cell_width;
    return job->options.radius / map->cell_size <= VF_MAX_FLOOD_RADIUS ||
           APP_USAGE_ERROR(call, "--clearance is past the limit of %g cells", VF_MAX_FLOOD_RADIUS);
}

// The options have been checked, so an error from the library is reported against the file.
static bool check_file(app_call *call, const char *path, vf_status status)
{
    if (status == VF_OK || status == VF_ERROR_MEMORY) return status == VF_OK;
    const io_error cause = call->error;
    return IO_FAIL(&call->error, "%s: %s", strcmp(path, "-") ? path : "standard input",
                   cause.message);
}

static bool flood_map(app_call *call, flood_job *job)
{
    const app_points points = job->world.sites;
    vf_flood_site *const sites = io_new_array(&call->error, points.count, sizeof *sites);
    for (size_t i = 0; sites && i < points.count; i++) sites[i].position = points.at[i];
    const bool ok =
        sites && app_create_context(call, 0, 0, &job->world.context) &&
        check_file(call, call->operands[0],
                   vf_flood_create(job->world.context, &job->options, &job->flood)) &&
        check_file(call, call->operands[1], vf_flood_set_sites(job->flood, sites, points.count));
    free(sites);
    return ok;
}

static bool write_array(app_call *call, const flood_job *job, draw_flood_field field,
                        io_output *output)
{
    const vf_map map = job->options.map;
    const uint32_t depth = field == DRAW_FLOOD_DIRECTION ? 2 : 1;
    void *const row = io_new_array(&call->error, map.width, sizeof(vf_point));
    const vf_flood_fields wanted[] = {{.regions = row}, {.costs = row}, {.directions = row}};

    // As a signed number, VF_NO_REGION is -1.
    const char *const type = field == DRAW_FLOOD_REGIONS ? "<i4" : "<f4";
    bool ok = row && io_npy_write_header(output, type, map.height, map.width, depth, &call->error);
    for (uint32_t y = 0; y < map.height && ok; y++) {
        io_progress_show(&output->progress, (double)y / map.height);
        ok = app_check(call, vf_flood_read(job->flood, &(vf_window){0, y, map.width, 1},
                                           &wanted[field])) &&
             io_output_write(output, row, sizeof(float) * depth * map.width, &call->error);
    }
    free(row);
    return ok;
}

static bool write_picture(app_call *call, flood_job *job, draw_flood_field field, io_output *output)
{
    const vf_map map = job->options.map;
    const size_t count = (size_t)map.width * map.height;
    job->cells = (vf_flood_fields){io_new_array(&call->error, count, sizeof(uint32_t)),
                                   io_new_array(&call->error, count, sizeof(float)),
                                   io_new_array(&call->error, count, sizeof(vf_point))};
    const double fitting_scale = ceil(PICTURE_SIDE / fmax(map.width, map.height));
    const uint32_t scale =
        (uint32_t)app_number_or(call, &scale_option, fmin(fitting_scale, scale_option.max));
    const draw_flood_picture picture = {job->world.frame.bounds,
                                        job->world.sites.at,
                                        job->world.sites.count,
                                        &job->options,
                                        job->cells,
                                        field,
                                        scale};
    return job->cells.regions && job->cells.costs && job->cells.directions &&
           app_check(call, vf_flood_read(job->flood, NULL, &job->cells)) &&
           draw_flood(&picture, output, &call->error);
}

static bool write_file(app_call *call, flood_job *job)
{
    const char *const path = app_given(call, &cli_output_option)->text;
    const draw_flood_field field =
        (draw_flood_field)app_number_or(call, &field_option, DRAW_FLOOD_REGIONS);
    io_output output;
    if (!io_output_open(&output, path, &call->error)) return false;
    const bool is_complete = io_has_extension(path, ".png")
                                 ? write_picture(call, job, field, &output)
                                 : write_array(call, job, field, &output);
    return io_output_close(&output, is_complete, &call->error);
}

static bool run(app_call *call)
{
    flood_job job = {.flood = NULL};
    const bool ok = check_usage(call) && read_map(call, &job) && read_sites(call, &job) &&
                    flood_map(call, &job) && write_file(call, &job);
    free(job.cells.directions);
    free(job.cells.costs);
    free(job.cells.regions);
    vf_flood_destroy(job.flood);
    app_destroy_world(&job.world);
    free(job.costs.values);
    io_free_map(&job.walls);
    return ok;
}

const app_command cli_flood = {
    .name = "flood",
    .synopsis = "MAP SITES -o FILE [OPTION...]",
    .summary = "Floods a map of walls or costs from the sites, as a .png picture or a .npy array",
    .example = "voroflood flood level.map exits.csv --field direction -o flow.png",
    .min_operands = 2,
    .max_operands = 2,
    .options = {&field_option, &clearance_option, &reach_option, &scale_option, APP_SITES_OPTIONS,
                CLI_COMMON_OPTIONS},
    .run = run,
};
