#include "app/world.h"

#include "cli/commands.h"
#include "cli/globe.h"
#include "cli/output.h"
#include "io/csv_writer.h"

#include <math.h>
#include <stdlib.h>

static const app_option nearest_option = {
    .name = "nearest",
    .placeholder = "K",
    .help = "write K rows an agent, nearest first",
    .parse = app_parse_whole,
    .min = 1,
    .max = VF_MAX_NEAREST,
};

static const app_option find_option = {
    .name = "find",
    .placeholder = "enemy|friend",
    .help = "for units with a team column: the nearest of another team, or of its own",
    .parse = app_parse_choice,
};

// The agents are answered a batch at a time, since all their K answers need not fit in memory.
enum {
    BATCH_ANSWERS = 1 << 20
};

typedef struct batch {
    size_t first, count; ///< Its agents.
    uint32_t k;
    cli_globe *globe; ///< If the sites are in degrees, it takes the place of the diagram.
    uint32_t regions[BATCH_ANSWERS];
    float distances[BATCH_ANSWERS];
    uint32_t sought_teams[BATCH_ANSWERS], selves[BATCH_ANSWERS]; ///< For units.
} batch;

// A query's `relation` covers all units at once, so a batch uses team masks and skips instead.
static void set_team_filters(const uint8_t *teams, bool seeks_enemies, batch *current,
                             vf_query *query)
{
    for (size_t i = 0; i < current->count; i++) {
        const uint32_t own_team = 1u << teams[current->first + i];
        current->sought_teams[i] = seeks_enemies ? ~own_team : own_team;
        current->selves[i] = (uint32_t)(current->first + i);
    }
    query->agent_teams = (vf_column){current->sought_teams, sizeof(uint32_t), 0};
    query->skips = (vf_column){current->selves, sizeof(uint32_t), 0};
}

static bool is_nearby_query(const app_call *call)
{
    return app_given(call, &find_option) || app_given(call, &nearest_option) ||
           app_given(call, &app_reach_option) || app_given(call, &app_reaches_option) ||
           app_given(call, &app_sizes_option);
}

static const io_points *agents_of(const app_world *world)
{
    return world->has_teams ? &world->given_sites : &world->given_agents;
}

static void answer_on_globe(const app_world *world, const vf_query *filters, bool is_nearby,
                            batch *current)
{
    for (size_t i = 0; i < current->count; i++) {
        cli_globe_query query = cli_globe_query_from(agents_of(world)->at[current->first + i]);
        query.is_nearby = is_nearby;
        const float *const reaches = filters->reaches.first;
        query.reach = reaches ? fminf(filters->reach, reaches[i]) : filters->reach;
        if (world->has_teams) {
            query.teams = current->sought_teams[i];
            query.skip = current->selves[i];
        }
        cli_globe_nearest(current->globe, &query, current->k, current->regions + i * current->k,
                          current->distances + i * current->k);
    }
}

static vf_status answer_batch(const app_call *call, const app_world *world, batch *current)
{
    vf_query query = vf_query_from((vf_points){.count = current->count});
    query.reach = (float)app_number_or(call, &app_reach_option, INFINITY);
    const float *const reaches = agents_of(world)->quantities[IO_REACH];
    if (reaches) query.reaches.first = reaches + current->first;
    const app_value *const sought = app_given(call, &find_option);
    if (sought)
        set_team_filters(world->given_sites.teams, sought->numbers[0] == 0, current, &query);
    if (current->globe) {
        answer_on_globe(world, &query, is_nearby_query(call), current);
        return VF_OK;
    }

    query.agents.xy = &(world->has_teams ? world->sites : world->agents).at[current->first].x;
    if (!is_nearby_query(call))
        return vf_diagram_locate(world->diagram, query.agents,
                                 &(vf_fields){current->regions, current->distances, NULL});
    return vf_diagram_nearest(world->diagram, &query, current->k, current->regions,
                              current->distances);
}

static bool write_batch(io_csv_writer *table, const batch *current, size_t agent_count,
                        io_error *error)
{
    for (size_t i = 0; i < current->count * current->k; i++) {
        io_csv_integer(table, (int64_t)(current->first + i / current->k));
        io_csv_region(table, current->regions[i]);
        io_csv_float(table, current->distances[i]);
        if (!io_csv_end_row(table, error)) return false;
        io_progress_count(&table->output->progress, current->first * current->k + i,
                          agent_count * current->k);
    }
    return true;
}

static bool write_table(app_call *call, const app_world *world, batch *current, io_output *output)
{
    const size_t agent_count = agents_of(world)->count, max = BATCH_ANSWERS / current->k;
    io_csv_writer table;
    bool ok = io_csv_start(&table, output, "agent,region,distance", &call->error);
    for (current->first = 0; current->first < agent_count && ok; current->first += max) {
        current->count = agent_count - current->first < max ? agent_count - current->first : max;
        ok = app_check(call, answer_batch(call, world, current)) &&
             write_batch(&table, current, agent_count, &call->error);
    }
    return ok && io_csv_flush(&table, &call->error);
}

static bool index_sites(app_call *call, app_world *world, cli_globe **globe)
{
    const bool is_warped = app_number_or(call, &app_warp_option, 0) > 0;
    if (is_nearby_query(call) && (is_warped || app_given(call, &app_radii_option)))
        app_warn("--nearest, --reach, --reaches, --sizes and --find ignore --%s",
                 is_warped ? "warp" : "radii");
    if (world->given_sites.coordinates != IO_DEGREES) {
        world->kernels = is_nearby_query(call) ? VF_NEARBY_KERNELS : VF_LOOKUP_KERNELS;
        world->point_count =
            (double)agents_of(world)->count * app_number_or(call, &nearest_option, 1);
        return app_build_diagram(call, world, vf_diagram_options_default().warp);
    }
    if (is_warped && !is_nearby_query(call))
        return IO_FAIL(&call->error, "the sites are in longitude and latitude, but --warp needs a "
                                     "plane; give --plane to take them as one");

    // The globe needs no context, but a back end that is missing is still an error.
    *globe = cli_new_globe(&world->given_sites, &call->error);
    return *globe && app_create_context(call, 0, 0, &world->context);
}

static bool answer_agents(app_call *call, const app_world *world, cli_globe *globe,
                          const char *path)
{
    batch *const current = malloc(sizeof *current);
    if (!current) return IO_FAIL(&call->error, "not enough memory for a batch of answers");
    current->k = (uint32_t)app_number_or(call, &nearest_option, 1);
    current->globe = globe;
    io_output output;
    const bool ok =
        io_output_open(&output, path, &call->error) &&
        io_output_close(&output, write_table(call, world, current, &output), &call->error);
    free(current);
    return ok;
}

static bool run(app_call *call)
{
    if (!cli_check_table_path(call, "a CSV table")) return false;

    app_world world = {.has_teams = app_given(call, &find_option) != NULL,
                       .degrees_use = APP_STAYS_ON_GLOBE};
    if (world.has_teams && call->operands[1])
        return APP_USAGE_ERROR(call, "with --find the units are also the agents, so give one file");
    if (!world.has_teams && !call->operands[1])
        return APP_USAGE_ERROR(
            call, "a file is missing: locate needs SITES AGENTS, or UNITS --find enemy|friend");

    cli_globe *globe = NULL;
    const bool ok = app_read_world(call, &world, call->operands[0], call->operands[1]) &&
                    index_sites(call, &world, &globe) &&
                    answer_agents(call, &world, globe, app_text_or(call, &cli_output_option, "-"));
    cli_free_globe(globe);
    app_destroy_world(&world);
    return ok;
}

const app_command cli_locate = {
    .name = "locate",
    .synopsis = "SITES AGENTS [OPTION...], or UNITS --find enemy|friend [OPTION...]",
    .summary = "Finds each agent's nearest sites, as a table: agent,region,distance",
    .example = "voroflood locate towers.csv units.csv -o nearest.csv",
    .min_operands = 1,
    .max_operands = 2,
    .options = {&nearest_option, &app_reach_option, &app_reaches_option, &app_sizes_option,
                &find_option, &app_radii_option, APP_SITES_OPTIONS, APP_WARP_OPTIONS,
                CLI_COMMON_OPTIONS},
    .run = run,
};
