#include "cli/world.h"

#include "io/csv_writer.h"
#include "io/text.h"

#include <stdlib.h>

static bool write_answers(const char *path, const vf_fields *answers, size_t count, io_error *error)
{
    io_output output;
    if (!io_output_open(&output, path, error)) return false;

    io_csv_writer table;
    bool ok = io_csv_start(&table, &output, "agent,region,distance", error);
    for (size_t agent = 0; agent < count && ok; agent++) {
        io_csv_integer(&table, (int64_t)agent);
        io_csv_region(&table, answers->regions[agent]);
        io_csv_float(&table, answers->distances[agent]);
        ok = io_csv_end_row(&table, error);
    }
    return io_output_close(&output, ok && io_csv_flush(&table, error), error);
}

static bool answer_agents(cli_call *call, const cli_world *world, const char *path)
{
    const size_t count = world->agents.count;
    const vf_fields answers = {
        .regions = malloc((count + 1) * sizeof(uint32_t)), // Never 0 bytes.
        .distances = malloc((count + 1) * sizeof(float)),
    };
    bool ok = answers.regions && answers.distances;
    if (!ok) io_describe(&call->error, "not enough memory to answer %zu agents", count);
    ok = ok &&
         cli_check(call, vf_diagram_locate(world->diagram, cli_view(world->agents), &answers)) &&
         write_answers(path, &answers, count, &call->error);
    free(answers.regions);
    free(answers.distances);
    return ok;
}

static bool run(cli_call *call)
{
    const char *const path = cli_text_or(call, &cli_output_option, "-");
    if (io_has_extension(path, ".png") || io_has_extension(path, ".npy"))
        return CLI_MISUSE(call, "locate writes a CSV table, which -o \"%s\" would misname", path);

    cli_world world = {.context = NULL};
    const bool ok = cli_read_world(call, &world, call->operands[0], call->operands[1]) &&
                    cli_build_diagram(call, &world, vf_diagram_options_default().warp) &&
                    answer_agents(call, &world, path);
    cli_destroy_world(&world);
    return ok;
}

const cli_command cli_locate = {
    .name = "locate",
    .synopsis = "SITES AGENTS [OPTION...]",
    .summary = "Finds each agent's nearest site, as a table: agent,region,distance",
    .example = "voroflood locate towers.csv units.csv -o nearest.csv",
    .least_operands = 2,
    .most_operands = 2,
    .options = {CLI_SITES_OPTIONS, CLI_WARP_OPTIONS, CLI_COMMON_OPTIONS},
    .run = run,
};
