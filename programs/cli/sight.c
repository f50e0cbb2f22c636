#include "cli/commands.h"
#include "cli/map.h"
#include "cli/output.h"
#include "io/csv_writer.h"
#include "io/queries.h"

enum {
    BATCH_SIZE = 4096
};

static const app_option map_option = {
    .name = "map",
    .placeholder = "MAP",
    .help = "the walls: a Moving AI .map, a PNG, or the infinite costs of a .npy array",
    .file = APP_READS_FILE,
};

static const app_option queries_option = {
    .name = "queries",
    .placeholder = "FILE",
    .help = "a segment for each row of a table headed x0,y0,x1,y1, or of a .scen file",
    .file = APP_READS_FILE,
};

static const app_option clearance_option = {
    .name = "clearance",
    .placeholder = "C",
    .help = "slide a disc of this radius (default: 0, a ray)",
    .parse = app_parse_numbers,
    .max = VF_MAX_COORDINATE,
};

typedef struct batch {
    size_t first, count; ///< Its queries.
    vf_point starts[BATCH_SIZE], ends[BATCH_SIZE], stops[BATCH_SIZE];
    bool are_clear[BATCH_SIZE];
} batch;

static bool cast_batch(app_call *call, const vf_map *map, const io_queries *queries, batch *rays)
{
    const io_frame frame = {.origin = {0, 0}};
    for (size_t i = 0; i < rays->count; i++) {
        rays->starts[i] = io_round_point(queries->at[rays->first + i].from, &frame);
        rays->ends[i] = io_round_point(queries->at[rays->first + i].to, &frame);
    }
    const vf_points starts = app_as_points((app_points){rays->starts, rays->count});
    const vf_points ends = app_as_points((app_points){rays->ends, rays->count});
    const float radius = (float)app_number_or(call, &clearance_option, 0);
    const vf_hits hits = {rays->are_clear, rays->stops};
    return app_check(call, vf_map_cast(map, starts, ends, radius, &hits));
}

static bool write_batch(io_csv_writer *table, const batch *rays, io_error *error)
{
    for (size_t i = 0; i < rays->count; i++) {
        io_csv_integer(table, (int64_t)(rays->first + i));
        io_csv_integer(table, rays->are_clear[i]);
        io_csv_float(table, rays->stops[i].x);
        io_csv_float(table, rays->stops[i].y);
        if (!io_csv_end_row(table, error)) return false;
    }
    return true;
}

static bool write_table(app_call *call, const vf_map *map, const io_queries *queries,
                        io_output *output)
{
    batch rays;
    io_csv_writer table;
    bool ok = io_csv_start(&table, output, "query,clear,x,y", &call->error);
    for (rays.first = 0; rays.first < queries->count && ok; rays.first += BATCH_SIZE) {
        const size_t left = queries->count - rays.first;
        rays.count = left < BATCH_SIZE ? left : BATCH_SIZE;
        io_progress_show(&output->progress, (double)rays.first / (double)queries->count);
        ok = cast_batch(call, map, queries, &rays) && write_batch(&table, &rays, &call->error);
    }
    return ok && io_csv_flush(&table, &call->error);
}

static bool run(app_call *call)
{
    const char *const map_path = app_text_or(call, &map_option, NULL);
    const char *const queries_path = app_text_or(call, &queries_option, NULL);
    if (!map_path || !queries_path)
        return APP_USAGE_ERROR(call, "sight needs --map MAP and --queries FILE");

    cli_map level = {.map = NULL};
    io_queries queries = {.at = NULL};
    io_output output;
    const bool ok =
        app_check_standard_input(call, map_path, queries_path) &&
        cli_check_table_path(call, "a CSV table") && cli_read_map(call, &level, map_path) &&
        cli_build_map(call, &level) &&
        io_read_queries(queries_path, &level.file.grid, app_dialect(call), &queries,
                        &call->error) &&
        io_output_open(&output, app_text_or(call, &cli_output_option, "-"), &call->error) &&
        io_output_close(&output, write_table(call, level.map, &queries, &output), &call->error);
    io_free_queries(&queries);
    cli_destroy_map(&level);
    return ok;
}

const app_command cli_sight = {
    .name = "sight",
    .synopsis = "--map MAP --queries FILE [OPTION...]",
    .summary = "Casts rays or discs up to the first wall, as a table: query,clear,x,y",
    .example = "voroflood sight --map level.map --queries shots.csv --clearance 0.25",
    .options = {&map_option, &queries_option, &clearance_option, APP_DIALECT_OPTIONS,
                CLI_COMMON_OPTIONS},
    .run = run,
};
