#include "cli/world.h"

#include "io/csv_writer.h"
#include "io/text.h"

#include <math.h>
#include <stdlib.h>

static const cli_option nearest_option = {
    .name = "nearest",
    .placeholder = "K",
    .help = "write K rows an agent, nearest first",
    .parse = cli_parse_whole,
    .least = 1,
    .most = VF_MAX_NEAREST,
};

static const cli_option find_option = {
    .name = "find",
    .placeholder = "enemy|friend",
    .help = "for units with a team column: the nearest of another team, or of its own",
    .parse = cli_parse_choice,
};

// `k` for each agent.
typedef struct answers {
    size_t k, count;
    uint32_t *regions;
    float *distances;
} answers;

static bool write_answers(const char *path, const answers *found, io_error *error)
{
    io_output output;
    if (!io_output_open(&output, path, error)) return false;

    io_csv_writer table;
    bool ok = io_csv_start(&table, &output, "agent,region,distance", error);
    for (size_t i = 0; i < found->count && ok; i++) {
        io_csv_integer(&table, (int64_t)(i / found->k));
        io_csv_region(&table, found->regions[i]);
        io_csv_float(&table, found->distances[i]);
        ok = io_csv_end_row(&table, error);
    }
    return io_output_close(&output, ok && io_csv_flush(&table, error), error);
}

static vf_status ask(const cli_call *call, const cli_world *world, const answers *found)
{
    const cli_value *const sought = cli_given(call, &find_option);
    if (!sought && !cli_given(call, &nearest_option) && !cli_given(call, &cli_reach_option))
        return vf_diagram_locate(world->diagram, cli_view(world->agents),
                                 &(vf_fields){found->regions, found->distances, NULL});

    if (cli_number_or(call, &cli_warp_option, 0) > 0)
        fprintf(stderr, "voroflood: warning: --nearest, --reach and --find ignore --warp\n");
    vf_query query = !sought
                         ? vf_query_from(cli_view(world->agents))
                         : vf_query_among_sites(sought->numbers[0] == 0 ? VF_ENEMIES : VF_FRIENDS);
    query.reach = (float)cli_number_or(call, &cli_reach_option, INFINITY);
    return vf_diagram_nearest(world->diagram, &query, (uint32_t)found->k, found->regions,
                              found->distances);
}

static bool answer_agents(cli_call *call, const cli_world *world, const char *path)
{
    const size_t agent_count = world->has_teams ? world->sites.count : world->agents.count;
    answers found = {.k = (size_t)cli_number_or(call, &nearest_option, 1)};
    found.count = agent_count * found.k;
    const size_t size = (found.count + 1) * (sizeof(uint32_t) + sizeof(float)); // Never 0 bytes.
    found.regions = cli_fits_in_memory(size) ? malloc(size) : NULL;
    if (!found.regions)
        return IO_FAIL(&call->error, "not enough memory for %zu answers", found.count);

    found.distances = (float *)(found.regions + found.count);
    const bool ok =
        cli_check(call, ask(call, world, &found)) && write_answers(path, &found, &call->error);
    free(found.regions);
    return ok;
}

static bool run(cli_call *call)
{
    const char *const path = cli_text_or(call, &cli_output_option, "-");
    if (io_has_extension(path, ".png") || io_has_extension(path, ".npy"))
        return CLI_MISUSE(call, "locate writes a CSV table, which -o \"%s\" would misname", path);

    cli_world world = {.has_teams = cli_given(call, &find_option) != NULL};
    if (world.has_teams && call->operands[1])
        return CLI_MISUSE(call, "with --find the units are also the agents, so give one file");
    if (!world.has_teams && !call->operands[1])
        return CLI_MISUSE(
            call, "a file is missing: locate needs SITES AGENTS, or UNITS --find enemy|friend");

    const bool ok = cli_read_world(call, &world, call->operands[0], call->operands[1]) &&
                    cli_build_diagram(call, &world, vf_diagram_options_default().warp) &&
                    answer_agents(call, &world, path);
    cli_destroy_world(&world);
    return ok;
}

const cli_command cli_locate = {
    .name = "locate",
    .synopsis = "SITES AGENTS [OPTION...], or UNITS --find enemy|friend [OPTION...]",
    .summary = "Finds each agent's nearest sites, as a table: agent,region,distance",
    .example = "voroflood locate towers.csv units.csv -o nearest.csv",
    .least_operands = 1,
    .most_operands = 2,
    .options = {&nearest_option, &cli_reach_option, &find_option, CLI_SITES_OPTIONS,
                CLI_WARP_OPTIONS, CLI_COMMON_OPTIONS},
    .run = run,
};
