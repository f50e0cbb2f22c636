#include "draw/flood.h"

#include "cli/commands.h"
#include "cli/map.h"
#include "cli/output.h"
#include "io/array.h"
#include "io/csv_writer.h"
#include "io/npy.h"
#include "io/number.h"

#include <math.h>
#include <stdlib.h>

enum {
    PICTURE_SIDE = 768, ///< A smaller map is enlarged to about this many pixels.
    BATCH_SIZE = 4096,  ///< Agents are located this many at a time.
};

static const app_option agents_option = {
    .name = "agents",
    .placeholder = "AGENTS",
    .help = "write a table for these points, in place of the cells: agent,region,cost,dx,dy",
    .file = APP_READS_FILE,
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
    .help = "flood for units of this radius, which stay that far from every wall",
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
    cli_map level;
    vf_flood_options options;
    app_world world;
    vf_flood *flood;
    vf_flood_fields cells;
} flood_job;

static bool check_usage(app_call *call)
{
    const char *const agents = app_text_or(call, &agents_option, NULL);
    if (!app_check_standard_input(call, call->operands[0], call->operands[1]) ||
        !app_check_standard_input(call, call->operands[0], agents))
        return false;
    if (agents && app_given(call, &field_option))
        return APP_USAGE_ERROR(call, "--agents writes every field, so it takes no --field");
    if (!(agents ? cli_check_table_path(call, "a CSV table for --agents")
                 : cli_check_raster_path(call)))
        return false;
    return !app_given(call, &scale_option) ||
           io_has_extension(app_text_or(call, &cli_output_option, "-"), ".png") ||
           APP_USAGE_ERROR(call, "--scale needs -o FILE.png");
}

// The map is scaled to cover the bounds.
static bool read_points(app_call *call, flood_job *job)
{
    vf_map_options *const grid = &job->level.file.grid;
    job->world.default_bounds = (io_box){.max = {grid->width, grid->height}};
    job->world.keeps_lines = true;
    job->world.degrees_use = APP_NEEDS_PLANE;
    if (!app_read_world(call, &job->world, call->operands[1],
                        app_text_or(call, &agents_option, NULL)))
        return false;

    const vf_rect box = job->world.frame.bounds;
    const double cell_width = ((double)box.max_x - box.min_x) / grid->width;
    const double cell_height = ((double)box.max_y - box.min_y) / grid->height;
    if (fabs(cell_width / cell_height - 1) > 1e-4)
        return APP_USAGE_ERROR(call,
                               "--bounds must have the shape of the map, which is %u by %u cells",
                               grid->width, grid->height);
    grid->origin = (vf_point){box.min_x, box.min_y};
    grid->cell_size = (float)cell_width;
    return cli_check_unit_radius(call, &job->level, job->options.radius);
}

// Such as "exits.csv, line 3: site 1 at (1.5, 0.5)".
static io_error name_site(const app_call *call, const app_world *world, size_t id)
{
    char line[32] = "", x[IO_NUMBER_SIZE + 1], y[IO_NUMBER_SIZE + 1];
    if (world->given_sites.lines)
        snprintf(line, sizeof line, ", line %zu", world->given_sites.lines[id]);
    *io_format_double(x, world->given_sites.at[id].x) = '\0';
    *io_format_double(y, world->given_sites.at[id].y) = '\0';
    io_error name;
    io_set_error(&name, "%s%s: site %zu at (%s, %s)", io_input_name(call->operands[1]), line, id, x,
                 y);
    return name;
}

// A cast of no length looks only as far as the radius, where vf_map_clearance_at looks for the
// nearest wall.
static bool fits(const vf_map *map, vf_point point, float radius)
{
    const vf_points at = {.xy = &point.x, .count = 1};
    bool is_clear = false;
    return vf_map_cast(map, at, at, radius, &(vf_hits){.are_clear = &is_clear}) == VF_OK &&
           is_clear;
}

static bool is_inside(vf_rect box, vf_point point)
{
    return point.x >= box.min_x && point.x <= box.max_x && point.y >= box.min_y &&
           point.y <= box.max_y;
}

// The library gives a site in a wall no cells, but in a file it is a mistake.
static bool check_sites(app_call *call, const flood_job *job)
{
    const app_world *const world = &job->world;
    size_t cramped_count = 0, first_cramped = 0;
    for (size_t id = 0; id < world->sites.count; id++) {
        const vf_point site = world->sites.at[id];
        if (!fits(job->level.map, site, 0))
            return IO_FAIL(&call->error, "%s is %s", name_site(call, world, id).message,
                           is_inside(world->frame.bounds, site) ? "in a wall" : "off the map");
        if (!fits(job->level.map, site, job->options.radius) && cramped_count++ == 0)
            first_cramped = id;
    }
    if (cramped_count > 0)
        app_warn("%s is nearer to a wall than --clearance; such sites have no cells (%zu of %zu)",
                 name_site(call, world, first_cramped).message, cramped_count, world->sites.count);
    return true;
}

static bool flood_map(app_call *call, flood_job *job)
{
    const app_points points = job->world.sites;
    vf_flood_site *const sites = io_new_array(&call->error, points.count, sizeof *sites);
    for (size_t i = 0; sites && i < points.count; i++) sites[i].position = points.at[i];
    const bool ok = sites &&
                    app_check(call, vf_flood_create(job->level.map, &job->options, &job->flood)) &&
                    app_check(call, vf_flood_set_sites(job->flood, sites, points.count));
    free(sites);
    return ok;
}

static bool write_batch(app_call *call, const flood_job *job, size_t first, io_csv_writer *table)
{
    uint32_t regions[BATCH_SIZE];
    float costs[BATCH_SIZE];
    vf_point directions[BATCH_SIZE];
    const vf_flood_fields fields = {.regions = regions, .costs = costs, .directions = directions};
    const size_t left = job->world.agents.count - first;
    const app_points agents = {job->world.agents.at + first, left < BATCH_SIZE ? left : BATCH_SIZE};

    bool ok = app_check(call, vf_flood_locate(job->flood, app_as_points(agents), &fields));
    for (size_t i = 0; i < agents.count && ok; i++) {
        io_csv_integer(table, (int64_t)(first + i));
        io_csv_region(table, regions[i]);
        io_csv_float(table, costs[i]);
        io_csv_float(table, directions[i].x);
        io_csv_float(table, directions[i].y);
        ok = io_csv_end_row(table, &call->error);
    }
    return ok;
}

static bool write_agents(app_call *call, const flood_job *job, io_output *output)
{
    const size_t count = job->world.agents.count;
    io_csv_writer table;
    bool ok = io_csv_start(&table, output, "agent,region,cost,dx,dy", &call->error);
    for (size_t first = 0; first < count && ok; first += BATCH_SIZE) {
        io_progress_show(&output->progress, (double)first / (double)count);
        ok = write_batch(call, job, first, &table);
    }
    return ok && io_csv_flush(&table, &call->error);
}

static bool write_array(app_call *call, const flood_job *job, draw_flood_field field,
                        io_output *output)
{
    const vf_map_options map = job->level.file.grid;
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
    const vf_map_options map = job->level.file.grid;
    const size_t count = (size_t)map.width * map.height;
    job->cells.regions = io_new_array(&call->error, count, sizeof(uint32_t));
    job->cells.costs = io_new_array(&call->error, count, sizeof(float));
    job->cells.directions = io_new_array(&call->error, count, sizeof(vf_point));
    const double fitting_scale = ceil(PICTURE_SIDE / fmax(map.width, map.height));
    const uint32_t scale =
        (uint32_t)app_number_or(call, &scale_option, fmin(fitting_scale, scale_option.max));
    const draw_flood_picture picture = {job->world.frame.bounds,
                                        job->world.sites.at,
                                        job->world.sites.count,
                                        &job->level.file,
                                        job->cells,
                                        field,
                                        scale};
    return job->cells.regions && job->cells.costs && job->cells.directions &&
           app_check(call, vf_flood_read(job->flood, NULL, &job->cells)) &&
           draw_flood(&picture, output, &call->error);
}

static bool write_result(app_call *call, flood_job *job, const char *path, io_output *output)
{
    if (app_given(call, &agents_option)) return write_agents(call, job, output);
    const draw_flood_field field =
        (draw_flood_field)app_number_or(call, &field_option, DRAW_FLOOD_REGIONS);
    return io_has_extension(path, ".png") ? write_picture(call, job, field, output)
                                          : write_array(call, job, field, output);
}

static bool write_file(app_call *call, flood_job *job)
{
    const char *const path = app_text_or(call, &cli_output_option, "-");
    io_output output;
    return io_output_open(&output, path, &call->error) &&
           io_output_close(&output, write_result(call, job, path, &output), &call->error);
}

static bool run(app_call *call)
{
    flood_job job = {.options = vf_flood_options_default()};
    job.options.radius = (float)app_number_or(call, &clearance_option, job.options.radius);
    job.options.reach = (float)app_number_or(call, &reach_option, job.options.reach);
    const bool ok = check_usage(call) && cli_read_map(call, &job.level, call->operands[0]) &&
                    read_points(call, &job) && cli_build_map(call, &job.level) &&
                    check_sites(call, &job) && flood_map(call, &job) && write_file(call, &job);
    free(job.cells.directions);
    free(job.cells.costs);
    free(job.cells.regions);
    vf_flood_destroy(job.flood);
    app_destroy_world(&job.world);
    cli_destroy_map(&job.level);
    return ok;
}

const app_command cli_flood = {
    .name = "flood",
    .synopsis = "MAP SITES -o FILE|--agents AGENTS [OPTION...]",
    .summary = "Floods a map of walls or costs from the sites, as a picture, an array or a table "
               "of agents",
    .example = "voroflood flood level.map exits.csv --field direction -o flow.png",
    .min_operands = 2,
    .max_operands = 2,
    .options = {&agents_option, &field_option, &clearance_option, &reach_option, &scale_option,
                APP_SITES_OPTIONS, CLI_COMMON_OPTIONS},
    .run = run,
};
