#include "draw/routes.h"

#include "cli/commands.h"
#include "cli/map.h"
#include "cli/output.h"
#include "io/array.h"
#include "io/csv_writer.h"
#include "io/number.h"
#include "io/queries.h"

#include <stdlib.h>

enum {
    BATCH_SIZE = 512 ///< A table is written in batches, to bound its memory and show its progress.
};

static const app_option map_option = {
    .name = "map",
    .placeholder = "MAP",
    .help =
        "in place of SITES: the walls of a Moving AI .map or a PNG, or the costs of a .npy array",
    .file = APP_READS_FILE,
};

static const app_option from_option = {
    .name = "from",
    .placeholder = "X,Y",
    .help = "the start",
    .parse = app_parse_numbers,
    .min = -VF_MAX_COORDINATE,
    .max = VF_MAX_COORDINATE,
};

static const app_option to_option = {
    .name = "to",
    .placeholder = "X,Y",
    .help = "the goal",
    .parse = app_parse_numbers,
    .min = -VF_MAX_COORDINATE,
    .max = VF_MAX_COORDINATE,
};

static const app_option queries_option = {
    .name = "queries",
    .placeholder = "FILE",
    .help = "a route for each row of a table headed x0,y0,x1,y1, or of a .scen file",
    .file = APP_READS_FILE,
};

static const app_option route_option = {
    .name = "route",
    .placeholder = "shortest|cells|safest|patrol",
    .help = "a taut line (the default), a chain of sites, the farthest from sites, or a detour",
    .parse = app_parse_choice,
};

static const vf_route_kind kinds[] = {VF_ROUTE_SHORTEST, VF_ROUTE_CELLS, VF_ROUTE_SAFEST,
                                      VF_ROUTE_PATROL};

static const app_option clearance_option = {
    .name = "clearance",
    .placeholder = "C",
    .help = "stay this far from every site or wall",
    .parse = app_parse_numbers,
    .max = VF_MAX_COORDINATE,
};

static const app_option caution_option = {
    .name = "caution",
    .placeholder = "D",
    .help = "prefer room: a step this far from a site costs double",
    .parse = app_parse_numbers,
    .max = VF_MAX_COORDINATE,
};

static const app_option stretch_option = {
    .name = "stretch",
    .placeholder = "K",
    .help = "a patrol's greatest length, in shortest routes (default: 1.5)",
    .parse = app_parse_numbers,
    .min = 1,
    .max = VF_MAX_COORDINATE,
};

static const app_option snap_option = {
    .name = "snap",
    .help = "move an end that does not fit to the nearest point that does",
};

/// Zero-initialise it, and free its members even after a failure.
typedef struct path_job {
    vf_route_query base_query; ///< All but the ends.
    io_queries ends;
    app_world world;
    cli_map level;

    vf_network *network;
    vf_roadmap *roadmap;
    vf_search *search;

    vf_route_query *queries; ///< A batch, and its answers.
    vf_route *routes;
    size_t batch_size, unsolved_count;
} path_job;

static bool is_picture(const char *path)
{
    return io_has_extension(path, ".png") || io_has_extension(path, ".svg");
}

static bool check_files(app_call *call)
{
    const char *const map = app_text_or(call, &map_option, NULL), *const sites = call->operands[0];
    if (!map == !sites) return APP_USAGE_ERROR(call, "path needs either SITES or --map MAP");
    if (map && (app_given(call, &app_bounds_option) || app_given(call, &app_columns_option)))
        return APP_USAGE_ERROR(call, "--bounds and --columns are for SITES, not for --map");

    const char *const queries = app_text_or(call, &queries_option, NULL);
    const int ends =
        (app_given(call, &from_option) != NULL) + (app_given(call, &to_option) != NULL);
    if (ends != (queries ? 0 : 2))
        return APP_USAGE_ERROR(call,
                               "path needs either --from X,Y and --to X,Y, or --queries FILE");
    return app_check_standard_input(call, map ? map : sites, queries) &&
           cli_check_table_path(call, "CSV, .png or .svg");
}

static bool describe_route(app_call *call, vf_route_query *query)
{
    *query = vf_route_query_default();
    query->kind = kinds[(size_t)app_number_or(call, &route_option, 0)];
    query->clearance = (float)app_number_or(call, &clearance_option, query->clearance);
    query->caution = (float)app_number_or(call, &caution_option, query->caution);
    query->stretch = (float)app_number_or(call, &stretch_option, query->stretch);
    query->seed = (uint32_t)app_number_or(call, &app_seed_option, query->seed);
    query->snap = app_given(call, &snap_option);

    const bool is_cells = query->kind == VF_ROUTE_CELLS;
    if (app_given(call, &map_option) &&
        (is_cells || query->kind == VF_ROUTE_SAFEST || query->caution > 0))
        return APP_USAGE_ERROR(call,
                               "--route cells, --route safest and --caution need SITES, not --map");
    if (is_cells && (query->clearance > 0 || query->caution > 0))
        return APP_USAGE_ERROR(
            call, "--route cells goes through the sites, so it takes no --clearance or --caution");
    if (app_given(call, &stretch_option) && query->kind != VF_ROUTE_PATROL)
        return APP_USAGE_ERROR(call, "--stretch needs --route patrol");
    return true;
}

static bool open_map(app_call *call, path_job *job, const char *path)
{
    cli_map *const level = &job->level;
    if (!cli_read_map(call, level, path)) return false;
    if (level->file.costs && !cli_check_unit_radius(call, level, job->base_query.clearance))
        return false;
    const vf_map_options grid = level->file.grid;
    job->world.frame.bounds = (vf_rect){0, 0, (float)grid.width, (float)grid.height};
    return cli_build_map(call, level) &&
           app_check(call, vf_map_create_search(level->map, &job->search));
}

static bool open_sites(app_call *call, path_job *job, const char *path)
{
    if (!app_read_world(call, &job->world, path, NULL) || !app_build_graph(call, &job->world))
        return false;
    if (job->world.frame.is_projected)
        job->base_query.clearance *= (float)job->world.greatest_scale;
    if (job->base_query.kind == VF_ROUTE_CELLS)
        return app_check(call, vf_network_create(job->world.graph, NULL, &job->network)) &&
               app_check(call, vf_network_create_search(job->network, &job->search));
    return app_check(call, vf_roadmap_create(job->world.graph, &job->roadmap)) &&
           app_check(call, vf_roadmap_create_search(job->roadmap, &job->search));
}

static bool read_ends(app_call *call, path_job *job)
{
    const char *const path = app_text_or(call, &queries_option, NULL);
    if (path)
        return io_read_queries(path, job->level.map ? &job->level.file.grid : NULL,
                               app_dialect(call), &job->ends, &call->error);

    const double *const from = app_given(call, &from_option)->numbers;
    const double *const to = app_given(call, &to_option)->numbers;
    job->ends = (io_queries){.at = io_new_array(&call->error, 1, sizeof(io_query)), .count = 1};
    if (job->ends.at) *job->ends.at = (io_query){.from = {from[0], from[1]}, .to = {to[0], to[1]}};
    return job->ends.at;
}

static bool fail_for_no_route(app_call *call, const path_job *job)
{
    call->failure = APP_NO_ROUTE;
    if (job->network && job->world.sites.count == 0)
        return IO_FAIL(&call->error, "no route: there are no sites, and so no cells to cross");

    const vf_outcome outcome = job->routes->outcome;
    const bool is_outside =
        outcome == VF_OUTCOME_START_OUTSIDE || outcome == VF_OUTCOME_GOAL_OUTSIDE;
    const char *advice = "; --snap moves it to the nearest point that fits";
    if (is_outside && call->operands[0]) advice = "; widen --bounds, or give --snap to move it in";
    if (outcome == VF_OUTCOME_NO_ROUTE || app_given(call, &snap_option)) advice = "";
    return IO_FAIL(&call->error, "no route: %s%s", vf_outcome_text(outcome), advice);
}

static bool answer_batch(app_call *call, path_job *job, size_t first, size_t *count)
{
    *count = job->ends.count - first < job->batch_size ? job->ends.count - first : job->batch_size;
    for (size_t i = 0; i < *count; i++) {
        job->queries[i] = job->base_query;
        job->queries[i].from = io_round_point(job->ends.at[first + i].from, &job->world.frame);
        job->queries[i].to = io_round_point(job->ends.at[first + i].to, &job->world.frame);
    }
    if (!app_check(call, vf_search_find_all(job->search, job->queries, *count, job->routes)))
        return false;

    for (size_t i = 0; i < *count; i++)
        job->unsolved_count += job->routes[i].outcome != VF_OUTCOME_FOUND;
    if (job->unsolved_count == 0 || app_given(call, &queries_option)) return true;
    return fail_for_no_route(call, job);
}

static void write_coordinate(io_csv_writer *table, double value)
{
    char digits[IO_NUMBER_SIZE];
    const char *const end = io_format_double(digits, value);
    io_csv_digits(table, (io_text){digits, (size_t)(end - digits)});
}

static bool write_route(io_csv_writer *table, size_t number, vf_route route, const io_frame *frame,
                        io_error *error)
{
    for (size_t i = 0; i < route.count; i++) {
        const io_point waypoint = io_file_point(route.points[i], frame);
        io_csv_integer(table, (int64_t)number);
        write_coordinate(table, waypoint.x);
        write_coordinate(table, waypoint.y);
        if (!io_csv_end_row(table, error)) return false;
    }
    return true;
}

// The first batch has been answered, and has `count` routes.
static bool write_table(app_call *call, path_job *job, size_t count, io_output *output)
{
    io_csv_writer table;
    bool ok = io_csv_start(&table, output, "route,x,y", &call->error);
    for (size_t first = 0; ok && count > 0;) {
        for (size_t i = 0; i < count && ok; i++)
            ok = write_route(&table, first + i, job->routes[i], &job->world.frame, &call->error);
        first += count;
        io_progress_show(&output->progress, (double)first / (double)job->ends.count);
        ok = ok && answer_batch(call, job, first, &count);
    }
    return ok && io_csv_flush(&table, &call->error);
}

static bool write_routes(app_call *call, path_job *job)
{
    const char *const path = app_text_or(call, &cli_output_option, "-");
    job->batch_size = is_picture(path) ? job->ends.count : BATCH_SIZE;
    job->queries = io_new_array(&call->error, job->batch_size, sizeof *job->queries);
    job->routes = io_new_array(&call->error, job->batch_size, sizeof *job->routes);

    size_t count = 0;
    io_output output;
    if (!job->queries || !job->routes || !answer_batch(call, job, 0, &count) ||
        !io_output_open(&output, path, &call->error))
        return false;

    const draw_routes_picture picture = {.bounds = job->world.frame.bounds,
                                         .sites = job->world.sites.at,
                                         .site_count = job->world.sites.count,
                                         .graph = job->world.graph,
                                         .map = job->level.map ? &job->level.file : NULL,
                                         .routes = job->routes,
                                         .route_count = count,
                                         .is_png = io_has_extension(path, ".png")};
    const bool ok = is_picture(path) ? draw_routes(&picture, &output, &call->error)
                                     : write_table(call, job, count, &output);
    if (!io_output_close(&output, ok, &call->error)) return false;
    if (job->unsolved_count > 0)
        fprintf(stderr, "voroflood: no route for %zu of the %zu queries\n", job->unsolved_count,
                job->ends.count);
    return true;
}

static bool run(app_call *call)
{
    path_job job = {.world.degrees_use = APP_MEASURES_LENGTHS};
    const char *const map = app_text_or(call, &map_option, NULL);
    const bool ok = check_files(call) && describe_route(call, &job.base_query) &&
                    (map ? open_map(call, &job, map) : open_sites(call, &job, call->operands[0])) &&
                    read_ends(call, &job) && write_routes(call, &job);
    free(job.routes);
    free(job.queries);
    vf_search_destroy(job.search);
    vf_roadmap_destroy(job.roadmap);
    vf_network_destroy(job.network);
    app_destroy_world(&job.world);
    cli_destroy_map(&job.level);
    io_free_queries(&job.ends);
    return ok;
}

const app_command cli_path = {
    .name = "path",
    .synopsis = "SITES|--map MAP --from X,Y --to X,Y|--queries FILE [OPTION...]",
    .summary = "Finds routes among sites or over a map, as a table route,x,y or a picture",
    .example = "voroflood path towers.csv --from 20,20 --to 980,980 --route safest -o route.png",
    .max_operands = 1,
    .options = {&map_option, &from_option, &to_option, &queries_option, &route_option,
                &clearance_option, &caution_option, &snap_option, &stretch_option, &app_seed_option,
                APP_SITES_OPTIONS, CLI_COMMON_OPTIONS},
    .run = run,
};
